"""Carrying a clustering of a sample over to the other rows."""

import numpy as np
from scipy.spatial import KDTree

from ..arrays import Matrix, Vector
from ..progress import tracked
from .nearest import nearest

_ROWS = 20_000


def nearest_neighbours(points: Matrix, known: Matrix) -> tuple[Vector, Vector]:
    """For each point, the nearest of the `known` points, and how far away it is."""
    known, places = np.unique(known, axis=0, return_index=True)
    tree = KDTree(known) if known.shape[1] <= 8 else None  # with more columns a tree is slower than trying all
    which, distances = np.empty(len(points), int), np.empty(len(points))
    firsts = range(0, len(points), _ROWS)
    for first in tracked(firsts, len(firsts)):
        part = slice(first, first + _ROWS)
        if tree:
            distances[part], which[part] = tree.query(points[part])
        else:
            which[part], squares = nearest(points[part], known)
            distances[part] = np.sqrt(squares)
    return places[which], distances
