"""The columns of numbers that a study describes, and the rows that have them all."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...arrays import Matrix, Vector
from ...data.features import choose_columns, complete_rows
from ...data.table import Table
from ...data.wording import listed, quoted
from ...errors import InputError


class Values(NamedTuple):
    names: list[str]
    rows: Vector  # the rows of the table that have every one of the columns
    values: Matrix
    notes: list[str]
    table: Table


def number_columns(table: Table, preferred: Sequence[str] = ()) -> list[str]:
    """The columns of numbers worth describing, those `preferred` first."""
    usable = choose_columns(table, kinds=("number",)).names
    return sorted(usable, key=lambda name: name not in preferred)


def complete_values(table: Table, names: Sequence[str], *, fewest: int = 2, varying: bool = True) -> Values:
    rows, notes = complete_rows(table, names)
    values = np.column_stack([table.numbers(name)[rows] for name in names])
    if len(rows) < fewest:
        raise InputError(
            f"This needs at least {fewest} rows with a value for {listed(names)}, and there are {len(rows)}."
        )
    for name, present in zip(names, values.T, strict=True):
        if varying and not np.ptp(present):
            raise InputError(f"{quoted(name)} is the same in every row, so it has no spread. Choose another column.")
    return Values(list(names), rows, values, notes, table)
