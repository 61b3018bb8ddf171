"""Tables on their way out."""

import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

# A spreadsheet runs a cell that starts like this as a formula, unless it is just a number.
_FORMULA = r"\s*[=+\-@]|[\t\r]"
_NUMBER = r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?"


def to_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 CSV, marked so that Excel reads its accents. A cell or header such as `=1+1` stays text."""
    safe = pd.DataFrame(
        {place: _as_text(column) for place, (_, column) in enumerate(frame.reset_index(drop=True).items())}
    )
    header = _as_text(pd.Series([str(name) for name in frame.columns], dtype="str")).tolist()
    return safe.to_csv(index=False, header=header, lineterminator="\r\n").encode("utf-8-sig")


def _as_text(column: pd.Series) -> pd.Series:
    if is_numeric_dtype(column) or is_datetime64_any_dtype(column):
        return column
    text = column.astype("str")
    return text.mask(text.str.match(_FORMULA) & ~text.str.fullmatch(_NUMBER), "'" + text)
