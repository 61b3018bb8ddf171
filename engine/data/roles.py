"""What a column is for: a category or free text, a measurement or an identifier."""

import re
from typing import Any, Literal

import numpy as np
import pandas as pd

Kind = Literal["number", "category", "date", "text"]
Role = Literal["feature", "target", "identifier", "ignore"]

# Fewer rows than this cannot show that a column never repeats, or that it only counts rows.
ENOUGH_ROWS = 20
MOST_CATEGORIES = 100

_IDENTIFIER_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|uuid|guid)|id[\W_].*"
    r"|(row|sample|serial|case|record|student|patient|customer|subject)[\W_]?(code[\W_]?)?(number|num|no|nr|id)\.?)"
    r"|.*[a-z](Id|ID)"
)
# These may also name a measurement or a category, so they count only where the values do not repeat.
_ROW_NAME = re.compile(
    r"(?i:#|nr\.?|s\.? ?no\.?|index|idx|obs|row([\W_]?names?)?|unnamed: \d+|(.*[\W_])?name)|[Nn]o\.?"
)
_AXIS_NAME = re.compile(
    r"[xytn]\d?|(?i:(.*[\W_])?(time|year|month|week|day|hour|minute|second|age|step|epoch)s?([\W_].*)?)"
)


def label_kind(distinct: int, present: int) -> Kind:
    """Labels that repeat are a category; those that hardly ever do are text."""
    if present < ENOUGH_ROWS:
        return "category"
    return "category" if distinct <= min(MOST_CATEGORIES, 0.6 * present) else "text"


def looks_like_identifier(name: str, values: Any, kind: Kind, width: int) -> bool:
    """Whether a column, one of `width`, names its rows rather than measuring them. Being unique is not enough."""
    rows = len(values)
    if kind == "date" or rows < 2:
        return False
    named_so, maybe = bool(_IDENTIFIER_NAME.fullmatch(name)), bool(_ROW_NAME.fullmatch(name))
    if kind == "text":
        return named_so or len(values.unique()) == rows
    if kind == "category":
        return (named_so or maybe) and len(values.unique()) == rows
    if named_so or maybe:
        present = values[~np.isnan(values)]
        distinct = len(pd.unique(present))
        many = distinct > max(0.9 * len(present), 1) or (named_so and distinct > ENOUGH_ROWS)
        return many and bool(np.all(present == np.rint(present)))
    if rows < ENOUGH_ROWS or width < 3 or _AXIS_NAME.fullmatch(name.lower() if width == 3 else name):
        return False
    return values[0] in (0, 1) and values[-1] == values[0] + rows - 1 and bool(np.all(np.diff(values) == 1))
