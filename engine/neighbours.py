"""The one search for near rows, by Euclidean distance. It works in blocks of bounded size, and reports between them."""

from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

import numpy as np

from .arrays import Matrix, Vector
from .once import cached_property
from .progress import blocks, checkpoint

# With more features than this, a k-d tree rules out too little to beat measuring every distance.
_MOST_TREE_FEATURES = 10
_BLOCK_CELLS = 250_000  # distances held at once
_BLOCK_WORK = 1_000_000_000  # multiplications in a matrix product between two reports of progress


class Index:
    """Rows, made ready to be searched."""

    def __init__(self, rows: Matrix) -> None:
        self.rows, (count, features) = rows, rows.shape
        self._tree: Any = None
        if features <= _MOST_TREE_FEATURES:
            from scipy.spatial import KDTree

            self._tree = KDTree(rows)
            self._work = 200 * min(count, 16 * 2**features)  # a tree visits fewer rows, but each costs more
        else:
            self._work = count * (features + 30)

    @cached_property
    def _search(self) -> Callable[[Matrix, int], Any]:
        if self._tree is not None:
            return self._tree.query
        import_module("scipy.stats")  # half of the time that scikit-learn takes to load
        checkpoint()
        from sklearn.neighbors import NearestNeighbors

        checkpoint()
        return NearestNeighbors(algorithm="brute").fit(self.rows).kneighbors

    def nearest(self, points: Matrix, k: int) -> tuple[Matrix, Matrix]:
        """The distances and row numbers of each point's neighbours, nearest first: (points, k) each."""
        distances, rows = np.empty((len(points), k)), np.empty((len(points), k), np.intp)
        for part in blocks(len(points), min(_BLOCK_WORK // self._work, _BLOCK_CELLS // k)):
            distances[part], rows[part] = (np.reshape(x, (-1, k)) for x in self._search(points[part].astype(float), k))
        return distances, rows

    def reach(self, points: Matrix, k: int) -> Vector:
        """Each point's distance to its k-th nearest row; infinite if there are fewer rows."""
        distances = np.full(len(points), np.inf)
        if k <= len(self.rows):
            held = len(self.rows) // 4 + 1 if self._tree is None else k
            for part in blocks(len(points), min(_BLOCK_WORK // self._work, _BLOCK_CELLS // held)):
                if self._tree is not None:
                    distances[part] = self._tree.query(points[part], [k])[0][:, 0]
                else:  # measured again, since the matrix product rounds, and would part copies
                    kth = self._squares(points[part])[0].argpartition(k - 1)[:, k - 1]
                    distances[part] = np.linalg.norm(points[part] - self.rows[kth], axis=1)
        return distances

    def count_within(self, points: Matrix, radius: float) -> int:
        """How many pairs of a point and a row are at most `radius` apart."""
        if self._tree is None:
            return sum(len(rows) for _, rows, _ in self.pairs_within(points, radius))
        parts = blocks(len(points), 20 * _BLOCK_CELLS // len(self.rows))
        return sum(int(self._tree.query_ball_point(points[part], radius, return_length=True).sum()) for part in parts)

    def pairs_within(self, points: Matrix, radius: float) -> Iterator[tuple[Vector, Vector, Vector]]:
        """A block at a time, those pairs: the points' numbers, the rows' numbers, and their distances."""
        from scipy.spatial import KDTree, distance

        if self._tree is not None:
            each = self.count_within(points[:: len(points) // 16 or 1], radius) // 16 + 1
            for part in blocks(len(points), min(_BLOCK_WORK // self._work, _BLOCK_CELLS // each)):
                pairs = KDTree(points[part]).sparse_distance_matrix(self._tree, radius, output_type="ndarray")
                yield pairs["i"] + part.start, pairs["j"], pairs["v"]
            return
        for part in blocks(len(points), max(_BLOCK_CELLS // len(self.rows), 32)):
            squares, rounding = self._squares(points[part])
            doubtful = (np.abs(squares - radius**2) <= rounding).any(axis=1)  # these are measured exactly
            squares[doubtful] = distance.cdist(points[part][doubtful], self.rows, "sqeuclidean")
            near, rows = np.nonzero(squares <= radius**2)
            yield near + part.start, rows, np.sqrt(squares[near, rows].clip(0))

    def _squares(self, points: Matrix) -> tuple[Matrix, Matrix]:
        """Squared distances to every row by one matrix product, and for each point a bound on their rounding."""
        middle, rows, lengths = self._centred
        x = points - middle
        own = np.einsum("ij,ij->i", x, x)[:, None]
        squares = (-2 * x) @ rows.T
        squares += lengths
        squares += own
        return squares, 1e-12 * (own + lengths.max())

    @cached_property
    def _centred(self) -> tuple[Vector, Matrix, Vector]:
        rows = self.rows - (middle := _middle(self.rows))
        return middle, rows, np.einsum("ij,ij->i", rows, rows)


def nearest_row(points: Matrix, rows: Matrix) -> tuple[Vector, Vector]:
    """For each point, the nearest of the `rows` (the first, among copies), and how far away it is."""
    rows, firsts = np.unique(rows, axis=0, return_index=True)
    middle = _middle(rows)
    distances, found = Index(rows - middle).nearest(points - middle, 1)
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
    for part in blocks(len(x), max(_BLOCK_CELLS // len(x), 64)):
        numbers = np.arange(len(x))[part]
        block = (-2 * x[part]) @ x.T
        block += squares
        block += squares[part, None]
        block[numbers - part.start, numbers] = np.inf
        yield numbers, block


def distance_table(rows: Matrix) -> Matrix:
    """(rows, rows): the exact distance between every two."""
    from scipy.spatial.distance import cdist

    rows, table = np.ascontiguousarray(rows), np.empty((len(rows), len(rows)))
    for part in blocks(len(rows), min(_BLOCK_WORK // (20 * rows.size), 256)):
        # Whole rows at a time: filling a column would touch every page of the table between two reports.
        table[part, : part.start] = table[: part.start, part].T
        table[part, part.start :] = cdist(rows[part], rows[part.start :])
    return table


def _middle(rows: Matrix) -> Vector:
    """An origin among the rows, which keeps the digits of 1e9 + x in a product. No outlier moves it."""
    return np.median(rows[:: len(rows) // 100 or 1], axis=0)
