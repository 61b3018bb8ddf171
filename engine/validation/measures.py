"""The scores by which a model can be chosen.

Each takes a model's outputs and the truth. Outputs are (classes, rows) scores, or (1, rows) predicted numbers.
A score that these rows cannot give, such as the ROC area of a single class, is NaN.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Matrix, Vector
from . import scoring


def answers(outputs: Matrix) -> Vector:
    """Each row's winning class, or its predicted number."""
    return scoring.winners(outputs) if len(outputs) > 1 else outputs[0]


def accuracy(outputs: Matrix, y: Vector) -> float:
    return float(np.mean(answers(outputs) == y))


def balanced_accuracy(outputs: Matrix, y: Vector) -> float:
    return float(scoring.balanced_accuracy(scoring.confusion(y, answers(outputs), len(outputs))))


def f1(outputs: Matrix, y: Vector, positive: int | None = None) -> float:
    """2 TP / (2 TP + FP + FN) of the `positive` class; without one, its mean over the classes that occur."""
    counts = scoring.confusion(y, answers(outputs), len(outputs))
    each = scoring.ratio(2 * counts.diagonal(), counts.sum(axis=0) + counts.sum(axis=1))
    return float(np.nanmean(each) if positive is None else each[positive])


def roc_area(outputs: Matrix, y: Vector) -> float:
    """Of each class against the rest, averaged over the classes that occur."""
    present = np.unique(y)
    areas = [scoring.roc_area(*scoring.alarms(outputs[label], y == label)[1:]) for label in present]
    return float(np.mean(areas))


def rmse(outputs: Matrix, y: Vector) -> float:
    return float(np.sqrt(np.mean((outputs[0] - y) ** 2)))


def mae(outputs: Matrix, y: Vector) -> float:
    return float(np.mean(np.abs(outputs[0] - y)))


def r_squared(outputs: Matrix, y: Vector) -> float:
    return float(scoring.r_squared(np.mean((outputs[0] - y) ** 2), y))


class Measure(NamedTuple):
    title: str
    meaning: str
    of: Callable[[Matrix, Vector], float]
    classes: bool  # whether it judges classes, rather than numbers
    sign: int = 1  # -1 where lower is better


MEASURES = {
    "accuracy": Measure("accuracy", "The share of rows that get the right class.", accuracy, True),
    "balanced_accuracy": Measure(
        "balanced accuracy", "The mean recall, so a rare class counts as much as a common one.", balanced_accuracy, True
    ),
    "f1": Measure("F1", "The harmonic mean of precision and recall.", f1, True),
    "roc_area": Measure("ROC area", "The chance that a row of a class outscores a row of another.", roc_area, True),
    "r_squared": Measure("R²", "The share of the target's variance that is explained.", r_squared, False),
    "rmse": Measure("RMSE", "The root mean squared error, in the target's units. Lower is better.", rmse, False, -1),
    "mae": Measure("MAE", "The mean absolute error, in the target's units. Lower is better.", mae, False, -1),
}
