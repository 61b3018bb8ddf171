"""Any table as categories, ready to be counted."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...arrays import Matrix, Vector
from ...data.table import Levels, Table
from ...data.wording import listed, number_label, quoted
from ...errors import InputError, Remedy
from ...progress import tracked
from .categorical import MISSING, Counts, count

UNKNOWN = "?"
FEW_NUMBERS = 8  # a number column with no more distinct values than this is counted as it is


class Categories(NamedTuple):
    columns: list[str]
    values: list[tuple[str, ...]]  # each column's labels
    codes: Matrix  # (rows, columns): places in `values`, or MISSING
    notes: list[str]

    def tally(self, labels: Vector, class_count: int) -> Counts:
        """The counts over those rows whose label is not MISSING."""
        known = labels != MISSING
        return count(self.codes[known], labels[known], [len(names) for names in self.values], class_count)

    def spell(self, codes: Sequence[int] | Vector) -> list[str]:
        return [UNKNOWN if code == MISSING else names[code] for names, code in zip(self.values, codes, strict=True)]

    def read(self, query: Sequence[str]) -> list[int]:
        """The codes of a query that gives one label, or UNKNOWN, for each column."""
        remedy = Remedy("Ask about a row of the table", {"query": None})
        if len(query) != len(self.columns):
            raise InputError(
                f"The query needs one value for each of {listed(self.columns, 8)}, but it has {len(query)}. "
                f"Write {UNKNOWN} for one that is not known.",
                remedy,
            )
        codes = []
        for column, names, text in zip(self.columns, self.values, query, strict=True):
            alike = [code for code, name in enumerate(names) if name.casefold() == text.strip().casefold()]
            if not alike and text not in names and text.strip() not in (UNKNOWN, ""):
                raise InputError(f"{quoted(column)} has no value {quoted(text)}. It has {listed(names, 8)}.", remedy)
            codes.append(names.index(text) if text in names else alike[0] if alike else MISSING)
        return codes


def categorise(table: Table, columns: Sequence[str], bands: int = 3) -> Categories:
    """Labels stay as they are. A measurement is cut into `bands` that hold about equally many rows."""
    measured = [name for name in columns if _is_measured(table, name)]
    levels = [
        _banded(table.numbers(name), bands) if name in measured else table.levels(name)
        for name in tracked(columns, len(columns))
    ]
    notes = [f"Cut {listed(measured)} into at most {bands} bands, so that rows can be counted."] if measured else []
    codes = np.array([each.codes for each in levels]).T
    return Categories(list(columns), [each.names for each in levels], codes, notes)


def _is_measured(table: Table, name: str) -> bool:
    return table.kinds[name] == "number" and pd.Series(table.numbers(name)).nunique() > FEW_NUMBERS


def _banded(values: Vector, bands: int) -> Levels:
    present = values[~np.isnan(values)]
    tops = np.quantile(present, np.arange(1, bands) / bands, method="lower")
    tops = np.unique(tops.clip(max=present[present < present.max()].max()))
    labels = [number_label(top) for top in tops]
    names = (f"≤ {labels[0]}", *map("{}–{}".format, labels, labels[1:]), f"> {labels[-1]}")
    return Levels(np.where(np.isnan(values), MISSING, np.searchsorted(tops, values)), names)
