"""What a column holds, and what it is for."""

from typing import Literal

Kind = Literal["number", "category", "date", "text"]
Role = Literal["feature", "target", "identifier", "ignore"]

# Fewer rows than this cannot show that a column never repeats, or that it only counts rows.
ENOUGH_ROWS = 20
MOST_CATEGORIES = 100
# Whole numbers are taken for classes up to the first of these, and never beyond the second.
FEW_VALUES, MOST_CODES = 12, 50


def label_kind(distinct: int, present: int) -> Kind:
    """Labels that repeat are a category; those that hardly ever do are text."""
    if present < ENOUGH_ROWS:
        return "category"
    return "category" if distinct <= min(MOST_CATEGORIES, 0.6 * present) else "text"
