"""Learners to cross-validate: each trains several candidate models on the rows of one fold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Matrix, Vector
from ..classification.models import train
from ..data.encoder import Encoder, fit_encoder
from ..data.table import Table
from ..errors import InputError
from ..own.estimator import Answers, fit_own
from ..own.named import Own
from .regression import Penalty, pose, predict, solve

Learner = Callable[[Vector], "FoldModels"]

# Nobody watches these fits, so they take longer strides on larger batches, and end nearer the optimum.
_TO_CONVERGE: dict[str, Any] = {"learning_rate": 0.5, "batch_size": 32_768}


@dataclass(frozen=True)
class FoldModels:
    encode: Callable[[Vector], Matrix]  # from row numbers to the model's inputs
    predict: Callable[[Matrix], Matrix]  # from inputs to (candidates, rows)
    notes: Sequence[str] = ()


def polynomials(
    table: Table, columns: Sequence[str], y: Vector, penalty: Penalty, candidates: Sequence[tuple[int, float]]
) -> Learner:
    """A polynomial for each (degree, strength). One factorisation of the fold serves them all."""

    def learn(rows: Vector) -> FoldModels:
        try:
            encoder = fit_encoder(table, columns, rows, drop_first=True)
        except InputError:
            return _constant(y[rows].mean(), len(candidates))
        problem = pose(encoder.transform(rows), y[rows], max(degree for degree, _ in candidates), ~encoder.numeric)
        weights = np.array([solve(problem, degree, penalty, strength).weights for degree, strength in candidates])
        powers = problem.powers
        return FoldModels(encoder.transform, lambda x: predict(powers, weights, x))

    return learn


def logistic_models(table: Table, columns: Sequence[str], labels: Vector, strengths: Sequence[float | None]) -> Learner:
    """Scaling and logistic regression, for each strength of the ridge penalty. None is scikit-learn's C = 1."""

    def learn(rows: Vector) -> FoldModels:
        if labels[rows].min() == labels[rows].max():  # sorted folds can leave a single class to learn from
            return _constant(labels[rows].min(), len(strengths))
        try:
            encoder = fit_encoder(table, columns, rows, scale=True)
        except InputError:
            return _constant(np.bincount(labels[rows]).argmax(), len(strengths))
        x = encoder.transform(rows)
        models = [train("logistic", x, labels[rows], strength=strength, **_TO_CONVERGE) for strength in strengths]
        return FoldModels(encoder.transform, lambda new: np.array([model.predict(new) for model in models]))

    return learn


def own_model(own: Own, encoder: Encoder, answers: Answers, seed: int) -> Learner:
    """The user's estimator reads raw rows, so its inputs stay row numbers. A curve's are in `encoder`'s space."""

    def learn(rows: Vector) -> FoldModels:
        if answers.classes and np.ptp(answers.y[rows]) == 0:
            return _constant(answers.y[rows].min(), 1)
        fitted = fit_own(own, encoder.table, encoder.columns, rows, answers, seed=seed)
        return FoldModels(np.asarray, lambda where: fitted.predict(fitted.inputs(where, encoder))[None], fitted.notes)

    return learn


def _constant(answer: float | np.generic, candidates: int) -> FoldModels:
    """The model of a fold whose training rows all look alike, such as one with a single label in its only column."""
    return FoldModels(lambda rows: rows[:, None], lambda x: np.full((candidates, len(x)), answer))
