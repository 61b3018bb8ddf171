"""A small convolutional network: filters that slide over the image, each one's best match, and a dense last layer.

Its parameters are laid out like those of a dense network whose inputs are one patch: a filter is a hidden unit.
"""

from collections.abc import Iterator
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...arrays import Array, Matrix, Vector
from ..activations import ACTIVATIONS, relu
from .network import Layer, Network
from .training import Recipe, TrainingSet, Update, descend_batches

FILTER = 5  # pixels on a side


class Signals(NamedTuple):
    matches: Array  # (images, places, filters)
    pooled: Matrix  # (images, filters)
    scores: Matrix  # (images, classes)


def layout(filters: int, classes: int) -> Network:
    return Network((FILTER**2, filters, classes), ACTIVATIONS["relu"])


def patches_of(images: Matrix) -> Array:
    """(images, places, patch): the square around each pixel of flat, square images. Beyond the edge all is blank."""
    side, rim = isqrt(images.shape[1]), (FILTER // 2, FILTER // 2)
    squares = np.pad(images.reshape(-1, side, side), ((0, 0), rim, rim))
    return sliding_window_view(squares, (FILTER, FILTER), axis=(1, 2)).reshape(len(images), side**2, FILTER**2)


def forward(filters: Layer, last: Layer, patches: Array) -> Signals:
    """The same weights meet every patch. Only each filter's best match goes on, and not its place."""
    matches = patches @ filters.weights.T  # the convolution: (images, places, filters)
    pooled = relu(matches.max(axis=1) + filters.biases)  # max pooling
    return Signals(matches, pooled, pooled @ last.weights.T + last.biases)


def backward(last: Layer, patches: Array, signals: Signals, errors: Matrix) -> Vector:
    """The chain rule. A maximum passes the error back to the patch that won it, and to no other."""
    delta = (errors @ last.weights) * (signals.pooled > 0)  # (images, filters)
    winners = patches[np.arange(len(patches))[:, None], signals.matches.argmax(axis=1)]
    for_filters = (delta[..., None] * winners).sum(axis=0)
    for_last = errors.T @ signals.pooled
    return np.concatenate([for_filters.ravel(), delta.sum(axis=0), for_last.ravel(), errors.sum(axis=0)])


def train_filters(data: TrainingSet, recipe: Recipe) -> Iterator[Update]:
    """As a dense network is trained. The recipe's one hidden layer counts the filters."""
    shape = layout(recipe.hidden[0], data.targets.shape[1])

    def gradient(parameters: Vector, images: Matrix, targets: Matrix) -> Vector:
        (filters, last), patches = shape.layers(parameters), patches_of(images)
        signals = forward(filters, last, patches)
        errors = data.head.predict(signals.scores) - targets
        return backward(last, patches, signals, errors / len(images))

    yield from descend_batches(gradient, shape, data, recipe)
