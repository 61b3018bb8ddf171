"""How well scores match labels. Scores are (..., classes, rows), so a whole run is judged at once."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Vector


def winners(scores: Array) -> Array:
    """(..., rows): the class with the highest score. A tie goes to the first."""
    # With few classes and many rows, this is several times quicker than argmax along the short axis.
    best = scores[..., 0, :]
    winner = np.zeros(best.shape, np.int16)
    for label in range(1, scores.shape[-2]):
        np.maximum(winner, (scores[..., label, :] > best) * np.int16(label), out=winner)
        best = np.maximum(best, scores[..., label, :])
    return winner


def confusion(labels: Vector, predicted: Array, classes: int) -> Array:
    """(..., classes, classes): how many rows of each true class (down) got each prediction (across)."""
    runs = predicted.shape[:-1]
    offsets = classes**2 * np.arange(int(np.prod(runs))).reshape(*runs, 1)
    counts = np.bincount((offsets + classes * labels + predicted).ravel(), minlength=offsets.size * classes**2)
    return counts.reshape(*runs, classes, classes)


def ratio(part: Array, whole: Array) -> Array:
    """part / whole, and NaN where there is nothing to divide."""
    return part / np.where(whole == 0, np.nan, whole)


def accuracy(counts: Array) -> Array:
    return ratio(np.trace(counts, axis1=-2, axis2=-1), counts.sum(axis=(-2, -1)))


def mistakes(counts: Array) -> Array:
    return counts.sum(axis=(-2, -1)) - np.trace(counts, axis1=-2, axis2=-1)


def recalls(counts: Array) -> Array:
    """The share of each class that was found."""
    return ratio(np.diagonal(counts, axis1=-2, axis2=-1), counts.sum(axis=-1))


def balanced_accuracy(counts: Array) -> Array:
    """The mean recall of the classes that have rows, so that a rare class counts as much as a common one."""
    found = recalls(counts)
    return ratio(np.nansum(found, axis=-1), np.isfinite(found).sum(axis=-1))


def majority_accuracy(train_labels: Vector, test_labels: Vector) -> float:
    """What always answering the commonest training class would score."""
    return float(np.mean(test_labels == np.bincount(train_labels).argmax())) if len(test_labels) else np.nan


def r_squared(errors: Array, y: Vector) -> Array:
    """The share of y's variance explained at each of these mean squared errors; NaN if y never varies."""
    return 1 - ratio(errors, np.asarray(y.var() if len(y) and y.min() < y.max() else 0))


def alarms(scores: Vector, positive: Vector) -> tuple[Vector, Vector, Vector]:
    """Lower a threshold past each distinct score: the scores, and the true and false positives at or above each.

    It starts from infinity, where nothing is called positive.
    """
    order = np.argsort(-scores)
    ranked = scores[order]
    ends = np.flatnonzero(np.append(ranked[1:] != ranked[:-1], True))
    true = positive[order].cumsum()[ends]
    return np.append(np.inf, ranked[ends]), np.append(0, true), np.append(0, ends + 1 - true)


def roc_area(true: Vector, false: Vector) -> float:
    """The chance that a positive row outscores a negative one, from the counts of `alarms`."""
    return float(ratio(np.diff(false) @ (true[1:] + true[:-1]) / 2, true[-1] * false[-1]))


def average_precision(true: Vector, false: Vector) -> float:
    return float(ratio(np.diff(true) @ (true[1:] / (true[1:] + false[1:])), true[-1]))


class Loss(NamedTuple):
    title: str
    meaning: str  # LaTeX, for one row
    of_rows: Callable[[Array, Vector], Array]  # from scores and labels to (..., rows)


def _own(scores: Array, labels: Vector) -> Array:
    return scores[..., labels, np.arange(len(labels))]


def _log_loss(scores: Array, labels: Vector) -> Array:
    return -np.log(np.maximum(_own(scores, labels), np.finfo(scores.dtype).tiny))


def _brier(scores: Array, labels: Vector) -> Array:
    return np.einsum("...cr,...cr->...r", scores, scores) - 2 * _own(scores, labels) + 1


def _hinge(scores: Array, labels: Vector) -> Array:
    return np.maximum(1 - _own(scores, labels), 0)


def _shortfall(scores: Array, labels: Vector) -> Array:
    return np.maximum(-_own(scores, labels), 0)


def _wrong(scores: Array, labels: Vector) -> Array:
    return winners(scores) != labels


ERROR_RATE = Loss("error rate", r"[\text{prediction} \ne y]", _wrong)
LOG_LOSS = Loss("negative log-likelihood", r"-\ln p_\text{true class}", _log_loss)
# A model that can be quite sure and wrong has an infinite log loss. Brier's Σ (p − y)² stays finite.
BRIER = Loss("Brier score", r"\sum_c (p_c - [y = c])^2", _brier)
HINGE = Loss("hinge loss", r"\max(0, \, 1 - \text{score}_\text{true class})", _hinge)
PERCEPTRON_LOSS = Loss("perceptron loss", r"\max(0, \, -\text{score}_\text{true class})", _shortfall)
