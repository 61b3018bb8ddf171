"""k-fold cross-validation. Whatever is learned from data, even a mean for filling gaps, is learned inside the fold."""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from ..arrays import Matrix, Vector
from .folds import Split

Loss = Callable[[Matrix, Vector], Matrix]


class Candidates(Protocol):
    """Several models that were trained on the same rows."""

    @property
    def encode(self) -> Callable[[Vector], Matrix]:
        """From row numbers to the models' inputs."""
        ...

    @property
    def predict(self) -> Callable[[Matrix], Matrix]:
        """From inputs to (candidates, rows)."""
        ...


M = TypeVar("M", bound=Candidates)


class Tested(NamedTuple, Generic[M]):
    """One fold's turn as the test."""

    rows: Vector
    model: M
    predictions: Matrix  # (candidates, rows)
    losses: Matrix


def cross_validate(folds: Sequence[Split], learn: Callable[[Vector], M], y: Vector, loss: Loss) -> Iterator[Tested[M]]:
    """Each fold is tested by a model that was trained without it."""
    for training, test in folds:
        model = learn(training)
        predictions = model.predict(model.encode(test))
        yield Tested(test, model, predictions, loss(predictions, y[test]))


def mean_loss(tested: Sequence[Tested[M]]) -> Vector:
    """Each candidate's loss, averaged over rows rather than folds, as folds can differ in size."""
    return np.hstack([fold.losses for fold in tested]).mean(axis=1)


def squared_error(predictions: Matrix, y: Vector) -> Matrix:
    return (predictions - y) ** 2


def mistakes(predictions: Matrix, y: Vector) -> Matrix:
    return (predictions != y).astype(float)
