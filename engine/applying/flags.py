"""Which new rows are unlike any that the model learned from, and why."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Vector
from ..data.table import Table
from ..data.wording import quoted
from .trained import Trained

FAR = 0.5  # of the training range: a value that lies further than this beyond either end is flagged


def flags_of(model: Trained, new: Table) -> Vector:
    """For each row, what is wrong with it in sentences, or an empty text."""
    flags = np.full(new.rows, "", object)
    for column in model.columns:
        for rows, sentence in _troubles(model, new, column):
            flags[rows] += np.where(flags[rows] == "", "", " ").astype(object) + sentence
    return flags


def _troubles(model: Trained, new: Table, column: str) -> Iterator[tuple[Vector, str | Vector]]:
    name = quoted(column)
    if model.table.is_numeric(column):
        values, seen = new.unchecked_numbers(column), model.numbers_seen(column)
        blank, filled = np.isnan(values), len(seen)
        if len(seen):
            low, high = seen.min(), seen.max()
            span = f"the training range, {written(model.table, column, low)} to {written(model.table, column, high)}"
            yield np.flatnonzero(values < low - FAR * (high - low)), f"{name} is far below {span}."
            yield np.flatnonzero(values > high + FAR * (high - low)), f"{name} is far above {span}."
    else:
        (codes, labels), known = new.levels(column), set(model.labels_seen(column))
        blank, unseen = codes < 0, np.flatnonzero(np.array([*(label not in known for label in labels), False])[codes])
        sentences = np.array([f"{name} is {quoted(label)}, which no training row has." for label in labels], object)
        yield unseen, sentences[codes[unseen]]
        filled = np.count_nonzero(model.table.levels(column).codes[model.rows] >= 0)
    if 2 * filled >= len(model.rows):  # in a column such as remarks, a blank is the usual thing
        yield np.flatnonzero(blank), f"{name} is blank."


def written(table: Table, column: str, value: float) -> str:
    """A value of a column of numbers or dates, as it could be typed."""
    if table.kinds[column] == "date":
        return str(np.datetime64(round(value * 86_400), "s")).removesuffix("T00:00:00").replace("T", " ")
    return f"{value:.15g}" if abs(value) >= 1e5 else f"{value:.6g}"
