"""Columns that give the target away: its copies, the number that it was cut from, and the subject that has it."""

import re

import numpy as np
import pandas as pd

from ..arrays import Vector
from .roles import ENOUGH_ROWS, MOST_CATEGORIES
from .table import Table
from .wording import quoted

_HUNDREDS = 200  # of rows: among fewer, a real measurement may part the classes cleanly
_MANY_LABELS = 10
_UNLIKELY = 1e-4


def why_it_gives_away(table: Table, name: str, target: str, classes: bool) -> str | None:
    if _copies(table, name, target):
        return f"a copy of {quoted(target)}, which would give the answer away"
    if classes and table.kinds[name] == "number" and _was_cut(table.numbers(name), table.levels(target).codes):
        return f"{quoted(target)} changes exactly at one of its values, so it was made from it"
    return None


def fixes_the_class(table: Table, name: str, target: str) -> bool:
    """Whether a column has many labels, and the class never varies within one: a mouse, a speaker, a patient."""
    classes, names = table.levels(target)
    numeric, labels = table.kinds[name] == "number", table.values(name)
    if numeric and np.any(labels[:_HUNDREDS] % 1 > 0):
        return False
    known = (classes >= 0) & ~np.isnan(labels)
    if not _settles(labels, classes, known):
        return False
    groups, distinct = pd.factorize(labels[known])
    if len(distinct) < max(_MANY_LABELS, 2 * len(names)):
        return False
    if numeric and not _numbers_subjects(groups, np.asarray(distinct), classes[known]):
        return False
    shares = np.bincount(classes[known]) / len(groups)
    sizes, times = np.unique(np.bincount(groups), return_counts=True)
    by_chance = np.prod((shares ** sizes[:, None]).sum(axis=1) ** times)
    return bool(by_chance < _UNLIKELY and 1.2 * len(distinct) <= len(groups))


def _numbers_subjects(groups: Vector, distinct: Vector, classes: Vector) -> bool:
    """Whether numbers are handed out like tags: close together, and listed in blocks or unrelated to the class."""
    in_blocks = np.count_nonzero(np.diff(groups)) < len(distinct)
    changes = np.count_nonzero(np.diff(classes[np.argsort(distinct[groups], kind="stable")]))
    return bool(np.ptp(distinct) < 2 * len(distinct) and (in_blocks or changes > len(distinct) / 4))


def _was_cut(values: Vector, classes: Vector) -> bool:
    """Whether each class is one stretch of the values, and the stretches meet with no gap or valley between."""
    known = ~np.isnan(values) & (classes >= 0)
    values, classes = values[known], classes[known]
    if len(values) < _HUNDREDS:
        return False
    count = np.count_nonzero(np.bincount(classes))
    cuts = order = np.empty(0, np.intp)
    for part in (slice(None, None, len(values) // _HUNDREDS), slice(None)):
        order = np.argsort(values[part])
        cuts = np.flatnonzero(np.diff(classes[part][order])) + 1
        if len(cuts) >= count:
            return False
    ranked = values[order]
    if not len(cuts) or np.any(ranked[cuts - 1] == ranked[cuts]):
        return False
    step = np.diff(np.unique(ranked)).min()
    edges = [0, *cuts, len(ranked)]
    for start, cut, end in zip(edges, cuts, edges[2:], strict=False):
        near = max(min(cut - start, end - cut) // 8, 1)
        far_left, left, right, far_right = ranked[np.clip(cut + np.array([-3, -1, 1, 3]) * near, 0, len(ranked) - 1)]
        if right - left > 2 * (max(left - far_left, far_right - right) + step):
            return False
    return True


def _copies(table: Table, name: str, target: str) -> bool:
    """Whether a column is the target again, perhaps under other labels (0, 1, 2 for three species)."""
    if table.rows < ENOUGH_ROWS or table.kinds[target] in ("date", "text"):
        return False
    if table.kinds[target] == "number":
        if table.kinds[name] == "number":
            return _same_quantity(table.numbers(name), table.numbers(target), _named_after(name, target))
        if len(set(table.numbers(target)[: 2 * MOST_CATEGORIES].tolist())) > MOST_CATEGORIES:
            return False
    codes, classes = table.levels(target)
    if 2 * len(classes) > table.rows:
        return False
    values = table.values(name)
    if 2 * np.count_nonzero(~np.isnan(values)) < table.rows:
        return False
    known = (codes >= 0) & ~np.isnan(values)
    return _settles(codes, values, known) and len(pd.unique(values[known])) == len(classes)


def _settles(labels: Vector, values: Vector, known: Vector) -> bool:
    """Whether the `known` rows that share a label all have the same value."""
    for part in (slice(10 * _HUNDREDS), slice(None)):  # nearly every column is cleared by its first rows
        (groups, distinct), theirs = pd.factorize(labels[part][known[part]]), values[part][known[part]]
        of_group = np.empty(len(distinct), values.dtype)
        of_group[groups] = theirs
        if not np.array_equal(of_group[groups], theirs):
            return False
    return True


def _named_after(name: str, target: str) -> bool:
    """As "price_eur" is after "price_usd"."""
    ours, theirs = (re.match(r"[^\W\d_]{3,}", each.casefold()) for each in (name, target))
    return bool(ours and theirs and ours[0] == theirs[0])


def _same_quantity(ours: Vector, theirs: Vector, alike: bool) -> bool:
    """Equal wherever both are known. Under `alike` names, another unit counts too; elsewhere that is a real law."""
    if not alike and abs(ours[-1] - theirs[-1]) > 0:
        return False
    both = ~np.isnan(ours + theirs)
    ours, theirs = ours[both], theirs[both]
    if 2 * len(ours) < len(both) or not (np.ptp(ours) and np.ptp(theirs)):
        return False
    return np.array_equal(ours, theirs) or (alike and abs(np.corrcoef(ours, theirs)[0, 1]) > 0.9999)
