"""A table as the points that are clustered."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...applying.trained import Clusters, Trained
from ...arrays import Matrix, Vector
from ...cache import cached
from ...data.encoder import Encoder, fit_encoder
from ...data.features import measured_rows
from ...data.table import Levels, Table
from ...data.task import Task
from ...data.wording import quoted
from ...own.estimator import Fitted


@dataclass(frozen=True, eq=False)
class Space:
    table: Table
    rows: Vector  # those of the table that have a measurement, and so a point
    encoder: Encoder
    columns: list[str]
    scaled: bool
    target: str | None  # the known labels
    points: Matrix  # (n, d)
    notes: list[str]

    @property
    def truth(self) -> Levels | None:
        return self.encoder.table.levels(self.target) if self.target else None

    def trained(self, title: str, predict: Callable[[Any], Matrix], own: Fitted | None = None) -> Trained:
        return Trained(title, self.encoder, np.arange(len(self.points)), predict, Clusters(), own)


@cached
def space_of(table: Table, task: Task, scale: bool = True) -> Space:
    """The task's features. Its target only judges the clusters, if it holds classes."""
    rows, blank = measured_rows(table, task.features)
    encoder = fit_encoder(table.only(rows), task.features, scale=scale)
    notes = [*task.notes, *blank, *encoder.notes]
    if task.target:
        why = "the clusters are compared with it" if task.classes else "it is the target"
        notes.append(f"{quoted(task.target)} is not clustered on: {why}.")
    points = np.asfortranarray(encoder.transform())
    return Space(table, rows, encoder, task.features, scale, task.target if task.classes else None, points, notes)
