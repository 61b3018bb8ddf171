"""What one user has uploaded, painted and saved. It lives in memory, for as long as someone holds it."""

import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from weakref import WeakValueDictionary

from ...engine.cache import forget_about
from ...engine.errors import InputError, Remedy
from ...engine.own.named import Own
from ..lessons.lesson import DataFile, Lesson, Step
from ..lessons.playlist import Playlist
from ..scene import Scene
from ..views.catalogue import find_view
from ..views.links import READ
from ..views.settings import Settings
from ..views.sources import UPLOAD, kind_of
from .state import State
from .uploads import FileRef, MissingUpload, NoRoom, Refusal, Upload, digest_of

MOST_BYTES = 1400 * 2**20  # for the files of all tabs together
MOST_CLOSED_BYTES = 256 * 2**20  # the part of that which closed tabs may keep
MOST_CORRECTED_FILES = 50

HANDED_OUT: list[Upload] = []  # what the presenter of a class has agreed to give to every tab


@dataclass(eq=False)
class Workspace:
    token: str = field(default_factory=secrets.token_urlsafe)  # how the tab's player proves that it is that tab's
    uploads: dict[str, Upload] = field(default_factory=dict)  # the latest "table" and the latest "photo"
    new_rows: Upload | None = None  # the latest file given to "Predict new rows"
    painting: Mapping[str, str] = field(default_factory=dict)  # the settings that hold the latest painted points
    tasks: dict[str, dict[str, str]] = field(default_factory=dict)  # by table, the parts that were chosen: tasks.py
    playlist: Playlist | None = None  # None until it is edited, or the browser hands back its copy
    earlier_playlists: list[Playlist] = field(default_factory=list)  # what Undo returns to, the latest last
    playlist_edited: bool = False  # the last change was made here, so the browser's copy should follow
    kept_files: dict[str, bytes] = field(default_factory=dict)  # sent ahead of the browser's copy, by digest
    on_show: Sequence[Lesson] = ()  # the lessons that the tab's player has
    refusal: Refusal | None = None  # the file that the Data page last failed to read
    own: Mapping[str, Sequence[Own]] = field(default_factory=dict)  # in a notebook: the objects that its call was given
    given: Upload | None = None  # and its data, which Undo can return to whatever has been uploaded since
    scripted: bool = False  # and that every run must be what such a call would give
    is_open: Callable[[], bool] = lambda: True
    _corrections: dict[str, Mapping[str, str]] = field(default_factory=dict)  # reader overrides, by a file's digest
    _unpacked: dict[DataFile, Upload] = field(default_factory=dict)
    _reread: Upload | None = None  # a file as the last link to disagree with the Data page reads it

    def load(self, content: bytes, name: str, options: Mapping[str, str] | None = None) -> Upload:
        """Read a file and keep it. Without `options` it is read as it was before. A failure changes nothing."""
        if options is None:
            options = self._corrections.get(digest_of(content), {})
        self._make_room(len(content), name, *self.uploads.values())  # before the work of reading it
        upload = Upload.read(content, name, options)
        kind = kind_of(upload.data)
        with _admitting:
            self._make_room(upload.bytes_held, name, self.uploads.get(kind), self._reread)
            self.uploads = {other: each for other, each in self.uploads.items() if other != kind} | {kind: upload}
            self._reread = None
        self.expect(upload.ref)
        return upload

    def load_new_rows(self, content: bytes, name: str) -> Upload:
        """Read a file for a trained model to predict, and keep it apart from the data."""
        self._make_room(len(content), name, self.new_rows)
        upload = Upload.read(content, name, self._corrections.get(digest_of(content), {}))
        with _admitting:
            self._make_room(upload.bytes_held, name, self.new_rows)
            self.new_rows = upload
        return upload

    def _make_room(self, size: int, name: str, *replaced: Upload | None) -> None:
        """A notebook or a command has no server, and so no budget."""
        if find_workspace(self.token) is self:
            _claim(size - sum(file.bytes_held for file in replaced if file), name)

    def expect(self, file: FileRef) -> None:
        """Remember how this file is read, for whenever it is uploaded."""
        others = [entry for entry in self._corrections.items() if entry[0] != file.digest]
        self._corrections = dict([*others, (file.digest, file.options)][-MOST_CORRECTED_FILES:])

    def find(self, file: FileRef) -> Upload | None:
        """The loaded file that `file` means, read in the way that it says."""
        held = [*self.uploads.values(), *self._unpacked.values(), *filter(None, [self._reread, self.given])]
        held += HANDED_OUT
        meant = [upload for upload in held if file.means(upload.ref)]
        for upload in meant:
            if upload.options == file.options or not (file.digest or file.options):
                return upload
        if not meant:
            return None
        try:
            reread = Upload.read(meant[0].content, meant[0].name, file.options)
        except InputError as fault:
            dropped = Remedy("Drop the corrections", {READ + key: None for key in file.options})
            raise InputError(str(fault), fault.remedy or dropped) from None
        self._make_room(reread.bytes_held, reread.name, self._reread)
        self._reread = reread
        return reread

    def settings(self, state: State) -> Settings:
        """The state's settings, with its file. What is wrong with either is in their `faults`."""
        settings = self._with_file(state)
        return settings.in_script() if self.scripted else settings

    def _with_file(self, state: State) -> Settings:
        kind, file = find_view(state.view).settings, state.file
        if not (file and state.source and state.texts.get("sample") == UPLOAD):
            return kind(state.texts, own=self.own)
        try:
            if upload := self.find(file):
                return kind(state.texts, upload.data, own=self.own)
            fault = MissingUpload(file, state.source.default, namesake=bool(self.find(FileRef(file.name))))
        except InputError as unreadable:
            fault = unreadable
        settings = kind(state.texts, own=self.own)
        if settings.applies("sample"):
            settings.faults.insert(0, fault)
        return settings

    def scene(self, state: State) -> Scene:
        return find_view(state.view).finished(self.settings(state))

    def lesson(self, place: int | None) -> Lesson | None:
        return self.on_show[place] if place is not None and 0 <= place < len(self.on_show) else None

    def step_state(self, lesson: Lesson, step: Step) -> State:
        return self.with_carried(State.from_link(lesson.view, lesson.settings_at(step)), lesson)

    def with_carried(self, state: State, lesson: Lesson) -> State:
        """A file that a lesson carries is that lesson's file, whatever digest its settings give."""
        if not lesson.data:
            return state
        file, ghost = self.unpack(lesson.data).ref, state.ghost
        pinned = replace(ghost, file=file).link() if ghost and ghost.file == state.file else state.pinned
        return replace(state, file=file, pinned=pinned)

    def unpack(self, file: DataFile) -> Upload:
        """Only the latest is held, since a playlist's files may be far larger once they are read."""
        upload = self._unpacked.get(file)
        if upload is None:
            upload = Upload.read(file.content, file.name, dict(file.options))
            self._make_room(upload.bytes_held, file.name, *self._unpacked.values())
            self._unpacked = {file: upload}
        return upload

    @property
    def files(self) -> list[Upload]:
        return [*self.uploads.values(), *self._unpacked.values(), *filter(None, [self._reread, self.new_rows])]

    @property
    def bytes_held(self) -> int:
        return sum(file.bytes_held for file in self.files) + (len(self.refusal.content) if self.refusal else 0)

    def drop_files(self) -> None:
        self.uploads, self._unpacked, self._reread, self.refusal, self.new_rows = {}, {}, None, None, None


_by_token: WeakValueDictionary[str, Workspace] = WeakValueDictionary()
_lock = threading.Lock()
_admitting = threading.Lock()  # two uploads must not both be given the last room


def register(workspace: Workspace) -> Workspace:
    """Let `find_workspace` find it. If its token is taken, the workspace that has it is given instead."""
    with _lock:
        return _by_token.setdefault(workspace.token, workspace)


def find_workspace(token: str) -> Workspace | None:
    return _by_token.get(token)


def release_closed_tabs(wanted: int = 0) -> None:
    """A closed tab may only be asleep, so its files stay, unless newer ones or `wanted` bytes need their room."""
    with _lock:
        tabs = list(_by_token.values())
    closed = [tab for tab in reversed(tabs) if not tab.is_open()]
    room = min(MOST_CLOSED_BYTES, MOST_BYTES - wanted - sum(tab.bytes_held for tab in tabs if tab not in closed))
    dropped: set[str] = set()
    for tab in closed:
        room -= tab.bytes_held
        if room < 0:
            dropped |= {file.data.digest for file in tab.files}
            tab.drop_files()
    if dropped := dropped - {file.data.digest for tab in tabs for file in tab.files}:
        forget_about(dropped)


def _claim(wanted: int, name: str) -> None:
    """Refuse the file `name` if the tabs' files, with `wanted` bytes more, would not fit the server's budget."""
    release_closed_tabs(wanted)
    with _lock:
        tabs = list(_by_token.values())
    if wanted > 0 and wanted + sum(tab.bytes_held for tab in tabs) > MOST_BYTES:
        raise NoRoom(
            f"There is no room for {name}: all open tabs share {MOST_BYTES / 2**20:,.0f} MB for their files, "
            "and it would not fit. Use a smaller file, or try again once other tabs have been closed."
        )
