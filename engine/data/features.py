"""Which columns and rows of a table a model should learn from."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Vector
from ..errors import InputError, Remedy
from .dependence import subject_of
from .giveaways import why_it_gives_away
from .guessing import holds_classes
from .roles import Kind
from .table import Table
from .wording import counted, listed, quoted

USUAL_KINDS: tuple[Kind, ...] = ("number", "category")

_EXTREME = "numbers too large or too small to compute with, so give them in another unit"
_OF_ANOTHER_KIND = {
    "text": "text that hardly repeats", "date": "dates", "category": "labels, not numbers", "number": "numbers",
}  # fmt: skip


class Columns(NamedTuple):
    names: list[str]
    notes: list[str]


class Rows(NamedTuple):
    rows: Vector  # row numbers, rising
    notes: list[str]


def choose_columns(
    table: Table, named: Sequence[str] = (), *, target: str | None = None, kinds: Collection[Kind] = USUAL_KINDS
) -> Columns:
    """The `named` columns, or else every usable column of these `kinds`, with a note on those left out."""
    target = table.require(target) if target else None
    classes = target is not None and holds_classes(table, target)
    names, left_out = sort_columns(table, named, target, classes, subject_of(table, target, classes), kinds)
    return Columns(names, notes_on(left_out))


def sort_columns(
    table: Table, named: Sequence[str], target: str | None, classes: bool, group: str | None, kinds: Collection[Kind]
) -> tuple[list[str], dict[str, str]]:
    """The columns to learn from, and why each other is left out. A named column is never dropped."""
    if named:
        names = list(dict.fromkeys(map(table.require, named)))
        if target in names:
            raise InputError(
                f"{quoted(target)} is the target, so it cannot also be one of the columns to learn from.",
                Remedy("Predict another column", {"target": None}),
            )
        return names, {}
    others = [name for name in table.kinds if name != target]
    if not others:
        raise InputError(f"{table.name} has no column to learn from besides {quoted(target)}.")
    reasons = {name: _reason_to_leave_out(table, name, target, classes, kinds) for name in others}
    if group in reasons and group not in table.identifiers:
        reasons[group] = "it says which rows stay together"
    names = [name for name in others if not reasons[name]] or _last_resort(table, others, kinds)
    return names, {name: reason for name, reason in reasons.items() if reason and name not in names}


def notes_on(left_out: Mapping[str, str]) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for name, reason in left_out.items():
        by_reason.setdefault(reason, []).append(name)
    notes = [f"Left out {listed(names)}: {reason}." for reason, names in by_reason.items()]
    if set(by_reason) - {_EXTREME}:
        notes[-1] += " Pick a column yourself to use it anyway."
    return notes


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


def measured_rows(table: Table, names: Sequence[str]) -> Rows:
    """The rows with a value in at least one of the columns. Filling any other would invent a point at the mean."""
    blank = np.ones(table.rows, bool)
    for name in names:
        blank &= np.isnan(table.values(name))
        if not blank.any():
            return Rows(np.arange(table.rows), [])
    if blank.all():
        raise InputError(f"No row has a value in {listed(names)}.")
    return Rows(np.flatnonzero(~blank), [f"Left out {counted(int(blank.sum()), 'row')} with no measurements."])


def _reason_to_leave_out(
    table: Table, name: str, target: str | None, classes: bool, kinds: Collection[Kind]
) -> str | None:
    kind = table.kinds[name]
    if table.roles.get(name) == "ignore":
        return "set to be ignored"
    if table.roles.get(name) == "feature" and {"date": "number", "text": "category"}.get(kind, kind) in kinds:
        return None
    if name in table.identifiers:
        return "an identifier names a row and says nothing about it"
    if name in table.constants:
        return "the same in every row"
    if kind == "text" and 2 * len(table.levels(name).names) <= np.count_nonzero(table.levels(name).codes >= 0):
        kind = "category"
    if kind not in kinds:
        return _OF_ANOTHER_KIND[kind]
    if table.is_extreme(name):
        return _EXTREME
    return why_it_gives_away(table, name, target, classes) if target else None


def _last_resort(table: Table, names: list[str], kinds: Collection[Kind]) -> list[str]:
    """When every column has something against it, those with least against them."""
    allowed: set[Kind] = {*kinds, *(["date"] if "number" in kinds else []), *(["text"] if "category" in kinds else [])}
    possible = [name for name in names if table.kinds[name] in allowed and table.roles.get(name) != "ignore"]
    if not possible:
        wanted = "numbers" if "number" in kinds else "labels"
        raise InputError(f"This needs a column of {wanted}, and {table.name} has none to learn from.")
    tags = [name for name in possible if not table.is_numeric(name) and name in table.identifiers]
    if tags == possible:
        raise InputError(
            f"There is nothing to learn from: {listed(tags)} only names the rows, so it says nothing about a new one.",
            Remedy("Use it anyway", {"columns": tags}),
        )
    possible = [name for name in possible if name not in tags]
    possible = [name for name in possible if not table.is_extreme(name)] or possible
    varied = [name for name in possible if name not in table.constants] or possible
    return [name for name in varied if name not in table.identifiers] or varied
