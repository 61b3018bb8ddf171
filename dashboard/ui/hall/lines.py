"""The class's WebSockets. Each carries the whole of a device's news whenever that changes, so none can fall behind."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from ....engine.errors import InputError
from ...classroom import asking
from ...classroom.limits import Limit
from ...classroom.news import for_phone, for_presenter
from ...classroom.poll import MOST_ANSWERS
from ...session.workspace import HANDED_OUT, Workspace, find_workspace
from .hall import PRESENTER, Hall

LONGEST_VOTE, MOST_LINES_A_DEVICE = 600, 8
HEARTBEAT_SECONDS, PAUSE_SECONDS = 10, 0.05
REFUSED = 1008
UNEXPECTED = "mlscope could not do that. The details are in its terminal."

_log = logging.getLogger("mlscope")
_votes = Limit(20, 4)


@asynccontextmanager
async def _telling(socket: WebSocket, hall: Hall, device: str, news: Callable[[], Any]) -> AsyncIterator[None]:
    async def tell(event: asyncio.Event) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while told := news():
                event.clear()
                await socket.send_json(told)
                await asyncio.sleep(PAUSE_SECONDS)  # a burst of votes makes one message
                with suppress(TimeoutError):
                    await asyncio.wait_for(event.wait(), HEARTBEAT_SECONDS)
            await socket.close(REFUSED)

    await socket.accept()
    with hall.listening(device) as event:
        teller = asyncio.create_task(tell(event))
        try:
            with suppress(WebSocketDisconnect, RuntimeError):  # a failed send has already closed the socket
                yield
        finally:
            teller.cancel()


async def phone_line(socket: WebSocket, hall: Hall, device: str) -> None:
    lines = len(hall.listeners.get(device, ()))
    if lines >= MOST_LINES_A_DEVICE or (not lines and hall.joined >= MOST_ANSWERS):
        return await socket.close(REFUSED)
    room, receipt = hall.room, {}
    async with _telling(socket, hall, device, lambda: hall.room is room and for_phone(room, device) | receipt):
        hall.changed(device)  # from the first device on, a restart has to keep the code
        while hall.room is room and _is_vote(vote := _parsed((await socket.receive()).get("text"))):
            receipt = {"heard": vote["number"]}
            try:
                if not _votes.allows(device):
                    raise InputError("That is too many answers at once. Wait a moment and send it again.")
                _votes.spend(device)
                if not room.poll or [room.poll.key, len(room.poll.rounds)] != [vote["poll"], vote["round"]]:
                    raise InputError("The vote closed before this answer arrived.")
                room.poll.vote(device, vote["parts"])
            except InputError as fault:
                receipt["trouble"] = str(fault)
            hall.changed(device)
        await socket.close(REFUSED)


def _parsed(text: str | None) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text) if text and len(text) <= LONGEST_VOTE else None


def _is_vote(vote: Any) -> bool:
    return (
        isinstance(vote, dict) and vote.keys() == {"poll", "round", "parts", "number"} and type(vote["number"]) is int
    )


async def presenter_line(socket: WebSocket, hall: Hall) -> None:
    receipt: dict[str, Any] = {}

    def news() -> dict[str, Any]:
        return for_presenter(hall.room, hall.joined) | hall.invitation() | receipt

    async with _telling(socket, hall, PRESENTER, news):
        async for order in socket.iter_json():
            outcome = {}
            try:
                await _obey(hall, order, find_workspace(order["token"]) or Workspace())
            except asking.NeedsConsent as asked:
                outcome = {"consent": str(asked)}
            except InputError as fault:
                outcome = {"trouble": str(fault)}
            except Exception:
                _log.exception("The presenter's request failed")
                outcome = {"trouble": UNEXPECTED}
            receipt = {"heard": order["number"], **outcome}
            hall.wake() if order["type"] == "end" else hall.changed()


async def _obey(hall: Hall, order: asking.Order, workspace: Workspace) -> None:
    room, poll = hall.room, hall.room.poll
    match order["type"]:
        case "call":
            room.call_back()
        case "stop":
            room.stop()
        case "end":
            hall.end()
        case "leave":
            room.leave()
        case "ask":
            room.ask(*await run_in_threadpool(asking.poll_for, order, workspace))
        case "explore":
            handout = await run_in_threadpool(asking.handout_for, order, workspace)
            HANDED_OUT[:] = handout.files or HANDED_OUT
            hall.lessons = {asking.CLASS_LESSON: handout.lesson} if handout.lesson else hall.lessons
            if order.get("whole"):
                room.leave()  # or its students would find the lessons closed
            room.hand_out(handout.link)
        case "close" if poll:
            poll.close()
        case "again" if poll:
            poll.again()
            room.call_back()
        case "reveal" if poll:
            poll.close()
            hall.changed()
            after, picture = await run_in_threadpool(asking.revealed, poll, order, workspace)
            if room.poll is poll and poll.phase == "closed":
                room.polls[poll.key], room.solution = after, picture
