"""Two classes on two columns, and logistic regression before and after a hand-made feature is added."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from .....engine.arrays import Array, Matrix
from .....engine.classification.lifting import FEATURES, best_line_count, lift, most_helpful, one_against_rest
from .....engine.classification.models import Classifier, train
from .....engine.classification.problem import Problem, pose
from .....engine.data.features import choose_columns, sample_rows
from .....engine.data.targets import class_labels
from .....engine.errors import InputError, Remedy
from .....engine.validation.scoring import winners
from ....scene import Frames, Plot, Points, Track, marks
from ....scene.frames import Values
from ...memo import remember
from ..shared.field import regions
from ..shared.plane import plane_of
from .settings import Settings

MOST_ROWS, STEPS, FRAMES = 1000, 200, 30
FITS = "Scores are on the training rows. Logistic fits have an L2 penalty, λ = 1/(2·rows)."
_FEW_ROWS = 30  # up to here, every possible line is tried
_CANDIDATES = [name for name in FEATURES if name not in ("x1", "x2", "bump")]


class Flat:
    def __init__(self, s: Settings) -> None:
        self.s = s
        self.key = (s.table.digest, s.target, s.columns, s.seed)
        self.problem = remember(self.key, lambda: _two_by_two(s))
        self.plane = plane_of(self.problem, "slice", None, None)
        self.points, self.labels = self.problem.training
        self.cells = self.plane.lift(self.plane.cells).astype(np.float32)
        self.feature = s.feature or most_helpful(self.points, self.labels, _CANDIDATES)
        self.label = FEATURES[self.feature].label

    def lifted(self, points: Matrix) -> Matrix:
        return lift(points, ["x1", "x2", self.feature])

    def _fit(self, inputs: Matrix) -> Classifier:
        return train("logistic", inputs, self.labels, frames=FRAMES, steps=STEPS)

    @cached_property
    def raw(self) -> Classifier:
        return remember(self.key, lambda: self._fit(self.points))

    @cached_property
    def hand_made(self) -> Classifier:
        return remember((self.key, self.feature), lambda: self._fit(self.lifted(self.points)))

    @cached_property
    def best_line(self) -> int | None:
        return best_line_count(self.points, self.labels) if len(self.points) <= _FEW_ROWS else None

    def right(self, scores: Array) -> Array:
        """How many rows (frames, classes, rows) scores get right."""
        return (winners(scores) == self.labels).sum(axis=-1)

    def out_of(self, count: int) -> str:
        return f"{count:,} of {len(self.labels):,}"

    def map(self, name: str, title: str | Frames, at_cells: Array, *extra: Track) -> Plot:
        """The two columns under a model's (frames, classes, cells) probabilities."""
        # A model that is barely sure anywhere still has a sharp boundary, so the line gets a scale of its own.
        border = replace(regions(at_cells, self.plane, None), strength=0)
        tracks = [
            regions(at_cells, self.plane, line=None),
            border,
            *extra,
            self.dots(self.plane.places[self.problem.train]),
        ]
        return Plot(name, title, tracks, x=self.plane.x, y=self.plane.y, equal=self.plane.equal)

    def dots(self, places: Values, given: bool = True) -> Points:
        size = 14 if len(self.labels) <= _FEW_ROWS else 0.8 * marks.dot_size(len(self.labels))
        return Points(places, group=self.labels, size=size, link="row", ids=self.problem.train, given=given)

    @property
    def notes(self) -> list[str]:
        return [*self.problem.notes, FITS]

    @property
    def chosen(self) -> dict[str, object]:
        return {"target": self.problem.target, "columns": self.problem.columns, "feature": self.feature}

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

    def table(self) -> pd.DataFrame:
        classes = np.take(self.problem.classes, self.labels)
        return pd.DataFrame(self.lifted(self.points), columns=["x1", "x2", self.feature]).assign(label=classes)

    def script(self) -> str:
        return f"""\
from mlscope.engine.classification.lifting import lift, one_against_rest
from mlscope.engine.classification.models import train
from mlscope.engine.classification.problem import pose
from mlscope.engine.data.features import sample_rows

problem = pose(data, {self.problem.target!r}, {self.problem.columns!r}, test_share=0)
rows = sample_rows(problem.train, {MOST_ROWS}, {self.s.seed}).rows
labels, _, _ = one_against_rest(problem.labels[rows], problem.classes)
results = {{}}
for name, features in ("raw", ["x1", "x2"]), ("hand_made", ["x1", "x2", {self.feature!r}]):
    inputs = lift(problem.rows[rows], features)
    model = train("logistic", inputs, labels, steps={STEPS})
    results["right_with_" + name] = (model.predict(inputs) == labels).sum()
"""


def _two_by_two(s: Settings) -> Problem:
    """Two classes and two number columns, with every row that is used as a training row."""
    target = class_labels(s.table, s.target).name
    names, notes = choose_columns(s.table, s.columns or (), target=target, kinds=("number",))
    if len(names) < 2:
        remedy = Remedy("Choose for me", {"columns": None}) if s.columns else None
        raise InputError("This picture starts from two columns of numbers, and has only one.", remedy)
    if len(names) > 2:
        notes = [f"Using the two most telling of {len(names):,} number columns."]
        names = plane_of(pose(s.table, target, names, test_share=0), "slice", None, None).columns
    problem = pose(s.table, target, names, test_share=0)
    drawn = sample_rows(problem.train, MOST_ROWS, s.seed)
    labels = np.full(len(problem.labels), -1)
    labels[drawn.rows], classes, merged = one_against_rest(problem.labels[drawn.rows], problem.classes)
    notes = [*problem.notes, *notes, *drawn.notes, *merged]
    return replace(problem, labels=labels, classes=classes, parts=problem.parts._replace(train=drawn.rows), notes=notes)
