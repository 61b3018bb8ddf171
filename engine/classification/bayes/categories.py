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
    tops: dict[str, Vector]  # for each banded column, the highest number in every band but the last

    def tally(self, labels: Vector, class_count: int) -> Counts:
        """The counts over those rows whose label is not MISSING."""
        known = labels != MISSING
        return count(self.codes[known], labels[known], [len(names) for names in self.values], class_count)

    def spell(self, codes: Sequence[int] | Vector) -> list[str]:
        return [UNKNOWN if code == MISSING else names[code] for names, code in zip(self.values, codes, strict=True)]

    def read(self, query: Sequence[str]) -> list[int]:
        """The codes of a query that gives one label, a number, or UNKNOWN, for each column."""
        remedy = Remedy("Ask about a row of the table", {"query": None})
        if len(query) != len(self.columns):
            raise InputError(
                f"The query needs one value for each of {listed(self.columns, 8)}, but it has {len(query)}. "
                f"Write {UNKNOWN} for one that is not known.",
                remedy,
            )
        codes = []
        for column, names, text in zip(self.columns, self.values, query, strict=True):
            code = _code_of(text, names, self.tops.get(column))
            if code is None:
                raise InputError(f"{quoted(column)} has no value {quoted(text)}. It has {listed(names, 8)}.", remedy)
            codes.append(code)
        return codes


def _code_of(text: str, names: tuple[str, ...], tops: Vector | None) -> int | None:
    """The label as written, in another letter case, or as another spelling of its number; or a number's band."""
    if text in names:
        return names.index(text)
    if text.strip() in (UNKNOWN, ""):
        return MISSING
    number = _number(text)
    if tops is not None and np.isfinite(number):
        return int(np.searchsorted(tops, number))
    alike = (name.casefold() == text.strip().casefold() or _number(name) == number for name in names)
    return next((code for code, same in enumerate(alike) if same), None)


def _number(text: str) -> float:
    try:
        return float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        return np.nan


def categorise(table: Table, columns: Sequence[str], bands: int = 3) -> Categories:
    """Labels stay as they are. A measurement is cut into `bands` that hold about equally many rows."""
    measured = [name for name in columns if _is_measured(table, name)]
    tops = {name: _band_tops(table.numbers(name), bands) for name in measured}
    levels = [
        _banded(table.numbers(name), tops[name]) if name in tops else table.levels(name)
        for name in tracked(columns, len(columns))
    ]
    notes = [f"Cut {listed(measured)} into at most {bands} bands, so that rows can be counted."] if measured else []
    codes = np.array([each.codes for each in levels]).T
    return Categories(list(columns), [each.names for each in levels], codes, notes, tops)


def _is_measured(table: Table, name: str) -> bool:
    return table.kinds[name] == "number" and pd.Series(table.numbers(name)).nunique() > FEW_NUMBERS


def _band_tops(values: Vector, bands: int) -> Vector:
    present = values[~np.isnan(values)]
    tops = np.quantile(present, np.arange(1, bands) / bands, method="lower")
    return np.unique(tops.clip(max=present[present < present.max()].max()))


def _banded(values: Vector, tops: Vector) -> Levels:
    labels = [number_label(top) for top in tops]
    names = (f"≤ {labels[0]}", *map("{}–{}".format, labels, labels[1:]), f"> {labels[-1]}")
    return Levels(np.where(np.isnan(values), MISSING, np.searchsorted(tops, values)), names)
