"""A table's rows, parted into training and held-out ones in the way that the table needs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Vector
from ..data.dependence import Copies, Scheme, choose_scheme, find_copies, groups_of
from ..data.table import Table
from .folds import Split, hold_out


class Parts(NamedTuple):
    train: Vector  # row numbers of the table, rising
    test: Vector
    scheme: Scheme
    copies: Copies

    @property
    def notes(self) -> list[str]:
        return [*self.scheme.notes, *self.copies.notes] if len(self.test) else []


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
    scheme = choose_scheme(table, columns, split, group, target=target)
    seen = [*columns, target] if target else columns
    if scheme.name == "grouped" and test_share:
        places = _whole_groups(groups_of(table, scheme.group, seen)[rows], test_share, labels, seed)
    elif scheme.name == "in_order":
        places = hold_out(len(rows), test_share, shuffle=False)
    else:
        places = hold_out(len(rows), test_share, labels=labels, seed=seed)
    train, test = rows[places.train], rows[places.test]
    return Parts(train, test, scheme, find_copies(table, seen, [(train, test)]))


def _whole_groups(groups: Vector, test_share: float, labels: Vector | None, seed: int) -> Split:
    # A group counts for its rarest class, so that this class keeps a group to train on.
    order = np.arange(len(groups)) if labels is None else np.argsort(np.bincount(labels)[labels], kind="stable")
    distinct, firsts = np.unique(groups[order], return_index=True)
    classes = None if labels is None else labels[order[firsts]]
    held = np.isin(groups, distinct[hold_out(len(distinct), test_share, labels=classes, seed=seed).test])
    return Split(np.flatnonzero(~held), np.flatnonzero(held))
