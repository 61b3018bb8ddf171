"""k-means: give each point to its nearest centre, move each centre to the middle of its points, and repeat.

Points are (n, d) and centres (k, d). A point of weight 3 counts as three points. Steps hold no labels, which
keeps a run on a million points small: `nearest(points, step.centres)` gives those of an Assign step.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Matrix, Vector
from .nearest import Distance, cluster_sums, nearest, tally

Weights = Vector | None


class Assign(NamedTuple):
    """Every point has joined its nearest centre."""

    centres: Matrix
    inertia: float  # the summed cost: squared Euclidean, or Manhattan, distance from each point to its centre
    sizes: Vector
    changed: float  # how many points changed cluster


class Move(NamedTuple):
    """Every centre has moved to the mean, or the median, of its points."""

    centres: Matrix
    inertia: float
    sizes: Vector
    revived: tuple[tuple[int, int], ...]  # (cluster, point): an empty cluster, and the point it took over


def kmeans(
    points: Matrix, centres: Matrix, *, weights: Weights = None, distance: Distance = "euclidean", tolerance: float = 0
) -> Iterator[Assign | Move]:
    """Lloyd's algorithm. It stops once no more than the share `tolerance` of the points changes cluster."""
    points, centres, weights = _as_floats(points, centres, weights)
    move = move_to_means if distance == "euclidean" else move_to_medians
    labels, few = np.full(len(points), -1), tolerance * weights.sum()
    while True:
        before, (labels, costs) = labels, nearest(points, centres, distance)  # c = argmin |x − μ|²
        sizes, inertia, changed = tally(weights, labels, before, costs, len(centres))  # n, and J = Σ costs
        yield Assign(centres, inertia, sizes, changed)
        centres, sizes, revived = revive_empty(points, weights, labels, centres, costs, sizes)
        if changed <= few and not revived:
            return
        centres, inertia = move(points, weights, labels, centres, costs, sizes)
        yield Move(centres, inertia, sizes, revived)


def move_to_means(
    points: Matrix, weights: Vector, labels: Vector, centres: Matrix, costs: Vector, sizes: Vector
) -> tuple[Matrix, float]:
    """The mean is Σ x / n = μ + Σ (x − μ) / n. Moving there by δ saves |δ|² of inertia for each point."""
    sums = cluster_sums(points, weights, labels, origins=centres)  # Σ (x − μ), which keeps the digits of 1e9 + x
    shifts = sums / np.where(sizes > 0, sizes, 1)[:, None]
    return centres + shifts, max(float(weights @ costs - sizes @ (shifts**2).sum(axis=1)), 0.0)


def move_to_medians(
    points: Matrix, weights: Vector, labels: Vector, centres: Matrix, costs: Vector, sizes: Vector
) -> tuple[Matrix, float]:
    """The median of each column minimises Manhattan distance."""
    medians = centres.copy()
    for cluster in np.flatnonzero(sizes):
        own = labels == cluster
        medians[cluster] = _median(points[own], weights[own])
    return medians, float(weights @ np.abs(points - medians[labels]).sum(axis=1))


def revive_empty(
    points: Matrix, weights: Vector, labels: Vector, centres: Matrix, costs: Vector, sizes: Vector
) -> tuple[Matrix, Vector, tuple[tuple[int, int], ...]]:
    """Hand each empty cluster the worst-served point, updating `labels` and `costs` in place."""
    if sizes.all():
        return centres, sizes, ()
    centres, revived = centres.copy(), []
    for cluster in np.flatnonzero(sizes == 0):
        worst = int(costs.argmax())
        if costs[worst] > 0:
            labels[worst], costs[worst], centres[cluster] = cluster, 0.0, points[worst]
            revived.append((int(cluster), worst))
    return centres, np.bincount(labels, weights, len(centres)), tuple(revived)


def _as_floats(points: Matrix, centres: Matrix, weights: Weights) -> tuple[Matrix, Matrix, Vector]:
    weights = np.ones(len(points)) if weights is None else np.asarray(weights, dtype=float)
    return np.asfortranarray(points, dtype=float), np.array(centres, dtype=float), weights


def _median(points: Matrix, weights: Vector) -> Vector:
    if np.ptp(weights) == 0:
        return np.median(points, axis=0)
    return np.quantile(points, 0.5, axis=0, weights=weights, method="inverted_cdf")
