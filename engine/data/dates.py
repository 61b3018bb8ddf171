"""Columns of dates."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from ..arrays import Vector
from .body import Cells
from .cells import parse_date
from .options import Account
from .wording import quoted

_DATE_NAME = re.compile(r"(?i)(.*[\W_])?(date|datum|fecha|dob)([\W_].*)?|(?-i:.*[a-z]Date)")
_SPREADSHEET_DAY_ZERO = np.datetime64("1899-12-30", "us")


def iso_dates(cells: Cells) -> Vector | None:
    """The column as dates, if every cell is null or written like 2024-01-31."""
    try:
        cells[:200].cast(pa.timestamp("us"))
        return cells.cast(pa.timestamp("us")).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None


def written_dates(distinct: Sequence[str], order: str | None, account: Account) -> Vector:
    """The date in each distinct cell, or NaT. One cell such as 31/01/2024 settles the order for all."""
    dates = list(map(parse_date, distinct))
    day_first = sum(bool(date and not date.month_first) for date in dates)
    month_first = sum(bool(date and not date.day_first) for date in dates)
    if order is None:
        order = "month-first" if month_first > day_first else "day-first"
        doubtful = next(
            (cell for cell, date in zip(distinct, dates, strict=True) if date and all(date) and date[0] != date[1]),
            None,
        )
        if doubtful and bool(day_first) == bool(month_first):
            other = "month-first" if order == "day-first" else "day-first"
            account.doubt(
                f"{quoted(doubtful)} is ambiguous: read dates {order}.", "dates", {other: f"Read dates {other}"}
            )
    side = int(order == "month-first")
    return np.array([date and (date[side] or date[1 - side]) for date in dates], "datetime64[us]")


def numbered_dates(values: Vector, name: str, forced: bool) -> Vector | None:
    """The dates in a column of numbers such as 20240131 or, under a name like "date", a spreadsheet's day counts."""
    named = forced or bool(_DATE_NAME.fullmatch(name))
    if not named and not 19000101 <= values[0] <= 21001231:
        return None
    present = values[~np.isnan(values)]
    if not len(present):
        return None
    low, high = present.min(), present.max()
    if low >= 19000101 and high <= 21001231 and not np.any(present % 1) and (named or len(np.unique(present)) > 2):
        parts = pd.DataFrame({"year": values // 10_000, "month": values // 100 % 100, "day": values % 100})
        dates = pd.to_datetime(parts, errors="coerce").to_numpy("datetime64[us]")
        return dates if np.count_nonzero(~np.isnat(dates)) == len(present) else None
    if named and low >= 10_000 and high < 80_000:
        return _SPREADSHEET_DAY_ZERO + np.rint(values * 86_400).astype("timedelta64[s]")
    return None
