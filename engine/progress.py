"""How long work reports its progress, and how it is cancelled."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")
Watcher = Callable[[float], None]


@dataclass(eq=False)
class _Loop:
    """The part of the whole job that a loop's present item covers."""

    start: float = 0.0
    width: float = 1.0


@dataclass
class _Watch:
    watcher: Watcher
    idle: Callable[[], AbstractContextManager[object]]
    loops: list[_Loop] = field(default_factory=lambda: [_Loop()])
    stages: list[str] = field(default_factory=list)


_watch: ContextVar[_Watch | None] = ContextVar("watch", default=None)


class Cancelled(BaseException):
    """Raised by a watcher to stop work whose result nobody wants any more."""


@contextmanager
def watching(watcher: Watcher, idle: Callable[[], AbstractContextManager[object]] = nullcontext) -> Iterator[None]:
    """Call `watcher` with the share done, from 0 to 1, during any work inside the block.

    `idle` is entered whenever that work only waits for another thread.
    """
    token = _watch.set(_Watch(watcher, idle))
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
    watcher, loops = watch.watcher, watch.loops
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


def blocks(count: int, size: int) -> Iterator[slice]:
    """`count` rows in tracked runs of at most `size`, so that memory stays bounded and work can stop between them."""
    firsts = range(0, count, max(size, 1))
    return (slice(first, min(first + firsts.step, count)) for first in tracked(firsts, len(firsts)))


def checkpoint() -> None:
    """A place where work may be cancelled, though it is no further on."""
    if watch := _watch.get():
        watch.watcher(min(watch.loops[-1].start, 1.0))


@contextmanager
def stage(words: str) -> Iterator[None]:
    """Name work for whoever is waiting: `with stage("Growing the trees"):`, or `@stage(...)`."""
    stages = watch.stages if (watch := _watch.get()) else []
    stages.append(words)
    try:
        checkpoint()
        yield
    finally:
        stages.remove(words)


def doing() -> str:
    """The name of the outermost stage, which is the one that the share done is about."""
    return watch.stages[0] if (watch := _watch.get()) and watch.stages else ""


def idle() -> AbstractContextManager[object]:
    """Around a wait for another thread, so that the processor goes to someone who can use it."""
    return watch.idle() if (watch := _watch.get()) else nullcontext()
