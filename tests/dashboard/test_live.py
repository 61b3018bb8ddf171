"""The live connection, with a mock in place of the socket."""

import asyncio
import json
import struct
import threading
from itertools import count

from mlscope.dashboard.scene import Scene
from mlscope.dashboard.ui import live, screen
from mlscope.dashboard.ui.workspace import Workspace
from mlscope.dashboard.views.settings import Choice, Settings
from mlscope.dashboard.views.view import View
from mlscope.engine.progress import tracked


class Socket:
    def __init__(self):
        self.up, self.down = asyncio.Queue(), asyncio.Queue()

    async def iter_json(self):
        while message := await self.up.get():
            yield message

    async def send_text(self, text):
        self.down.put_nowait(json.loads(text))

    async def send_bytes(self, message):
        await self.send_text(message[4 : 4 + struct.unpack_from("<I", message)[0]])

    async def next_with(self, key):
        while key not in (message := await asyncio.wait_for(self.down.get(), 30)):
            pass
        return message


def test_long_work_shows_progress_stops_when_replaced_and_a_crash_shows_no_traceback(monkeypatch):
    stopped = threading.Event()

    class Work(Settings):
        work = Choice("endless", "Work", "Which.", options=dict.fromkeys(["endless", "quick", "broken"], ""))

    def build(s):
        if s.work == "endless":
            try:
                sum(tracked(count(), 100))
            finally:
                stopped.set()
        return Scene([], [{"quick": "done"}[s.work]], results=dict)

    for module in (live, screen):
        monkeypatch.setattr(module, "find_view", lambda _: View("", Work, build))

    async def converse():
        socket = Socket()
        serving = asyncio.create_task(live.Line(socket, screen.Screen(Workspace())).serve())
        socket.up.put_nowait({"type": "open", "number": 1, "view": "any/view", "texts": {}})
        assert (await socket.next_with("share"))["type"] == "progress"
        socket.up.put_nowait({"type": "change", "number": 2, "changes": {"work": "quick"}})
        assert (await socket.next_with("scene"))["scene"]["captions"] == ["done"]
        assert stopped.wait(30)
        socket.up.put_nowait({"type": "change", "number": 3, "changes": {"work": "broken"}})
        assert (await socket.next_with("message"))["message"] == live.UNEXPECTED
        socket.up.put_nowait(None)
        await serving

    asyncio.run(converse())
