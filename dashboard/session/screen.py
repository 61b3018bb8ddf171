"""What one player is showing, and how each of the user's requests changes it."""

import math
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import takewhile
from typing import Any, NamedTuple, TypeAlias

from ...engine.data.samples import SAMPLES
from ...engine.errors import InputError, Remedy
from ..scene import Action, Changes, Gesture
from ..views.catalogue import view_names
from ..views.links import FILE
from ..views.sources import UPLOAD, kind_of
from ..views.spelling import spell
from .controls import link_of
from .state import State
from .tasks import recall, remember, situation
from .uploads import FileRef
from .workspace import Workspace

Message: TypeAlias = Mapping[str, Any]

UNDO_STEPS = 100


class Stroke(NamedTuple):
    """Every move of one drag starts again from where the drag began, and is undone in one step."""

    name: object
    before: State
    action: Action | None
    frame: int


class Screen:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.state = State("")
        self.history: list[State] = []
        self.lesson: int | None = None  # the place, among the lessons on show, of the one that is open
        self.step = 0  # the place of that lesson's step
        self.frame: int | None = None  # where a change has asked the timeline to go
        self.actions: Mapping[str, Action] = {}  # those of this state's latest scene
        self.drawn = False  # this state will have no more scenes
        self._frame_asked_by = 0
        self._stroke: Stroke | None = None
        self._left: dict[str, State] = {}  # each view as it was when its tab was left
        self._had: dict[str, FileRef | None] = {}  # the file that was loaded for it then
        self._told: list[State] = []

    def can_handle(self, message: Message) -> bool:
        """A gesture means what the newest state's scene says it means, so it may have to wait for that scene."""
        ready = self.drawn or self._continues(message) or str(message.get("action")) in self.actions
        return ready or message.get("type") != "gesture"

    def handle(self, message: Message) -> None:
        editing = message["type"] in ("change", "gesture")
        if not editing or message.get("seen", math.inf) >= self._frame_asked_by:
            self.frame = None
        if not self._continues(message):
            self._stroke = None
        match message["type"]:
            case "open":
                self.lesson, self.step = message.get("lesson"), message.get("step", 0)
                state = State.from_link(message["view"], _texts(message["texts"]))
                self._open(state, linked=bool(state.texts.keys() - {"sample"}))
            case "resume":
                self._resume(message)
            case "switch":
                self._switch(message["view"])
            case "undo" if self.history:
                self._show(self.history.pop().after(self.state))
            case "pin":
                link = link_of(self.state, self.workspace.settings(self.state))
                self._step_to(replace(self.state, pinned=link if self.state.pinned is None else None))
            case "uploaded":
                self._adopt(message["name"], bool(message.get("asked_for")))
            case "change" | "gesture":
                self._edit(message)

    def memory(self) -> dict[str, Any]:
        """What has changed of the copy that the player keeps, from which `resume` can rebuild this screen."""
        told, states = self._told, [*self.history, self.state]
        self._told = states
        kept = len(list(takewhile(lambda pair: pair[0] is pair[1], zip(told, states, strict=False))))
        news: dict[str, Any] = {"kept": kept, "added": [state.link() for state in states[kept:]]}
        if not told:
            left = {view: state.link() for view, state in self._left.items()}
            news |= {"left": left, "painting": dict(self.workspace.painting)}
        return news | {"stroke": self._stroke and self._stroke.name}

    def _show(self, state: State) -> None:
        if state != self.state:
            self.actions, self.drawn = {}, False
        if self.lesson is None and situation(state) == situation(self.state):
            remember(self.workspace, self.state, state)
        self.state = state
        if self._paints(state):
            self.workspace.painting = state.painting
        if state.file and state.file.digest:
            self.workspace.expect(state.file)

    def _step_to(self, state: State) -> None:
        if len(self.history) >= 2 * UNDO_STEPS:  # seldom, since the player's whole copy is then sent again
            del self.history[:UNDO_STEPS]
        self.history.append(self.state)
        self._show(state)

    def _paints(self, state: State) -> bool:
        """The views share one painting, but a lesson's is its own."""
        return self.lesson is None and state.source is not None and state.source.paintable

    def _with_task(self, state: State, kept: Collection[str] = ()) -> State:
        """The views share each table's task, but a lesson's is its own."""
        return recall(self.workspace, state, kept) if self.lesson is None else state

    def _open(self, state: State, linked: bool = False) -> None:
        """A state that is `linked` opens as it is written, and its task becomes its table's."""
        self.history, self._told = [], []
        self.state, self.actions, self.drawn = state, {}, False  # an unknown view is reported under its own name
        lesson = self.workspace.lesson(self.lesson)
        if lesson and lesson.data:
            state = self.workspace.with_carried(state, lesson)
        elif state.texts.get("sample") == UPLOAD and not (state.file and state.file.digest):
            state = replace(state, file=self._identified(state.file) if state.file else self._any_file(state))
        elif not state.texts and self.lesson is None and (file := self._usual_file(state)):
            # A file is uploaded once and used on every page; a link that has settings of its own means its own data.
            state = replace(state, file=file).changed({"sample": UPLOAD})
        if self._paints(state) and not state.painting:
            state = state.with_painting(self.workspace.painting)
        if linked and self.lesson is None:
            remember(self.workspace, State(state.view), state)
        self.state = state = state if linked else self._with_task(state)
        self._show(state)

    def _resume(self, message: Message) -> None:
        self.lesson, self.step, self._told = message.get("lesson"), message.get("step", 0), []
        self._left = {view: State.from_link(view, _texts(link)) for view, link in message["left"].items()}
        self.workspace.painting = self.workspace.painting or _texts(message["painting"])
        *self.history, state = (State.from_link(message["view"], _texts(link)) for link in message["states"])
        if self.lesson is None:
            remember(self.workspace, State(state.view), state)
        self._show(state)

    def _switch(self, view: str) -> None:
        if self.state.view in view_names():
            self._left[self.state.view], self._had[self.state.view] = self.state, self._usual_file(self.state)
        left = self._left.get(view, State(view))
        newly_uploaded = left.texts and self._usual_file(left) not in (None, self._had.get(view, left.file))
        self._open(State(view) if newly_uploaded else left.with_painting({}))

    def _usual_file(self, state: State) -> FileRef | None:
        """The upload of the kind that this view is made for: Compression can take a table, but is for photos."""
        upload = state.source and self.workspace.uploads.get(SAMPLES[state.source.default].kind)
        return upload.ref if upload else None

    def _any_file(self, state: State) -> FileRef | None:
        kinds = state.source.kinds if state.source else ()
        fitting = (upload.ref for kind, upload in self.workspace.uploads.items() if kind in kinds)
        return self._usual_file(state) or next(fitting, None)

    def _identified(self, file: FileRef) -> FileRef:
        upload = self.workspace.find(file)
        return upload.ref if upload else file

    def _adopt(self, name: str, asked_for: bool) -> None:
        state = self.state
        upload = next(upload for upload in reversed(self.workspace.uploads.values()) if upload.name == name)
        kind = kind_of(upload.data)
        if not state.source or kind not in state.source.kinds:
            message = f"{name} is a {kind}, which this view cannot use. It is loaded for the views that can."
            raise InputError(message, Remedy("Carry on", {}))
        wanted = state.file if state.texts.get("sample") == UPLOAD else None
        if wanted and wanted.means(upload.ref):
            self._show(replace(state, file=wanted if wanted.digest else self._identified(wanted)))
        elif not (wanted and wanted.name == name and asked_for):  # else the next answer says that the two differ
            self._step_to(self._with_task(self._with_file(state, upload.ref)))

    def _with_file(self, state: State, file: FileRef | None) -> State:
        """A new version of the same file keeps the choice of columns, but not the moves of its rows."""
        other = (state.file and state.file.name) != (file and file.name)
        rows = {} if file == state.file else {"moved": None, "moved_columns": None}
        return replace(state, file=file).changed({"sample": UPLOAD, **rows}, new_data=other)

    def _continues(self, message: Message) -> bool:
        return self._stroke is not None and self._stroke.name is not None and self._stroke.name == message.get("stroke")

    def _edit(self, message: Message) -> None:
        gesture = message.get("gesture", {})
        # A gesture made before the timeline had moved belongs to the frame that it was moving to.
        frame = gesture.get("frame", 0) if self.frame is None else self.frame
        stroke = self._stroke or Stroke(
            message.get("stroke"), self.state, self.actions.get(message.get("action", "")), frame
        )
        changes: Changes = message.get("changes", {})
        if stroke.action and message.get("view", self.state.view) == self.state.view:
            path = tuple(map(tuple, gesture.get("path", ())))
            changes = stroke.action(Gesture(**gesture | {"path": path, "frame": stroke.frame}))
        changes = dict(changes)
        if (asked := changes.pop("frame", None)) is not None:
            self.frame, self._frame_asked_by = int(spell(asked)), message.get("number", 0)
        state = stroke.before
        if changes.get("sample") == UPLOAD:
            named = changes.pop(FILE, None)
            state = self._with_file(state, self._identified(FileRef(str(named))) if named else self._any_file(state))
        state = state.changed(changes)
        if situation(state) != situation(stroke.before):
            state = self._with_task(state, kept=changes)
        if self._stroke:
            self._show(state)
        elif state != self.state or stroke.name is not None:
            self._stroke = stroke
            self._step_to(state)


def _texts(link: Mapping[Any, Any]) -> dict[str, str]:
    return {str(key): str(text) for key, text in link.items()}
