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

    def forward(self, layers: list[Layer], inputs: Matrix) -> list[Matrix]:
        """Every layer's signal, each (rows, units): the inputs, each hidden layer's response, and the scores."""
        a, signals = inputs.T, [inputs]  # `a` has a column for each row of the data
        for layer, (weights, biases) in enumerate(layers, start=1):
            z = weights.dot(a)
            z += biases[:, None]
            a = self.activation.function(z) if layer < self.depth else z
            signals.append(a.T)
        return signals

    def backward(self, layers: list[Layer], signals: list[Matrix], errors: Matrix, slopes: list[Layer]) -> list[Matrix]:
        """The chain rule fills in `slopes`, last layer first. `errors` is each score's, such as prediction − y."""
        delta, deltas, ones = errors.T, [errors], _ones(len(errors), errors.dtype)
        for layer in reversed(range(self.depth)):
            a_before = signals[layer].T
            delta.dot(a_before.T, out=slopes[layer].weights)
            delta.dot(ones, out=slopes[layer].biases)  # a bias's input is always 1
            if layer > 0:
                delta = layers[layer].weights.T.dot(delta)
                delta *= self.activation.slope_at_output(a_before)  # f′(z)
                deltas.append(delta.T)
        return deltas[::-1]

    def signals(self, parameters: Vector, inputs: Matrix) -> list[Matrix]:
        """The forward pass, from the flat vector."""
        return self.forward(self.layers(parameters), inputs)

    def gradients(self, parameters: Vector, signals: list[Matrix], errors: Matrix) -> Gradients:
        """The backward pass, from the flat vector and on to the inputs."""
        layers, slope = self.layers(parameters), np.empty(self.parameter_count, errors.dtype)
        sums = self.backward(layers, signals, errors, self.layers(slope))
        return Gradients(slope, sums, layers[0].weights.T.dot(sums[0].T).T)


@lru_cache(maxsize=8)
def _ones(count: int, dtype: np.dtype) -> Vector:
    return np.ones(count, dtype)
