"""Softmax exactly as it is written on paper, and the limits of floating point that break it."""

from typing import NamedTuple

import numpy as np

from ..arrays import Vector


class NaiveSoftmax(NamedTuple):
    exponentials: Vector
    total: float
    probabilities: Vector


def naive_softmax(logits: Vector) -> NaiveSoftmax:
    """Large logits give ∞ / ∞ and very negative ones 0 / 0. It works in the logits' own float type."""
    with np.errstate(all="ignore"):
        exponentials = np.exp(logits)
        total = exponentials.sum()
        return NaiveSoftmax(exponentials, float(total), exponentials / total)


def exp_limits(precision: str) -> tuple[float, float]:
    """Below the first number eᶻ rounds to 0; above the second it overflows to ∞."""
    limits = np.finfo(precision)
    return float(np.log(float(limits.smallest_subnormal)) - np.log(2)), float(np.log(float(limits.max)))
