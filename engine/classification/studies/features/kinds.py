"""The kind of attribute in each of a table's columns, and what a linear model gets of it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ....cache import cached
from ....data.roles import MOST_CATEGORIES
from ....data.table import Table
from ....data.targets import Labels
from ....data.wording import clipped, counted
from ..question import Question, labels_of

MOST_COLUMNS = 40
BINS = 20  # whole numbers with more distinct values than this count as measurements


@dataclass(frozen=True, eq=False)
class Attributes:
    table: Table
    labels: Labels
    names: list[str]
    kinds: list[str]
    widths: list[int]  # how many of a model's inputs each becomes
    notes: list[str]

    @property
    def becomes(self) -> list[str]:
        return list(map(_becomes, self.kinds, self.widths))

    def results(self) -> dict[str, Any]:
        distinct = [len(self.table.levels(name).names) for name in self.names]
        return {"columns": self.names, "kinds": self.kinds, "encoded_widths": self.widths, "distinct_values": distinct}

    def column_table(self) -> pd.DataFrame:
        firsts = (self.table.frame[name].head(500).dropna().drop_duplicates().head(3) for name in self.names)
        values = [clipped(", ".join(first.map(cell_text)), 25) for first in firsts]
        columns = {"column": self.names, "values": values, "kind": self.kinds, "a linear model gets": self.becomes}
        return pd.DataFrame(columns)


@cached
def attributes(table: Table, question: Question, as_category: tuple[str, ...] = ()) -> Attributes:
    """`as_category` names number columns whose values are really labels."""
    labels = labels_of(table, question)
    others = [name for name in table.columns if name != labels.name] or [labels.name]
    names = others[:MOST_COLUMNS]
    kinds = [_kind(table, name, name in as_category) for name in names]
    widths = [_width(table, name, kind) for name, kind in zip(names, kinds, strict=True)]
    notes = [f"Showing the first {len(names)} of {len(others):,} columns."] if len(others) > len(names) else []
    return Attributes(table, labels, names, kinds, widths, [*question.task.guess, *notes])


def _kind(table: Table, name: str, as_category: bool) -> str:
    if name in table.constants:
        return "constant"
    if name in table.identifiers and not as_category:
        return "identifier"
    if table.kinds[name] in ("date", "text"):
        return table.kinds[name]
    if table.kinds[name] == "category" or as_category:
        return "binary" if len(table.levels(name).names) == 2 else "category"
    if np.any(table.numbers(name) % 1 > 0) or pd.Series(table.numbers(name)).nunique() > BINS:
        return "measurement"
    return "binary" if len(table.levels(name).names) == 2 else "whole number"


def _width(table: Table, name: str, kind: str) -> int:
    if kind == "category":
        return min(len(table.levels(name).names), MOST_CATEGORIES)
    return int(kind not in ("text", "identifier", "constant"))


def _becomes(kind: str, width: int) -> str:
    if kind in ("category", "binary"):
        return f"{counted(width, 'column')} of 0 or 1"
    return "1 scaled number" if width else "nothing"


def cell_text(value: object) -> str:
    return f"{value:.6g}" if isinstance(value, float) else str(value).removesuffix(" 00:00:00")
