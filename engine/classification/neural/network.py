"""A fully connected neural network: its forward pass, and backpropagation.

All weights and biases live in one flat vector, so any optimizer can train them. The last layer is linear:
a loss turns its scores into probabilities, a predicted number or a code.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...arrays import Matrix, Vector
from ..activations import Activation


class Layer(NamedTuple):
    weights: Matrix  # (units, inputs): one row a unit
    biases: Vector  # (units,)


class Gradients(NamedTuple):
    """The slope of a loss with respect to everything that went into it."""

    parameters: Vector  # laid out like the parameters
    sums: list[Matrix]  # for each layer, (rows, units): with respect to each unit's weighted sum
    inputs: Matrix  # (rows, inputs), so that networks can be chained


class Network:
    """The shape of a network. `sizes` counts the inputs, the units of each hidden layer, and the outputs."""

    def __init__(self, sizes: Sequence[int], activation: Activation) -> None:
        self.sizes = tuple(sizes)
        self.activation = activation
        self.parameter_count = 0
        self._places: list[tuple[slice, tuple[int, int], slice]] = []
        for inputs, units in pairwise(sizes):
            start, middle = self.parameter_count, self.parameter_count + units * inputs
            self.parameter_count = middle + units
            self._places.append((slice(start, middle), (units, inputs), slice(middle, self.parameter_count)))

    def layers(self, parameters: Vector) -> list[Layer]:
        """The flat vector seen as layers. These are views: writing to them writes to `parameters`."""
        return [
            Layer(parameters[weights].reshape(shape), parameters[biases]) for weights, shape, biases in self._places
        ]

    def initial(self, rng: np.random.Generator) -> Vector:
        """Random parameters, scaled so that signals neither fade nor grow from layer to layer (Glorot's rule)."""
        parameters = np.empty(self.parameter_count)
        for weights, biases in self.layers(parameters):
            limit = np.sqrt(6 / sum(weights.shape))
            weights[:] = rng.uniform(-limit, limit, weights.shape)
            biases[:] = rng.uniform(-limit, limit, biases.shape)
        return parameters

    def forward(self, parameters: Vector, inputs: Matrix) -> list[Matrix]:
        """Every layer's signal, each (rows, units): the inputs, each hidden layer's response, and the scores."""
        signals = [inputs]
        for weights, shape, biases in self._places:
            # Transposed so that each unit's values lie together in memory, which is quicker for narrow layers.
            sums = parameters[weights].reshape(shape).dot(signals[-1].T).T
            sums += parameters[biases]
            signals.append(self.activation.function(sums) if len(signals) < len(self._places) else sums)
        return signals

    def backward(self, parameters: Vector, signals: list[Matrix], score_gradient: Matrix) -> Gradients:
        """The chain rule, last layer first. `score_gradient` is the loss's slope for each score, (rows, outputs)."""
        gradient = np.empty_like(parameters)
        always_one = _ones(len(score_gradient), parameters.dtype)  # the input that a bias multiplies
        slope, sums = score_gradient, []
        for depth in reversed(range(len(self._places))):
            weights, shape, biases = self._places[depth]
            sums.append(slope)
            gradient[weights] = slope.T.dot(signals[depth]).ravel()
            gradient[biases] = always_one.dot(slope)
            slope = parameters[weights].reshape(shape).T.dot(slope.T).T
            if depth > 0:
                slope *= self.activation.slope_at_output(signals[depth])
        return Gradients(gradient, sums[::-1], slope)


@lru_cache(maxsize=8)
def _ones(count: int, dtype: np.dtype) -> Vector:
    return np.ones(count, dtype)
