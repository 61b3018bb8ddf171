"""The room of a running server: who is listening to it, and keeping it in its file. It lives on the event loop."""

import asyncio
import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from ...classroom.keeping import keep, recall
from ...classroom.room import Room
from ...lessons.lesson import Lesson
from ...session.workspace import HANDED_OUT

PRESENTER = ""  # in place of a device
SAVE_SECONDS, CLOCK_SECONDS = 0.3, 30

_log = logging.getLogger("mlscope")


class Hall:
    def __init__(self, root: str, file: Path, addresses: Sequence[str] = ()) -> None:
        self.root, self.file, self.addresses = root, file, addresses
        self.room = recall(file)
        self.lessons: dict[str, Lesson] = {}  # the presenter's own that was handed out, by its name in the address
        self.listeners: dict[str, set[asyncio.Event]] = {}  # by device
        self._saving: asyncio.TimerHandle | None = None

    @property
    def link(self) -> str:
        return f"{self.root}/?join={self.room.code}"

    @property
    def presenter_link(self) -> str:
        return f"{self.root}/?presenter={self.room.secret}"

    @property
    def joined(self) -> int:
        return len(self.listeners) - (PRESENTER in self.listeners)

    def invitation(self) -> dict[str, Any]:
        return {"root": self.root, "link": self.link, "qr": _qr(self.link), "addresses": self.addresses}

    def open(self) -> None:
        self._save()
        self._watch_the_clock()

    @contextmanager
    def listening(self, device: str) -> Iterator[asyncio.Event]:
        """An event that is set whenever `device` may have news."""
        event = asyncio.Event()
        self.listeners.setdefault(device, set()).add(event)
        self.wake(device)
        try:
            yield event
        finally:
            self.listeners[device].discard(event)
            if not self.listeners[device]:
                del self.listeners[device]
            self.wake(PRESENTER)

    def wake(self, device: str | None = None) -> None:
        """One device and the presenter, or else everyone."""
        for each in self.listeners if device is None else {device, PRESENTER}:
            for event in self.listeners.get(each, ()):
                event.set()

    def changed(self, device: str | None = None) -> None:
        self.wake(device)
        self._saving = self._saving or asyncio.get_running_loop().call_later(SAVE_SECONDS, self._save)

    def save_if_changed(self) -> None:
        if self._saving:
            self._save()

    def end(self) -> None:
        """Forget the answers and shut everyone out. The presenter stays the presenter, of a class with a new code."""
        if self._saving:
            self._saving.cancel()
        self.room, self.lessons, self._saving = Room(secret=self.room.secret), {}, None
        HANDED_OUT.clear()
        self.file.unlink(missing_ok=True)
        self.wake()
        print(f"The class has ended. The next one is at {self.link}", flush=True)

    def _save(self) -> None:
        try:
            keep(self.room, self.file)
        except OSError as error:
            _log.warning("The class will not outlive a restart, since it could not be saved: %s", error)
        self._saving = None

    def _watch_the_clock(self) -> None:
        """A timer set for the end of the day would run late on a laptop that had slept."""
        asyncio.get_running_loop().call_later(CLOCK_SECONDS, self._watch_the_clock)
        if time.time() >= self.room.ends:
            self.end()


@lru_cache(maxsize=1)
def _qr(link: str) -> str:
    import segno

    return segno.make(link, micro=False).svg_data_uri(light="white", omitsize=True)
