"""Tables on their way out."""

import io
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from pandas.api.types import is_bool_dtype, is_float_dtype, is_integer_dtype, is_numeric_dtype

from ..arrays import Vector
from .table import Table

# A spreadsheet runs a cell that starts like this as a formula, unless it is just a number or a dash.
_FORMULA = r"\s*[=+\-@]|[\t\r]"
_NUMBER = r" *(-+|[+-]?[$£€]?[.,]?\d[\d.,' ]*([eE][+-]?\d+)?[%€]?) *"


def with_columns(table: Table, ours: Mapping[str, Any] | pd.DataFrame, rows: Vector | None = None) -> pd.DataFrame:
    """The user's own rows and cells, followed by our columns.

    `ours` has one value for each of `rows`, which are places in the table (by default all). Other rows are left blank.
    A file's cells are text, as typed. A DataFrame keeps its index and values. If a name is taken, ours is numbered.
    """
    from .reading.original import as_typed  # every study imports this module, and few need the readers

    frame, places = as_typed(table)
    places = places if rows is None else places[rows]
    picks = np.full(len(frame), -1)
    picks[places] = np.arange(len(places))
    taken = {str(name).strip().casefold() for name in [*frame.columns, *frame.index.names]}
    added: dict[str, Any] = {}
    for stem, values in ours.items():
        name, copy = str(stem), 1
        while name.casefold() in taken:
            copy += 1
            name = f"{stem}_{copy}"
        taken.add(name.casefold())
        column = pd.Series(values, index=None if np.ndim(values) == 1 else range(len(places)))
        if len(column) != len(places):
            raise ValueError(f"{stem} has {len(column)} values for {len(places)} rows.")
        if len(places) < len(frame) and (is_integer_dtype(column) or is_bool_dtype(column)):
            column = column.convert_dtypes()  # or a gap would turn cluster 2 into 2.0
        added[name] = column.array.take(picks, allow_fill=True)
    return pd.concat([frame, pd.DataFrame(added, index=frame.index)], axis="columns")


def to_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 CSV in which a cell or header such as `=1+1` stays text. Whole numbers have no decimal point."""
    if any(frame.index.names) or not is_integer_dtype(frame.index):
        frame = frame.reset_index(allow_duplicates=True)
    header = _as_text(pd.Series([str(name) for name in frame.columns], dtype="str"))
    columns = [_as_numbers(column) if _is_numbers(column) else _as_text(column) for _, column in frame.items()]
    table = pa.table([pa.array(column, from_pandas=True) for column in columns], names=header.tolist())
    texts = [column for column in columns if not _is_numbers(column)]
    file = io.BytesIO()
    arrow: Any = pyarrow.csv
    arrow.write_csv(table, file, arrow.WriteOptions(quoting_style=_quoting(texts), quoting_header=_quoting([header])))
    content = file.getvalue()
    return content if content.isascii() else b"\xef\xbb\xbf" + content  # without this mark Excel garbles accents


def _is_numbers(column: pd.Series) -> bool:
    return is_numeric_dtype(column) and not is_bool_dtype(column)


def _as_numbers(column: pd.Series) -> pd.Series:
    """Arrow would write 20230000101.0 as 2.0230000101e+10."""
    if is_float_dtype(column) and 1e9 < column.abs().fillna(0).max() < 2**53 and not (column % 1).any():
        return column.astype("Int64")
    return column


def _as_text(column: pd.Series) -> pd.Series:
    text = column.astype("str")
    return text.mask(text.str.match(_FORMULA) & ~text.str.fullmatch(_NUMBER), "'" + text)


def _quoting(texts: list[pd.Series]) -> str:
    """Quotes go round all texts or none. A semicolon or tab needs them where a spreadsheet splits on that."""
    return "needed" if any(text.str.contains('[",;\t\r\n]').any() for text in texts) else "none"
