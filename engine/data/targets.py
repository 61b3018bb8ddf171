"""The column that a model is to predict."""

import re
from collections.abc import Collection
from typing import Literal, NamedTuple

import numpy as np

from ..arrays import Vector
from ..errors import InputError, Remedy
from .roles import ENOUGH_ROWS, MOST_CATEGORIES
from .table import Table
from .wording import counted, quoted

_TARGET_NAMES = ("target", "label", "class", "y", "outcome", "species", "diagnosis", "survived", "price")
_CALENDAR = re.compile(r"(?i)([a-z]+[\W_])?(?<!per[\W_])(year|yr|jahr|año|année|anno|month|quarter|week|day|hour)")
_LABEL_NAMES = ("label", "class", "target", "species", "cluster", "group", "category", "cultivar", "variety", "type")
_FEW_VALUES = 12


class Labels(NamedTuple):
    name: str
    codes: Vector  # for every row of the table: its place in `classes`, or -1 where it has no label
    classes: list[str]  # sorted, so that "no" is 0 and "yes" is 1 whichever comes first
    rows: Vector  # the rows that have a label
    notes: list[str]


class Target(NamedTuple):
    name: str
    values: Vector  # for every row of the table, NaN where missing
    rows: Vector  # the rows that have a value
    notes: list[str]


def guess_target(table: Table, kind: Literal["category", "number"]) -> str | None:
    """The likeliest column to classify or to fit: the table's own, one named like a target, or the last that suits."""
    if table.target and table.kinds[table.target] == kind:
        return table.target
    usable = [name for name in reversed(table.columns) if name not in table.constants and name not in table.identifiers]
    usable = [name for name in usable if not table.is_extreme(name) and table.roles.get(name) != "ignore"]
    # A year or a month says when a row was recorded, and is seldom what anyone wants to predict.
    timely = [name for name in usable if _CALENDAR.fullmatch(name) and name != table.target]
    usable = [name for name in usable if name not in timely]
    named = [name for name in usable if name == table.target] + [
        name for usual in _TARGET_NAMES for name in usable if name.casefold() == usual
    ]
    if kind == "number":
        return next((name for name in named + usable + timely if table.kinds[name] == "number"), None)
    categories = [name for name in usable if table.kinds[name] == "category"]
    candidates = named + usable[:1] + categories + usable + timely
    return next((name for name in candidates if _holds_classes(table, name)), None)


def names_labels(name: str) -> bool:
    return name.strip().casefold() in _LABEL_NAMES


def known_labels(table: Table, used: Collection[str] = ()) -> str | None:
    """A column of classes that an unsupervised method must not see, apart from those that it is told to use.

    A column of numbers has to be named like one, since it would otherwise be a measurement.
    """
    free = [name for name in table.columns if name not in (*used, *table.identifiers, *table.constants)]
    usual = [name for name in free if name == table.target or names_labels(name)]
    for name in [*usual, *(name for name in reversed(free) if table.kinds[name] == "category")]:
        few = len(table.levels(name).names) <= min(20, max(table.rows // 2, 2))
        if few and (used or any(table.kinds[other] == "number" for other in free if other != name)):
            return name
    return None


def numbered_labels(table: Table) -> str | None:
    """The column of known labels, if it is named like one and its classes are written as numbers: 1, 2, 3."""
    name = known_labels(table)
    return name if name and names_labels(name) and table.kinds[name] == "number" else None


def class_labels(table: Table, target: str | None = None) -> Labels:
    """The classes in `target`, or in the guessed target. Refuses a column that cannot be classified."""
    name = table.require(target) if target else guess_target(table, "category")
    if name is None:
        raise InputError(
            f"{table.name} has no column with two or more classes that repeat. Choose a target, or add labels."
        )
    codes, names = table.levels(name)
    rows = np.flatnonzero(codes >= 0)
    if problem := _why_not_classes(table, name, len(names), len(rows)):
        other = guess_target(table, "category")
        raise InputError(problem, Remedy(f"Predict {other}", {"target": other}) if other and other != name else None)
    order = sorted(range(len(names)), key=lambda code: natural_order(names[code]))
    place = np.append(np.argsort(order), -1)
    return Labels(name, place[codes], [names[code] for code in order], rows, _unlabelled(table, name, len(rows)))


def numeric_target(table: Table, target: str | None = None) -> Target:
    """The numbers in `target`, or in the guessed target."""
    name = table.require(target) if target else guess_target(table, "number")
    if name is None:
        raise InputError(f"{table.name} has no column of varying numbers to predict.")
    if table.kinds[name] != "number":
        other = guess_target(table, "number")
        raise InputError(
            f"{quoted(name)} does not hold numbers. Choose another target, or use the Classification page.",
            Remedy(f"Predict {other}", {"target": other}) if other else None,
        )
    values = table.numbers(name)
    rows = np.flatnonzero(~np.isnan(values))
    if not len(rows):
        raise InputError(f"{quoted(name)} is empty. Choose another target.")
    return Target(name, values, rows, _unlabelled(table, name, len(rows)))


def _holds_classes(table: Table, name: str) -> bool:
    if table.kinds[name] != "number":
        return table.kinds[name] == "category" and len(table.levels(name).names) < max(table.rows, 3)
    first = table.numbers(name)[:200]
    first = first[~np.isnan(first)]
    if np.any(first != np.rint(first)) or len(np.unique(first)) > _FEW_VALUES:
        return False
    return len(table.levels(name).names) <= min(_FEW_VALUES, max(table.rows - 1, 2))


def _why_not_classes(table: Table, name: str, classes: int, rows: int) -> str | None:
    if classes < 2:
        held = f"has only one class, {quoted(table.levels(name).names[0])}" if classes else "is empty"
        return f"{quoted(name)} {held}, and classifying needs two or more. Choose another target."
    unique = classes == rows > 2
    scattered = classes > MOST_CATEGORIES or (rows >= ENOUGH_ROWS and classes > rows / 2)
    if table.kinds[name] == "number":
        values = table.numbers(name)
        fractional = bool(np.any(values % 1 > 0)) and classes > min(_FEW_VALUES, max(rows / 2, 2))
        if unique or scattered or fractional or classes > 50:
            return (
                f"{quoted(name)} is continuous: it has {classes:,} different numbers in {counted(rows, 'row')}. "
                "Choose a target that holds classes, or fit this one on the Estimation page."
            )
    elif unique or scattered:
        held = "a unique value in every row" if unique else f"{classes:,} different values in {counted(rows, 'row')}"
        return f"{quoted(name)} has {held}, so there are no classes to learn. Choose a target whose labels repeat."
    return None


def natural_order(label: str) -> tuple[float, str]:
    number = float(label) if label.removeprefix("-").replace(".", "", 1).isdecimal() else np.inf
    return number, label.casefold()


def _unlabelled(table: Table, name: str, present: int) -> list[str]:
    missing = table.rows - present
    return [f"Left out {counted(missing, 'row')} with no value for {quoted(name)}."] if missing else []
