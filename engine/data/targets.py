"""The column that a model is to predict."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..arrays import Vector
from ..errors import InputError, Remedy
from .guessing import Predicted, guesses
from .roles import ENOUGH_ROWS, FEW_VALUES, MOST_CATEGORIES, MOST_CODES
from .table import Table
from .wording import counted, quoted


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


def guess_target(table: Table, predicted: Predicted, used: Collection[str] = ()) -> str | None:
    """The table's own target if it can be predicted in this way, or else the likeliest column that is not `used`."""
    if table.target and table.target not in used and can_predict(table, table.target, predicted):
        return table.target
    found = guesses(table).classes if predicted == "classes" else guesses(table).numbers
    return next((name for name in found if name not in used and can_predict(table, name, predicted)), None)


def can_predict(table: Table, name: str, predicted: Predicted) -> bool:
    if predicted == "number":
        return table.kinds[name] == "number"
    first = table.unchecked_numbers(name)[:1000] if table.kinds[name] == "number" else np.empty(0)
    return len(pd.unique(first)) <= MOST_CATEGORIES and not _why_not_classes(table, name)


def class_labels(table: Table, target: str | None = None) -> Labels:
    """The classes in `target`, or in the guessed target. Refuses a column that cannot be classified."""
    name = table.require(target) if target else guess_target(table, "classes")
    if name is None:
        raise InputError(
            f"{table.name} has no column with two or more classes that repeat. Choose a target, or add labels."
        )
    codes, names = table.levels(name)
    rows = np.flatnonzero(codes >= 0)
    if problem := _why_not_classes(table, name):
        other = guess_target(table, "classes")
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


def _why_not_classes(table: Table, name: str) -> str | None:
    classes, rows = len(table.levels(name).names), int(np.count_nonzero(table.levels(name).codes >= 0))
    if classes < 2:
        held = f"has only one class, {quoted(table.levels(name).names[0])}" if classes else "is empty"
        return f"{quoted(name)} {held}, and classifying needs two or more. Choose another target."
    unique = classes == rows > 2
    scattered = classes > MOST_CATEGORIES or (rows >= ENOUGH_ROWS and classes > rows / 2)
    if table.kinds[name] == "number":
        values = table.unchecked_numbers(name)
        fractional = bool(np.any(values % 1 > 0)) and classes > min(FEW_VALUES, max(rows / 2, 2))
        if unique or scattered or fractional or classes > MOST_CODES:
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
