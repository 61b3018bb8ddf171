"""The one place where this topic picks a table's columns and turns them into points."""

from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Matrix, Vector
from ...cache import cached
from ...data.encoder import Encoder, fit_encoder
from ...data.features import measured_rows
from ...data.table import Table
from ...data.task import Task
from ...data.wording import quoted
from ...errors import InputError


@dataclass(frozen=True)
class Measurements:
    """The chosen columns as numbers, in the user's units."""

    table: Table
    columns: list[str]  # of the table
    encoder: Encoder
    names: list[str]  # one for each column of `rows`
    rows: Matrix
    placed: Vector  # the table's row number for each of `rows`: those with a measurement
    notes: list[str]

    def at(self, rows: Vector) -> Matrix:
        """The numbers of these placed rows of the table."""
        return self.rows[np.searchsorted(self.placed, rows)]


@cached
def measurements(table: Table, task: Task, colour: str | None = None) -> Measurements:
    """The task's features, without the one that is to `colour` the points if two others remain."""
    apart = colour if colour in task.features and len(task.features) > 2 else None
    columns = [name for name in task.features if name != apart]
    flat = [name for name in task.left_out if name in table.constants and table.kinds[name] == "number"]
    if len(columns) == 1 and (
        second := [name for name in flat if not np.isnan(table.unchecked_numbers(name)).all()][:1]
    ):
        # A line in the plane is still a picture, and its first component holds everything.
        columns += second
        task = replace(task, left_out={name: why for name, why in task.left_out.items() if name not in second})
    placed, blank = measured_rows(table, columns)
    encoder = fit_encoder(table.only(placed), columns)
    if len(encoder.names) < 2:
        raise InputError(
            f"Reducing dimensions needs at least 2 columns that vary; there is only {quoted(encoder.names[0])}."
        )
    notes = [*task.notes, *blank, *encoder.notes]
    if task.target and task.target != table.target:
        notes.append(f"{quoted(task.target)} is the target, so it does not help to place the rows.")
    if apart:
        notes.append(f"{quoted(apart)} colours the points, so it does not help to place them.")
    return Measurements(table, columns, encoder, encoder.names, encoder.transform(), placed, notes)
