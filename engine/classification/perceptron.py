"""The threshold unit, trained by Rosenblatt's perceptron rule."""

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
    """Go round the rows, and add each one that is on the wrong side to the weights, with its sign.

    `inputs` is (rows, features + 1). Where no line separates the classes the weights never settle,
    so those with the fewest errors are kept in a pocket (Gallant's variant).
    """
    signs = 2 * unit_targets(labels, max(len(weights), 2)) - 1
    yield Start(weights)
    best, fewest, row = Pocket(weights, 0), np.inf, -1
    for done in range(corrections + 1):
        sums = weights @ inputs.T
        wrong = signs * sums <= 0
        mistakes = np.flatnonzero(wrong.any(axis=0))
        errors = np.count_nonzero((sums[0] > 0 if len(sums) == 1 else sums.argmax(axis=0)) != labels)
        if errors <= fewest:
            best, fewest = Pocket(weights, done), errors
        if len(mistakes) == 0 or done == corrections:
            break
        row = int(mistakes[mistakes.searchsorted(row + 1) % len(mistakes)])
        change = (signs[:, row] * wrong[:, row])[:, None] * inputs[row]
        weights = weights + change
        yield Correction(weights, row, change)
    if pocket and best.weights is not weights:
        yield best
