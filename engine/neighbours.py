"""The one search for near rows, by Euclidean distance. It works in blocks of bounded size, and reports between them."""

from collections.abc import Iterator

import numpy as np

from .arrays import Matrix, Vector
from .progress import tracked

# With more features than this, a k-d tree rules out too little to beat measuring every distance.
_MOST_TREE_FEATURES = 10
_BLOCK_CELLS = 250_000  # distances held at once
_BLOCK_WORK = 1_000_000_000  # multiplications in a matrix product between two reports of progress


class Index:
    """Rows, made ready to be searched."""

    def __init__(self, rows: Matrix) -> None:
        count, features = rows.shape
        if features <= _MOST_TREE_FEATURES:
            from scipy.spatial import KDTree

            self._search = KDTree(rows).query
            self._work = 200 * min(count, 16 * 2**features)  # a tree visits fewer rows, but each costs more
        else:
            from sklearn.neighbors import NearestNeighbors

            self._search = NearestNeighbors(algorithm="brute").fit(rows).kneighbors
            self._work = count * (features + 30)

    def nearest(self, points: Matrix, k: int) -> tuple[Matrix, Matrix]:
        """The distances and row numbers of each point's neighbours, nearest first: (points, k) each."""
        distances, rows = np.empty((len(points), k)), np.empty((len(points), k), np.intp)
        for part in _blocks(len(points), min(_BLOCK_WORK // self._work, _BLOCK_CELLS // k)):
            distances[part], rows[part] = (np.reshape(x, (-1, k)) for x in self._search(points[part].astype(float), k))
        return distances, rows


def nearest_row(points: Matrix, rows: Matrix) -> tuple[Vector, Vector]:
    """For each point, the nearest of the `rows` (the first, among copies), and how far away it is."""
    rows, firsts = np.unique(rows, axis=0, return_index=True)
    distances, found = Index(rows - rows[0]).nearest(points - rows[0], 1)  # shifted, to keep the digits of 1e9 + x
    return firsts[found[:, 0]], distances[:, 0]


def nearest_others(rows: Matrix, count: int) -> tuple[Matrix, Matrix]:
    """Each row's `count` nearest other rows, nearest first, and their distances. Both are (rows, count)."""
    n, x = len(rows), rows - rows[0]
    distances, found = Index(x).nearest(x, count + 1)
    others = found != np.arange(n)[:, None]
    others[others.all(axis=1), -1] = False  # a row with many twins may be crowded out of its own list
    return found[others].reshape(n, count), distances[others].reshape(n, count)


def any_within(points: Matrix, rows: Matrix, radius: float) -> Vector:
    """For each point, one of the `rows` within `radius` of it, or -1 if there is none."""
    found, waiting = np.full(len(points), -1), np.arange(len(points))
    # Any neighbour will do, and most points find one among the first few; only the others search on.
    first, size = 0, 64 if rows.shape[1] > _MOST_TREE_FEATURES else len(rows)
    order = np.random.default_rng(0).permutation(len(rows))
    while first < len(rows) and len(waiting):
        some = order[first : first + size]
        which, distances = nearest_row(points[waiting], rows[some])
        near = distances <= radius
        found[waiting[near]] = some[which[near]]
        waiting, first, size = waiting[~near], first + size, 2 * size
    return found


def distance_blocks(rows: Matrix) -> Iterator[tuple[Vector, Matrix]]:
    """Some row numbers and their squared distances to every row, until all are done. To itself counts as infinite."""
    x = rows - rows[0]
    squares = np.einsum("ij,ij->i", x, x)
    for part in _blocks(len(x), max(_BLOCK_CELLS // len(x), 64)):
        numbers = np.arange(len(x))[part]
        block = (-2 * x[part]) @ x.T
        block += squares
        block += squares[part, None]
        block[numbers - part.start, numbers] = np.inf
        yield numbers, block


def _blocks(count: int, height: int) -> Iterator[slice]:
    firsts = range(0, count, max(height, 1))
    return (slice(first, first + firsts.step) for first in tracked(firsts, len(firsts)))
