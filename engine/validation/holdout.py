"""A table's rows, held out once or in folds, with the scheme that was used and what to tell the user about it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Vector
from ..data.dependence import Copies, Scheme, find_copies
from ..data.features import sample_rows
from ..data.table import Table
from ..data.targets import Labels
from ..data.wording import listed
from ..errors import InputError
from .folds import Split, folds_for_classes
from .splitter import Splitter, splitter_for

_SHUFFLED_AFTER_ALL = (
    "Folds of whole groups, or in time order, would leave too little to train on. "
    "So the rows are shuffled, which may flatter the scores."
)


class Parts(NamedTuple):
    train: Vector  # row numbers of the table, rising
    test: Vector
    scheme: Scheme
    copies: Copies

    @property
    def notes(self) -> list[str]:
        return [*self.scheme.notes, *self.copies.notes] if len(self.test) else []


class Folds(NamedTuple):
    splits: list[Split]
    scheme: Scheme
    copies: Copies
    notes: list[str]


def part_rows(
    table: Table,
    rows: Vector,
    columns: Sequence[str],
    target: str | None,
    test_share: float,
    *,
    labels: Vector | None = None,
    split: str | None = None,
    group: str | None = None,
    seed: int = 0,
) -> Parts:
    """Hold out about `test_share` of these `rows`. With `labels`, one for each of them, every class keeps its share."""
    strata = None
    if labels is not None:
        strata = np.zeros(table.rows, labels.dtype)
        strata[rows] = labels
    splitter = splitter_for(table, columns, target, split, group, strata)
    train, test = splitter.hold_out(rows, test_share, seed)
    seen = [*columns, target] if target else columns
    return Parts(train, test, splitter.scheme, find_copies(table, seen, [(train, test)]))


def deal_folds(
    table: Table,
    labels: Labels,
    k: int,
    *,
    columns: Sequence[str] = (),
    split: str | None = None,
    group: str | None = None,
    most_rows: int = 5000,
    seed: int = 0,
) -> Folds:
    """Folds for classifying. They are stratified, unless the rows are grouped or in order."""
    splitter = splitter_for(table, columns, labels.name, split, group, labels.codes)
    rows, notes = sample_rows(labels.rows, most_rows, seed, "Comparing on")
    sizes = np.bincount(labels.codes[rows], minlength=len(labels.classes))
    lone = sizes[labels.codes[rows]] == 1
    kept, rows = rows[lone], rows[~lone]
    if not len(rows):
        raise InputError("Every class has a single row, so none can be held out. Comparing needs more rows.")
    if len(kept):
        names = [labels.classes[code] for code in labels.codes[kept]]
        notes.append(f"There is no held-out score for {listed(names)}: a class with one row always trains.")
    folds, scheme = [], splitter.scheme
    asked = bool(split or (group and scheme.group))
    if scheme.name == "in_order":
        folds = splitter.folds(rows, min(k, len(rows)))
    elif scheme.name == "grouped" and (asked or splitter.units(rows) >= k):
        folds = splitter.folds(rows, k, seed)
    if folds and (asked or all(np.ptp(labels.codes[fold.train]) for fold in folds)):
        notes += scheme.notes
    else:
        if scheme.name != "shuffled":
            notes.append(_SHUFFLED_AFTER_ALL)
        splitter = Splitter(strata=labels.codes)
        k, fewer = folds_for_classes(labels.codes[rows], k)
        folds, notes = splitter.folds(rows, k, seed), notes + fewer
    folds = [Split(np.union1d(train, kept), test) for train, test in folds]
    return Folds(folds, splitter.scheme, find_copies(table, [*columns, labels.name], folds), notes)
