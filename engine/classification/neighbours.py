"""k nearest neighbours: remember every row, and let the nearest ones vote."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Matrix, Vector

# With more features than this, a k-d tree rules out too little to beat measuring every distance.
_MOST_TREE_FEATURES = 10


class Memory:
    """The training rows, indexed for search by Euclidean distance."""

    def __init__(self, rows: Matrix, labels: Vector, classes: int) -> None:
        self.labels, self.classes = labels, classes
        if rows.shape[1] <= _MOST_TREE_FEATURES:
            from scipy.spatial import KDTree

            self._search = KDTree(rows).query
        else:
            from sklearn.neighbors import NearestNeighbors

            self._search = NearestNeighbors(algorithm="brute").fit(rows).kneighbors

    def nearest(self, points: Matrix, k: int) -> tuple[Matrix, Matrix]:
        """The distances and row numbers of each point's neighbours, nearest first: (points, k) each."""
        distances, rows = self._search(points.astype(float), k)
        return np.reshape(distances, (-1, k)), np.reshape(rows, (-1, k))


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
    votes = memory.labels[neighbours.T][:, None] == np.arange(memory.classes)[:, None]
    return votes.cumsum(axis=0, dtype=points.dtype)[ks - 1] / ks.astype(points.dtype)[:, None, None]
