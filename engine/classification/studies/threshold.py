"""One class against the rest: what every threshold on its score would give."""

from typing import NamedTuple

import numpy as np

from ...arrays import Array, Vector
from ...progress import tracked
from ...validation.scoring import alarms, average_precision, confusion, ratio, roc_area

_VERTICES = 200


class Rates(NamedTuple):
    """At one threshold, for each step."""

    counts: Array  # (steps, 2, 2): the confusion matrix
    false_alarms: Vector
    recall: Vector
    precision: Vector


class Sweep(NamedTuple):
    """Every step's ROC and precision-recall curves."""

    scores: Array  # (steps, rows), for the positive class
    positive: Vector
    gaps: Array  # (steps, vertices, 2): the scores between which a threshold gives that vertex
    roc: Array  # (steps, vertices, 2)
    precision_recall: Array
    areas: Vector
    precisions: Vector

    @property
    def baseline(self) -> float:
        """The accuracy of always giving the commoner of the two answers: the positive class, or the rest."""
        return float(max(self.positive.mean(), 1 - self.positive.mean()))

    def at(self, threshold: float) -> Rates:
        counts = confusion(self.positive.astype(int), self.scores > threshold, 2)
        called = ratio(counts[..., 1], counts.sum(axis=-1))
        return Rates(counts, called[:, 0], called[:, 1], ratio(counts[:, 1, 1], counts[..., 1].sum(axis=-1)))


def sweep(scores: Array, positive: Vector) -> Sweep:
    steps = []
    for step in tracked(scores, len(scores)):
        levels, true, false = alarms(step, positive)
        kept = np.linspace(0, len(true) - 1, min(_VERTICES, len(step) + 1)).round().astype(int)
        gaps, recall = (np.append(levels[1:], -np.inf), levels), ratio(true, true[-1])
        pairs = gaps, (ratio(false, false[-1]), recall), (recall, ratio(true, true + false))
        curves = [np.column_stack(pair)[kept] for pair in pairs]
        steps.append((*curves, roc_area(true, false), average_precision(true, false)))
    return Sweep(scores, positive, *map(np.array, zip(*steps, strict=True)))
