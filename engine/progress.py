"""How long work reports its progress, and how it is cancelled."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Watcher = Callable[[float], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Cancelled(BaseException):
    """Raised by a watcher to stop work whose result nobody wants any more."""


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Call `watcher` with the share done, from 0 to 1, during any work inside the block."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def tracked(items: Iterable[T], total: int) -> Iterator[T]:
    """Pass `items` through, telling the watcher, if there is one, how many of `total` are done."""
    watcher = _watcher.get()
    for done, item in enumerate(items):
        if watcher:
            watcher(min(done / max(total, 1), 1.0))
        yield item
