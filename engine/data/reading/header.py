"""Finding where a table starts among the first rows of a file: title lines, then names, perhaps units, then data."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...errors import InputError, Remedy
from ..limits import check_shape
from ..roles import Kind, Role
from ..wording import counted, quoted
from .options import NO_HEADER, Account
from .rows import Pattern, Row, all_text, filled, span, words
from .values.cells import rough_value, shape_of

HEAD_ROWS = 400
_UNIT = re.compile(
    r"(?i)[(\[].*[)\]]|\D*[%°/$€£²³]\D*|[kmcdµn]?(m|g|s|l|w|v|a|j|pa|hz|wh)|h|k|min|y|yrs?|years?|days|units?"
    r"|usd|eur|lbs?|in|ft"
)


class Layout(NamedTuple):
    names: list[str] | None  # as written; "" for a column that has none
    first: int  # the place of the first data row
    width: int
    pattern: Pattern
    about: Sequence[Row] = ()  # the lines between the names and the data, such as units
    kinds: Mapping[str, Kind] = {}  # the types that the file declares, by column
    roles: Mapping[str, Role] = {}


def find_layout(rows: Sequence[Row], header: int | None, account: Account) -> Layout:
    """`rows` are the file's first, empty ones included. `header` is the user's override."""
    if header and not (header <= len(rows) and filled(rows[header - 1])):
        raise InputError(
            f"line {header} cannot hold the column names: it is empty or past the end.",
            Remedy("Find the names", {"read.header": None}),
        )
    places = [place for place in range(header - 1 if header else 0, len(rows)) if filled(rows[place])]
    if not places:
        raise InputError("it is empty.")
    pattern = Pattern.of([rows[place] for place in places])
    spaced = account.reading.get("separator") == "spaces"
    if spaced and not header:
        places = _without_sentences(rows, places, pattern, named=header is None)
    top = header - 1 if header else _find_top(rows, places, pattern, named=header is None, spaced=spaced)
    if titles := [row for row in rows[:top] if filled(row)]:
        account.note(f"Skipped {counted(len(titles), 'line')} above the table, from {quoted(' '.join(titles[0]))}.")
    if header == NO_HEADER or (header is None and not _holds_names(rows, top, pattern, account)):
        account.reading["header"] = "none"
        return Layout(None, top, pattern.width, pattern)
    account.reading["header"] = str(top + 1)
    names, first = _without_comment_mark(list(rows[top]), pattern.width), top + 1
    while first < min(len(rows), top + 4) and _describes_columns(rows[first], pattern, len(names)):
        account.note(f"Skipped line {first + 1}, which holds no data: {quoted(' '.join(rows[first]))}.")
        first += 1
    body = [row for row in rows[first:] if len(row) == pattern.width]
    if any(filled(row[len(names) :]) for row in body):
        names = _with_row_names(names, body, top, account)
    check_shape(columns=span(names))
    if spaced and span(names) > pattern.width:
        raise InputError(
            f"line {top + 1} has {counted(span(names), 'word')}, but the rows below have {pattern.width} cells. "
            "Put quotes round any name that holds a space, unless the line is a title.",
            Remedy("It is a title", {"read.header": "none"}),
        )
    width = max(pattern.width, span(names))
    return Layout([*names, *[""] * width][:width], first, width, pattern, rows[top + 1 : first])


def _without_sentences(rows: Sequence[Row], places: list[int], pattern: Pattern, named: bool) -> list[int]:
    """Between spaces a title falls into words. It is known by their number, and by the empty line below it."""
    first = next((place for place in places if len(rows[place]) == pattern.width), places[0])
    if first and (not named or not filled(rows[first - 1])):
        return [place for place in places if place >= first]
    return places


def _find_top(rows: Sequence[Row], places: list[int], pattern: Pattern, named: bool, spaced: bool) -> int:
    """The table's own first row, be it names or data: the first wide enough, unless a better header follows."""
    top = next((place for place in places if _wide_enough(rows[place], pattern)), places[0])
    for later in [place for place in places if place > top][:12] if named else ():
        row, below = rows[later], rows[later + 1 : later + 20]
        fitting, foreign = pattern.compare(row)
        names = not pattern.shapes or (foreign and not fitting) or _numbered_names(row, pattern)
        # A row with a stray separator has words where the numbers should be, but it is wider than a fitting header.
        damaged = span(row) > pattern.width == len(rows[top]) and not spaced and all(map(filled, rows[top:later]))
        names = names and not _is_json(row) and not damaged
        heads_data = any(map(pattern.is_data if pattern.shapes else filled, below))
        if names and heads_data and _wide_enough(row, pattern) and _is_preamble(rows[top:later], row, pattern, spaced):
            top = later
    return top


def _wide_enough(row: Row, pattern: Pattern) -> bool:
    if _is_rule(row) or row[0].startswith("```"):
        return False
    unnamed_first = len(row) == pattern.width and not row[0].strip()
    enough = min(pattern.used, max(2, pattern.used // 2 + 1))
    return (filled(row) + unnamed_first >= enough and len(row) >= pattern.width - 1) or pattern.is_data(row)


def _is_preamble(above: Sequence[Row], names: Row, pattern: Pattern, spaced: bool) -> bool:
    """Whether the rows above a likely header are a title, comments, export details or group names."""
    before, first, set_apart = [row for row in above if filled(row)], above[0], not filled(above[-1])
    if list(first) == list(names) or _count_units(names, pattern, shortest=2) == len(pattern.shapes) > 0:
        return False
    shortfall = filled(names) - max(filled(row) + (len(row) == 2 and not row[0].strip()) for row in before)
    if not pattern.shapes:
        # Any row of labels could pass for names, so the signs must be strong.
        prose = all(cell.startswith(" ") for cell in first[1:]) and not names[-1].startswith(" ")
        odd_width = all(len(row) != pattern.width for row in before)
        return (set_apart and (shortfall > 0 or prose)) or (odd_width and len(first) != pattern.width - 1)
    if shortfall > 0 or all(row[0].startswith("#") and row[0].strip("# ") for row in before):
        return True
    if any(map(pattern.is_data, before)):
        details = pattern.used == 2 and all(shape_of(row[0]) == "text" for row in before)
        return details and (set_apart or pattern.is_data(first))
    if set_apart or len(first) > len(names):
        return True
    # Of two full rows of words, the first is the header unless it reads like a title or like names of groups.
    titled = spaced or len(before) > 1 or ":" in first[0] or words(first) > words(names) + 1 or not all_text(first)
    surely_words = len(pattern.shapes) >= min(1 if spaced else 2, pattern.used) and not _repeats(names)
    return surely_words and (titled or _repeats(first))


def _repeats(row: Row) -> bool:
    return len({cell.strip() for cell in row} - {""}) < filled(row)


def _holds_names(rows: Sequence[Row], top: int, pattern: Pattern, account: Account) -> bool:
    row = rows[top]
    fitting, foreign = pattern.compare(row)
    if len(row) == pattern.width - 1 and all_text(row):
        return True
    if not pattern.shapes:
        # With only labels to go by, names are the cells that never come up again in their column.
        below = [other for other in rows[top + 1 :] if len(other) == len(row) and other != row]
        columns = [{cell.strip() for cell in column} - {""} for column in zip(*below, strict=True)]
        if 2 * sum(cell.strip() in column for cell, column in zip(row, columns, strict=False)) < filled(row):
            return True
    elif len(foreign) >= max(len(fitting), 1) or (not fitting and all_text(row)):
        if fitting and not _numbered_names(row, pattern):
            account.doubt("Took the first row as names, numbers and all.", "header", {"none": "Read it as data"})
        return True
    elif (numbered := _numbered_names(row, pattern)) or _graded_names(row, pattern):
        if not numbered or (not foreign and len(fitting) < 3):
            account.doubt("Took the numbers in the first row as names.", "header", {"none": "Read it as data"})
        return True
    above = rows[top - 1] if top else ()
    names_above = 1 < len(above) == filled(above) < pattern.width and all_text(above)
    if names_above and not any(cell.startswith((" ", "#")) for cell in above):
        raise _too_few_names(top - 1, len(above), pattern.width)
    offer = {str(top + 1): "Use the first row as names"}
    account.doubt("The first row looks like data, so the columns are numbered.", "header", offer)
    return False


def _numbered_names(row: Row, pattern: Pattern) -> bool:
    """Whether the numbers in a row are names: years, or a count such as 0, 1, 2."""
    columns, foreign = pattern.compare(row)
    cells = [row[column].strip() for column in columns]
    if not cells or not all(map(_is_whole, cells)) or len(set(cells)) < len(cells):
        return False
    others = [other for other in pattern.sample if other is not row]
    below = [[other[column].strip() for column in columns] for other in others]
    steps = _steps(cells)
    special = len(steps) == 1 and any(_steps(other) != steps for other in below)
    if all(1800 <= int(cell) <= 2100 for cell in cells):
        years_below = sum(_is_whole(cell) and 1500 <= int(cell) <= 2500 for other in below for cell in other)
        return 2 * years_below < len(below) * len(cells) or (special and steps == {1})
    last_labels = [other[-1] for other in others if pattern.width - 1 not in pattern.shapes]
    names_labels = 2 * len(set(last_labels)) <= len(last_labels) > 9 and row[-1] not in last_labels
    hinted = bool(foreign) or not row[0].strip() or len(cells) >= 8 or names_labels
    fractions = any("." in cell for other in below for cell in other)
    from_zero = cells[:2] == ["0", "1"]
    return special and ((hinted and from_zero) or (len(cells) > 2 and (hinted or (from_zero and fractions))))


def _graded_names(row: Row, pattern: Pattern) -> bool:
    """A word, then rising numbers that are unlike those below them: doses, depths or wavelengths."""
    columns, foreign = pattern.compare(row)
    grades = [rough_value(row[column]) for column in columns]
    if len(grades) < 3 or shape_of(row[0]) != "text" or not all(low < high for low, high in pairwise(grades)):
        return False
    below = [rough_value(other[column]) for other in pattern.sample if other is not row for column in columns]
    sizes = [abs(value) for value in below if not math.isnan(value)]
    return foreign == [0] or (len(sizes) >= 6 and 10 * max(sizes) < grades[0])


def _describes_columns(row: Row, pattern: Pattern, names: int) -> bool:
    """Whether a line under the names says more about the columns, as exports of surveys and prices do."""
    fitting, foreign = pattern.compare(row)
    undated = not fitting and any(pattern.shapes[column] == "date" and row[column].isalpha() for column in foreign)
    fits = span(row) <= max(names, pattern.width)
    return _is_rule(row) or _is_json(row) or (fits and (undated or _holds_units(row, pattern)))


def _is_json(row: Row) -> bool:
    return bool(row) and all(cell.startswith('{"') for cell in row)


def _holds_units(row: Row, pattern: Pattern) -> bool:
    """Units, or a second line of names: words where the values should be, and not one word such as "absent"."""
    fitting, foreign = pattern.compare(row)
    different = {row[column].strip() for column in foreign if not any(map(str.isdigit, row[column]))}
    described = len(different) == len(foreign) > 1
    return not fitting and bool(foreign) and (2 * _count_units(row, pattern) >= len(foreign) or described)


def _count_units(row: Row, pattern: Pattern, shortest: int = 1) -> int:
    cells = [row[column].strip() for column in pattern.shapes if column < len(row)]
    return sum(
        shortest <= len(cell) < 30 and shape_of(cell) == "text" and bool(_UNIT.fullmatch(cell)) for cell in cells
    )


def _is_rule(row: Row) -> bool:
    """The dashes under a Markdown or typed header."""
    line = "".join(row)
    return not line.strip("-=: ") and line.count("-") + line.count("=") > 1


def _is_whole(cell: str) -> bool:
    return cell.isdecimal() and len(cell) < 10


def _steps(cells: Sequence[str]) -> set[int]:
    return {int(second) - int(first) for first, second in pairwise(cells)} if all(map(_is_whole, cells)) else set()


def _without_comment_mark(names: list[str], width: int) -> list[str]:
    """NumPy writes its header as a comment."""
    if names[0] == "#" and len(names) == width + 1:
        return names[1:]
    return [re.sub(r"^# (?!of )", "", names[0]), *names[1:]]


def _with_row_names(names: list[str], body: Sequence[Row], top: int, account: Account) -> list[str]:
    """R leaves the column of row names out of the header. An unquoted 1,5 looks the same, and must not pass."""
    width, first = max(map(span, body)), [row[0].strip() for row in body]
    whole = [all(row[column].removeprefix("-").isdecimal() for row in body) for column in range(width)]
    maybe_cut = account.reading.get("separator") == "comma" and width < 6 and any(map(all, pairwise(whole)))
    measured = any(shape_of(cell) == "number" and not cell.isdecimal() for cell in first)
    could_name_rows = len(set(first)) == len(first) and not maybe_cut and not measured
    if width != len(names) + 1 or not (_steps(first) == {1} or could_name_rows):
        raise _too_few_names(top, len(names), width)
    account.note("The header is one name short, so the first column is taken as row names.")
    return ["", *names]


def _too_few_names(place: int, names: int, width: int) -> InputError:
    return InputError(
        f"line {place + 1} has {counted(names, 'name')}, but the rows below have {width} cells. If a name is missing, "
        "add it; if cells hold the separator, as in 1,5 between commas, quote them or save with semicolons."
    )
