"""Judging any descent by its losses: did it blow up, which rate is a good one, and what would finish the job?"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Vector

_COARSE = (1, 2.5, 5)
_FINE = (1, 1.1, 1.2, 1.3, 1.5, 1.6, 1.8, 2, 2.2, 2.5, 2.7, 3, 3.3, 3.6, 4, 4.5, 4.8, 5, 5.5, 6, 6.5, 7, 8, 9)
_NEARLY_AS_FAST = 1.25


class Effort(NamedTuple):
    learning_rate: float
    steps: int


def blows_up(losses: Vector, *, noisy: bool = False) -> bool:
    """Whether a run that stayed finite is diverging all the same: its peaks rise ever faster, to above its start.

    Losses that are `noisy`, as from minibatches, rise and fall by chance. They must be positive, and stay far up.
    """
    if noisy:
        return bool(np.median(losses[len(losses) * 3 // 4 :]) > 10 * losses[0])
    span = max(len(losses) // 12, 1)
    peaks = losses[-6 * span :].reshape(-1, span).max(axis=1)
    rises = np.diff(peaks)
    return len(rises) >= 2 and bool(peaks[-1] > losses[0] and rises.min() > 0 and rises[-1] > 1.000001 * rises[0])


def good_rate(rates: Vector, steps: Vector) -> float | None:
    """The largest rate that is nearly the fastest. `steps` is what each needed, or NaN if it never got there.

    With momentum a wide range of rates is equally fast, and the very fastest may be a tiny one that was lucky.
    """
    if np.isnan(steps).all():
        return None
    return float(rates[steps <= _NEARLY_AS_FAST * np.nanmin(steps)].max())


def enough_effort(
    arrives: Callable[[Vector, int], Array], tried: Effort, rates: Vector, most_steps: int
) -> Effort | None:
    """A rate and a number of steps that get there, or None. The rate that was tried is kept if it will do.

    `arrives(rates, steps)` says for each rate whether a run of that many steps ends at the optimum.
    """
    for steps in _longer_runs(tried.steps, most_steps):
        arrived = arrives(np.append(tried.learning_rate, rates), steps)
        if arrived[0]:
            return Effort(tried.learning_rate, steps)
        if len(working := rates[arrived[1:]]):
            return Effort(float(working[len(working) // 2]), steps)  # the middle one is least likely to be luck
    return None


def _longer_runs(steps: int, most: int) -> Iterator[int]:
    yield min(steps, most)
    while steps < most:
        steps = min(int(rounded_down(5 * max(steps, 2))), most)
        yield steps


def round_rates(low: float, high: float, *, fine: bool = False) -> Array:
    """Numbers that are easy to say, evenly spread on a logarithmic scale from `low` to `high`."""
    exponents = range(int(np.floor(np.log10(low))), int(np.ceil(np.log10(high))) + 1)
    rates = np.array([float(f"{digits}e{power}") for power in exponents for digits in (_FINE if fine else _COARSE)])
    return rates[(low <= rates) & (rates <= high)]


def rounded_down(rate: float) -> float:
    return float(round_rates(rate / 3, rate * (1 + 1e-9))[-1])
