"""A scene as a notebook widget. assets/notebook/widget.js is its other end."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from anywidget import AnyWidget
from IPython.display import display
from traitlets import Int

from ....engine.errors import InputError
from ...scene import Scene
from ...scene.packing import pack
from .library import NOTEBOOK, library, version
from .still import Still

Answer: TypeAlias = tuple[dict[str, Any], bytes | None]

_log = logging.getLogger("mlscope")


class SceneWidget(AnyWidget):
    """A scene that can be watched. The browser calls the methods whose names begin with `_answer_`."""

    _esm = (NOTEBOOK / "widget.js").read_text("utf-8")
    changes = Int(0, help="It rises when the player comes to rest after a change.").tag(sync=True)

    def __init__(self, title: str, scene: Scene) -> None:
        super().__init__()
        self._title, self._scene, self._still = title, scene, Still(title)
        self._pieces: defaultdict[float, bytearray] = defaultdict(bytearray)  # of files on their way, by call
        self.on_msg(lambda _, message, buffers: self._receive(message, buffers))

    def show(self, text: str) -> None:
        """Put the widget in the cell's output, and below it what stays when the notebook is saved."""
        bundle, metadata = self._repr_mimebundle_() or ({}, {})
        display(bundle | {"text/plain": text}, metadata=metadata, raw=True)
        self._still.show(self._scene)

    def _receive(self, message: Mapping[str, Any], buffers: Sequence[Any]) -> None:
        if "piece" in message:
            self._pieces[message["piece"]] += buffers[0]
        elif "call" in message:
            self._reply(message)

    def _reply(self, message: Mapping[str, Any]) -> None:
        whole, files = self._pieces.pop(message["call"], bytearray()), []
        for size in message["sizes"]:
            files.append(bytes(whole[:size]))
            del whole[:size]
        header = {"player": message["player"], "call": message["call"]}
        try:
            answer, content = getattr(self, f"_answer_{message['method']}")(*files, **message["details"])
            self.send(header | {"answer": answer}, None if content is None else [content])
        except InputError as error:
            self.send(header | {"failure": error.on_screen})
        except Exception as error:
            _log.exception("A call from the player failed")
            self.send(header | {"failure": f"mlscope could not do this: {error}"})

    def _setup(self) -> dict[str, Any]:
        return {"title": self._title, "version": version(), "still": self._still.name}

    def _answer_setup(self) -> Answer:
        return self._setup(), pack(self._scene).message({})

    def _answer_ping(self) -> Answer:
        return {}, None

    def _answer_library(self) -> Answer:
        return {}, library()

    def _answer_keep(self, picture: bytes, **about: Any) -> Answer:
        self._still.replace(picture, **about)
        return {}, None
