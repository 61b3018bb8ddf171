import json
import queue
import struct
from itertools import count

import pytest

from mlscope.dashboard.session.conversation import Conversation
from mlscope.dashboard.session.workspace import Workspace


class Player:
    """The other end of a conversation, with a queue for a channel."""

    def __init__(self, workspace=None, **options):
        self.workspace, self.down, self.numbers = workspace or Workspace(), queue.Queue(), count(1)
        self.conversation = Conversation(self.workspace, self.down.put, **options)
        self.number, self.settled, self.shown = 0, 0, {}

    def send(self, kind, **fields):
        self.number = next(self.numbers)
        self.conversation.receive({"type": kind, "number": self.number, "seen": self.shown.get("number", 0), **fields})

    def next_with(self, key):
        while key not in (message := self.read()):
            pass
        return message

    def read(self):
        data = self.down.get(timeout=120)
        if isinstance(data, str):
            message = json.loads(data)
        else:
            end = 4 + struct.unpack_from("<I", data)[0]
            message = json.loads(data[4:end]) | {"bytes": data[end:]}
        if "texts" in message:
            self.shown = message
        if "number" in message and "scene" not in message:
            self.settled = message["number"]
        return message

    def settle(self):
        """The answer to the newest request, once its whole run or its refusal is there."""
        while self.settled != self.number:
            self.read()
        return self.shown

    def ask(self, kind, **fields):
        self.send(kind, **fields)
        return self.settle()

    def download(self, what):
        self.conversation.receive({"type": "export", "what": what, "ticket": 1})
        return self.next_with("ticket")


@pytest.fixture
def new_player():
    players = []

    def make(workspace=None, **options):
        players.append(Player(workspace, **options))
        return players[-1]

    yield make
    for player in players:
        player.conversation.close()
