"""Two classes on two columns, and logistic regression before and after a hand-made feature is added."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ....arrays import Array, Matrix, Vector
from ....cache import cached
from ....data.features import sample_rows
from ....data.table import Table
from ....errors import InputError, Remedy
from ....once import cached_property
from ....validation.scoring import winners
from ...lifting import FEATURES, best_line_count, lift, most_helpful, one_against_rest
from ...models import Classifier, train
from ...problem import Problem
from ..plane import Framing, Plane, plane_of
from ..question import Question, posed

MOST_ROWS, STEPS, FRAMES = 1000, 200, 30
FITS = "Scores are on the training set. Logistic regression has L2 regularisation, with λ = 1/(2n) for n examples."
FEW_ROWS = 30  # up to here, every possible line is tried
_CANDIDATES = [name for name in FEATURES if name not in ("x1", "x2", "bump")]


@dataclass(frozen=True, eq=False)
class Lifting:
    problem: Problem
    plane: Plane
    points: Matrix
    labels: Vector  # 0 or 1
    feature: str
    raw: Classifier
    hand_made: Classifier

    @property
    def label(self) -> str:
        return FEATURES[self.feature].label

    @property
    def notes(self) -> list[str]:
        return [*self.problem.notes, FITS]

    @cached_property
    def best_line(self) -> int | None:
        return best_line_count(self.points, self.labels) if len(self.points) <= FEW_ROWS else None

    def lifted(self, points: Matrix) -> Matrix:
        return lift(points, ["x1", "x2", self.feature])

    def right(self, scores: Array) -> Array:
        """How many rows (steps, classes, rows) scores get right."""
        return (winners(scores) == self.labels).sum(axis=-1)

    def results(self) -> dict[str, Any]:
        raw = self.raw.scores(self.points)
        return {
            "features": self.problem.columns,
            "classes": self.problem.classes,
            "feature": self.feature,
            "rows": len(self.labels),
            "right_with_raw": self.right(raw),
            "raw_probability_range": [raw[1].min(), raw[1].max()],
            "right_with_best_line": self.best_line,
            "right_with_hand_made": self.right(self.hand_made.scores(self.lifted(self.points))),
        }

    def lifted_table(self) -> pd.DataFrame:
        classes = np.take(self.problem.classes, self.labels)
        return pd.DataFrame(self.lifted(self.points), columns=["x1", "x2", self.feature]).assign(label=classes)


@cached
def lifting(table: Table, question: Question, feature: str | None = None) -> Lifting:
    """Unless the new `feature` is named, it is the one that helps most."""
    problem = _two_by_two(table, question)
    points, labels = problem.training
    feature = feature or most_helpful(points, labels, _CANDIDATES)
    raw, hand_made = _fit(points, labels), _fit(lift(points, ["x1", "x2", feature]), labels)
    return Lifting(problem, plane_of(problem, Framing("slice")), points, labels, feature, raw, hand_made)


@cached
def _fit(inputs: Matrix, labels: Vector) -> Classifier:
    return train("logistic", inputs, labels, frames=FRAMES, steps=STEPS)


@cached
def _two_by_two(table: Table, question: Question) -> Problem:
    """Two classes and two number columns, with every row that is used as a training row."""
    task, notes = question.task, []
    if len(task.features) < 2:
        remedy = Remedy("Choose for me", {"columns": None})
        raise InputError("This picture starts from two columns of numbers, and has only one.", remedy)
    if len(task.features) > 2:
        notes = [f"Using the two most telling of {len(task.features):,} number columns."]
        two = plane_of(posed(table, Question(task)), Framing("slice")).columns
        task = replace(task, features=list(two), left_out={})
    problem = posed(table, Question(task))
    drawn = sample_rows(problem.train, MOST_ROWS, question.seed)
    labels = np.full(len(problem.labels), -1)
    labels[drawn.rows], classes, merged = one_against_rest(problem.labels[drawn.rows], problem.classes)
    notes = [*problem.notes, *notes, *drawn.notes, *merged]
    return replace(problem, labels=labels, classes=classes, parts=problem.parts._replace(train=drawn.rows), notes=notes)
