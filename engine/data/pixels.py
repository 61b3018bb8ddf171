"""Tables whose rows are small pictures, with one column a pixel."""

import math
import re
from collections.abc import Sequence

from .table import Table


def are_pixels(names: Sequence[str]) -> bool:
    """Whether the columns are named as pixels are: pixel_3_4, px12 or 5x17."""
    return all(re.match(r"(pixel|pix|px)[\W_]*\d|\d+x\d+$", name, re.IGNORECASE) for name in names)


def pixel_columns(table: Table, target: str | None = None) -> list[str]:
    """The columns that would make each row an image: those named as pixels, or else all that hold measurements."""
    numbers = [name for name, kind in table.kinds.items() if kind == "number" and name != (target or table.target)]
    named = [name for name in numbers if are_pixels([name])]
    return named or [name for name in numbers if name not in table.identifiers]


def square_side(pixels: int, least: int = 4) -> int | None:
    """The side of a square image with this many pixels, if they make one."""
    side = math.isqrt(pixels)
    return side if side >= least and side * side == pixels else None
