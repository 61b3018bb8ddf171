"""Gaussian naive Bayes: within a class, each feature is an independent bell curve."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...arrays import Array, Matrix, Vector
from ..linear import probabilities


class Bells(NamedTuple):
    counts: Vector  # (classes,) the examples seen so far
    means: Matrix  # (classes, features)
    variances: Matrix  # (classes, features), with divisor n


def arrival_order(labels: Vector, rng: np.random.Generator) -> tuple[Vector, int]:
    """The rows shuffled, but led by two of each class, the fewest that have a spread; and how many lead."""
    order = rng.permutation(len(labels))
    leaders = np.concatenate([np.flatnonzero(labels[order] == label)[:2] for label in np.unique(labels)])
    return np.concatenate([order[leaders], np.delete(order, leaders)]), len(leaders)


def naive_bayes(rows: Matrix, labels: Vector, classes: int, stops: Iterable[int], smoothing: float) -> Iterator[Bells]:
    """Fold the examples into each class's running mean and variance (Chan's update), pausing at each of `stops`.

    Every variance is raised by `smoothing` times the largest variance of any feature, so that none is 0.
    """
    floor = smoothing * (rows.var(axis=0).max() or 1.0)
    counts = np.zeros((classes, 1))
    means, squares = np.zeros((2, classes, rows.shape[1]))
    for first, last in pairwise([0, *stops]):
        new_rows, new_labels = rows[first:last], labels[first:last]
        belongs = (new_labels == np.arange(classes)[:, None]).astype(float)
        counts = counts + belongs.sum(axis=1, keepdims=True)
        surprises = new_rows - means[new_labels]
        means = means + belongs @ surprises / counts
        squares = squares + belongs @ (surprises * (new_rows - means[new_labels]))
        yield Bells(counts[:, 0], means, np.maximum(squares, 0) / counts + floor)


def log_likelihoods(steps: Sequence[Bells], points: Matrix) -> Array:
    """(steps, classes, points): log p(x | class), the sum over features of each bell's log density."""
    means, variances = np.array([step.means for step in steps]), np.array([step.variances for step in steps])
    # Written as a quadratic in x, so that one matrix product does all steps, classes and points.
    centre = means[-1].mean(axis=0)
    x, means = points - centre, means - centre
    constant = -0.5 * (means**2 / variances + np.log(2 * np.pi * variances)).sum(axis=-1, keepdims=True)
    factors = np.concatenate([-0.5 / variances, means / variances, constant], axis=-1)
    logs = factors.reshape(-1, factors.shape[-1]) @ np.column_stack([x**2, x, np.ones(len(x))]).T
    return logs.reshape(*means.shape[:2], len(points))


def posteriors(steps: Sequence[Bells], points: Matrix) -> Array:
    """(steps, classes, points): Bayes' rule. Prior times likelihood, divided by its sum over the classes."""
    logs = log_likelihoods(steps, points)
    logs += np.log([step.counts for step in steps])[..., None]
    logs -= logs.max(axis=1, keepdims=True)
    return probabilities(logs.astype(points.dtype, copy=False))
