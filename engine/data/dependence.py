"""Rows that are not independent: copies, one subject's records, or a series in time.

A shuffled split puts near twins of the held-out rows among the training rows, and so flatters every score.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..arrays import Vector
from .table import Table
from .wording import counted, quoted

NO_GROUP = "(none)"
_MOST_WITNESSES = 30  # rows that agree in this many more columns are the same record


class Scheme(NamedTuple):
    """How rows are to be held out, and why."""

    name: str  # "shuffled", "grouped" or "in_order"
    group: str | None  # when grouped: the column whose equal values stay together, or None for identical rows
    notes: list[str]


def choose_scheme(
    table: Table,
    columns: Sequence[str],
    split: str | None = None,
    group: str | None = None,
    *,
    target: str | None = None,
) -> Scheme:
    """The `split` that was asked for, or else the one that the table needs, for a model that sees `columns`."""
    if group is None and table.subject not in (*columns, target):
        group = table.subject
    group = None if group in (None, NO_GROUP) else table.require(group)
    if split == "grouped" or (split is None and group):
        note = f"Rows with the same {quoted(group)} are held out together, so the scores are for ones not seen before."
        return Scheme("grouped", group, [note] if group else [])
    # A curve through time alone is a summary of the past, not a forecast.
    if split is None and table.clock and list(columns) != [table.clock]:
        note = (
            f"The rows are in order of {quoted(table.clock)}, so they are not shuffled: neighbours in time are alike."
        )
        return Scheme("in_order", None, [note])
    return Scheme(split if split == "in_order" else "shuffled", None, [])


def groups_of(table: Table, group: str | None, columns: Sequence[str]) -> Vector:
    """A number for each row, shared by those with the same `group`; with none, by identical rows."""
    if group is None:
        return fingerprints(table, columns)
    codes, names = table.levels(group)
    return np.where(codes < 0, len(names) + np.arange(table.rows), codes)


def fingerprints(table: Table, columns: Sequence[str]) -> Vector:
    """A number for each row, equal where two rows are the same record: in `columns`, and in the rest of the table."""
    unused = [name for name, kind in table.kinds.items() if kind in ("number", "category") and name not in columns]
    witnesses = [name for name in unused if name not in table.identifiers and table.roles.get(name) != "ignore"]
    # Fibonacci hashing, which is many times quicker than grouping the rows with pandas.
    prints = np.ones(table.rows, np.uint64)
    for name in [*columns, *witnesses[:_MOST_WITNESSES]]:
        cells = table.unchecked_numbers(name) if table.kinds[name] in ("number", "date") else table.levels(name).codes
        prints = (prints ^ (cells + 0.0).view(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
        prints ^= prints >> np.uint64(29)
    return prints


class Copies(NamedTuple):
    """The held-out rows that have an exact copy among the rows that their model trains on."""

    rows: int
    glaring: bool  # too many, in too finely measured a table, to be chance

    @property
    def notes(self) -> list[str]:
        if not self.rows:
            return []
        return [
            f"The training rows hold an exact copy of {counted(self.rows, 'held-out row')}. If these are repeated "
            "records, the held-out score is too kind: hold rows out in groups."
        ]


def find_copies(table: Table, columns: Sequence[str], splits: Sequence[tuple[Vector, Vector]]) -> Copies:
    """Over these pairs of training and held-out row numbers."""
    tested = sum(len(test) for _, test in splits)
    if not tested or len(table.kinds) < 2:  # the values of a lone column repeat by chance
        return Copies(0, False)
    prints = fingerprints(table, columns)
    rows = sum(int(pd.Index(prints[test]).isin(prints[train]).sum()) for train, test in splits)
    numbers = (table.unchecked_numbers(name) for name, kind in table.kinds.items() if kind == "number")
    return Copies(rows, rows >= max(0.1 * tested, 3) and any(np.any(values % 1 > 0) for values in numbers))
