"""Columns of durations, such as 1:02:03."""

import re
from collections.abc import Sequence

import numpy as np

from ....arrays import Vector

DURATION = re.compile(r"(-)?(?:(\d{1,9}) days?,? )?(\d{1,9}):([0-5]\d)(?::([0-5]\d))?([.,]\d+)?")


def written_durations(distinct: Sequence[str]) -> tuple[Vector, str]:
    """Each distinct cell's number, or NaN, and the unit in words. Alone, 2:30 may be hours or minutes: it is 2.5."""
    found = [DURATION.fullmatch(cell) for cell in distinct]
    seconds = np.array([_seconds(*parts.groups("")) if parts else np.nan for parts in found])
    if any(parts and (parts[5] or parts[6]) for parts in found):
        return seconds, "in seconds"
    return seconds / 60, "in the unit before the colon, so that 2:30 is 2.5"


def _seconds(sign: str, days: str, first: str, second: str, third: str, fraction: str) -> float:
    minutes_or_seconds = 60 * int(first) + int(second)
    whole = 86_400 * int(days or 0) + (60 * minutes_or_seconds + int(third) if third else minutes_or_seconds)
    return float(f"{sign}{whole}{fraction.replace(',', '.')}")
