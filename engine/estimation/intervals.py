"""Confidence intervals. Each recipe takes samples (repeats, size) and gives (repeats, 2) lower and upper ends."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import special

from ..arrays import Matrix, Vector

_BOTH_WAYS = np.array([-1.0, 1.0])


def for_mean(samples: Matrix, level: float) -> Matrix:
    """Student's interval, mean ± t·s/√n. Exact for a normal population."""
    size = samples.shape[1]
    reach = special.stdtrit(size - 1, (1 + level) / 2) * samples.std(axis=1, ddof=1) / np.sqrt(size)
    return samples.mean(axis=1)[:, None] + reach[:, None] * _BOTH_WAYS


def for_variance(samples: Matrix, level: float) -> Matrix:
    """The χ² interval. Exact for a normal population, and wrong for others however large the sample."""
    size = samples.shape[1]
    return size * samples.var(axis=1)[:, None] / special.chdtri(size - 1, (1 + level * _BOTH_WAYS) / 2)


def for_median(samples: Matrix, level: float) -> Matrix:
    """The closest pair of ranks that holds the median often enough, or else the whole range of the sample."""
    size = samples.shape[1]
    misses = 2 * special.bdtr(np.arange(size // 2), size, 0.5)
    rank = max(int(np.count_nonzero(misses <= 1 - level)) - 1, 0)
    return np.sort(samples, axis=1)[:, [rank, size - 1 - rank]]


def for_rate(samples: Matrix, level: float) -> Matrix:
    """Wilson's interval, which keeps a width even when every draw is the same."""
    size, rate = samples.shape[1], samples.mean(axis=1)[:, None]
    slack = special.ndtri((1 + level) / 2) ** 2 / size
    return (rate + slack / 2 + np.sqrt(slack * (rate * (1 - rate) + slack / 4)) * _BOTH_WAYS) / (1 + slack)


def percentile(estimates: Vector, level: float) -> Vector:
    """The bootstrap's interval: the middle `level` of the resampled estimates."""
    return np.quantile(estimates, (1 + level * _BOTH_WAYS) / 2)


class Recipe(NamedTuple):
    title: str
    ends: Callable[[Matrix, float], Matrix]


RECIPES = {
    "mean": Recipe("Student's t", for_mean),
    "median": Recipe("rank", for_median),
    "variance": Recipe("χ²", for_variance),
    "rate": Recipe("Wilson", for_rate),
}
