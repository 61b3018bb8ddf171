"""Tables on their way out."""

import io
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.csv
from pandas.api.types import is_bool_dtype, is_numeric_dtype

# A spreadsheet runs a cell that starts like this as a formula, unless it is just a number.
_FORMULA = r"\s*[=+\-@]|[\t\r]"
_NUMBER = r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?"


def to_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 CSV in which a cell or header such as `=1+1` stays text. Whole numbers have no decimal point."""
    header = _as_text(pd.Series([str(name) for name in frame.columns], dtype="str"))
    columns = [column if _is_numbers(column) else _as_text(column) for _, column in frame.items()]
    table = pa.table([pa.array(column, from_pandas=True) for column in columns], names=header.tolist())
    texts = [column for column in columns if not _is_numbers(column)]
    file = io.BytesIO()
    arrow: Any = pyarrow.csv
    arrow.write_csv(table, file, arrow.WriteOptions(quoting_style=_quoting(texts), quoting_header=_quoting([header])))
    content = file.getvalue()
    return content if content.isascii() else b"\xef\xbb\xbf" + content  # without this mark Excel garbles accents


def _is_numbers(column: pd.Series) -> bool:
    return is_numeric_dtype(column) and not is_bool_dtype(column)


def _as_text(column: pd.Series) -> pd.Series:
    text = column.astype("str")
    return text.mask(text.str.match(_FORMULA) & ~text.str.fullmatch(_NUMBER), "'" + text)


def _quoting(texts: list[pd.Series]) -> str:
    """Quotes go round all texts or none. A semicolon or tab needs them where a spreadsheet splits on that."""
    return "needed" if any(text.str.contains('[",;\t\r\n]').any() for text in texts) else "none"
