"""Training a network on minibatches, to tell classes apart or to predict a number."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arrays import Matrix, Vector
from ...optimization.batches import shuffled_batches
from ...own.optimizer import optimizer_named
from ..activations import ACTIVATIONS, log_softmax, sigmoid, softmax
from ..penalties import PENALTIES
from .network import Network


class Head(NamedTuple):
    """What becomes of the last layer's scores. For all three, the loss's slope is prediction − target."""

    predict: Callable[[Matrix], Matrix]
    losses: Callable[[Matrix, Matrix], Matrix]  # from scores and targets; summed over outputs, a row's loss


def squared_loss(scores: Matrix, targets: Matrix) -> Matrix:
    """½ (ŷ − y)², where the prediction ŷ is the score itself."""
    return (scores - targets) ** 2 / 2


def logistic_loss(scores: Matrix, targets: Matrix) -> Matrix:
    """−log p of the true class, where p = σ(score): log(1 + eˢ) for class 0, and s less for class 1."""
    return np.logaddexp(0, scores) - targets * scores


LOGISTIC = Head(sigmoid, logistic_loss)
SOFTMAX = Head(softmax, lambda scores, targets: -targets * log_softmax(scores))
SQUARED = Head(np.positive, squared_loss)


class TrainingSet(NamedTuple):
    inputs: Matrix  # (rows, features)
    targets: Matrix  # (rows, outputs)
    head: Head


def classifying(inputs: Matrix, labels: Vector, class_count: int) -> TrainingSet:
    """Two classes need one output, the probability of the second. More classes get one output each."""
    one_hot = np.eye(class_count, dtype=inputs.dtype)[labels]
    return TrainingSet(inputs, one_hot[:, 1:], LOGISTIC) if class_count == 2 else TrainingSet(inputs, one_hot, SOFTMAX)


def regressing(inputs: Matrix, values: Vector) -> TrainingSet:
    return TrainingSet(inputs, values[:, None], SQUARED)


@dataclass(frozen=True)
class Recipe:
    """The choices made before training. The loss is the mean over rows, plus the penalty."""

    hidden: tuple[int, ...] = (32,)
    activation: str = "tanh"
    optimizer: str = "adam"
    learning_rate: float = 0.02
    batch_size: int = 64
    penalty: str = "l2"
    strength: float = 0.0001
    updates: int = 600
    seed: int = 0

    def network(self, data: TrainingSet) -> Network:
        return Network((data.inputs.shape[1], *self.hidden, data.targets.shape[1]), ACTIVATIONS[self.activation])


def suited_recipe(rows: int, features: int) -> Recipe:
    """More rows can teach more, and for longer; more features a row make it easier to learn noise."""
    updates, batch_size = min(max(rows // 4, 600), 4000), min(max(rows // 16, 64), 256)
    return Recipe(updates=updates, batch_size=batch_size, strength=min(features / (20 * rows), 0.005))


class Update(NamedTuple):
    parameters: Vector


def train(data: TrainingSet, recipe: Recipe) -> Iterator[Update]:
    """Each update sends one minibatch forward, sends its errors backward, and lets the optimizer move."""
    network = recipe.network(data)
    present, slope = np.empty((2, network.parameter_count), data.inputs.dtype)
    layers, slopes = network.layers(present), network.layers(slope)  # views, made once for all updates

    def gradient(parameters: Vector, inputs: Matrix, targets: Matrix) -> Vector:
        present[:] = parameters
        signals = network.forward(layers, inputs)
        errors = data.head.predict(signals[-1]) - targets
        network.backward(layers, signals, errors / len(inputs), slopes)
        return slope.copy()

    yield from descend_batches(gradient, network, data, recipe)


def descend_batches(
    gradient: Callable[[Vector, Matrix, Matrix], Vector], network: Network, data: TrainingSet, recipe: Recipe
) -> Iterator[Update]:
    """From a random start, follow the `gradient` of one minibatch after another, plus the penalty's."""
    rng = np.random.default_rng(recipe.seed)
    start = network.initial(rng).astype(data.inputs.dtype)
    batches = minibatches(data, recipe.batch_size, rng)
    add_slope = PENALTIES[recipe.penalty].add_slope
    charged = (recipe.strength * weight_mask(network)).astype(start.dtype)

    def penalised(parameters: Vector) -> Vector:
        inputs, targets = next(batches)
        return add_slope(gradient(parameters, inputs, targets), parameters, charged)

    for step in optimizer_named(recipe.optimizer).descend(penalised, start, learning_rate=recipe.learning_rate):
        yield Update(step.position)


def minibatches(data: TrainingSet, size: int, rng: np.random.Generator) -> Iterator[tuple[Matrix, Matrix]]:
    """Inputs and targets, `size` rows at a time, shuffled anew for every epoch."""
    inputs, targets = np.ascontiguousarray(data.inputs), np.ascontiguousarray(data.targets)
    for rows in shuffled_batches(len(inputs), size, rng):
        yield inputs.take(rows, axis=0), targets.take(rows, axis=0)


def weight_mask(network: Network) -> Vector:
    """1 for every weight and 0 for every bias, which penalties leave alone."""
    mask = np.zeros(network.parameter_count)
    for layer in network.layers(mask):
        layer.weights[:] = 1
    return mask


def mean_loss(scores: Matrix, data: TrainingSet) -> float:
    """The loss without its penalty."""
    return float(data.head.losses(scores, data.targets).sum() / len(scores))
