"""Small pieces of the sentences in which notes and messages are written."""

from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import SupportsFloat


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """ "1 row", "1,200 rows"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def clipped(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def quoted(text: object, longest: int = 40) -> str:
    """A user's text on one line, in quotes, cut short if it is long."""
    line = " ".join(str(text)[: 4 * longest].split())
    return f"“{clipped(line, longest)}”"


def listed(names: Sequence[object], most: int = 5, quote: Callable[[object], str] = quoted) -> str:
    """The first few names in quotes, and how many more there are."""
    shown = ", ".join(map(quote, names[:most]))
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"


def number_label(value: float) -> str:
    """A number as a label: 3 rather than 3.0."""
    return f"{value:.15g}"


def significant(value: SupportsFloat, digits: int) -> float:
    """`value` rounded to a number that is short to write, as in a link or on a button."""
    return float(f"{float(value):.{digits}g}")


def did_you_mean(name: str, known: Sequence[str]) -> str:
    """A sentence to follow a message about a wrong name, if a right one is near."""
    return "".join(f" Did you mean {near}?" for near in get_close_matches(name, known, 1))
