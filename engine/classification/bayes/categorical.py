"""Naive Bayes on categories. Learning is counting; predicting is multiplying the counted shares.

Values and classes are coded 0, 1, 2, …, and MISSING marks a blank. Products of many shares underflow,
so scores are kept as logarithms.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...arrays import Matrix, Vector
from ..activations import softmax

MISSING = -1


class Counts(NamedTuple):
    classes: Vector  # (classes,): rows in each class
    values: list[Matrix]  # for each feature, (values, classes): rows with that value and that class


class Evidence(NamedTuple):
    """One factor of each class's score: `matches / totals`. The prior comes first, then each known feature."""

    feature: int | None  # None for the prior
    matches: Vector  # (classes,), smoothing included
    totals: Vector
    log_scores: Vector  # the logarithm of the product so far


def count(features: Matrix, labels: Vector, value_counts: Sequence[int], class_count: int) -> Counts:
    """Tally `features` (rows, features) by class. A blank leaves out that cell, not its row."""
    tables = []
    for column, value_count in zip(features.T, value_counts, strict=True):
        known = column != MISSING
        cells = np.bincount(column[known] * class_count + labels[known], minlength=value_count * class_count)
        tables.append(cells.reshape(value_count, class_count))
    return Counts(np.bincount(labels, minlength=class_count), tables)


def weigh_evidence(counts: Counts, query: Sequence[int], *, smoothing: float) -> Iterator[Evidence]:
    """P(class) × P(value | class) × …, one factor at a time. A missing value's factor is simply left out."""
    matches, totals = counts.classes, np.full_like(counts.classes, counts.classes.sum())
    log_scores = _log(matches / totals)
    yield Evidence(None, matches, totals, log_scores)
    for feature, value in enumerate(query):
        if value == MISSING:
            continue
        table = smoothed(counts.values[feature], smoothing)
        matches, totals = table[value], table.sum(axis=0)
        log_scores = log_scores + _log(matches / totals)
        yield Evidence(feature, matches, totals, log_scores)


def smoothed(table: Matrix, smoothing: float) -> Matrix:
    """Pretend that every value was seen `smoothing` more times in every class (Laplace's rule, when it is 1).

    A class for which the feature is always blank favours no value, with or without smoothing.
    """
    table = table + smoothing
    return np.where(table.any(axis=0), table, 1.0)


def posterior(log_scores: Vector) -> Vector | None:
    """The scores divided by their sum, or None when empty counts have ruled out every class."""
    return softmax(log_scores) if np.isfinite(log_scores).any() else None


def _log(shares: Vector) -> Vector:
    with np.errstate(divide="ignore"):
        return np.log(shares)
