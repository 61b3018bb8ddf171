"""Training a dense or a convolutional network on the digits, and asking it at every moment of its training."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ....arrays import Array, Matrix, Vector
from ....cache import cached
from ....progress import stage, tracked
from ....run import Run, record, spaced
from ...neural import convolution
from ...neural.network import Network
from ...neural.training import Recipe, Update, classifying, train
from .images import SHIFTS, SIDE, digit_sets, in_every_place, shuffled

CLASSES = 10
_FIRST_LOOK = 4
_MOMENTS, _BATCH, _STRENGTH = 30, 32, 0.0005


@dataclass(frozen=True)
class Plan:
    """The choices made before training."""

    convolutional: bool = False
    units: int = 24  # in each hidden layer; or filters
    layers: int = 1  # hidden layers of a dense network
    anywhere: bool = False  # it trains on every shift of each digit
    shuffle: bool = False
    optimizer: str = "adam"
    learning_rate: float = 0.01
    steps: int = 600
    seed: int = 0

    def first_look(self) -> "Plan":
        """The start of the same training, to show while the rest is done."""
        return replace(self, steps=min(self.steps, _FIRST_LOOK))


class Response(NamedTuple):
    scores: Matrix  # (images, classes)
    units: Matrix  # (images, units): the first layer's activations
    matches: Array | None  # (images, places, filters), of a convolutional network


@dataclass(frozen=True)
class Reader:
    plan: Plan
    shape: Network
    run: Run[Update]
    steps: Vector  # the moments kept, the same for all readers that take as many steps
    parameters: Matrix  # (moments, parameters)

    @property
    def diverged(self) -> bool:
        return self.run.ending.failed

    @property
    def templates(self) -> Array:
        """(moments, units, side, side): the first layer's weights, laid out like the pixels that they multiply."""
        side = convolution.FILTER if self.plan.convolutional else SIDE
        return np.array([self.shape.layers(each)[0].weights.reshape(-1, side, side) for each in self.parameters])

    def responses(self, images: Matrix) -> Iterator[Response]:
        """One for each moment."""
        inputs = convolution.patches_of(images) if self.plan.convolutional else images
        for parameters in tracked(self.parameters, len(self.steps)):
            if self.plan.convolutional:
                filters, last = self.shape.layers(parameters)
                matches, pooled, scores = convolution.forward(filters, last, inputs)
                yield Response(scores, pooled, matches)
            else:
                signals = self.shape.signals(parameters, inputs)
                yield Response(signals[-1], signals[1], None)

    @stage("Reading the test digits")
    def answers(self, images: Matrix) -> Matrix:
        """(moments, images): the digit that each is taken for."""
        with np.errstate(all="ignore"):  # on the way to diverging, scores overflow
            return np.array([response.scores.argmax(axis=1) for response in self.responses(images)])


@cached
@stage("Training on the digits")
def trained_reader(plan: Plan) -> Reader:
    images, labels, _ = digit_sets(plan.seed)[0]
    if plan.anywhere:
        images, labels = np.concatenate(in_every_place(images)), np.tile(labels, len(SHIFTS))
    data = classifying(shuffled(images, plan.seed) if plan.shuffle else images, labels, CLASSES)
    hidden = (plan.units,) * (1 if plan.convolutional else plan.layers)
    recipe = Recipe(hidden, "relu", plan.optimizer, plan.learning_rate, _BATCH, "l2", _STRENGTH, plan.steps, plan.seed)
    shape = convolution.layout(plan.units, CLASSES) if plan.convolutional else recipe.network(data)
    updates = (convolution.train_filters if plan.convolutional else train)(data, recipe)
    moments = spaced(plan.steps, _MOMENTS)
    run = record(updates, plan.steps, watch=lambda update: update.parameters, keep=moments)
    kept = np.isin(run.numbers, list(moments))
    return Reader(plan, shape, run, np.array(run.numbers)[kept], run.stack("parameters")[kept])
