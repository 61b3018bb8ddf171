"""Distances between the rows of one table: who is near whom, and whether a map keeps it so."""

import numpy as np
import pandas as pd

from ..arrays import Matrix, Vector
from ..neighbours import distance_blocks, nearest_others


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
    ranks = true_ranks(rows, claimed)
    penalties = np.maximum(ranks - count, 0).reshape(n, len(maps), count).sum(axis=(0, 2))
    return (1 - 2 * penalties / (n * count * (2 * n - 3 * count - 1))).tolist()


def true_ranks(rows: Matrix, claimed: Matrix) -> Matrix:
    """The place of each claimed neighbour among all the other rows, the nearest being 1."""
    ranks = np.empty_like(claimed)
    for numbers, block in distance_blocks(rows):
        reaches = np.take_along_axis(block, claimed[numbers], axis=1)
        for place, reach in enumerate(reaches.T):
            closer = np.packbits(block < reach[:, None], axis=1)  # packed, as counting bits is several times quicker
            ranks[numbers, place] = 1 + np.bitwise_count(closer).sum(axis=1)
    return ranks


def rank_correlation(first: Vector, second: Vector) -> float:
    """The size of Spearman's correlation: 1 if one puts the rows in the other's order, forwards or backwards."""
    return abs(float(pd.DataFrame({"first": first, "second": second}).corr("spearman").to_numpy()[0, 1]))
