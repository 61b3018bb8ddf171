"""The one splitter: it holds rows out, once or in folds, in the way that its scheme says."""

from typing import NamedTuple

import numpy as np

from ..arrays import Vector
from ..data.dependence import Scheme, groups_of
from ..data.table import Table
from ..data.task import Task
from .folds import Split, forward_folds, grouped_folds, hold_out, k_folds


class Splitter(NamedTuple):
    """By default it shuffles. It takes and gives row numbers of the table."""

    scheme: Scheme = Scheme("shuffled", None, [])
    strata: Vector | None = None  # every row's class, if each class is to keep its share
    groups: Vector | None = None  # every row's group, if the scheme is "grouped"

    def units(self, rows: Vector) -> int:
        """How many rows, or groups, there are to deal out."""
        return len(rows) if self.groups is None else len(np.unique(self.groups[rows]))

    def hold_out(self, rows: Vector, test_share: float, seed: int = 0) -> Split:
        rows = self._oldest_first(rows)
        if self.groups is not None and test_share:
            places = _whole_groups(self.groups[rows], test_share, self._strata(rows), seed)
        else:
            places = hold_out(len(rows), test_share, labels=self._strata(rows), shuffle=self._shuffles, seed=seed)
        return self._at(rows, places)

    def folds(self, rows: Vector, k: int, seed: int = 0) -> list[Split]:
        """Every row is tested once."""
        if self.groups is not None:
            places = grouped_folds(self.groups[rows], k, labels=self._strata(rows), seed=seed)
        else:
            places = k_folds(len(rows), k, labels=self._strata(rows), shuffle=self._shuffles, seed=seed)
        return [Split(rows[train], rows[test]) for train, test in places]

    def predicting_folds(self, rows: Vector, k: int, seed: int = 0) -> list[Split]:
        """As `folds`, but rows in order are only ever predicted from earlier ones, so the first are never tested."""
        if self._shuffles:
            return self.folds(rows, k, seed)
        rows = self._oldest_first(rows)
        places = forward_folds(len(rows), min(k, len(rows) - 1), labels=self._strata(rows))
        return [self._at(rows, each) for each in places]

    def _oldest_first(self, rows: Vector) -> Vector:
        return rows[::-1] if self.scheme.newest_first else rows

    def _at(self, rows: Vector, places: Split) -> Split:
        train, test = rows[places.train], rows[places.test]
        return Split(train[::-1], test[::-1]) if self.scheme.newest_first else Split(train, test)

    @property
    def _shuffles(self) -> bool:
        return self.scheme.name != "in_order"

    def _strata(self, rows: Vector) -> Vector | None:
        return self.strata[rows] if self.strata is not None and (self._shuffles or self.scheme.by_class) else None


IN_ORDER = Splitter(Scheme("in_order", None, []))


def splitter_for(table: Table, task: Task, strata: Vector | None = None) -> Splitter:
    """The task's splitter. `strata` are every row's class, if each is to keep its share."""
    groups = groups_of(table, task.scheme.group, task.columns) if task.scheme.name == "grouped" else None
    return Splitter(task.scheme, strata, groups)


def deciles(y: Vector) -> Vector:
    """Bands of a numeric target, which stand in for classes when stratifying."""
    return np.searchsorted(np.nanquantile(y, np.arange(1, 10) / 10), y)


def _whole_groups(groups: Vector, test_share: float, labels: Vector | None, seed: int) -> Split:
    # A group counts for its rarest class, so that this class keeps a group to train on.
    order = np.arange(len(groups)) if labels is None else np.argsort(np.bincount(labels)[labels], kind="stable")
    distinct, firsts = np.unique(groups[order], return_index=True)
    classes = None if labels is None else labels[order[firsts]]
    held = np.isin(groups, distinct[hold_out(len(distinct), test_share, labels=classes, seed=seed).test])
    return Split(np.flatnonzero(~held), np.flatnonzero(held))
