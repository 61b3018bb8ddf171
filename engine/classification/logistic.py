"""Logistic regression, and softmax regression for more than two classes.

Inputs are (rows, features + 1), and targets are (rows, units) of 0 and 1.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Matrix, Vector
from ..own.optimizer import optimizer_named
from .activations import sigmoid
from .linear import probabilities
from .penalties import Penalty


class Update(NamedTuple):
    """The weights, and the move that is about to be made from them. Each is (units, features + 1)."""

    weights: Matrix
    gradient: Matrix
    direction: Matrix


def likelihood_gradient(weights: Matrix, inputs: Matrix, targets: Matrix) -> Matrix:
    """The slope of the mean negative log-likelihood: each row's error, p − y, times its inputs."""
    sums = weights.dot(inputs.T)  # w·x + b, as every row's last input is 1
    p = sigmoid(sums) if len(weights) == 1 else probabilities(sums)  # softmax, for several classes
    return (p - targets.T).dot(inputs) / len(inputs)


def charges(weights: Matrix, strength: float) -> Matrix:
    """λ for each weight, and 0 for each bias."""
    charged = np.full_like(weights, strength)
    charged[:, -1] = 0
    return charged


def logistic_regression(
    batches: Iterator[tuple[Matrix, Matrix]],
    start: Matrix,
    *,
    optimizer: str,
    learning_rate: float,
    penalty: Penalty,
    strength: float,
) -> Iterator[Update]:
    """Descend the mean negative log-likelihood of one batch after another, plus the penalty."""
    shape, charged = start.shape, charges(start, strength)

    def gradient(flat: Vector) -> Vector:
        weights = flat.reshape(shape)
        return penalty.add_slope(likelihood_gradient(weights, *next(batches)), weights, charged).ravel()

    descend = optimizer_named(optimizer).descend
    for weights, slope, direction in descend(gradient, start.ravel(), learning_rate=learning_rate):
        yield Update(weights.reshape(shape), slope.reshape(shape), direction.reshape(shape))
