"""New rows for a trained model, read as its training table was."""

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api.types import is_bool_dtype, is_numeric_dtype, is_timedelta64_dtype

from ...errors import InputError
from ..files import open_file, read_file, split_file
from ..given import as_frame
from ..roles import Kind
from ..table import Table
from ..wording import listed, quoted
from .arrow import Cells
from .assembly import build_table, data_columns
from .options import Account, Options, parse_options
from .values.cells import MISSING_LABELS, unit_key
from .values.labels import tidy

NewRows = Table | pd.DataFrame | pd.Series | np.ndarray | list[Any] | Mapping[str, Any] | str | Path


def read_new_rows(trained: Table, rows: NewRows, needed: Sequence[str]) -> Table:
    """`rows` under the names, types and spellings of `trained`. Columns that `trained` lacks are left out.

    `rows` is a file's path, a file already read, a DataFrame, or one row by column name. It must have the `needed`
    columns, in any order and letter case. The result keeps its source, so `with_columns` gives back all its columns.
    """
    new = _split_alike(trained, _as_table(rows), needed)
    account = Account(reading={key: text for key, text in trained.reading.items() if key.startswith("code.")})
    found = _columns(new, account)
    matches = _match(trained, list(found))
    if absent := [name for name in needed if name not in matches]:
        raise InputError(
            f"{new.name} has no column {listed(absent, 12)}, which the model learned from. "
            f"Its columns are {listed(list(found), 12)}."
        )
    if new.reading.get("header") == "none" and len(found) not in _widths(trained, needed):
        raise InputError(
            f"{new.name} has no column names, and {len(found)} columns where {trained.name} has {len(trained.columns)}."
        )
    columns = {name: found[theirs] for name, theirs in matches.items()}
    digest = hashlib.sha256((trained.digest + new.digest).encode()).hexdigest()[:32]
    try:
        table = _typed_alike(trained, new, columns, needed, digest, account)
    except InputError as cause:
        raise InputError(f"Cannot read {new.name}: {cause}") from None
    labelled = [name for name in columns if not trained.is_numeric(name)]
    frame = table.frame.assign(**{name: _spelled_alike(trained, table, name) for name in labelled})
    return replace(table, frame=frame, identifiers=(), doubts={}, options=new.options, source=new.source)


def _as_table(rows: NewRows) -> Table:
    if isinstance(rows, pd.Series):
        rows = rows.to_dict()
    if isinstance(rows, np.ndarray | list):
        rows = as_frame(rows)
    if isinstance(rows, Mapping):
        rows = pd.DataFrame(dict(rows) if any(map(np.ndim, rows.values())) else [dict(rows)])
    if isinstance(rows, pd.DataFrame):
        if rows.empty:
            raise InputError("There are no new rows.")
        if repeated := rows.columns[rows.columns.duplicated()].tolist():
            raise InputError(f"The new rows have more than one column called {listed(repeated)}.")
        return Table.from_frame(rows, "The table of new rows")
    table = rows if isinstance(rows, Table) else open_file(rows) if isinstance(rows, str | Path) else None
    if not isinstance(table, Table):
        raise InputError("New rows must be a table: a file of rows and columns, a DataFrame, an array, or a dict.")
    return table


def _split_alike(trained: Table, new: Table, needed: Sequence[str]) -> Table:
    """The second file speaks for itself. Where it is unclear, or lacks the columns, it is split as the first was."""
    if not isinstance(new.source, bytes):
        return new
    borrowed: dict[str, str] = {}
    guessed = any("read.encoding" in offer.changes for offer in new.offers)
    if guessed and not trained.reading.get("encoding", "utf").startswith("utf"):
        borrowed["encoding"] = trained.reading["encoding"]
    if not set(needed) <= set(_match(trained, new.columns)):
        borrowed |= {key: text for key in ("separator", "header") if (text := trained.options.get(key))}
        if trained.reading.get("header") == "none":
            borrowed["header"] = "none"
        elif new.reading.get("header") == "none":
            borrowed.setdefault("header", "1")
    if borrowed:
        with suppress(InputError):
            other = read_file(new.source, new.name, {**borrowed, **new.options})
            if isinstance(other, Table) and set(needed) <= set(_match(trained, other.columns)):
                return other
    return new


def _columns(new: Table, account: Account) -> dict[str, Cells]:
    if isinstance(new.source, bytes):
        options = parse_options(new.options)
        return data_columns(split_file(new.source, new.name, options, account), options.footer, account)
    frame = new.frame if new.source is None else new.source
    return {str(name): pa.chunked_array([_as_cells(column)]) for name, column in frame.items()}


def _as_cells(column: pd.Series) -> Cells:
    column = column.infer_objects()
    if is_numeric_dtype(column) and not is_bool_dtype(column):
        return pa.array(column, from_pandas=True)
    if is_timedelta64_dtype(column):
        return pa.array(column.dt.total_seconds(), from_pandas=True)
    if isinstance(column.dtype, pd.DatetimeTZDtype):
        column = column.dt.tz_localize(None)
    return pa.array(column.astype("str").to_numpy(object), pa.string(), from_pandas=True)


def _match(trained: Table, names: Sequence[str]) -> dict[str, str]:
    """For each training column that is there, its name among `names`."""
    alike: dict[str, list[str]] = {}
    for name in names:
        if name not in trained.kinds:
            alike.setdefault(_key(name), []).append(name)
    matches, present = {}, set(names)
    for name in trained.columns:
        candidates = [name] if name in present else alike.get(_key(name), [])
        if len(candidates) > 1:
            raise InputError(f"The columns {listed(candidates)} could each be {quoted(name)}. Rename one.")
        if candidates:
            matches[name] = candidates[0]
    return matches


def _key(text: str) -> str:
    return tidy(text).casefold()


def _widths(trained: Table, needed: Sequence[str]) -> tuple[int, int]:
    """Columns without names are matched by place, so only the last may be absent."""
    return len(trained.columns), len(trained.columns) - (trained.columns[-1] not in needed)


def _typed_alike(
    trained: Table, new: Table, columns: Mapping[str, Cells], needed: Sequence[str], digest: str, account: Account
) -> Table:
    given, own = parse_options(trained.options), parse_options(new.options)
    missing, keep = ({"": lists.get("", ())} for lists in (given.missing, given.keep))
    for lists, into in ((given.missing, missing), (given.keep, keep)):
        into |= {
            trained.require(name): cells for name, cells in lists.items() if name and trained.require(name) in columns
        }
    labelled = [name for name in columns if not trained.is_numeric(name)]
    for name in labelled:
        keep[name] = (*keep.get(name, ()), *MISSING_LABELS.intersection(trained.levels(name).names))
        missing[name] = (*missing.get(name, ()), *{"NA"}.difference(keep[name], keep[""]))
    # A column that is only passed through, or a target that is still "unknown", must not stop the rest.
    kinds: dict[str, Kind] = {name: trained.kinds[name] for name in {*needed, *labelled}}
    options = Options(decimal=own.decimal, dates=own.dates, case="keep", missing=missing, keep=keep, type=kinds)
    trial = deepcopy(account)
    table, settled = build_table(columns, new.name, digest, options, trial), options
    if "dates" in trial.doubted:
        settled = replace(settled, dates=trained.reading.get("dates"))
    if "decimal" in trial.doubted and account.reading.get("separator") in (None, trained.reading.get("separator")):
        settled = replace(settled, decimal={"point": ".", "comma": ","}.get(trained.reading.get("decimal", "")))
    if settled != options:
        table = build_table(columns, new.name, digest, settled, account)
    for name in needed:
        theirs, ours = (each.reading.get(f"unit.{name}") for each in (table, trained))
        if theirs and ours and unit_key(theirs) != unit_key(ours):
            raise InputError(f"{quoted(name)} is in {quoted(theirs)}, but the model learned it in {quoted(ours)}.")
    return table


def _spelled_alike(trained: Table, table: Table, name: str) -> pd.Series:
    """Labels in the training table's spelling, where they differ from it only in case, padding or a full stop."""
    known = trained.levels(name).names
    exact = set(known)
    loose = {} if trained.options.get("case") == "keep" else {_key(label).removesuffix("."): label for label in known}
    codes, labels = table.levels(name)
    labels = [label if label in exact else loose.get(_key(label).removesuffix("."), label) for label in labels]
    return pd.Series(np.array([*labels, None], object)[codes], dtype="str").astype(
        "category" if trained.kinds[name] == "category" else "str"
    )
