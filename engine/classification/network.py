"""A fully connected neural network: its forward pass, and backpropagation.

All weights and biases live in one flat vector, so any optimizer can train them. The last layer is linear:
a loss turns its scores into probabilities, a predicted number or a code.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..arrays import Matrix, Vector
from .activations import Activation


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
        for depth, (weights, biases) in enumerate(self.layers(parameters), start=1):
            # Transposed so that each unit's values lie together in memory, which is quicker for narrow layers.
            sums = weights.dot(signals[-1].T).T
            sums += biases
            signals.append(sums if depth == len(self._places) else self.activation.function(sums))
        return signals

    def backward(self, parameters: Vector, signals: list[Matrix], score_gradient: Matrix) -> Gradients:
        """The chain rule, last layer first. `score_gradient` is the loss's slope for each score, (rows, outputs)."""
        pieces: list[Vector] = []
        sums: list[Matrix] = []
        slope = score_gradient
        for depth, (weights, _) in reversed(list(enumerate(self.layers(parameters)))):
            sums.append(slope)
            pieces += [slope.sum(axis=0), slope.T.dot(signals[depth]).ravel()]
            slope = weights.T.dot(slope.T).T
            if depth > 0:
                slope *= self.activation.slope_at_output(signals[depth])
        return Gradients(np.concatenate(pieces[::-1]), sums[::-1], slope)
