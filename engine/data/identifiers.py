"""Columns that name or number their rows. The values decide; a name only says how much repeating is allowed."""

import re
from typing import Any

import numpy as np
import pandas as pd

from .roles import ENOUGH_ROWS, Kind

_FEWEST_SUBJECTS = 5
_FIRST_ROWS = 5000  # a repeat among these saves looking at the rest

_SUBJECT_NAME = re.compile(r"(?i)(subject|patient|participant|respondent)([\W_]?(id|code|number|num|no|nr))?\.?")
# These number places or things. Their size means nothing, but rows that share one are not the same subject.
_CODE_NAME = re.compile(r"(?i)(.*[\W_])?(zip|fips|(zip|post|postal|fips|iso)[\W_]?(code|num|numeric))|.*[\W_]code")
_IDENTIFIER_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|uuid|guid)|id[\W_].*"
    r"|(row|sample|serial|case|record|student|patient|customer|subject)[\W_]?(code[\W_]?)?(number|num|no|nr|id)\.?)"
    r"|.*[a-z](Id|ID)"
)
# These may also name a measurement or a category, so they count only where the values do not repeat.
_ROW_NAME = re.compile(
    r"(?i:#|nr\.?|s\.? ?no\.?|index|idx|obs|ref|row([\W_]?names?)?|unnamed: \d+|(.*[\W_])?name)|[Nn]o\.?"
)
_COUNTER_NAME = re.compile(r"(?i)num|number|entry|item|line")
_AXIS_NAME = re.compile(
    r"[xyt]\d?|(?i:(.*[\W_])?(time|year|month|week|day|hour|minute|second|age|step|epoch)s?([\W_].*)?)"
)


def looks_like_identifier(name: str, values: Any, kind: Kind, width: int) -> bool:
    """Whether a column, one of `width`, names its rows rather than measuring them. Being unique is not enough."""
    rows = len(values)
    if kind == "date" or rows < 2:
        return False
    named_so, maybe = _names_subjects(name) or bool(_CODE_NAME.fullmatch(name)), bool(_ROW_NAME.fullmatch(name))
    # A few values under such a name, as in "class_id", are a category. "subject" also names what a school teaches.
    few = _FEWEST_SUBJECTS - 1 if _SUBJECT_NAME.fullmatch(name) and name.casefold() != "subject" else ENOUGH_ROWS
    if kind != "number":
        if rows > _FIRST_ROWS and not _names_subjects(name) and values[:_FIRST_ROWS].dropna().duplicated().any():
            return False
        codes, labels = pd.factorize(values)
        return len(labels) == np.count_nonzero(codes >= 0) > 1 or (_names_subjects(name) and len(labels) > few)
    if named_so or maybe:
        present = values[~np.isnan(values)]
        distinct = len(pd.unique(present))
        many = distinct > max(0.9 * len(present), 1) or (named_so and distinct > few)
        return many and bool(np.all(present == np.rint(present)))
    axis = _AXIS_NAME.fullmatch(name) or (width == 3 and (name.lower() == "n" or _AXIS_NAME.fullmatch(name.lower())))
    if rows < ENOUGH_ROWS or width < 3 or axis:
        return False
    return _is_run(values) and (values.min() in (0, 1) or bool(_COUNTER_NAME.fullmatch(name)))


def repeats_like_subjects(name: str, values: Any) -> bool:
    """Whether an identifier tells who or what each row is a record of, with several records of some."""
    if _CODE_NAME.fullmatch(name) or _ROW_NAME.fullmatch(name):
        return False
    codes = pd.factorize(values)[0]
    sizes = np.bincount(codes[codes >= 0])
    return len(sizes) >= _FEWEST_SUBJECTS and 1 < sizes.max() <= len(codes) / 3


def _names_subjects(name: str) -> bool:
    return bool(_IDENTIFIER_NAME.fullmatch(name) or _SUBJECT_NAME.fullmatch(name))


def _is_run(values: Any) -> bool:
    """Whether these count up in ones, though a few rows may have been deleted and the rest sorted since."""
    first = values[:ENOUGH_ROWS]
    if np.any(first != np.rint(first)) or not np.ptp(values) < 1.1 * len(values):
        return False
    return bool(np.all(values == np.rint(values))) and len(pd.unique(values)) == len(values)
