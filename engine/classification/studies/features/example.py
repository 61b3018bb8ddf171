"""One row of a table as a list of numbers, and as a place among the other rows."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ....arrays import Matrix, Vector
from ....cache import cached
from ....data.encoder import fit_encoder
from ....data.features import sample_rows
from ....data.pixels import are_pixels, pixel_columns, square_side
from ....data.table import Table
from ....data.targets import Labels
from ....dimensionality.pca import fit_pca
from ....errors import InputError, Remedy
from ..question import Question, labels_of

MOST_DOTS = 2000


class Cloud(NamedTuple):
    rows: Vector
    places: Matrix  # the first two columns (or the only one and the row number), or two principal components
    ratios: Vector | None  # of the variance that each component keeps
    lows: Vector  # each column's least
    highs: Vector


@dataclass(frozen=True, eq=False)
class Example:
    table: Table
    labels: Labels
    row: int
    names: list[str]
    values: Vector
    is_picture: bool  # the columns are the pixels of a square
    cloud: Cloud
    notes: list[str]

    def results(self) -> dict[str, Any]:
        return {"examples": self.table.rows, "features": self.names, "example": self.values}

    def feature_table(self) -> pd.DataFrame:
        return pd.DataFrame({"feature": self.names, "value": self.values})


def example(table: Table, question: Question, row: int) -> Example:
    """Rows count from 0. Only the cloud is cached, so that stepping through the rows stores nothing."""
    labels = labels_of(table, question)
    if row >= table.rows:
        message = f"There is no row {row + 1:,}: {table.name} has {table.rows:,}."
        raise InputError(message, Remedy("Row 1", {"row": 1}))
    pixels = pixel_columns(table, labels.name)
    is_picture = bool(are_pixels(pixels) and square_side(len(pixels), least=2))
    task = question.task
    names, notes = (pixels, task.guess) if is_picture else (task.features, task.notes)
    values = np.array([table.numbers(name)[row] for name in names])
    drawn = sample_rows(table.rows, MOST_DOTS, question.seed, "Drawing")
    cloud = _cloud(table, names, np.union1d(drawn.rows, row), scale=not is_picture)
    return Example(table, labels, row, names, values, is_picture, cloud, [*notes, *drawn.notes])


@cached
def _cloud(table: Table, names: list[str], rows: Vector, scale: bool) -> Cloud:
    matrix = fit_encoder(table, names).transform(rows)
    limits = matrix.min(axis=0), matrix.max(axis=0)
    if len(names) <= 2 or len(rows) < 3:
        return Cloud(rows, np.column_stack([matrix[:, :2], rows + 1])[:, :2], None, *limits)
    axes = fit_pca(matrix, 2, scale=scale)
    return Cloud(rows, axes.encode(matrix), axes.ratios, *limits)
