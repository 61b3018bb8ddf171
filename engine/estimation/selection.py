"""Choosing columns before the split or after it. On pure noise, the first finds a signal that is not there."""

import numpy as np

from ..arrays import Matrix, Vector
from ..validation.cross import cross_validate, mean_loss, mistakes
from ..validation.folds import Split
from .learners import FoldModels, Learner
from .logistic_optimum import best_logistic


def selecting(x: Matrix, labels: Vector, count: int, *, peek: bool) -> Learner:
    """Logistic regression on the `count` best columns. To `peek` is to choose them on all rows, test rows too."""
    peeked = best_columns(x, labels, count) if peek else None

    def learn(rows: Vector) -> FoldModels:
        chosen = x[:, best_columns(x[rows], labels[rows], count) if peeked is None else peeked]
        weights, bias = best_logistic(chosen[rows], labels[rows])
        return FoldModels(lambda rows: chosen[rows], lambda new: (new @ weights + bias > 0)[None])

    return learn


def best_columns(x: Matrix, labels: Vector, count: int) -> Vector:
    """The columns that the F-test ranks highest. For two classes, those most correlated with the label."""
    return np.sort(np.argsort(-np.abs((labels - labels.mean()) @ x) / x.std(axis=0))[:count])


def pure_noise(rows: int, columns: int, seed: int) -> tuple[Matrix, Vector]:
    """Columns that say nothing about their alternating labels."""
    return np.random.default_rng(seed).normal(size=(rows, columns)), np.arange(rows) % 2


def selection_scores(rows: int, columns: int, count: int, k: int, seed: int) -> Vector:
    """The cross-validated accuracy on pure noise: with peeking, and without.

    The folds are scikit-learn's, so that its SelectKBest and LogisticRegression give these very numbers.
    """
    from sklearn.model_selection import StratifiedKFold

    x, labels = pure_noise(rows, columns, seed)
    folds = [Split(*split) for split in StratifiedKFold(k, shuffle=True, random_state=0).split(x, labels)]
    learners = selecting(x, labels, count, peek=True), selecting(x, labels, count, peek=False)
    return np.array([1 - mean_loss(list(cross_validate(folds, learn, labels, mistakes)))[0] for learn in learners])
