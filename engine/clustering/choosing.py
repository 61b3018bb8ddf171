"""Evidence for the number of clusters: three scores over k, and data with no structure to hold them against."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Matrix, Vector
from ..dimensionality.pca import fit_pca
from ..neighbours import distance_table
from .mixture import bic, climb, mixture_from_centres, negligible_floor
from .nearest import nearest
from .starts import best, restart

SILHOUETTE_ROWS = 2000  # the silhouette compares every pair of points


class Scores(NamedTuple):
    k: int
    centres: Matrix
    inertia: float
    silhouette: float  # NaN where it is undefined: one cluster, or every point alone
    bic: float  # of a Gaussian mixture started from these centres


def score_each_k(points: Matrix, most: int, *, restarts: int = 5, seed: int = 0) -> Iterator[Scores]:
    """k-means for k = 1, 2, … `most`, or until there are no more distinct points."""
    some = np.random.default_rng(seed).permutation(len(points))[:SILHOUETTE_ROWS]
    distances, floor = distance_table(points[some]), negligible_floor(points)
    for k in range(1, most + 1):
        end = best(restart(points, k, restarts=restarts, seed=seed)).end
        if len(end.centres) < k:
            return
        labels = nearest(points[some], end.centres)[0]
        mixture = climb(points, mixture_from_centres(points, end.centres, floor=floor), floor=floor).mixture
        yield Scores(k, end.centres, end.inertia, silhouette(distances, labels), bic(points, mixture))


def silhouette(distances: Matrix, labels: Vector) -> float:
    """The mean silhouette, from the distances between all points. A point that is alone in its cluster scores 0."""
    own = labels[:, None] == np.unique(labels)  # (points, clusters)
    if not 1 < own.shape[1] < len(labels):
        return np.nan
    totals, sizes = distances @ own, own.sum(axis=0)
    companions = own @ sizes - 1
    a = totals[own] / companions.clip(1)
    b = np.where(own, np.inf, totals / sizes).min(axis=1)
    scores = (b - a) / np.maximum(a, b)
    return float(np.mean(scores * (companions > 0)))


def structureless(points: Matrix, seed: int = 0) -> Matrix:
    """As many points, spread evenly over the data's box: along its columns or its principal axes, whichever is tighter.

    These are the two references of Tibshirani, Walther and Hastie's gap statistic.
    """
    rng = np.random.default_rng([seed, 1])
    low, high = points.min(axis=0), points.max(axis=0)
    if len(points) > points.shape[1] > 1 and np.any(high > low):
        axes = fit_pca(points)
        turned = axes.encode(points)
        tiny = 1e-9 * (high - low).max()
        if np.log(np.ptp(turned, axis=0) + tiny).sum() < np.log(high - low + tiny).sum():
            return axes.decode(rng.uniform(turned.min(axis=0), turned.max(axis=0), turned.shape))
    return rng.uniform(low, high, points.shape)
