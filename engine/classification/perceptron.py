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
    yield Start(weights)
    best, fewest, row = Pocket(weights, 0), np.inf, -1
    for done in range(corrections + 1):
        scores = weights @ inputs.T  # w·x + b, as every row's last input is 1
        wrong = y * scores <= 0
        if (errors := count_errors(scores, labels)) <= fewest:
            best, fewest = Pocket(weights, done), errors
        row = next_mistake(wrong, after=row)
        if row is None or done == corrections:
            break
        change = (y[:, row] * wrong[:, row])[:, None] * inputs[row]  # y·x, for each unit that is wrong
        weights = weights + change
        yield Correction(weights, row, change)
    if pocket and best.weights is not weights:
        yield best


def count_errors(scores: Matrix, labels: Vector) -> int:
    """How many rows get the wrong class: by the sign of one unit's score, or by the highest of several."""
    return int(np.count_nonzero((scores[0] > 0 if len(scores) == 1 else scores.argmax(axis=0)) != labels))


def next_mistake(wrong: Matrix, after: int) -> int | None:
    """The next row that any unit has on the wrong side, going round to the first; None if there is none."""
    mistakes = np.flatnonzero(wrong.any(axis=0))
    return int(mistakes[mistakes.searchsorted(after + 1) % len(mistakes)]) if len(mistakes) else None
