"""Sharing a few processors fairly among many players.

Each job has a thread, but only a few at a time hold a turn. A job offers its turn back at its progress reports,
so long work cannot keep short work waiting.
"""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Generic, TypeVar

T = TypeVar("T")

SLICE_SECONDS = 0.03
SILENT_SECONDS = 0.15  # a job that has not reported for this long no longer keeps light work out
HALF_LIFE_SECONDS = 2.0  # of the memory of how much a player has had
LATER_SECONDS = 0.3  # the handicap of work that is not a first picture


@dataclass(eq=False)
class Share:
    """One player's claim on the processors."""

    presenter: bool = False
    _used: float = 0.0
    _when: float = 0.0

    def used(self, now: float) -> float:
        return self._used * 0.5 ** (max(now - self._when, 0) / HALF_LIFE_SECONDS)

    def charge(self, seconds: float, now: float) -> None:
        self._used, self._when = self.used(now) + seconds, now


@dataclass(eq=False)
class Job:
    share: Share
    check: Callable[[], None]  # raises once the job is no longer wanted
    later: bool = False  # its first picture is out, or it has none
    since: float = 0.0  # when its present turn began
    woken: threading.Event = field(default_factory=threading.Event)  # set it to make a waiting job call `check`

    def rank(self, now: float) -> tuple[bool, float]:
        return not self.share.presenter, self.share.used(now) + LATER_SECONDS * self.later


class Scheduler:
    def __init__(self, turns: int) -> None:
        self._turns = turns
        self._lock = threading.Lock()
        self._waiting: list[Job] = []
        self._running: set[Job] = set()

    @contextmanager
    def running(self, job: Job) -> Iterator[None]:
        try:
            self._queue(job)
            yield
        finally:
            self._move(job, wait=False)

    @contextmanager
    def idle(self, job: Job) -> Iterator[None]:
        """Do without a turn while waiting for something else."""
        self._move(job, wait=False)
        yield
        self._queue(job)

    def report(self, job: Job) -> None:
        job.check()
        if job in self._running and time.monotonic() - job.since > SLICE_SECONDS:
            self._queue(job)

    def _queue(self, job: Job) -> None:
        self._move(job, wait=True)
        while job not in self._running:
            job.check()
            # Someone has to notice a silent job. The more there are to do so, the less often each must look.
            job.woken.wait(SILENT_SECONDS / 4 * len(self._waiting))
            job.woken.clear()
            with self._lock:
                self._grant(time.monotonic())
        job.check()

    def _move(self, job: Job, wait: bool) -> None:
        with self._lock:
            now = time.monotonic()
            if job in self._running:
                self._running.remove(job)
                job.share.charge(now - job.since, now)
            self._waiting = [other for other in self._waiting if other is not job] + [job] * wait
            self._grant(now)

    def _grant(self, now: float) -> None:
        while self._waiting:
            job = min(self._waiting, key=lambda job: job.rank(now))
            patience = SILENT_SECONDS + 2 * job.share.used(now)  # so that heavy jobs do not let each other in
            if sum(now - other.since < patience for other in self._running) >= self._turns:
                return
            self._waiting.remove(job)
            job.since = now
            self._running.add(job)
            job.woken.set()


SCHEDULER = Scheduler(min(max(os.cpu_count() or 1, 2), 4))  # more would only contend for Python's lock


class Lane(Generic[T]):
    """A queue with at most one thread, which calls `serve` for as long as anything is waiting."""

    def __init__(self, serve: Callable[[], None]) -> None:
        self.waiting: deque[T] = deque()
        self.idle = threading.Event()
        self.idle.set()
        self._serve, self._lock = serve, threading.Lock()

    def put(self, item: T) -> None:
        with self._lock:
            self.waiting.append(item)
            if self.idle.is_set():
                self.idle.clear()
                threading.Thread(target=self._run, name="scene", daemon=True).start()

    def _run(self) -> None:
        while True:
            with self._lock:
                if not self.waiting:
                    return self.idle.set()
            self._serve()
