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
        self.depth = len(sizes) - 1  # layers of weights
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
        a, signals = inputs.T, [inputs]  # `a` has a column for each row of the data
        for layer in range(self.depth):
            z = self.weights(parameters, layer).dot(a)
            z += self.biases(parameters, layer)
            a = self.activation.function(z) if layer < self.depth - 1 else z
            signals.append(a.T)
        return signals

    def backward(self, parameters: Vector, signals: list[Matrix], errors: Matrix) -> Gradients:
        """The chain rule, last layer first. `errors` is the loss's slope for each score, such as prediction − y."""
        gradient, delta, deltas = np.empty_like(parameters), errors.T, []
        for layer in reversed(range(self.depth)):
            a_before = signals[layer].T
            deltas.append(delta.T)
            self.store(gradient, layer, weights=delta.dot(a_before.T), biases=row_sums(delta))
            delta = self.weights(parameters, layer).T.dot(delta)
            if layer > 0:
                delta *= self.activation.slope_at_output(a_before)  # f′(z)
        return Gradients(gradient, deltas[::-1], delta.T)

    def weights(self, parameters: Vector, layer: int) -> Matrix:
        """W, (units, inputs): a view of this layer's part of the flat vector."""
        place, shape, _ = self._places[layer]
        return parameters[place].reshape(shape)

    def biases(self, parameters: Vector, layer: int) -> Matrix:
        """b, as a column."""
        return parameters[self._places[layer][2], None]

    def store(self, flat: Vector, layer: int, *, weights: Matrix, biases: Vector) -> None:
        """Write one layer's part of a vector that is laid out like the parameters."""
        for_weights, _, for_biases = self._places[layer]
        flat[for_weights], flat[for_biases] = weights.ravel(), biases


def row_sums(values: Matrix) -> Vector:
    """As a product with ones, which is several times quicker than `sum` for a small batch."""
    return _ones(values.shape[1], values.dtype).dot(values.T)


@lru_cache(maxsize=8)
def _ones(count: int, dtype: np.dtype) -> Vector:
    return np.ones(count, dtype)
