"""The passes over the data that k-means repeats, compiled: find each point's centre, and total each cluster.

Points are (n, d) and centres (k, d). Column-major points (`np.asfortranarray`) are read without a copy.
"""

from typing import Literal

import numpy as np

from ..arrays import Matrix, Vector
from ..compiling import kernel
from ..progress import checkpoint

Distance = Literal["euclidean", "manhattan"]

_BLOCK = 512  # points handled together, so that they stay in the processor's cache


def nearest(points: Matrix, centres: Matrix, distance: Distance = "euclidean") -> tuple[Vector, Vector]:
    """Each point's nearest centre (the first, in a tie) and its cost: squared Euclidean, or Manhattan, distance."""
    checkpoint()  # every loop of k-means and of its starts comes through here
    return _nearest(frozen_floats(np.asarray(points).T), frozen_floats(centres), distance == "manhattan")


def cluster_sums(points: Matrix, weights: Vector, labels: Vector, origins: Matrix) -> Matrix:
    """(k, d): the weighted sum of each cluster's points, each measured from that cluster's origin."""
    return _cluster_sums(frozen_floats(np.asarray(points).T), frozen_floats(weights), labels, frozen_floats(origins))


def tally(weights: Vector, labels: Vector, before: Vector, costs: Vector, k: int) -> tuple[Vector, float, float]:
    """Each cluster's size, the inertia, and how many points have changed cluster; all weighted."""
    return _tally(frozen_floats(weights), labels, before, costs, k)


def best_addition(
    points: Matrix, weights: Vector, costs: Vector, candidates: Matrix, distance: Distance
) -> tuple[int, Vector]:
    """The candidate that lowers the inertia most as one more centre, and every point's cost once it is added."""
    checkpoint()
    columns, manhattan = frozen_floats(points.T), distance == "manhattan"
    return _best_addition(columns, frozen_floats(weights), costs, frozen_floats(candidates), manhattan)


def frozen_floats(values: Matrix) -> Matrix:
    """One array type for every call, so that each kernel is compiled once."""
    view = np.ascontiguousarray(values, dtype=np.float64).view()
    view.setflags(write=False)
    return view


@kernel()
def _nearest(columns: Matrix, centres: Matrix, manhattan: bool) -> tuple[Vector, Vector]:
    count = columns.shape[1]
    labels, costs, buffer = np.zeros(count, np.int64), np.full(count, np.inf), np.empty(_BLOCK)
    for first in range(0, count, _BLOCK):
        best, lowest = labels[first : first + _BLOCK], costs[first : first + _BLOCK]
        cost = buffer[: len(best)]
        for cluster in range(len(centres)):
            cost[:] = 0.0
            for axis in range(len(columns)):
                values, centre = columns[axis, first : first + _BLOCK], centres[cluster, axis]
                for i in range(len(cost)):
                    gap = values[i] - centre
                    cost[i] += abs(gap) if manhattan else gap * gap
            for i in range(len(cost)):
                best[i] = cluster if cost[i] < lowest[i] else best[i]
                lowest[i] = min(cost[i], lowest[i])
    return labels, costs


@kernel()
def _cluster_sums(columns: Matrix, weights: Vector, labels: Vector, origins: Matrix) -> Matrix:
    sums = np.zeros(origins.shape)
    for i in range(len(labels)):
        cluster, weight = np.uint64(labels[i]), weights[i]
        for axis in range(len(columns)):
            sums[cluster, axis] += weight * (columns[axis, i] - origins[cluster, axis])
    return sums


@kernel()
def _tally(weights: Vector, labels: Vector, before: Vector, costs: Vector, k: int) -> tuple[Vector, float, float]:
    sizes, inertia, changed = np.zeros(k), 0.0, 0.0
    for i in range(len(labels)):
        sizes[np.uint64(labels[i])] += weights[i]
        inertia += weights[i] * costs[i]
        changed += weights[i] * (labels[i] != before[i])
    return sizes, inertia, changed


@kernel(fastmath={"reassoc"})
def _best_addition(
    columns: Matrix, weights: Vector, costs: Vector, candidates: Matrix, manhattan: bool
) -> tuple[int, Vector]:
    winner, lowest, kept = 0, np.inf, costs
    for candidate in range(len(candidates)):
        after, inertia = _nearest(columns, candidates[candidate : candidate + 1], manhattan)[1], 0.0
        for i in range(len(costs)):
            after[i] = min(after[i], costs[i])
            inertia += weights[i] * after[i]
        if inertia < lowest:
            winner, lowest, kept = candidate, inertia, after
    return winner, kept
