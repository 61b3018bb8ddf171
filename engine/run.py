"""The recorder: it turns any algorithm's stream of steps into a Run that can be replayed."""

import copy
import math
from collections.abc import Callable, Container, Iterable
from contextvars import ContextVar
from dataclasses import dataclass
from enum import StrEnum
from types import CodeType, GeneratorType
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .progress import tracked

Step = TypeVar("Step")

# A run has diverged once its watched numbers are this many times their size at the start.
DIVERGENCE_FACTOR = 1e12

_credited: ContextVar[tuple[CodeType, int] | None] = ContextVar("credited", default=None)


class Ending(StrEnum):
    CONVERGED = "converged"
    DIVERGED = "diverged"
    LEFT_DOMAIN = "left_domain"
    OUT_OF_STEPS = "out_of_steps"

    @property
    def failed(self) -> bool:
        return self in (Ending.DIVERGED, Ending.LEFT_DOMAIN)


@dataclass(frozen=True)
class Run(Generic[Step]):
    """The steps that were kept, and how the algorithm ended."""

    steps: list[Step]
    numbers: list[int]  # each kept step's place in the full run, the first being 0
    ending: Ending
    code: CodeType | None  # the generator that was recorded
    lines: list[int]  # the source line at which each kept step was yielded

    @property
    def last(self) -> Step:
        return self.steps[-1]

    def stack(self, field: str | None = None) -> Array:
        """Every kept step, or one field of each, as an array whose first axis is time."""
        return np.array([getattr(step, field) for step in self.steps] if field else self.steps)


def record(
    steps: Iterable[Step],
    budget: int = 1000,
    *,
    watch: Callable[[Step], ArrayLike] | None = None,
    settled: Callable[[Step], bool] | None = None,
    keep: Container[int] | None = None,
) -> Run[Step]:
    """Record the starting step and at most `budget` more. A step is a named tuple, or any plain value.

    The run has converged when the generator ends or `settled(step)` holds. `watch(step)` gives the numbers
    that show trouble: huge or infinite is divergence, NaN is leaving the domain, and the step at fault is
    dropped. `keep` names the step numbers to store; the last good step is always stored.
    """
    generator = steps if isinstance(steps, GeneratorType) else None
    kept: list[tuple[int, Step, int]] = []
    ending, limit, code = Ending.CONVERGED, math.inf, generator.gi_code if generator else None
    credit(None)
    with np.errstate(all="ignore"):
        for number, step in enumerate(tracked(steps, budget)):
            if number > budget:
                ending = Ending.OUT_OF_STEPS
                break
            if watch:
                if trouble := _trouble(watched := watch(step), limit):
                    ending = trouble
                    break
                if number == 0:
                    limit = DIVERGENCE_FACTOR * max(float(np.abs(watched).max()), 1.0)
            if kept and keep is not None and kept[-1][0] not in keep:
                kept.pop()
            line = generator.gi_frame.f_lineno if generator and generator.gi_frame else 0
            code, line = _credited.get() or (code, line)
            kept.append((number, _snapshot(step), line))
            if settled and settled(step):
                break
        else:
            if _credited.get():  # that the user's generator has ended does not say that it has arrived
                ending = Ending.OUT_OF_STEPS
    credit(None)
    return Run(
        steps=[step for _, step, _ in kept],
        numbers=[number for number, _, _ in kept],
        ending=ending,
        code=code,
        lines=[line for _, _, line in kept],
    )


def _trouble(values: Any, limit: float) -> Ending | None:
    if float(np.vdot(values, values)) < limit * limit:  # the usual case, in a third of the time that a maximum takes
        return None
    if np.any(np.abs(values) >= limit):
        return Ending.DIVERGED
    return Ending.LEFT_DOMAIN if np.isnan(values).any() else None


def credit(place: tuple[CodeType, int] | None) -> None:
    """Name the user's code and line that made this step. It is the one to show, however deep it was called."""
    _credited.set(place)


def spaced(budget: int, count: int) -> frozenset[int]:
    """About `count` step numbers from 0 to `budget`, closest together early on, when most changes."""
    if budget < count:
        return frozenset(range(budget + 1))
    place = np.arange(count)
    return frozenset(np.rint(place + (budget - count + 1) * (place / (count - 1)) ** 2.5).astype(int).tolist())


def counts_up_to(total: int, frames: int) -> Array:
    """1, 2, 3 and on to `total`, one at a time at first and then in ever longer strides."""
    return np.array(sorted(spaced(total - 1, frames))) + 1


def _snapshot(step: Any) -> Any:
    """Copy a step's writable arrays, so that an algorithm is free to update them in place."""
    if not hasattr(step, "_make"):
        return copy.deepcopy(step)
    return step._make([each.copy() if isinstance(each, np.ndarray) and each.flags.writeable else each for each in step])


def evenly(count: int, most: int) -> Array:
    """At most `most` of the numbers below `count`, evenly spread, with the first and the last."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)
