"""A run as a notebook widget, with its controls and gestures."""

import io
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from ...scene import Scene
from ...scene.film import joined
from ...session.conversation import Conversation
from ...session.uploads import data_on_offer
from ...site.pages import run_errand_or_record
from ...views.catalogue import titles
from ...views.settings import Settings
from ..as_session import session_of
from .widget import Answer, SceneWidget


class RunWidget(SceneWidget):
    """Each place where it is shown has a conversation of its own, which opens on the widget's latest state."""

    def __init__(self, view: str, settings: Settings, scene: Scene, follow: Callable[[Settings, Scene], None]) -> None:
        """`follow` is given each run that the user makes in the player."""
        topic, name = view.split("/")
        super().__init__(titles(topic)[name], scene)
        self._workspace, self._state = session_of(view, settings)
        self._follow, self._runs = follow, 0
        self._conversations: dict[float, Conversation] = {}
        self._edited: set[float] = set()  # opening a player changes nothing, even if the run has moved on since

    def wait(self) -> None:
        """Return once all that the user has asked for is drawn."""
        for player in list(self._edited):
            if conversation := self._conversations.get(player):
                conversation.wait()

    def _receive(self, message: Mapping[str, Any], buffers: Sequence[Any]) -> None:
        player = message["player"]
        if request := message.get("request"):
            if request["type"] == "open":
                self._conversations[player] = self._converse(player)
            elif "ticket" not in request:
                self._edited.add(player)
            self._conversations[player].receive(request)
        elif message.get("leaving") and player in self._conversations:
            self._conversations.pop(player).close()
        else:
            super()._receive(message, buffers)

    def _converse(self, player: float) -> Conversation:
        def send(data: str | bytes) -> None:
            if isinstance(data, str):
                self.send({"player": player, "text": data})
            else:
                self.send({"player": player}, [data])

        return Conversation(
            self._workspace, send, errand=run_errand_or_record, finished=partial(self._finished, player)
        )

    def _finished(self, player: float, settings: Settings, scene: Scene) -> None:
        if player in self._edited and (conversation := self._conversations.get(player)):
            self._state, self._scene, self._runs = conversation.screen.state, scene, self._runs + 1
            self._follow(settings, scene)

    def _answer_setup(self) -> Answer:
        return self._setup() | data_on_offer() | {"view": self._state.view, "texts": self._state.link()}, None

    def _answer_keep(self, picture: bytes, **about: Any) -> Answer:
        super()._answer_keep(picture, **about)
        return {"changes": self._runs}, None

    def _answer_upload(self, content: bytes, name: str, new_rows: bool = False) -> Answer:
        load = self._workspace.load_new_rows if new_rows else self._workspace.load
        return {"name": load(content, name).name}, None

    def _answer_film(self, *frames: bytes, milliseconds: int, kind: str) -> Answer:
        return {}, joined([io.BytesIO(frame) for frame in frames], milliseconds, kind)
