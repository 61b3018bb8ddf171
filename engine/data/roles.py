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
    r"(?i:(.*[\W_])?(id|uuid|guid)|id[\W_].*|#|no\.?|nr\.?|s\.? ?no\.?|index|idx|obs|row[\W_]?(names?|id)?|unnamed: \d+"
    r"|(row|sample|serial|case|record|student|patient|customer|subject)[\W_]?(code[\W_]?)?(number|num|no|nr|id)\.?)"
    r"|.*[a-z](Id|ID)"
)
_NAME_NAME = re.compile(r"(?i)(.*[\W_])?name")
_AXIS_NAME = re.compile(
    r"(?i)[xytn]\d?|(.*[\W_])?(time|year|month|week|day|hour|minute|second|age|step|epoch)s?([\W_].*)?"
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
    named_so = bool(_IDENTIFIER_NAME.fullmatch(name))
    if kind != "number":
        if kind == "category" and not (named_so or _NAME_NAME.fullmatch(name)):
            return False
        return (named_so and kind == "text") or len(values.unique()) == rows
    if named_so:
        present = values[~np.isnan(values)]
        distinct = len(pd.unique(present))
        whole = bool(np.all(present == np.rint(present)))
        return whole and (distinct > ENOUGH_ROWS or distinct > max(0.9 * len(present), 1))
    if rows < ENOUGH_ROWS or width < 3 or _AXIS_NAME.fullmatch(name):
        return False
    return values[0] in (0, 1) and values[-1] == values[0] + rows - 1 and bool(np.all(np.diff(values) == 1))
