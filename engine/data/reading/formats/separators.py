"""Finding what separates the cells of a text table."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable

import numpy as np

from ..values.cells import shape_of

# What each separator must lead by to win: where two split a file equally well, the likelier one is taken.
_HANDICAPS = {"\t": 0, ";": 0.01, "|": 0.02, ",": 0.03, ", ": 0.04, "  ": 0.14, " ": 0.15, "": 0.2}
_MARKS = frozenset("\t;|,")
_WIDEST = 300  # cells of a row that are looked at
_STAND_IN = b"\x1f"
_SPACED_QUOTE = re.compile(rb'"(?<= ")')  # quotes are rarer than spaces, so they are what is looked for
_QUOTED_CELL = re.compile(rb'("(?<![^\s,;|]")[^"]*+(?:""[^"]*+)*+")')


def guess_separator(text: bytes) -> str:
    """The separator that gives rows of one width, cuts no number in two, and has a header to match. "" is none."""
    lines = [line for line in text[: 2**19].splitlines()[:400] if line.strip()]
    lines = [line for line in lines if not line.startswith(b"#")] or lines
    if not lines:
        return ""
    sample = b"\n".join(lines[: max(5, min(100, 2**15 // len(lines[-1])))])
    first, *rest = (line.decode(errors="ignore") for line in sample.splitlines())
    shapes = set(map(shape_of, rest)) - {""}
    if len(shapes) == 1 and shapes.isdisjoint({"number", "text"}) and _MARKS.isdisjoint(first):
        return ""  # one column of dates, or of numbers with a unit
    present = [separator for separator in _HANDICAPS if separator.encode() in sample.replace(b"\t", b"\t ")]
    return max(present, key=lambda separator: _fit(sample, separator) - _HANDICAPS[separator])


def unify(text: bytes, separator: str) -> tuple[bytes, str]:
    """`text` as standard CSV, and the single character that then separates its cells."""
    if separator == "":
        return text, _STAND_IN.decode()
    if separator == " ":
        return _outside_quotes(text, _single_spaces), " "
    if separator == "  ":
        return _outside_quotes(text, _mark_wide_spaces), _STAND_IN.decode()
    if separator == ", ":
        text, separator = _outside_quotes(text, lambda bare: bare.replace(b", ", _STAND_IN)), _STAND_IN.decode()
    if _SPACED_QUOTE.search(text, 0, text.rfind(b'"') + 1):  # often only the header has quotes
        text = _outside_quotes(text, _no_space_before_quotes)
    return text, separator


def _fit(sample: bytes, separator: str) -> float:
    text, delimiter = unify(sample, separator)
    try:
        rows = list(filter(None, csv.reader(io.StringIO(text.decode(errors="ignore"), ""), delimiter=delimiter)))
    except csv.Error:
        return -1
    regular = _regular(rows, separator)
    if not regular:
        return -1
    values = [[cell for cell in row[:_WIDEST] if _is_value(cell)] for row in regular]
    intact = _digits(values) / max(_digits(rows), 1)
    headed = any(values) and not values[0]
    if headed and separator == "\t":
        intact = 1  # between tabs, "Fiat 128" is one cell
    if headed and not separator:
        # A lone name would not share a separator with the values below it.
        first = next(place for place, row in enumerate(rows) if _is_value(row[0]))
        headed = ((_MARKS | {" "}) & set(rows[first - 1][0])).isdisjoint("".join(row[0] for row in rows[first:]))
    return len(regular) / len(rows) + intact / 2 + headed / 2


def _regular(rows: list[list[str]], separator: str) -> list[list[str]]:
    """The rows of the usual width that show no trace of another separator."""
    if not separator:
        return [row for row in rows if _MARKS.isdisjoint(row[0]) or _is_value(row[0])]
    widths = Counter(len(row) for row in reversed(rows) if len(row) > 1)
    usual = max(widths, key=lambda width: widths[width], default=0)
    if separator == "," and all(row[1][:1].isdigit() for row in rows[-3:] if len(row) > 1):
        # Above commas that may all be decimal marks, a comma with a space after it is a title's.
        rows = [row for row in rows if len(row) < 2 or not row[1].startswith(" ")]
    traces = tuple(_MARKS) if separator.startswith(" ") else ()
    return [row for row in rows if len(row) == usual and not any(cell.endswith(traces) for cell in row)]


def _is_value(cell: str) -> bool:
    return shape_of(cell) not in ("text", "")


def _digits(rows: list[list[str]]) -> int:
    return sum(map(str.isdigit, "".join(cell for row in rows for cell in row[:_WIDEST])))


def _no_space_before_quotes(text: bytes) -> bytes:
    """A quote opens a cell only if it comes first. Spaces after a word stay, as they are inside a cell."""
    *before, last = text.split(b"\0")
    bare = (part.rstrip(b" ") for part in before)
    return b"\0".join([*(part if cut[-1:].isalnum() else cut for part, cut in zip(before, bare, strict=True)), last])


def _mark_wide_spaces(text: bytes) -> bytes:
    return b"".join(re.sub(rb"[ \t]{2,}|\t", _STAND_IN, line.strip()) + b"\n" for line in text.splitlines())


def _single_spaces(text: bytes) -> bytes:
    """One space for each run of spaces and tabs, and none at either end of a line."""
    characters = np.frombuffer(b"\n" + text.replace(b"\t", b" ") + b"\n", np.uint8)
    space = characters == ord(" ")
    gap = space | (characters == ord("\n")) | (characters == ord("\r"))
    if (spare := space[1:] & gap[:-1]).any():
        kept = np.append(True, ~spare)
        characters, space, gap = characters[kept], space[kept], gap[kept]
    spare = space[1:-1] & gap[2:]
    return (characters[1:-1][~spare] if spare.any() else characters[1:-1]).tobytes()


def _outside_quotes(text: bytes, change: Callable[[bytes], bytes]) -> bytes:
    """Apply `change` to all but the quoted cells, each of which it sees as a NUL."""
    if b'"' not in text:
        return change(text)
    parts = _QUOTED_CELL.split(text)
    parts[::2] = change(b"\0".join(parts[::2])).split(b"\0")
    return b"".join(parts)
