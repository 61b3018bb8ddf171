"""How long work reports its progress, and how it is cancelled."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
Watcher = Callable[[float], None]


@dataclass(eq=False)
class _Loop:
    """The part of the whole job that a loop's present item covers."""

    start: float = 0.0
    width: float = 1.0


_watch: ContextVar[tuple[Watcher, list[_Loop]] | None] = ContextVar("watch", default=None)


class Cancelled(BaseException):
    """Raised by a watcher to stop work whose result nobody wants any more."""


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Call `watcher` with the share done, from 0 to 1, during any work inside the block."""
    token = _watch.set((watcher, [_Loop()]))
    try:
        yield
    finally:
        _watch.reset(token)


def tracked(items: Iterable[T], total: int) -> Iterator[T]:
    """Pass `items` through, telling the watcher, if there is one, how many of `total` are done.

    A tracked loop inside another one fills just its own item's part of the whole.
    """
    if (watch := _watch.get()) is None:
        yield from items
        return
    watcher, loops = watch
    outer = loops[-1]
    loop = _Loop(outer.start, outer.width / max(total, 1))
    loops.append(loop)
    try:
        for done, item in enumerate(items):
            loop.start = outer.start + loop.width * min(done, total)
            watcher(min(loop.start, 1.0))
            yield item
    finally:
        loops.remove(loop)


def checkpoint() -> None:
    """A place where work may be cancelled, though it is no further on."""
    if watch := _watch.get():
        watcher, loops = watch
        watcher(min(loops[-1].start, 1.0))
