"""Hand-made features: new columns computed from two old ones, in which a straight cut may be enough."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Matrix, Vector


class Feature(NamedTuple):
    label: str
    compute: Callable[[Vector, Vector], Vector]


FEATURES = {
    "x1": Feature("x₁", lambda x1, _: x1),
    "x2": Feature("x₂", lambda _, x2: x2),
    "x1_squared": Feature("x₁²", lambda x1, _: x1**2),
    "x2_squared": Feature("x₂²", lambda _, x2: x2**2),
    "product": Feature("x₁x₂", lambda x1, x2: x1 * x2),
    "sin_x1": Feature("sin 2x₁", lambda x1, _: np.sin(2 * x1)),
    "sin_x2": Feature("sin 2x₂", lambda _, x2: np.sin(2 * x2)),
    "radius_squared": Feature("x₁²+x₂²", lambda x1, x2: x1**2 + x2**2),
    "bump": Feature("exp(−‖x‖²)", lambda x1, x2: np.exp(-(x1**2) - x2**2)),
}


def lift(points: Matrix, names: Sequence[str]) -> Matrix:
    """The named features of `points` (rows, 2), one column each."""
    return np.array([FEATURES[name].compute(*points.T) for name in names]).T


def best_threshold_count(values: Vector, labels: Vector) -> int:
    """The most rows that one cut along `values` can get right, for labels 0 and 1."""
    _, place = np.unique(values, return_inverse=True)
    lead_of_zeros = np.cumsum(np.bincount(place, weights=1 - 2 * labels))
    # Calling everything up to a cut 0 and the rest 1 gets every 1 right, plus the lead of 0s below the cut.
    right = labels.sum() + np.append(lead_of_zeros, 0)
    return int(max(right.max(), len(labels) - right.min()))


def best_line_count(points: Matrix, labels: Vector) -> int:
    """The most rows that any straight line can get right. It tries every ordering, so keep to a few dozen points."""
    first, second = np.triu_indices(len(points), 1)
    dx, dy = (points[first] - points[second]).T
    # The order of the points along a direction changes only where it is square to the line through two of them.
    swaps = np.unique(np.round(np.arctan2(dx, -dy) % np.pi, 12))
    angles = (swaps + np.append(swaps[1:], swaps[0] + np.pi)) / 2
    return max(best_threshold_count(points @ [np.cos(angle), np.sin(angle)], labels) for angle in angles)


def one_against_rest(labels: Vector, classes: Sequence[str]) -> tuple[Vector, list[str], list[str]]:
    """Labels of 0 and 1, their names, and a note if classes were merged: one plane can only part two."""
    if len(classes) == 2:
        return labels, list(classes), []
    largest = int(np.bincount(labels).argmax())
    note = f"One plane parts two classes, so the commonest, “{classes[largest]}”, is set against all the others."
    return (labels != largest).astype(int), [classes[largest], "the others"], [note]


def most_helpful(points: Matrix, labels: Vector, names: Sequence[str]) -> str:
    """The feature that, beside the two columns, lets a least-squares plane come closest to labels of 0 and 1."""

    def miss(name: str) -> float:
        inputs = np.column_stack([np.ones(len(points)), lift(points, ["x1", "x2", name])])
        return round(float(np.square(inputs @ np.linalg.lstsq(inputs, labels)[0] - labels).mean()), 9)

    return min(names, key=miss)
