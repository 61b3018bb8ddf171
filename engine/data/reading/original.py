"""A table's cells as the user gave them. A table keeps only its file's bytes, and they are split again on demand."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from ...arrays import Vector
from ..files import split_file
from ..table import Table
from .body import Body, data_rows
from .options import Account, parse_options
from .rows import Row, filled, span


class Original(NamedTuple):
    frame: pd.DataFrame  # every row below the header, blank ones and totals too
    places: Vector  # where in `frame` each of the table's rows is


def as_typed(table: Table) -> Original:
    if not isinstance(table.source, bytes):
        return Original(table.frame if table.source is None else table.source, np.arange(table.rows))
    options, account = parse_options(table.options), Account()
    body = split_file(table.source, table.name, options, account)
    places = data_rows(body, options.footer, account) + len(body.layout.about)
    frame = _with_all_lines(body)
    names = body.layout.names or [""] * body.layout.width
    last_row = max([places[-1], *(row for row, *cells in _tail(frame, places[-1]) if filled(cells))])
    last_column = max((at for at, cells in enumerate(frame.count()) if cells or names[at]), default=0)
    frame = frame.iloc[: last_row + 1, : last_column + 1]
    if not body.layout.names:
        numbered = iter(table.columns)
        names = [next(numbered, "") if used else "" for used in _used(frame.iloc[places])]
    return Original(frame.set_axis(names[: last_column + 1], axis="columns"), places)


def _used(frame: pd.DataFrame) -> list[bool]:
    return [bool(column.str.strip().any()) for _, column in frame.items()]


def _tail(frame: pd.DataFrame, after: int) -> list[tuple[Any, ...]]:
    return list(frame.iloc[after + 1 :].dropna(how="all").fillna("").itertuples(name=None))


def _with_all_lines(body: Body) -> pd.DataFrame:
    """The cells, with the lines of units above them and with notes that are too wide for the table."""
    cells, width = body.verbatim() if body.verbatim else body.cells, body.layout.width
    if about := [_fitted(row, width) for row in body.layout.about]:
        cells = pa.concat_tables([pa.table(list(map(list, zip(*about, strict=True))), schema=cells.schema), cells])
    frame = cells.to_pandas(types_mapper=lambda kind: pd.ArrowDtype(kind) if pa.types.is_integer(kind) else None)
    frame.columns = pd.RangeIndex(width)
    for place, row in body.ragged.items():
        if span(row) > width:
            frame.iloc[len(about) + place, -1] = _fitted(row, width)[-1]
    return frame


def _fitted(row: Row, width: int) -> list[str | None]:
    cells = [*row[: width - 1], ",".join(row[width - 1 : span(row)]), *[""] * width]
    return [cell or None for cell in cells[:width]]
