"""Which columns and rows of a table a model should learn from."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Vector
from ..errors import InputError
from .roles import ENOUGH_ROWS, MOST_CATEGORIES, Kind
from .table import Table
from .wording import counted, listed, quoted


class Columns(NamedTuple):
    names: list[str]
    notes: list[str]


class Rows(NamedTuple):
    rows: Vector  # row numbers, rising
    notes: list[str]


def choose_columns(
    table: Table,
    named: Sequence[str] = (),
    *,
    target: str | None = None,
    group: str | None = None,
    kinds: Collection[Kind] = ("number", "category"),
) -> Columns:
    """The `named` columns, or else every usable column of these `kinds`, with a note on those left out.

    `target` is the column to predict or to colour by, and `group` the one that keeps rows together when some are held
    out. A named column, or the only feature, is never dropped.
    """
    target = table.require(target) if target else None
    if named:
        names = list(dict.fromkeys(map(table.require, named)))
        if target in names:
            raise InputError(f"{quoted(target)} is the target, so it cannot also be one of the columns to learn from.")
        return Columns(names, [])
    others = [name for name in table.kinds if name != target]
    if not others:
        raise InputError(f"{table.name} has no column to learn from besides {quoted(target)}.")
    reasons = {name: _reason_to_leave_out(table, name, target, kinds) for name in others}
    if group in reasons:
        reasons[group] = reasons[group] or "it says which rows stay together"
    names = [name for name in others if not reasons[name]] or _last_resort(table, others, kinds)
    left_out: dict[str, list[str]] = {}
    for name, reason in reasons.items():
        if reason and name not in names:
            left_out.setdefault(reason, []).append(name)
    notes = [f"Left out {listed(group)}: {reason}." for reason, group in left_out.items()]
    if any(name not in names and not table.is_extreme(name) for name in others):
        notes[-1] += " Name a column in “columns” to use it anyway."
    return Columns(names, notes)


def sample_rows(rows: int | Vector, limit: int, seed: int = 0, purpose: str = "Using") -> Rows:
    """At most `limit` of `rows` (a count, or row numbers), drawn at random and kept in order."""
    rows = np.arange(rows) if isinstance(rows, int) else rows
    if len(rows) <= limit:
        return Rows(rows, [])
    drawn = np.sort(np.random.default_rng(seed).choice(len(rows), limit, replace=False, shuffle=False))
    return Rows(rows[drawn], [f"{purpose} a random sample of {limit:,} of the {len(rows):,} rows."])


def complete_rows(table: Table, names: Sequence[str], rows: Vector | None = None) -> Rows:
    """Of these `rows`, or of all, those that have a number in every one of the columns."""
    rows = np.arange(table.rows) if rows is None else rows
    gaps = {name: np.isnan(table.numbers(name)[rows]) for name in names}
    kept = rows[~np.any(list(gaps.values()), axis=0)]
    lacking = " or ".join(quoted(name) for name in gaps if gaps[name].any())
    return Rows(
        kept, [f"Left out {counted(len(rows) - len(kept), 'row')} with no value for {lacking}."] if lacking else []
    )


def _reason_to_leave_out(table: Table, name: str, target: str | None, kinds: Collection[Kind]) -> str | None:
    kind = table.kinds[name]
    if table.roles.get(name) == "ignore":
        return "set to be ignored"
    if table.roles.get(name) == "feature" and {"date": "number", "text": "category"}.get(kind, kind) in kinds:
        return None
    if name in table.identifiers:
        return "an identifier names a row and says nothing about it"
    if name in table.constants:
        return "the same in every row"
    if kind not in kinds:
        return {"text": "free text", "date": "dates", "category": "labels, not numbers", "number": "numbers"}[kind]
    if table.is_extreme(name):
        return "numbers too large or too small to compute with, so give them in another unit"
    if target and _copies(table, name, target):
        return f"a copy of {quoted(target)}, which would give the answer away"
    return None


def _last_resort(table: Table, names: list[str], kinds: Collection[Kind]) -> list[str]:
    """When every column has something against it, those with least against them."""
    allowed: set[Kind] = {*kinds, *(["date"] if "number" in kinds else []), *(["text"] if "category" in kinds else [])}
    possible = [name for name in names if table.kinds[name] in allowed and table.roles.get(name) != "ignore"]
    if not possible:
        wanted = "numbers" if "number" in kinds else "labels"
        raise InputError(f"This needs a column of {wanted}, and {table.name} has none to learn from.")
    possible = [name for name in possible if not table.is_extreme(name)] or possible
    varied = [name for name in possible if name not in table.constants] or possible
    return [name for name in varied if name not in table.identifiers] or varied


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
    values = table.numbers(name) if table.kinds[name] in ("number", "date") else table.levels(name).codes
    present = values >= 0 if table.kinds[name] in ("category", "text") else ~np.isnan(values)
    if 2 * np.count_nonzero(present) < table.rows:
        return False
    for part in (slice(200), slice(None)):  # nearly every column is cleared by its first rows
        known = (codes[part] >= 0) & present[part]
        by_class = np.full(len(classes), np.nan)
        by_class[codes[part][known]] = values[part][known]
        if not np.array_equal(by_class[codes[part][known]], values[part][known]):
            return False
    return len(np.unique(by_class[~np.isnan(by_class)])) == len(classes)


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
