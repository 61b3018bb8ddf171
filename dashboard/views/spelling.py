"""Values as text, as in a link: writing them, and reading them back strictly."""

import csv
import io
import math
import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from ...engine.data.wording import listed, quoted

MOST_LISTED = 40


def spell(value: Any) -> str:
    """A value as the text that `parse` reads back. A list is one CSV record."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist() if value.ndim == 0 else value.ravel().tolist()
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return str(value).removesuffix(".0")
    record = io.StringIO()
    csv.writer(record).writerow(spell(item) for item in value)
    return record.getvalue().removesuffix("\r\n")


def split(text: str) -> tuple[str, ...]:
    try:
        return tuple(next(csv.reader([text], skipinitialspace=True)))
    except csv.Error:
        raise ValueError("a list with commas between its items, on one line") from None


def _with_point(text: str) -> str:
    """0,5 is a half. 1,000 may be one or a thousand, so it stays as it is and is refused."""
    return text if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text) else text.replace(",", ".")


def read_number(text: str, limits: tuple[float, float]) -> float:
    try:
        value = float(_with_point(text.replace("−", "-").strip()))
    except ValueError:
        value = math.nan
    if not limits[0] <= value <= limits[1]:
        low, high = (f"{limit:.10g}".replace("e+", "e") for limit in limits)
        raise ValueError("a number" if limits[1] >= 1e100 else f"a number from {low} to {high}")
    return value


def one_of(text: str, options: Iterable[str]) -> str:
    """The option itself, which may be more than the text that names it."""
    alike = [option for option in options if option == text]
    alike = alike or [option for option in options if option.casefold() == text.strip().casefold()]
    if len(alike) != 1:
        raise ValueError(f"one of {listed(list(options), MOST_LISTED, quote=str)} (there is no {quoted(text)})")
    return alike[0]
