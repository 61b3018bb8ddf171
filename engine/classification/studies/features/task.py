"""The same input and the same network, once predicting a number and once a class."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ....arrays import Matrix, Vector
from ....cache import cached
from ....data.encoder import fit_encoder
from ....data.export import with_columns
from ....data.features import complete_rows, sample_rows
from ....data.table import Table
from ....data.targets import numeric_target
from ....data.wording import number_label
from ....errors import InputError, Remedy
from ....windows import padded
from ...activations import sigmoid
from ...neural.history import train_and_keep
from ...neural.training import Recipe, classifying, regressing
from ..question import Question

MOST_ROWS, FRAMES = 2000, 40


@dataclass(frozen=True, eq=False)
class TwoTasks:
    table: Table
    rows: Vector
    column: str
    target: str
    x: Vector
    y: Vector
    cut: float  # rows whose y is above it are the second class
    updates: list[int]
    line: Vector  # evenly spaced values of x
    curve: Matrix  # (steps, line): the predicted number
    fitted: Matrix  # (steps, rows)
    chance: Matrix  # (steps, line): the probability of the second class
    chances: Matrix  # (steps, rows)
    notes: list[str]

    @property
    def above(self) -> Vector:
        return (self.y > self.cut).astype(int)

    @property
    def misses(self) -> Vector:
        return np.abs(self.fitted - self.y).mean(axis=1)

    @property
    def accuracies(self) -> Vector:
        return ((self.chances > 0.5) == self.above).mean(axis=1)

    def results(self) -> dict[str, Any]:
        return {"cut": self.cut, "mean_miss": self.misses[-1], "train_accuracy": self.accuracies[-1]}

    def predictions(self) -> pd.DataFrame:
        return with_columns(self.table, {"predicted": self.fitted[-1], "p_above_cut": self.chances[-1]}, self.rows)


@cached
def two_tasks(table: Table, question: Question, cut: float | None = None) -> TwoTasks:
    """Unless given, the `cut` is the target's median."""
    target = numeric_target(table, question.task.target)
    name = question.task.features[0]
    complete = complete_rows(table, [name], target.rows)
    drawn = sample_rows(complete.rows, MOST_ROWS, question.seed)
    x, y = table.numbers(name)[drawn.rows], target.values[drawn.rows]
    if len(np.unique(y)) < 2:
        raise InputError(f"“{target.name}” needs two different values in rows that also have a “{name}”.")
    cut = float(np.quantile(y[y < y.max()], 0.5, method="lower")) if cut is None else cut
    if not y.min() <= cut < y.max():
        ends = f"{number_label(y.min())} and {number_label(y.max())}"
        remedy = Remedy("Cut in the middle", {"cut": None})
        raise InputError(f"The cut must lie between {ends}, so that both classes have rows.", remedy)
    scaler = fit_encoder(table, [name, target.name], drawn.rows, scale=True)
    scaled, line = scaler.transform(drawn.rows), np.linspace(*padded(x, 0.03), 80)
    asked = scaler.from_units(np.append(line, x)[:, None], [0])
    recipe = Recipe(hidden=(4,), learning_rate=0.04, batch_size=256, strength=0.001, updates=150, seed=question.seed)
    curve, fitted = np.split(scaler.to_units(_regression(scaled, recipe, asked), [1])[..., 0], [len(line)], axis=1)
    history = train_and_keep(classifying(scaled[:, :1], (y > cut).astype(int), 2), recipe, FRAMES)
    chance, chances = np.split(sigmoid(history.scores(asked)[..., 0]), [len(line)], axis=1)
    notes = [*target.notes, *complete.notes, *drawn.notes]
    return TwoTasks(
        table, drawn.rows, name, target.name, x, y, cut, history.updates, line, curve, fitted, chance, chances, notes
    )


@cached
def _regression(scaled: Matrix, recipe: Recipe, asked: Matrix) -> Matrix:
    """It does not depend on the cut, so dragging that trains only the classifier."""
    return train_and_keep(regressing(scaled[:, :1], scaled[:, 1]), recipe, FRAMES).scores(asked)
