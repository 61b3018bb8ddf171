"""What a unit does to its weighted sum, and how scores become probabilities."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from ..arrays import Array


class Activation(NamedTuple):
    """A unit's response y = f(x). Its slope is written in terms of y, which the forward pass has already paid for."""

    label: str
    function: Callable[[Array], Array]
    slope_at_output: Callable[[Array], Array]

    def slope(self, x: Array) -> Array:
        """f′(x). At the corner of ReLU and the jump of the threshold it is taken to be 0."""
        return self.slope_at_output(self.function(x))


def threshold(x: Array) -> Array:
    """1 above zero, otherwise 0."""
    return np.heaviside(x, 0)


def sigmoid(x: Array) -> Array:
    """1 / (1 + e⁻ˣ), without overflow."""
    return expit(x)


def relu(x: Array) -> Array:
    """x above zero, otherwise 0."""
    return np.maximum(x, 0)


ACTIVATIONS = {
    "threshold": Activation("Threshold", threshold, np.zeros_like),
    "sigmoid": Activation("Sigmoid", sigmoid, lambda y: y * (1 - y)),
    "tanh": Activation("tanh", np.tanh, lambda y: 1 - y * y),
    "relu": Activation("ReLU", relu, np.sign),
    "linear": Activation("Linear", np.positive, np.ones_like),
}


def softmax(logits: Array) -> Array:
    """Probabilities along the last axis. Only differences matter, so subtracting the maximum prevents overflow."""
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def log_softmax(logits: Array) -> Array:
    """The logarithm of softmax, finite even where the probability itself underflows to 0."""
    shifted = logits - logits.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
