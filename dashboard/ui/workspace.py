"""What one browser tab has uploaded. It lives in memory, and goes when the tab's Streamlit session does."""

import secrets
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakValueDictionary

import streamlit as st

from ...engine.data.files import read_file
from ...engine.data.photo import Photo
from ...engine.data.table import Table
from ...engine.errors import Remedy
from ..lessons.lesson import DataFile, Lesson
from ..lessons.playlist import Playlist
from ..views.sources import kind_of
from .runtime import tab_is_open

MOST_CLOSED_BYTES = 256 * 2**20


@dataclass(frozen=True)
class Upload:
    content: bytes  # kept so that the file can be read again with other options
    name: str
    options: Mapping[str, str]
    data: Table | Photo

    @property
    def bytes_held(self) -> int:
        read = self.data.pixels.nbytes if isinstance(self.data, Photo) else self.data.frame.memory_usage().sum()
        return len(self.content) + int(read)


class Refusal(NamedTuple):
    """A file that could not be read, kept so that an override can rescue it."""

    content: bytes
    name: str
    options: Mapping[str, str]
    message: str
    remedy: Remedy | None


@dataclass(eq=False)
class Workspace:
    token: str = field(default_factory=secrets.token_urlsafe)  # how the tab's player proves that it is that tab's
    uploads: dict[str, Upload] = field(default_factory=dict)  # the latest "table" and the latest "photo"
    painting: dict[str, str] = field(default_factory=dict)  # the settings that hold the latest painted points
    playlist: Playlist | None = None  # None until it is edited, or the browser hands back its copy
    earlier_playlist: Playlist | None = None  # what Undo returns to
    on_show: Sequence[Lesson] = ()  # the lessons that the tab's player has
    refusal: Refusal | None = None  # the file that the Data page last failed to read
    is_open: Callable[[], bool] = lambda: True
    _unpacked: dict[DataFile, Upload] = field(default_factory=dict)

    def load(self, content: bytes, name: str, options: Mapping[str, str] | None = None) -> Upload:
        """Read a file and keep it. If it cannot be read, what was loaded before stays."""
        upload = Upload(content, name, options or {}, read_file(content, name, options or {}))
        self.uploads.pop(kind_of(upload.data), None)
        self.uploads[kind_of(upload.data)] = upload
        _trim_closed_tabs()
        return upload

    @property
    def bytes_held(self) -> int:
        files = [*self.uploads.values(), *self._unpacked.values()]
        return sum(file.bytes_held for file in files) + (len(self.refusal.content) if self.refusal else 0)

    def drop_files(self) -> None:
        self.uploads, self._unpacked, self.refusal = {}, {}, None

    def carried(self, place: int) -> Upload | None:
        """The file that the lesson on show at `place` carries."""
        file = self.on_show[place].data if 0 <= place < len(self.on_show) else None
        return file and self.unpack(file)

    def unpack(self, file: DataFile) -> Upload:
        """Only the latest is held, since a playlist's files may be far larger once they are read."""
        upload = self._unpacked.get(file)
        if upload is None:
            options = dict(file.options)
            upload = Upload(file.content, file.name, options, read_file(file.content, file.name, options))
            self._unpacked = {file: upload}
        return upload

    def latest(self, kinds: Iterable[str]) -> Upload | None:
        return next((upload for kind, upload in reversed(self.uploads.items()) if kind in kinds), None)


_by_token: WeakValueDictionary[str, Workspace] = WeakValueDictionary()
_lock = threading.Lock()


def open_workspace(is_open: Callable[[], bool]) -> Workspace:
    workspace = Workspace(is_open=is_open)
    with _lock:
        _by_token[workspace.token] = workspace
    return workspace


def _trim_closed_tabs() -> None:
    """A closed tab may only be asleep, so its files stay, unless newer ones have filled the room for such files."""
    with _lock:
        tabs = list(_by_token.values())
    held = 0
    for workspace in reversed(tabs):
        if not workspace.is_open():
            held += workspace.bytes_held
            if held > MOST_CLOSED_BYTES:
                workspace.drop_files()


def find_workspace(token: str) -> Workspace | None:
    return _by_token.get(token)


def tab_workspace() -> Workspace:
    """The workspace of the tab whose page is running."""
    if "workspace" not in st.session_state:
        st.session_state.workspace = open_workspace(tab_is_open())
    return st.session_state.workspace
