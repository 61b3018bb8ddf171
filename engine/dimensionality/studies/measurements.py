"""The one place where this topic picks a table's columns and turns them into points."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Matrix, Vector
from ...cache import cached
from ...data.encoder import Encoder, fit_encoder
from ...data.features import choose_columns
from ...data.table import Table
from ...data.targets import known_labels
from ...data.wording import counted, quoted
from ...errors import InputError


@dataclass(frozen=True)
class Measurements:
    """The chosen columns as numbers, in the user's units."""

    table: Table
    columns: list[str]  # of the table
    encoder: Encoder
    names: list[str]  # one for each column of `rows`
    rows: Matrix
    placed: Vector  # the rows with a measurement of their own; any other would be drawn at the mean
    notes: list[str]


@cached
def measurements(table: Table, named: tuple[str, ...] = ()) -> Measurements:
    """The `named` columns, or all that hold measurements."""
    target = None if named else table.target or known_labels(table)
    chosen = choose_columns(table, named, target=target, kinds=("number",))
    encoder = fit_encoder(table, chosen.names)
    columns, names = chosen.names, encoder.names
    if len(names) < 2:
        raise InputError(f"Reducing dimensions needs at least 2 columns that vary; there is only “{names[0]}”.")
    placed = np.flatnonzero(table.frame[columns].notna().any(axis=1))
    notes = [*chosen.notes, *encoder.notes]
    if target and target != table.target:
        notes.append(f"{quoted(target)} holds labels, so it does not help to place the rows.")
    if len(placed) < table.rows:
        notes.append(f"The picture leaves out {counted(table.rows - len(placed), 'row')} with no measurements.")
    return Measurements(table, columns, encoder, names, encoder.transform(), placed, notes)
