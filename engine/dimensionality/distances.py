"""Distances between the rows of one table: who is near whom, and whether a map keeps it so."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..arrays import Matrix, Vector
from ..progress import tracked
from ..search import Index

_BLOCK_CELLS = 250_000
_WORK_AT_ONCE = 4_000_000_000  # multiplications between two reports of progress


def distance_blocks(rows: Matrix) -> Iterator[tuple[Vector, Matrix]]:
    """Some row numbers and their squared distances to every row, until all are done. To itself counts as infinite."""
    x = rows - rows[0]
    squares = np.einsum("ij,ij->i", x, x)
    height = max(_BLOCK_CELLS // len(x), 64)
    for first in tracked(range(0, len(x), height), len(x) // height):
        numbers = np.arange(first, min(first + height, len(x)))
        block = (-2 * x[numbers]) @ x.T
        block += squares
        block += squares[numbers, None]
        block[numbers - first, numbers] = np.inf
        yield numbers, block


def nearest_others(rows: Matrix, count: int) -> tuple[Matrix, Matrix]:
    """Each row's `count` nearest other rows, nearest first, and their distances. Both are (rows, count)."""
    n, x = len(rows), rows - rows[0]
    index, parts = Index(x), np.array_split(x, min(1 + n * x.size // _WORK_AT_ONCE, n))
    answers = [index.nearest(part, count + 1) for part in tracked(parts, len(parts))]
    distances, found = map(np.vstack, zip(*answers, strict=True))
    others = found != np.arange(n)[:, None]
    others[others.all(axis=1), -1] = False  # a row with many twins may be crowded out of its own list
    return found[others].reshape(n, count), distances[others].reshape(n, count)


def distance_to_nearest(pictures: Matrix, real: Matrix) -> Vector:
    """How far each picture is from the most similar of the `real` ones."""
    nearest = np.argmin(np.vecdot(real, real) - 2 * pictures @ real.T, axis=1)
    return np.linalg.norm(pictures - real[nearest], axis=1)


def trustworthiness(rows: Matrix, maps: list[Matrix], count: int = 5) -> list[float]:
    """For each map of the rows: 1 if every point's `count` neighbours on it are true neighbours, about 0.5 by chance.

    Each false neighbour costs the number of places by which it misses the true list (Venna and Kaski).
    `count` must be under half the number of rows.
    """
    n = len(rows)
    claimed = np.hstack([nearest_others(points, count)[0] for points in maps])
    ranks = np.empty_like(claimed)
    for numbers, block in distance_blocks(rows):
        reaches = np.take_along_axis(block, claimed[numbers], axis=1)
        for place, reach in enumerate(reaches.T):
            closer = np.packbits(block < reach[:, None], axis=1)  # packed, as counting bits is several times quicker
            ranks[numbers, place] = 1 + np.bitwise_count(closer).sum(axis=1)
    penalties = np.maximum(ranks - count, 0).reshape(n, len(maps), count).sum(axis=(0, 2))
    return (1 - 2 * penalties / (n * count * (2 * n - 3 * count - 1))).tolist()


def rank_correlation(first: Vector, second: Vector) -> float:
    """The size of Spearman's correlation: 1 if one puts the rows in the other's order, forwards or backwards."""
    return abs(float(pd.DataFrame({"first": first, "second": second}).corr("spearman").to_numpy()[0, 1]))
