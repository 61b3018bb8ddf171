"""From a file's cells to a Table: names, types and roles."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TypeVar

import pandas as pd
import pyarrow as pa

from ...errors import InputError, Remedy
from ..identifiers import looks_like_identifier
from ..roles import Kind, Role
from ..table import Table, find_column
from ..wording import counted, listed, quoted
from .arrow import Cells, compute, first_texts, rows_at
from .body import Body, data_rows
from .header import Layout
from .options import Account, Options
from .values.columns import Column, ColumnReader, doubt_na
from .values.labels import tidy
from .values.missing import missing_codes
from .values.numerals import decimal_marks

T = TypeVar("T")

ROW_NAMES = "row"
_MOST_NOTES = 40
_ROWS_WORTH_THREADS = 50_000


def data_columns(body: Body, footer: int | None, account: Account) -> dict[str, Cells]:
    cells = rows_at(body.cells, data_rows(body, footer, account))
    return _named(cells.columns, body.layout.names, account)


def for_columns(options: Options, layout: Layout, columns: Mapping[str, Cells]) -> Options:
    """The overrides under the columns' own names, with the types and roles that the file declares for the others."""
    kinds = {tidy(name): kind for name, kind in layout.kinds.items() if name.strip() and "" not in options.type}
    roles: dict[str, Role] = {
        tidy(name): role
        for name, role in layout.roles.items()
        if name.strip() and (role != "target" or role not in options.role.values())
    }
    return replace(
        options,
        type=kinds | _by_column("type", options.type, columns),
        role=roles | _by_column("role", options.role, columns),
        missing=_by_column("missing", options.missing, columns),
        keep=_by_column("keep", options.keep, columns),
    )


def build_table(columns: Mapping[str, Cells], name: str, digest: str, options: Options, account: Account) -> Table:
    probes = list(map(first_texts, columns.values()))
    marks = decimal_marks(probes, options.decimal, account)
    options = replace(options, missing=missing_codes(options.missing, columns, account))
    readers = [
        ColumnReader(label, mark, options, Account(given=account.given))
        for label, mark in zip(columns, marks, strict=True)
    ]
    typed = dict(zip(columns, _read_all(readers, list(columns.values())), strict=True))
    for reader in readers:
        account.add(reader.account)
    doubt_na(readers, account)
    frame = pd.DataFrame({label: column.values for label, column in typed.items()}, copy=False)
    kinds: dict[str, Kind] = {label: column.kind for label, column in typed.items()}
    roles: dict[str, Role] = {
        label: role for label in kinds if (role := options.role.get(label) or options.role.get(""))
    }
    targets = [label for label, role in roles.items() if role == "target"]
    if len(targets) > 1:
        raise InputError(f"only one column can be the target, not {listed(targets)}.")
    identifiers = [
        label
        for label, (values, kind) in typed.items()
        if roles.get(label) == "identifier"
        or (label not in roles and looks_like_identifier(label, values, kind, len(kinds)))
    ]
    notes = account.notes[:_MOST_NOTES]
    if len(account.notes) > _MOST_NOTES:
        notes.append(f"And {counted(len(account.notes) - _MOST_NOTES, 'more note')} like these.")
    return Table(
        name, frame, kinds, digest, tuple(identifiers), tuple(notes), next(iter(targets), None),
        roles=roles, reading=account.reading, sheets=tuple(account.sheets),
        doubts={note: account.doubts[note] for note in notes if note in account.doubts},
    )  # fmt: skip


def _read_all(readers: Sequence[ColumnReader], columns: Sequence[Cells]) -> list[Column]:
    if len(columns[0]) < _ROWS_WORTH_THREADS:
        return list(map(ColumnReader.read, readers, columns))
    with ThreadPoolExecutor(min(pa.cpu_count(), 4)) as pool:
        return list(pool.map(ColumnReader.read, readers, columns))


def _named(columns: Sequence[Cells], header: Sequence[str] | None, account: Account) -> dict[str, Cells]:
    """The columns under tidy, different names. Those with neither name nor content are dropped."""
    written = [tidy(name) for name in header or [""] * len(columns)]
    kept = [(name, column) for name, column in zip(written, columns, strict=True) if name or not _is_empty(column)]
    named: dict[str, Cells] = {}
    taken, copies, repeated = set(written), dict.fromkeys(written, 1), []
    for place, (name, column) in enumerate(kept):
        label = name
        if not name:
            row_names = header and place == 0 and len(column.unique()) == len(column)
            label = ROW_NAMES if row_names else f"column_{place + 1}"
        stem = label
        while label in named or (label != name and label in taken):
            copies[stem] = copies.get(stem, 1) + 1
            label = f"{stem}_{copies[stem]}"
        if name and label != name:
            repeated.append(label)
        elif header and not name:
            account.note(f"Column {place + 1} has no name, and is called {quoted(label)}.")
        named[label] = column
    if repeated:
        account.note(f"Numbered the columns whose names repeat: {listed(repeated)}.")
    if empty := [name for name, column in named.items() if column.null_count == len(column)]:
        account.note(f"There are no values in {listed(empty)}.")
    return named


def _is_empty(column: Cells) -> bool:
    return compute.all(compute.utf8_is_space(column.cast(pa.string())), min_count=0).as_py()


def _by_column(option: str, overrides: Mapping[str, T], columns: Mapping[str, Cells]) -> dict[str, T]:
    found: dict[str, T] = {}
    for column, value in overrides.items():
        try:
            found[column and find_column(column, columns, "it")] = value
        except InputError as cause:
            forget = Remedy(f"Forget what was set for {column}", {f"read.{option}.{column}": None})
            raise InputError(str(cause), forget) from None
    return found
