"""Numbers as they are written in captions."""

import math
from collections.abc import Iterable
from typing import SupportsFloat

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: SupportsFloat, digits: int = 4) -> str:
    """`value` to `digits` significant digits, keeping every digit before the point below a billion."""
    value = float(value) + 0.0
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "∞" if value > 0 else "−∞"
    if 1000 <= abs(value) < 1e9:
        text = f"{value:,.{max(digits - len(str(int(abs(value)))), 0)}f}"
    else:
        text = f"{value:.{digits}g}"
    if "e" in text:
        mantissa, exponent = text.split("e")
        text = f"{value:,.0f}" if 1 <= abs(value) < 1e9 else f"{mantissa}×10{raised(int(exponent))}"
    return text.replace("-", "−")


def from_logarithm(logarithm: float, digits: int = 4) -> str:
    """The number with this natural logarithm. A long product can be far too small, or large, for a float."""
    if abs(logarithm) < 600 or not math.isfinite(logarithm):
        return number(math.exp(logarithm), digits)
    exponent, rest = divmod(logarithm / math.log(10), 1)
    return f"{number(10**rest, digits)}×10{raised(int(exponent))}"


def raised(exponent: int) -> str:
    return str(exponent).translate(_RAISED)


def point(values: Iterable[SupportsFloat], digits: int = 3) -> str:
    return "(" + ", ".join(number(value, digits) for value in values) + ")"


def percent(share: SupportsFloat, decimals: int = 1) -> str:
    return "undefined" if math.isnan(float(share)) else f"{float(share):.{decimals}%}".replace("-", "−")


def short(name: str, longest: int = 16) -> str:
    """A user's name for something, cut to fit a label."""
    return name if len(name) <= longest else name[: longest - 1] + "…"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
