"""Rows that are not independent: copies, one subject's records, or a series in time.

A shuffled split puts near twins of the held-out rows among the training rows, and so flatters every score.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..arrays import Vector
from ..cache import cached
from .giveaways import fixes_the_class
from .identifiers import repeats_like_subjects
from .table import Table
from .wording import counted, quoted

NO_GROUP = "(none)"
_FEWEST_MEASURED = 8  # fewer different values may be the settings of an experiment
_MOST_WITNESSES = 30  # rows that agree in this many more columns are the same record


class Scheme(NamedTuple):
    """How rows are to be held out, and why."""

    name: str  # "shuffled", "grouped" or "in_order"
    group: str | None  # when grouped: the column whose equal values stay together, or None for identical rows
    notes: list[str]
    by_class: bool = False  # when in order: the last rows of each class, rather than of the table
    asked: bool = False  # by the user, so that no study may fall back on another
    newest_first: bool = False  # when in order: time runs up the table, so its first rows are the ones held out


def subject_of(table: Table, target: str | None, classes: bool) -> str | None:
    """The column, if any, that says which rows are records of one patient, mouse or the like."""
    free = [name for name in table.kinds if name != target and table.roles.get(name, "identifier") == "identifier"]
    # "Sample Number" may start again in each batch, so a column such as "Individual ID" is asked first.
    tags = sorted((name for name in free if name in table.identifiers), key=lambda name: name[-2:].casefold() != "id")
    if tag := next((name for name in tags if repeats_like_subjects(name, table.frame[name].array)), None):
        return tag
    if not (target and classes):
        return None
    others = [name for name in free if table.kinds[name] != "date" and name not in table.identifiers]
    found = [name for name in others if fixes_the_class(table, name, target)]
    # Labels before numbers. Of a mouse and its cage, the cage: holding it out holds out whole mice too.
    return min(found, key=lambda name: (table.kinds[name] == "number", len(table.levels(name).names)), default=None)


def choose_scheme(
    table: Table, features: Sequence[str], target: str | None, classes: bool, split: str | None, group: str | None
) -> Scheme:
    """The `split` that was asked for, or else the one that the table needs. `group` may be NO_GROUP."""
    column = None if group == NO_GROUP else group
    if column and split in (None, "grouped"):
        note = f"Rows with the same {quoted(column)} are held out together, so the scores are for ones not seen before."
        return Scheme("grouped", column, [note])
    back = _newest_first(table)
    if split == "in_order":
        return Scheme(split, None, [], newest_first=back)
    if split:
        return Scheme("grouped" if split == "grouped" else "shuffled", None, [])
    # A curve through time alone is a summary of the past, not a forecast.
    if table.clock and list(features) != [table.clock]:
        ordered = f"The rows are in order of {quoted(table.clock)}"
        if target and classes and _sorted_by_class(table.levels(target).codes[:: -1 if back else 1]):
            note = f"{ordered}, and the classes come one after another. So the last rows of each class are held out."
            return Scheme("in_order", None, [note], by_class=True, newest_first=back)
        note = f"{ordered}, so they are not shuffled: neighbours in time are alike."
        return Scheme("in_order", None, [note + " The newest, at the top, are held out." * back], newest_first=back)
    if copies := repeated_records(table, features, target):
        note = f"{copies:,} rows repeat an earlier one, far more than chance explains, so copies are held out together."
        return Scheme("grouped", None, [note])
    return Scheme("shuffled", None, [])


def _newest_first(table: Table) -> bool:
    days = table.unchecked_numbers(table.clock) if table.clock else np.empty(0)
    return bool(np.any(np.diff(days[~np.isnan(days)]) < 0))


def _sorted_by_class(codes: Vector) -> bool:
    """Whether the last quarter of the rows is of one class, or holds all of some class."""
    codes = codes[codes >= 0]
    early, late = np.split(codes, [round(0.75 * len(codes))])
    return len(np.unique(late)) < 2 or not np.isin(late, early).all()


def groups_of(table: Table, group: str | None, columns: Sequence[str]) -> Vector:
    """A number for each row, shared by those with the same `group`; with none, by identical rows."""
    if group is None:
        return fingerprints(table, columns)
    codes, names = table.levels(group)
    return np.where(codes < 0, len(names) + np.arange(table.rows), codes)


def fingerprints(table: Table, columns: Sequence[str]) -> Vector:
    """A number for each row, equal where two rows are the same record: in `columns`, and in the rest of the table."""
    prints = np.zeros(table.rows, np.uint64)
    for place, name in enumerate(_record(table, columns)):
        prints += _hashed(table, name, place)
    return prints


@cached
def repeated_records(table: Table, features: Sequence[str], target: str | None) -> int:
    """How many rows repeat an earlier one, or 0 if chance explains them, as in a table of a few labels."""
    columns = [*features, target] if target else features
    prints, fewest = fingerprints(table, columns), max(3, 0.01 * table.rows)
    if len(table.kinds) < 2 or table.rows - len(pd.unique(prints)) < fewest:  # a lone column repeats by chance
        return 0
    names = _record(table, columns)
    filled = table.frame[names].notna().to_numpy().mean(axis=1) > 0.5  # blank rows are alike, but are no records
    prints = prints[filled]
    sizes = np.bincount(pd.factorize(prints)[0])
    if (copies := len(prints) - len(sizes)) < fewest:
        return 0
    # The target may follow from the features, so its agreeing as well is no surprise.
    hashes = [
        _hashed(table, name, place)[filled] for place, name in enumerate(names[:_MOST_WITNESSES]) if name != target
    ]
    agreement = [np.square(np.bincount(pd.factorize(each)[0]) / len(prints)).sum() for each in hashes]
    if len(hashes) == 1:  # a lone feature's repeats are the very ones in question
        agreement = [min(*agreement, *(_coarseness(table, name) for name in columns))]
    if sizes @ (sizes - 1) < 5 * len(prints) ** 2 * np.prod(agreement):
        return 0
    # Related columns agree more often than that. But where chance makes copies, it makes more that differ in one cell.
    near = sum(len(sizes) - len(pd.unique(prints - each)) for each in hashes)
    return copies if near < copies else 0


def _coarseness(table: Table, name: str) -> float:
    """About how often two rows would agree by chance in a column that is measured to so many decimals."""
    values = np.unique(table.frame[name].dropna()) if table.kinds[name] == "number" else np.empty(0)
    if len(values) < _FEWEST_MEASURED or not np.any(values % 1):
        return 1.0
    decimals = next((places for places in range(12) if np.array_equal(values.round(places), values)), 12)
    return 3 * 10.0**-decimals / float(np.ptp(values))


def _record(table: Table, columns: Sequence[str]) -> list[str]:
    unused = [name for name, kind in table.kinds.items() if kind in ("number", "category") and name not in columns]
    witnesses = [name for name in unused if name not in table.identifiers and table.roles.get(name) != "ignore"]
    return [*columns, *witnesses[:_MOST_WITNESSES]]


def _hashed(table: Table, name: str, salt: int) -> Vector:
    """Fibonacci hashing, which is many times quicker than grouping the rows with pandas."""
    cells = table.unchecked_numbers(name) if table.is_numeric(name) else table.levels(name).codes
    mixed = (cells + 0.0).view(np.uint64) + np.uint64(salt + 1)
    for _ in range(2):
        mixed ^= mixed >> np.uint64(32)
        mixed *= np.uint64(0x9E3779B97F4A7C15)
    return mixed


class Copies(NamedTuple):
    """The held-out rows that have an exact copy among the training rows, in a table whose copies are not chance."""

    rows: int

    @property
    def notes(self) -> list[str]:
        if not self.rows:
            return []
        return [
            f"The training rows hold an exact copy of {counted(self.rows, 'test row')}. If these are repeated "
            "records, the test score is too kind: hold rows out in groups."
        ]


def find_copies(
    table: Table, features: Sequence[str], target: str | None, splits: Sequence[tuple[Vector, Vector]]
) -> Copies:
    """Over these pairs of training and held-out row numbers."""
    if not any(len(test) for _, test in splits) or not repeated_records(table, features, target):
        return Copies(0)
    prints = fingerprints(table, [*features, target] if target else features)
    return Copies(sum(int(pd.Index(prints[test]).isin(prints[train]).sum()) for train, test in splits))
