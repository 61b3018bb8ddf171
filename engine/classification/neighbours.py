"""k nearest neighbours: remember every row, and let the nearest ones vote."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Matrix, Vector
from ..neighbours import Index


class Memory(Index):
    """The training rows, indexed for search, with their labels."""

    def __init__(self, rows: Matrix, labels: Vector, classes: int) -> None:
        super().__init__(rows)
        self.labels, self.classes = labels, classes


class Poll(NamedTuple):
    memory: Memory
    k: int


def widening(memory: Memory) -> Iterator[Poll]:
    """There is nothing to train. Each step asks one more neighbour."""
    for k in range(1, len(memory.labels) + 1):
        yield Poll(memory, k)


def vote_shares(polls: Sequence[Poll], points: Matrix) -> Array:
    """(polls, classes, points): the share of each point's k nearest rows that belong to each class."""
    memory, ks = polls[0].memory, np.array([poll.k for poll in polls])
    _, neighbours = memory.nearest(points, int(ks.max()))
    shares = np.empty((len(ks), memory.classes, len(points)), points.dtype)
    votes, each = np.zeros_like(shares[0]), np.arange(len(points))
    for k, labels in enumerate(memory.labels[neighbours.T], 1):
        votes[labels, each] += 1
        for place in np.flatnonzero(ks == k):
            shares[place] = votes / k
    return shares


def neighbour_means(polls: Sequence[Poll], points: Matrix) -> Array:
    """(polls, 1, points): where the labels are numbers, the mean of each point's k nearest."""
    memory, ks = polls[0].memory, np.array([poll.k for poll in polls])
    _, neighbours = memory.nearest(points, int(ks.max()))
    sums = memory.labels[neighbours.T].cumsum(axis=0)
    return (sums[ks - 1] / ks[:, None])[:, None]
