"""From columns to the matrix that a model sees, and back to the user's units."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Matrix, Vector
from ..errors import InputError
from .roles import MOST_CATEGORIES
from .table import ROUNDING, Table
from .wording import counted, listed, quoted

MAX_MATRIX_CELLS = 250_000_000
_MOST_LABELS, _MOST_LABEL_CELLS = 1000, 20_000_000  # of one column: beyond these, fitting takes minutes


class Coding(NamedTuple):
    """What was learned about one column of the table."""

    column: str
    fill: float  # stands in for a missing cell: the mean, or the code of the commonest label
    codes: Vector | None  # the labels that get a 0/1 column each; None for a number


@dataclass(frozen=True, eq=False)
class Encoder:
    """Fills gaps, one-hot encodes labels and scales numbers, knowing only the rows it was fitted on."""

    table: Table
    codings: list[Coding]
    names: list[str]  # of the matrix's columns: "mass", "colour = red"
    sources: list[str]  # the table column behind each
    numeric: Array  # (columns,) False for a one-hot column
    centre: Vector  # matrix = (user's units - centre) / spread
    spread: Vector
    notes: list[str]

    @property
    def columns(self) -> list[str]:
        """Of the table."""
        return [coding.column for coding in self.codings]

    def transform(self, rows: Vector | None = None, table: Table | None = None) -> Matrix:
        """A new (rows, columns) float64 matrix for these rows, or for all. An unseen label is all zeros.

        The rows may be those of another `table`, with the same columns.
        """
        table = table or self.table
        count = table.rows if rows is None else np.arange(table.rows)[rows].size
        if count * len(self.names) > MAX_MATRIX_CELLS:
            raise InputError(
                f"{counted(count, 'row')} by {len(self.names):,} encoded columns is more than the limit of "
                f"{MAX_MATRIX_CELLS:,} numbers. Choose fewer columns."
            )
        columns = np.empty((len(self.names), count))
        place = 0
        for column, fill, codes in self.codings:
            if codes is None:
                columns[place] = _take(table.numbers(column), rows)
                np.copyto(columns[place], fill, where=self.table.is_constant(column) or np.isnan(columns[place]))
                place += 1
            else:
                labels = _take(self._codes(table, column), rows)
                columns[place : place + len(codes)] = np.where(labels < 0, fill, labels) == codes[:, None]
                place += len(codes)
        matrix = np.subtract(columns.T, self.centre, order="C")
        matrix /= self.spread
        return matrix

    def _codes(self, table: Table, column: str) -> Vector:
        """A column's labels, numbered as the encoder's own table numbers them."""
        codes, labels = table.levels(column)
        if table is self.table:
            return codes
        known = {label: code for code, label in enumerate(self.table.levels(column).names)}
        return np.array([*(known.get(label, len(known)) for label in labels), -1])[codes]

    def to_units(self, points: Array, columns: Sequence[int] | slice = slice(None)) -> Array:
        """Points (..., columns) of the matrix, in the user's units. A one-hot column becomes a share."""
        return points * self.spread[columns] + self.centre[columns]

    def from_units(self, points: Array, columns: Sequence[int] | slice = slice(None)) -> Array:
        """Points (..., columns) in the user's units, as the model sees them."""
        return (points - self.centre[columns]) / self.spread[columns]

    def weights_in_units(self, weights: Array, bias: Array | float) -> tuple[Array, Array]:
        """The linear rule `weights (..., columns) · x + bias`, rewritten for x in the user's units."""
        slopes = weights / self.spread
        return slopes, bias - slopes @ self.centre


def fit_encoder(
    table: Table, columns: Sequence[str], rows: Vector | None = None, *, scale: bool = False, drop_first: bool = False
) -> Encoder:
    """Learn the encoding of `columns` from the training `rows` (all, if None).

    `scale` gives numbers mean 0 and standard deviation 1 (divisor n); one-hot columns stay 0 or 1. Labels get their
    columns in order of appearance; `drop_first` leaves the first as the baseline, as a fit with an intercept needs.
    """
    codings: list[Coding] = []
    encoded: list[tuple[str, str, bool, float, float]] = []
    gaps: dict[str, int] = {}
    notes: list[str] = []
    for column in columns:
        if table.is_numeric(column):
            gaps[column] = int(np.count_nonzero(np.isnan(table.numbers(column))))
            mean, deviation = _mean_and_deviation(_take(table.numbers(column), rows), bool(gaps[column]))
            deviation = 1.0 if table.is_constant(column) else deviation
            codings.append(Coding(column, mean, None))
            encoded.append((column, column, True, mean, deviation) if scale else (column, column, True, 0.0, 1.0))
            if table.kinds[column] == "date":
                notes.append(f"{quoted(column)} is counted in days since 1 January 1970.")
        else:
            codes, labels = table.levels(column)
            gaps[column] = int(np.count_nonzero(codes < 0))
            counts = np.bincount(_take(codes, rows) + 1, minlength=len(labels) + 2)[1:]
            seen = np.flatnonzero(counts)
            most = min(max(_MOST_LABEL_CELLS // max(table.rows, 1), MOST_CATEGORIES), _MOST_LABELS)
            if len(seen) > most:
                notes.append(f"{quoted(column)} has {len(seen):,} labels; the {most:,} commonest are encoded.")
                seen = np.sort(np.argsort(-counts, kind="stable")[:most])
            codings.append(Coding(column, int(counts.argmax()), seen[drop_first:]))
            encoded += [(f"{column} = {labels[code]}", column, False, 0.0, 1.0) for code in seen[drop_first:]]
    if not encoded:
        raise InputError(f"There is nothing to learn from in {listed(columns) or 'no columns'}: no labels differ.")
    if filled := [column for column in gaps if gaps[column]]:
        source = "the column's mean or commonest label" + ("" if rows is None else " among the training rows")
        notes.append(f"Filled {counted(sum(gaps.values()), 'missing cell')} in {listed(filled)} with {source}.")
    names, sources, numeric, centre, spread = zip(*encoded, strict=True)
    return Encoder(
        table, codings, list(names), list(sources), np.array(numeric), np.array(centre), np.array(spread), notes
    )


def _take(values: Vector, rows: Vector | None) -> Vector:
    return values if rows is None else values[rows]


def _mean_and_deviation(values: Vector, has_gaps: bool) -> tuple[float, float]:
    """Of the column once its gaps hold the mean. A constant column gets deviation 1, so that it scales to 0."""
    present = values[~np.isnan(values)] if has_gaps else values
    if not len(present):
        return 0.0, 1.0
    # Measured from the first value and in units of the largest offset, so that nothing cancels or overflows.
    offsets = present - present[0]
    reach = float(np.abs(offsets).max())
    if reach <= ROUNDING * abs(present[0]):
        return float(present[0]), 1.0
    offsets /= reach
    shift = float(offsets.sum()) / len(present)
    offsets -= shift
    return float(present[0]) + shift * reach, reach * (float(offsets @ offsets) / len(values)) ** 0.5
