"""Minibatches: a few rows stand in for all of them, giving a gradient that is noisy but right on average."""

from collections.abc import Iterator
from itertools import combinations
from math import comb

import numpy as np

from ..arrays import Array, Matrix, Vector


def shuffled_batches(count: int, size: int, rng: np.random.Generator) -> Iterator[Vector]:
    """Row numbers, `size` at a time. Each epoch shuffles anew and uses every row once; its last batch may be short."""
    while True:
        order = rng.permutation(count)
        for first in range(0, count, size):
            yield order[first : first + size]


def batches_per_epoch(count: int, size: int) -> int:
    return -(-count // size)


def possible_batches(count: int, size: int, most: int, rng: np.random.Generator) -> Matrix:
    """Every set of `size` rows in random order or, if there are more than `most`, that many random sets."""
    if comb(count, size) <= most:
        return rng.permutation(np.array(list(combinations(range(count), size))))
    return np.array([rng.choice(count, size, replace=False) for _ in range(most)])


def scatter(row_gradients: Matrix, size: Array | int) -> Array:
    """The root mean square distance of a batch's gradient from the true one, over every possible batch."""
    count = len(row_gradients)
    variance = row_gradients.var(axis=0).sum()
    # Rows are drawn without replacement, so the noise falls faster than 1/√size and ends at zero.
    return np.sqrt(variance / size * (count - size) / max(count - 1, 1))
