"""Columns of dates."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from ....arrays import Vector
from ...wording import quoted
from ..arrow import Cells
from ..options import DATE_ORDERS, Account
from .cells import parse_date

_DATE_NAME = re.compile(r"(?i)(.*[\W_])?(date|datum|fecha|dob|birthdate|birthday)([\W_].*)?|(?-i:.*[a-z]Date)")
_PERIOD_NAME = re.compile(r"(?i)(year[\W_]?)?month|monat|mes|mois|period|(date|unix)[\W_]?time|time[\W_]?stamp")
# How digits spell a date: the format, how many digits it has, and the least and greatest such numbers.
_DIGIT_FORMS = [
    ("%Y%m%d", 8, 19000101, 21001231),
    ("%Y%m%d%H%M%S", 14, 1.9e13, 2.101e13),
    ("%Y%m%d%H%M", 12, 1.9e11, 2.101e11),
    ("%Y%m", 6, 190001, 210012),
    ("%y%m%d", 6, 100101, 991231),
    ("%d%m%Y", 8, 1011900, 31122100),
    ("%m%d%Y", 8, 1011900, 12312100),
]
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
    parsed = np.array([parse_date(cell) or [None] * 3 for cell in distinct], "datetime64[us]")
    readings = dict(zip(DATE_ORDERS, parsed.T, strict=True))
    order = order or _likeliest_order(distinct, readings, account)
    dates = readings[order]
    if not np.array_equal(readings["day-first"], readings["month-first"], equal_nan=True):
        account.reading["dates"] = order
    for other in readings.values():
        dates = np.where(np.isnat(dates), other, dates)
    return dates


def _likeliest_order(distinct: Sequence[str], readings: dict[str, Vector], account: Account) -> str:
    fits = {order: ~np.isnat(dates) for order, dates in readings.items()}
    order = max(DATE_ORDERS, key=lambda order: int(fits[order].sum()))
    rivals = [other for other in DATE_ORDERS if other != order and np.any(fits[other])]
    # A rival is ruled out by a cell that it cannot read, unless it has such a cell in its favour too.
    rivals = [other for other in rivals if np.any(fits[other] & ~fits[order]) or np.all(fits[other] == fits[order])]
    steadier = [other for other in rivals if 2 * _widest_gap(readings[other]) < _widest_gap(readings[order])]
    rivals = [other for other in rivals if other != "year-first" or other in steadier]
    if "month-first" in steadier and _widest_gap(readings[order]) > 300:
        # 1/1/2020, 2/1/2020 … 1/1/2021 are months, not the first few days of each January.
        order, rivals = "month-first", [order, *(other for other in rivals if other != "month-first")]
    for other in rivals:
        if (differ := fits[order] & fits[other] & (readings[order] != readings[other])).any():
            text = f"{quoted(distinct[differ.argmax()])} is ambiguous: read dates {order}."
            account.doubt(text, "dates", {each: f"Read dates {each}" for each in rivals})
    return order


def _widest_gap(dates: Vector) -> float:
    """In days."""
    return float((np.diff(np.sort(dates[~np.isnat(dates)])) / np.timedelta64(1, "D")).max(initial=0))


def numbered_dates(values: Vector, name: str, forced: bool) -> Vector | None:
    """The dates in numbers such as 20240131; under a name like "date", also 202401, or a count of days or seconds."""
    dated = forced or bool(_DATE_NAME.fullmatch(name))
    named = dated or bool(_PERIOD_NAME.fullmatch(name))
    if not named and not 19000101 <= values[0] <= 21001231:
        return None
    codes, found = pd.factorize(values)
    distinct = np.asarray(found)
    if len(distinct) < (1 if named else 3):
        return None
    dates = _spelled_dates(distinct, _DIGIT_FORMS if named else _DIGIT_FORMS[:1])
    if dates is None and named:
        dates = _counted_dates(distinct, dated)
    return None if dates is None else np.append(dates, np.datetime64("NaT", "us"))[codes]


def _spelled_dates(numbers: Vector, forms: Sequence[tuple[str, int, float, float]]) -> Vector | None:
    for form, digits, least, greatest in forms:
        if least <= numbers.min() and numbers.max() <= greatest and not np.any(numbers % 1):
            texts = pd.Series(numbers).astype("int64").astype("str").str.zfill(digits)
            dates = pd.to_datetime(texts, format=form, errors="coerce")
            if dates.dt.year.between(1900, 2100).all():
                return dates.to_numpy("datetime64[us]")
    return None


def _counted_dates(numbers: Vector, maybe_days: bool) -> Vector | None:
    """A spreadsheet's days, Unix's seconds, or a month written as 01.2024."""
    low, high = numbers.min(), numbers.max()
    if maybe_days and low >= 10_000 and high < 80_000:
        return _SPREADSHEET_DAY_ZERO + np.rint(numbers * 86_400).astype("timedelta64[s]")
    for per_second in (1, 1000):
        if low >= 5e8 * per_second and high < 4e9 * per_second:
            return np.rint(numbers * (1e6 / per_second)).astype("datetime64[us]")
    return _spelled_dates((numbers * 10_000).round(6), [("%m%Y", 6, 11900, 122100)]) if 1 < low <= high < 13 else None
