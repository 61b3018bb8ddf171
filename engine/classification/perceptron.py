"""The threshold unit, trained by Rosenblatt's perceptron rule.

Inputs are (rows, features + 1). Where no line separates the classes the weights never settle, so those with the
fewest errors are kept in a pocket (Gallant's variant).
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Matrix, Vector
from .linear import unit_targets


class Start(NamedTuple):
    weights: Matrix


class Correction(NamedTuple):
    weights: Matrix
    row: int  # the row that was on the wrong side
    change: Matrix


class Pocket(NamedTuple):
    """Training stopped with mistakes left, and went back to the best weights that it had met."""

    weights: Matrix
    correction: int  # the number of the correction that made them


PerceptronStep = Start | Correction | Pocket


def perceptron(
    inputs: Matrix, labels: Vector, weights: Matrix, *, corrections: int, pocket: bool
) -> Iterator[PerceptronStep]:
    """Go round the rows, and add each one that is on the wrong side to the weights, with its sign."""
    y = 2 * unit_targets(labels, max(len(weights), 2)) - 1
    scores = weights @ inputs.T  # w·x + b, as every row's last input is 1
    yield Start(weights)
    best, fewest, row = Pocket(weights, 0), np.inf, -1
    for done in range(corrections + 1):
        wrong = y * scores <= 0
        mistakes = wrong_rows(wrong)
        if (errors := count_errors(scores, labels, mistakes)) <= fewest:
            best, fewest = Pocket(weights, done), errors
        if len(mistakes) == 0 or done == corrections:
            break
        row = next_mistake(mistakes, after=row)
        change = (y[:, row] * wrong[:, row])[:, None] * inputs[row]  # y·x, for each unit that is wrong
        weights = weights + change
        for unit in wrong[:, row].nonzero()[0]:
            scores[unit] = inputs.dot(weights[unit])
        yield Correction(weights, row, change)
    if pocket and best.weights is not weights:
        yield best


def wrong_rows(wrong: Matrix) -> Vector:
    """The rows that any unit has on the wrong side."""
    return np.nonzero(wrong[0] if len(wrong) == 1 else wrong.any(axis=0))[0]


def count_errors(scores: Matrix, labels: Vector, mistakes: Vector) -> int:
    """How many rows get the wrong class: by the sign of one unit's score, or by the highest of several."""
    if len(scores) == 1:
        return int(np.count_nonzero((scores[0] > 0) != labels))
    # A row that every unit has on the right side is sure to get its class.
    return int(np.count_nonzero(scores.take(mistakes, axis=1).argmax(axis=0) != labels[mistakes]))


def next_mistake(mistakes: Vector, after: int) -> int:
    """The next of them, going round to the first."""
    return int(mistakes[mistakes.searchsorted(after + 1) % len(mistakes)])
