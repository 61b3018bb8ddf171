"""What one player is showing: a view and its settings, and how the user's requests change them."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ...engine.errors import InputError, Remedy
from ..scene import Action, Changes, Gesture
from ..views.catalogue import find_view
from ..views.settings import Settings, spell
from ..views.sources import FILE, PAINTED, UPLOAD, Source
from .workspace import Upload, Workspace


class MissingUpload(InputError):
    def __init__(self, name: str, sample: str) -> None:
        message = f"This picture uses the file {name}, which is not loaded. Upload it to go on with these settings."
        super().__init__(message, Remedy("Use a sample instead", {"sample": sample}))
        self.name = name


@dataclass(frozen=True)
class Request:
    """A view with its settings as text: all that is needed to make a scene."""

    view: str
    texts: Mapping[str, str] = field(default_factory=dict)
    file: str | None = None  # the name of the upload that these settings were made for
    upload: Upload | None = None

    @property
    def source(self) -> Source | None:
        setting = find_view(self.view).settings.declared.get("sample")
        return setting if isinstance(setting, Source) else None

    def settings(self) -> Settings:
        upload = self.upload if self.upload and self.file in (None, self.upload.name) else None
        settings = find_view(self.view).settings(self.texts, upload and upload.data)
        if self.source and self.file and not upload and settings["sample"] == UPLOAD and settings.applies("sample"):
            settings.faults.insert(0, MissingUpload(self.file, self.source.default))
        return settings

    def changed(self, changes: Changes, new_data: bool = False) -> "Request":
        """This request after `changes`, with the settings that depend on them back at their defaults."""
        declared = find_view(self.view).settings.declared
        wanted = {key: None if value is None else spell(value) for key, value in changes.items()}
        moved = [key for key in wanted if key in declared and self.texts.get(key) != wanted[key]]
        stale = {other for key in moved for other in declared[key].resets}
        if new_data or "sample" in moved:
            stale |= {key for key, setting in declared.items() if setting.of_data}
        texts = {key: text for key, text in self.texts.items() if key not in stale} | wanted
        file = self.file
        if wanted.get("sample") == UPLOAD:
            file = self.upload and self.upload.name
        return replace(self, texts={key: text for key, text in texts.items() if text is not None}, file=file)


class Screen:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.request = Request("")
        self.history: deque[Request] = deque(maxlen=100)
        self.frame: int | None = None  # where the last change asked the timeline to go
        self.lesson: int | None = None
        self.actions: dict[int, Sequence[Action]] = {}  # of the last few runs, by run number
        self._left: dict[str, Request] = {}  # each view as it was when its tab was left
        self._stroke: tuple[object, Request, Action | None] | None = None

    def handle(self, message: Mapping[str, Any]) -> None:
        self.frame = None
        match message["type"]:
            case "open":
                self.lesson = message.get("lesson")
                self._open(message["view"], {str(key): str(text) for key, text in message["texts"].items()})
            case "switch":
                self._left[self.request.view] = self.request
                left = self._left.get(message["view"])
                unchanged = left and left.upload is self._upload_for(left)
                self._open(message["view"], left.texts if left and unchanged else {})
            case "undo" if self.history:
                self.request = self.history.pop()
            case "uploaded":
                self._adopt(message["kind"])
            case "change" | "gesture":
                self._edit(message)

    def show(self, run: int, actions: Sequence[Action]) -> None:
        self.actions = dict([*self.actions.items(), (run, actions)][-4:])

    def _upload_for(self, request: Request) -> Upload | None:
        carried = self.lesson is not None and self.workspace.carried(self.lesson)
        return carried or (request.source and self.workspace.latest(request.source.kinds))

    def _open(self, view: str, texts: Mapping[str, str]) -> None:
        self.history.clear()
        self.request = Request(view, {key: text for key, text in texts.items() if key != FILE}, texts.get(FILE))
        upload = self._upload_for(self.request)
        self.request = replace(self.request, upload=upload)
        # A file is uploaded once and used on every page; a link that has settings of its own means its own data.
        if upload and not texts and self.lesson is None:
            self.request = self.request.changed({"sample": UPLOAD})

    def _adopt(self, kind: str) -> None:
        request, upload = self.request, self.workspace.uploads[kind]
        if not request.source or kind not in request.source.kinds:
            raise InputError(
                f"{upload.name} is a {kind}, which this view cannot use. It is loaded for the views that can.",
                Remedy("Carry on", {}),
            )
        self.history.clear()
        other_file = request.file != upload.name
        self.request = replace(request, upload=upload).changed({"sample": UPLOAD}, new_data=other_file)

    def _edit(self, message: Mapping[str, Any]) -> None:
        """Every move of one drag starts again from where the drag began, and is undone in one step."""
        stroke = message.get("stroke")
        if stroke is None or not self._stroke or self._stroke[0] != stroke:
            actions = self.actions.get(message.get("run", 0), ())
            action = actions[message["action"]] if actions else None
            self._stroke = stroke, self.request, action
            self.history.append(self.request)
        _, before, action = self._stroke
        changes = dict(message.get("changes", {}))
        if action:
            gesture = message["gesture"]
            changes = dict(action(Gesture(**gesture | {"path": tuple(map(tuple, gesture.get("path", ())))})))
        frame = changes.pop("frame", None)
        self.frame = None if frame is None else int(spell(frame))
        if changes == {"sample": PAINTED}:
            declared = find_view(before.view).settings.declared
            changes |= {key: text for key, text in self.workspace.painting.items() if key in declared}
        self.request = before.changed(changes)
        if self.request.texts.get("sample") == PAINTED:
            self.workspace.painting = {key: text for key, text in self.request.texts.items() if key.startswith(PAINTED)}
