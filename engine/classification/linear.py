"""What linear classifiers share. Weights are (units, features + 1): one row a unit, its bias last.

Two classes need one unit, which speaks for the second class. More classes get one unit each.
"""

import numpy as np

from ..arrays import Array, Matrix, Vector


def with_constant(rows: Matrix, bias: bool = True) -> Matrix:
    """The rows with one more input, always 1, whose weight is the bias. Without a bias that input is 0."""
    return np.column_stack([rows, np.full(len(rows), bias, rows.dtype)])


def unit_targets(labels: Vector, classes: int) -> Matrix:
    """(units, rows): 1 where a row belongs to the unit's class, otherwise 0."""
    one_hot = (labels == np.arange(classes)[:, None]).astype(float)
    return one_hot[1:] if classes == 2 else one_hot


def weighted_sums(weights: Array, points: Matrix) -> Array:
    """(steps, units, points), from the weights of several steps at once."""
    sums = weights.reshape(-1, weights.shape[-1]).astype(points.dtype) @ with_constant(points).T
    return sums.reshape(*weights.shape[:-1], len(points))


def for_each_class(sums: Array) -> Array:
    """(..., classes, points) from (..., units, points): what counts for the second class counts against the first."""
    return np.concatenate([-sums, sums], axis=-2) if sums.shape[-2] == 1 else sums


def probabilities(sums: Array) -> Array:
    """(..., classes, points) from (..., units, points): the sigmoid of one unit's sum, or the softmax of several.

    A run's frames make large arrays, so this works in place on one of them.
    """
    if sums.shape[-2] > 1:
        shares = sums - sums.max(axis=-2, keepdims=True)
        np.exp(shares, out=shares)
        shares /= shares.sum(axis=-2, keepdims=True)
        return shares
    odds_against = sums * np.array([[1], [-1]], sums.dtype)
    with np.errstate(over="ignore"):
        np.exp(odds_against, out=odds_against)
    odds_against += 1
    return np.reciprocal(odds_against, out=odds_against)
