"""The player's live connection: requests come in, and scenes go out as soon as each is ready.

Scenes are built in worker threads. A new request cancels the one before it at its next progress report.
"""

import asyncio
import json
import logging
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from ...engine.errors import InputError
from ...engine.progress import Cancelled, watching
from ..scene.packing import Packed, framed, pack
from ..views.catalogue import find_view
from ..views.settings import spell
from .controls import describe
from .errands import run_errand
from .screen import MissingUpload, Request, Screen
from .warming import first_run_shown
from .workspace import find_workspace

PROGRESS_SECONDS = 0.12
NEXT_MOVE_SECONDS = 0.04
UNEXPECTED = "mlscope could not draw this. Please undo the last change; the details are in its terminal."

_workers = ThreadPoolExecutor(64, thread_name_prefix="scene")
_log = logging.getLogger("mlscope")


async def live(socket: WebSocket) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        workspace = find_workspace(await socket.receive_text())
        if workspace is None:
            return await socket.close(1008)
        await Line(socket, Screen(workspace)).serve()


class Line:
    def __init__(self, socket: WebSocket, screen: Screen) -> None:
        self.socket = socket
        self.screen = screen
        self.wanted = 0  # the number of the newest request
        self.runs = 0
        self.loop = asyncio.get_running_loop()
        self.outbox: asyncio.Queue[tuple[dict[str, Any], Packed | bytes | None]] = asyncio.Queue()

    async def serve(self) -> None:
        sender = asyncio.create_task(self._send_all())
        try:
            async for message in self.socket.iter_json():
                if "ticket" in message:
                    _workers.submit(self._errand, message, self.screen.request)
                    continue
                self.wanted = message["number"]
                # A view's first use imports it, which must not hold up other people's connections.
                fault = await self.loop.run_in_executor(_workers, self._handle, message)
                header = {"number": self.wanted, "view": self.screen.request.view, "lesson": self.screen.lesson}
                header |= {"frame": self.screen.frame, "undoable": bool(self.screen.history)}
                _workers.submit(self._build, header, self.screen.request, fault, bool(message.get("stroke")))
        finally:
            self.wanted = -1
            sender.cancel()

    async def _send_all(self) -> None:
        known: Mapping[str, object] = {}
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                header, body = await self.outbox.get()
                if header.get("number", self.wanted) != self.wanted:
                    continue
                if isinstance(body, Packed):
                    self.runs += 1
                    self.screen.show(self.runs, body.actions)
                    await self.socket.send_bytes(body.message({**header, "run": self.runs}, known))
                    known = dict.fromkeys(body.arrays)
                elif body is not None:
                    await self.socket.send_bytes(framed(header, [body]))
                else:
                    await self.socket.send_text(json.dumps(header))

    def _post(self, header: dict[str, Any], body: Packed | bytes | None = None) -> None:
        self.loop.call_soon_threadsafe(self.outbox.put_nowait, (header, body))

    def _handle(self, message: Mapping[str, Any]) -> Exception | None:
        try:
            self.screen.handle(message)
        except Exception as fault:
            return fault

    def _watcher(self, number: int | None) -> Callable[[float], None]:
        due = time.monotonic() + PROGRESS_SECONDS

        def watch(share: float) -> None:
            nonlocal due
            if self.wanted < 0 or number not in (None, self.wanted):
                raise Cancelled
            if number and time.monotonic() > due:
                due = time.monotonic() + PROGRESS_SECONDS
                self._post({"type": "progress", "share": share})

        return watch

    def _build(self, header: dict[str, Any], request: Request, fault: Exception | None, dragging: bool) -> None:
        state = {"controls": [], "texts": request.texts}
        settings = None
        try:
            with watching(watch := self._watcher(header["number"])):
                settings = request.settings()
                if fault:
                    raise fault
                for scene in find_view(request.view).scenes(settings):
                    watch(0.0)
                    state = describe(request, settings, scene.chosen)
                    self._post({**header, **state}, pack(scene))
                    if dragging:  # the next move would make any fuller scene a waste
                        time.sleep(NEXT_MOVE_SECONDS)
                        watch(0.0)
            self._post({"type": "finished", "number": header["number"]})
            first_run_shown.set()
        except Cancelled:
            pass
        except Exception as error:
            with suppress(Exception):
                state = describe(request, settings, {}) if settings else state
            self._post({**header, **state, **_explained(error)})

    def _errand(self, message: Mapping[str, Any], request: Request) -> None:
        try:
            with suppress(Cancelled), watching(self._watcher(None)):
                answer, content = run_errand(message, request, self.screen.workspace)
                self._post({**answer, "ticket": message["ticket"]}, content)
        except Exception as error:
            self._post({**_explained(error), "ticket": message["ticket"], "failed": True})


def _explained(error: Exception) -> dict[str, Any]:
    if not isinstance(error, InputError):
        _log.error("A scene failed", exc_info=error)
        return {"message": UNEXPECTED}
    answer: dict[str, Any] = {"message": str(error), "wanted": isinstance(error, MissingUpload) and error.name}
    if error.remedy:
        changes = {key: None if value is None else spell(value) for key, value in error.remedy.changes.items()}
        answer["remedy"] = {"label": error.remedy.label, "changes": changes}
    return answer
