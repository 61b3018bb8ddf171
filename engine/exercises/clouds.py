"""Small clouds of points for the exercises' cases."""

import numpy as np

from ..arrays import Matrix, Vector


def blobs(rng: np.random.Generator, count: int, features: int, groups: int, apart: float = 2) -> tuple[Matrix, Vector]:
    """Points and their groups. They are multiples of 1/16, which float32 holds exactly, so ties stay ties."""
    labels = rng.permutation(np.arange(count) % groups)
    points = rng.normal(0, apart, (groups, features))[labels] + rng.normal(size=(count, features))
    return np.round(points * 16) / 16, labels


def squared_distances(points: Matrix, others: Matrix) -> Matrix:
    """(points, others)."""
    return ((points[:, None] - others) ** 2).sum(axis=-1)
