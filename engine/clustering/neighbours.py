"""Carrying a clustering of a sample over to the other rows."""

import numpy as np
from scipy.spatial import KDTree

from ..arrays import Matrix, Vector
from ..progress import tracked
from .nearest import nearest

_ROWS = 5000  # between reports of progress
_TREE_COLUMNS = 8  # with more columns a tree is slower than trying all


def nearest_neighbours(points: Matrix, known: Matrix) -> tuple[Vector, Vector]:
    """For each point, the nearest of the `known` points, and how far away it is."""
    known, places = np.unique(known, axis=0, return_index=True)
    tree = KDTree(known) if known.shape[1] <= _TREE_COLUMNS else None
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


def neighbours_within(points: Matrix, known: Matrix, radius: float) -> Vector:
    """For each point, one of the `known` points within `radius` of it, or -1 if there is none."""
    found, waiting = np.full(len(points), -1), np.arange(len(points))
    # Any neighbour will do, and most points find one among the first few; only the others search on.
    first, size = 0, 64 if known.shape[1] > _TREE_COLUMNS else len(known)
    order = np.random.default_rng(0).permutation(len(known))
    while first < len(known) and len(waiting):
        some = order[first : first + size]
        which, distances = nearest_neighbours(points[waiting], known[some])
        near = distances <= radius
        found[waiting[near]] = some[which[near]]
        waiting, first, size = waiting[~near], first + size, 2 * size
    return found
