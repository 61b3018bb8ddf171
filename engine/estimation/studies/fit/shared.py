"""What every fit of a number shares: its columns, its rows and its errors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ....arrays import Array, Matrix, Vector
from ....cache import cached
from ....data.encoder import Encoder, fit_encoder
from ....data.export import with_columns
from ....data.features import choose_columns
from ....data.table import Table
from ....data.targets import Target, numeric_target
from ....data.task import Task
from ....validation.holdout import Parts, part_rows
from ....validation.scoring import r_squared


@dataclass(frozen=True)
class FitColumns:
    target: Target
    known: list[str]
    used: list[str]  # those, and the hidden one if it is revealed
    hidden: str | None  # a column that the model gets only once it is revealed
    notes: list[str]


@cached
def fit_columns(table: Table, task: Task, hidden: str | None, reveal: bool) -> FitColumns:
    """With nothing named as `hidden`, what gets revealed is the first column that is not in use."""
    predicted, names = numeric_target(table, task.target), task.features
    if hidden is None and reveal:
        hidden = next((name for name in choose_columns(table, target=predicted.name).names if name not in names), None)
    if hidden == predicted.name or names == [hidden]:
        hidden = None
    known = [name for name in names if name != hidden]
    used = [*known, hidden] if hidden and reveal else known
    return FitColumns(predicted, known, used, hidden, [*predicted.notes, *task.notes])


@dataclass(frozen=True)
class FitRows:
    target: Target
    parts: Parts
    encoder: Encoder


@cached
def fit_rows(table: Table, task: Task, columns: Sequence[str], test_share: float, seed: int) -> FitRows:
    predicted = numeric_target(table, task.target)
    parts = part_rows(table, task, predicted.rows, test_share, seed)
    return FitRows(predicted, parts, fit_encoder(table, columns, parts.train, drop_first=True))


@dataclass(frozen=True)
class Fits:
    """One fit a frame, with its errors."""

    target: Target
    split: Parts
    encoder: Encoder
    training: Vector  # each frame's mean squared error
    held_out: Vector

    def inputs(self, rows: Vector) -> Array:
        """What the model is asked, for these rows of the table."""
        return self.encoder.transform(rows)

    def r_squared(self, *, held_out: bool) -> list[float]:
        errors, rows = (self.held_out, self.split.test) if held_out else (self.training, self.split.train)
        return r_squared(errors, self.target.values[rows]).tolist()

    def scores(self, frame: int) -> dict[str, float]:
        return {
            "r_squared": self.r_squared(held_out=False)[frame],
            "test_r_squared": self.r_squared(held_out=True)[frame],
            "training_error": self.training[frame],
            "test_error": self.held_out[frame],
        }

    @property
    def notes(self) -> list[str]:
        blank = len(self.target.rows) < self.encoder.table.rows
        predicted = ["Rows with a blank target get a prediction in the Predictions download."] * blank
        return [*predicted, *self.encoder.notes, *self.split.notes]

    def prediction_table(self, predict: Callable[[Matrix], Vector]) -> pd.DataFrame:
        """Every row gets a prediction, those with a blank target too."""
        table, actual = self.encoder.table, self.target.values
        predicted = predict(self.inputs(np.arange(table.rows)))
        ours = {"actual": actual, "predicted": predicted, "residual": actual - predicted}
        part = np.full(table.rows, "no target", object)
        part[self.split.train], part[self.split.test] = "training", "test"
        return with_columns(table, ours | {"set": part})
