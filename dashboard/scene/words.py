"""Numbers as they are written in captions."""

import math
from collections.abc import Iterable
from typing import SupportsFloat

from ...engine.data.wording import clipped

_ROUNDING = 1e-12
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


def estimate(value: SupportsFloat, error: SupportsFloat, digits: int = 4) -> str:
    """`value` to at least `digits` significant digits, and as far as the second digit of its standard `error`."""
    value, error = float(value), float(error)
    if value and error > 0 and math.isfinite(value * error):
        digits = max(digits, min(math.floor(math.log10(abs(value))) - math.floor(math.log10(error)) + 2, 15))
    return number(value, digits)


def from_logarithm(logarithm: float, digits: int = 4) -> str:
    """The number with this natural logarithm. A long product can be far too small, or large, for a float."""
    if abs(logarithm) < 600 or not math.isfinite(logarithm):
        return number(math.exp(logarithm), digits)
    exponent, rest = divmod(logarithm / math.log(10), 1)
    return f"{number(10**rest, digits)}×10{raised(int(exponent))}"


def raised(exponent: int) -> str:
    return str(exponent).translate(_RAISED)


def point(values: Iterable[SupportsFloat], digits: int = 3, most: int | None = None) -> str:
    """Coordinates in brackets, cut short after `most`."""
    values = list(values)
    written = [number(value, digits) for value in values[:most]]
    return "(" + ", ".join(written if len(written) == len(values) else [*written, "…"]) + ")"


def percent(share: SupportsFloat, decimals: int = 1) -> str:
    """Never rounded to all or nothing: one wrong row in 4,000 is not 100.0% right."""
    share = float(share)
    if math.isnan(share):
        return "undefined"
    least = 10.0 ** -(decimals + 2)
    if _ROUNDING < share <= least / 2:
        return f"<{least:.{decimals}%}"
    if _ROUNDING < 1 - share <= least / 2:
        return f">{1 - least:.{decimals}%}"
    return f"{share:z.{decimals}%}".replace("-", "−")


def fixed(value: SupportsFloat, decimals: int) -> str:
    return f"{float(value):z.{decimals}f}".replace("-", "−")


def signed(value: SupportsFloat, digits: int = 4) -> str:
    """A term of a sum: "+ 2" or "− 2"."""
    return f"{'−' if float(value) < 0 else '+'} {number(abs(float(value)), digits)}"


def number_or_dash(value: SupportsFloat, digits: int = 4) -> str:
    """A dash stands for what is not known yet, or does not exist."""
    return number(value, digits) if math.isfinite(value) else "–"


def component(place: int, share: float) -> str:
    """The title of a principal axis, counted from 0."""
    return f"PC{place + 1} ({percent(share, 0)} of the variance)"


def short(name: str, longest: int = 16) -> str:
    """A user's name for something, cut to fit a label."""
    if len(name) <= longest:
        return name
    column, equals, label = name.partition(" = ")
    room = longest - len(equals + label)
    if equals and 2 * len(label) <= longest and room > 0:  # the label is what tells one-hot columns apart
        return f"{short(column, room)} = {label}"
    before, _, aside = name.partition(" (")
    if 0 < len(before) <= longest < len(aside) + 6:  # a long aside goes whole; a short one may be all that differs
        return before
    return clipped(name, longest)


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return words[:1].upper() + words[1:]
