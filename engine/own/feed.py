"""What the user's estimator is given: their columns as they gave them or, if it refuses those, prepared ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from ..arrays import Matrix, Vector
from ..data.encoder import Encoder
from ..data.roles import MOST_CATEGORIES
from ..data.table import Table
from ..once import cached_property

Form = Literal["raw", "filled", "encoded"]
_EPOCH, _DAY = pd.Timestamp(0), pd.Timedelta(days=1)


@dataclass(frozen=True, eq=False)
class Feed:
    """The "raw" and "filled" forms are DataFrames, with and without gaps. The "encoded" one is an array."""

    encoder: Encoder  # fitted on the training rows
    columns: Sequence[str]  # the encoder's, and any others that a pipeline asks for by name
    form: Form
    snaps: bool = False  # the estimator may take a column of few numbers as labels, and refuse any between them

    @property
    def table(self) -> Table:
        return self.encoder.table

    def rows(self, rows: Vector, table: Table | None = None) -> Any:
        """These rows of the training table, or of another `table` with the same columns."""
        if table is None and self.form == "encoded":
            return self.encoder.transform(rows)
        if table is None and self.form == "raw" and isinstance(source := self.table.source, pd.DataFrame):
            return source.iloc[rows, [self.table.columns.index(name) for name in self.columns]]
        return self.of_cells((table or self.table).frame[list(self.columns)].iloc[rows])

    def mixed(self, rows: Matrix) -> Any:
        """Rows put together from real cells. `rows` is (n, columns): the table's row that each cell comes from."""
        if np.all(rows == rows[:, :1]):
            return self.rows(rows[:, 0])
        cells = {name: self.table.frame[name].array.take(each) for name, each in zip(self.columns, rows.T, strict=True)}
        return self.of_cells(pd.DataFrame(cells))

    def at(self, encoder: Encoder, points: Matrix) -> Any:
        """Made-up rows, from places in the space of any `encoder` of this table."""
        units, sources = encoder.to_units(points.astype(float)), np.array(encoder.sources)
        cells: dict[str, Any] = dict(self._fills)
        for name, _, codes in encoder.codings:
            values = units[:, sources == name]
            if codes is not None:
                names = self.table.levels(name).names
                uncoded = next((code for code in range(len(names)) if code not in codes), 0)
                likeliest = np.column_stack([1 - values.sum(axis=1), values]).argmax(axis=1)
                cells[name] = np.array(names, object)[np.append(uncoded, codes)[likeliest]]
            elif self.table.kinds[name] == "date":
                cells[name] = _EPOCH + pd.to_timedelta(values[:, 0], "D")
            else:
                cells[name] = self._snapped(name, values[:, 0])
        return self.of_cells(pd.DataFrame(cells, index=pd.RangeIndex(len(points))))

    def of_cells(self, cells: pd.DataFrame) -> Any:
        """From cells as a Table's frame holds them."""
        labelled = [name for name in self.columns if not self.table.is_numeric(name)]
        cells = cells.astype(dict.fromkeys(labelled, "str"))
        if self.form != "raw":
            cells = cells.fillna(self._fills)
        if self.form == "encoded":
            return self.encoder.from_units(np.column_stack([*self._encoded(cells)]))
        restored = [as_given(self.table, name, cells[name]) for name in self.columns]
        return pd.DataFrame({column.name: column for column in restored})

    def _encoded(self, cells: pd.DataFrame) -> list[Any]:
        def columns(name: str, codes: Vector | None) -> Any:
            if codes is None:
                return (cells[name] - _EPOCH) / _DAY if self.table.kinds[name] == "date" else cells[name]
            return cells[name].to_numpy(object)[:, None] == np.array(self.table.levels(name).names, object)[codes]

        return [columns(name, codes) for name, _, codes in self.encoder.codings]

    @cached_property
    def _fills(self) -> dict[str, Any]:
        """Each column's mean or commonest label among the training rows, or else its first value."""
        fills = {name: next(iter(self.table.frame[name].dropna()), np.nan) for name in self.columns}
        for name, fill, codes in self.encoder.codings:
            if codes is not None:
                fills[name] = self.table.levels(name).names[int(fill)]
            elif self.table.kinds[name] == "date":
                fills[name] = (_EPOCH + fill * _DAY).round("s")
            else:
                fills[name] = self._snapped(name, np.array([fill]))[0]
        return fills

    def _snapped(self, name: str, values: Vector) -> Vector:
        if not self.snaps:
            return values
        seen = np.unique(self.table.frame[name].dropna())
        if not 0 < len(seen) <= MOST_CATEGORIES or np.any(seen % 1):
            return values
        return seen[np.searchsorted((seen[1:] + seen[:-1]) / 2, values)]


def as_given(table: Table, name: str, cells: Any) -> pd.Series:
    """Cells of one column with the name, the labels and, where they fit it, the type of the user's DataFrame."""
    if not isinstance(table.source, pd.DataFrame):
        return cells
    given: Any = table.source.iloc[:, table.columns.index(name)]
    cells = cells.rename(given.name)
    if table.kinds[name] == "date":
        return cells
    if table.kinds[name] == "number":
        fits = given.dtype.kind == "f" or (given.dtype.kind in "iu" and bool((cells % 1 == 0).all()))
        return cells.astype(given.dtype) if fits else cells
    codes, names = table.levels(name)
    values = dict(zip(names, given.iloc[first_rows(codes)], strict=True))
    labels = cells.astype(object).map(lambda label: values.get(label, label), na_action="ignore")
    known = cells.isin(names) | (cells.isna() & given.hasnans)
    return labels.astype(given.dtype) if known.all() else labels


def first_rows(codes: Vector) -> Vector:
    """Where each code from 0 upward first appears."""
    found, rows = np.unique(codes, return_index=True)
    return rows[found >= 0]
