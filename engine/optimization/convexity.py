"""Two tests on a function of one variable: does a chord stay above it, and what is lowest nearby?"""

from typing import NamedTuple

import numpy as np

from ..arrays import Vector
from .formulas.formula import Formula


class Chord(NamedTuple):
    x: Vector
    curve: Vector  # f((1 − t)a + tb), for t from 0 to 1
    line: Vector  # (1 − t)f(a) + t f(b)
    under: Vector  # where the chord is below the curve: one such place proves that f is not convex


def chord(formula: Formula, a: float, b: float, samples: int = 601) -> Chord:
    """A convex function lies on or below every chord between two of its points."""
    t = np.linspace(0, 1, samples)
    x = (1 - t) * a + t * b
    curve = formula.value(x[:, None])
    curve[np.isinf(curve)] = np.nan
    line = (1 - t) * curve[0] + t * curve[-1]
    rounding = 1e-12 * (abs(curve[0]) + abs(curve[-1]))
    return Chord(x, curve, line, line < curve - rounding)


def lowest_between(formula: Formula, left: float, right: float) -> tuple[float, float]:
    """The argmin and the min on an interval, by zooming in on the lowest of many samples. NaN if f has no value."""
    best = np.nan, np.nan
    for _ in range(3):
        x = np.linspace(left, right, 1001)
        values = formula.value(x[:, None])
        if np.isnan(values).all():
            break
        lowest = int(np.nanargmin(values))
        best = float(x[lowest]), float(values[lowest])
        left, right = x[max(lowest - 1, 0)], x[min(lowest + 1, len(x) - 1)]
    return best
