"""A table's rows, held out once or in folds, with the scheme that was used and what to tell the user about it."""

from typing import NamedTuple

import numpy as np

from ..arrays import Vector
from ..data.dependence import Copies, Scheme, find_copies
from ..data.features import sample_rows
from ..data.table import Table
from ..data.targets import class_labels
from ..data.task import Task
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
    table: Table, task: Task, rows: Vector, test_share: float, seed: int = 0, strata: Vector | None = None
) -> Parts:
    """Hold out about `test_share` of these `rows`. With `strata`, every row's class, each class keeps its share."""
    train, test = splitter_for(table, task, strata).hold_out(rows, test_share, seed)
    return Parts(train, test, task.scheme, find_copies(table, task.features, task.target, [(train, test)]))


def deal_folds(
    table: Table, task: Task, k: int, *, among: Vector | None = None, most_rows: int = 5000, seed: int = 0
) -> Folds:
    """Folds for classifying, of all rows or of those `among`. They are stratified, unless in groups or in order."""
    labels = class_labels(table, task.target)
    splitter = splitter_for(table, task, labels.codes)
    rows, notes = sample_rows(labels.rows if among is None else among, most_rows, seed, "Comparing on")
    sizes = np.bincount(labels.codes[rows], minlength=len(labels.classes))
    lone = sizes[labels.codes[rows]] == 1
    kept, rows = rows[lone], rows[~lone]
    if not len(rows):
        raise InputError("Every class has a single row, so none can be held out. Comparing needs more rows.")
    if len(kept):
        names = [labels.classes[code] for code in labels.codes[kept]]
        notes.append(f"There is no test score for {listed(names)}: a class with one row always trains.")
    folds, scheme = [], splitter.scheme
    if scheme.name == "in_order":
        folds = splitter.predicting_folds(rows, k)
        # The earliest rows may all be of one class, which teaches nothing.
        varied = [fold for fold in folds if np.ptp(labels.codes[fold.train])]
        folds = varied if len(varied) > 1 else folds
    elif scheme.name == "grouped" and (scheme.asked or splitter.units(rows) >= k):
        folds = splitter.folds(rows, k, seed)
    if folds and (scheme.asked or all(np.ptp(labels.codes[fold.train]) for fold in folds)):
        notes += scheme.notes
    else:
        if scheme.name != "shuffled":
            notes.append(_SHUFFLED_AFTER_ALL)
        splitter = Splitter(strata=labels.codes)
        k, fewer = folds_for_classes(labels.codes[rows], k)
        folds, notes = splitter.folds(rows, k, seed), notes + fewer
    folds = [Split(np.union1d(train, kept), test) for train, test in folds]
    return Folds(folds, splitter.scheme, find_copies(table, task.features, task.target, folds), notes)
