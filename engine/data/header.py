"""Finding where a table starts among the first rows of a file: title lines, then names, perhaps units, then data."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..errors import InputError, Remedy
from .cells import shape_of
from .limits import check_shape
from .options import NO_HEADER, Account
from .wording import counted, quoted

HEAD_ROWS = 400
_UNIT = re.compile(
    r"(?i)[(\[].*[)\]]|.*[%°/$€£²³].*|[kmcdµn]?(m|g|s|l|w|v|a|j|pa|hz|wh)|h|k|min|y|yrs?|years?|days|units?|usd|eur|lbs?|in|ft"
)
_RULE = re.compile(r"[-=:+ ]+")

Row = Sequence[str]


class Layout(NamedTuple):
    names: list[str] | None  # as written; "" for a column that has none
    first: int  # the place of the first data row
    width: int
    shapes: dict[int, str]  # the `shape_of` the columns that hold numbers or dates


def find_layout(rows: Sequence[Row], header: int | None, account: Account) -> Layout:
    """`rows` are the file's first, empty ones included. `header` is the user's override."""
    if header and not (header <= len(rows) and filled(rows[header - 1])):
        raise InputError(f"read.header is {header}, but that line is empty or past the end.")
    head = _Head(rows, header - 1 if header else 0)
    top = header - 1 if header else head.top(named=header is None)
    named = bool(header) or (header is None and head.holds_names(top))
    account.reading["header"] = str(top + 1) if named else "none"
    if titles := [row for row in rows[:top] if filled(row)]:
        account.note(f"Skipped {counted(len(titles), 'line')} above the table, from {quoted(' '.join(titles[0]))}.")
    if not named:
        if header != NO_HEADER:
            head.refuse_narrow_names(top)
            account.doubt(
                "The first row looks like data, so the columns are numbered.",
                "header",
                {str(top + 1): "Use the first row as names"},
            )
        return Layout(None, top, head.width, head.shapes)
    names, first = _without_comment_mark(list(rows[top]), head.width), top + 1
    while (
        first < len(rows)
        and filled(rows[first])
        and (_is_rule(rows[first]) or (first == top + 1 and head.holds_units(first)))
    ):
        account.note(f"Skipped line {first + 1}, which holds no data: {quoted(' '.join(rows[first]))}.")
        first += 1
    body = [row for row in rows[first:] if len(row) == head.width]
    if len(names) < head.width and any(filled(row[len(names) :]) for row in body):
        names = _with_row_names(names, body, top, account)
    width = max(head.width, span(names))
    check_shape(columns=span(names))
    return Layout([*names, *[""] * width][:width], first, width, head.shapes)


def filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def span(row: Row) -> int:
    """The width of a row without the empty cells at its end."""
    return next((len(row) - back for back, cell in enumerate(reversed(row)) if cell.strip()), 0)


def compare(row: Row, shapes: Mapping[int, str]) -> tuple[list[int], list[int]]:
    """Of the number and date columns: those where this row's cell fits, and those where it is something else."""
    found = {column: shape_of(row[column]) for column in shapes if column < len(row)}
    fitting = [
        column for column, shape in found.items() if shape and shape in (shapes[column], shapes[column].split()[0])
    ]
    return fitting, sorted({column for column, shape in found.items() if shape}.difference(fitting))


class _Head:
    """The first rows, and what the later of them say about the table."""

    def __init__(self, rows: Sequence[Row], start: int) -> None:
        self.rows = rows
        self.places = [place for place in range(start, len(rows)) if filled(rows[place])]
        if not self.places:
            raise InputError("it is empty.")
        plain = [rows[place] for place in self.places if not rows[place][0].startswith(("# ", "##"))] or [
            rows[self.places[-1]]
        ]
        # Titles and footers may outnumber the rows of a small table, but they hold fewer cells.
        cells: Counter[int] = Counter()
        for row in reversed(plain):
            cells[len(row)] += 1 if len(plain) > 30 else min(filled(row), 4)
        self.width = cells.most_common(1)[0][0]
        regular = [row for row in plain if len(row) == self.width]
        check_shape(columns=max(map(span, regular)))
        counts = list(map(filled, regular))
        full = [row for row, count in zip(regular, counts, strict=True) if count > min(max(counts) - 1, 1)]
        later = full[(len(full) + 2) // 3 :] or full
        self.sample = later[:: len(later) // 20 + 1]
        self.used = sum(any(cell.strip() for cell in column) for column in zip(*self.sample, strict=True))
        self.shapes: dict[int, str] = {}
        for place, column in enumerate(zip(*self.sample, strict=True)):
            seen = [shape for shape in map(shape_of, column) if shape]
            typed = Counter(shape for shape in seen if shape != "text")
            if typed and 2 * typed.total() >= len(seen):
                self.shapes[place] = typed.most_common(1)[0][0]

    def top(self, named: bool) -> int:
        """The first row of the table itself, whether it holds names or data."""
        candidates = [place for place in self.places if self._could_start(place)] or self.places
        top = candidates[0]
        for later in candidates[1:12] if named else ():
            below = self.rows[later + 1 : later + 20]
            heads_data = any(map(self._is_data if self.shapes else filled, below))
            if heads_data and self._all_names(later) and self._is_preamble(top, later):
                top = later
        return top

    def holds_names(self, place: int) -> bool:
        row = self.rows[place]
        if len(row) == self.width - 1 and self._all_text(row):
            return True
        if not self.shapes:
            # With only labels to go by, names are the cells that never come up again in their column.
            below = [other for other in self.rows[place + 1 :] if len(other) == len(row) and other != row]
            again = sum(
                any(other[column].strip() == cell.strip() for other in below)
                for column, cell in enumerate(row)
                if cell.strip()
            )
            return 2 * again <= filled(row)
        fitting, foreign = compare(row, self.shapes)
        return (
            len(foreign) >= max(len(fitting), 1)
            or (not fitting and self._all_text(row))
            or self._numbered_names(place, fitting, bool(foreign))
        )

    def holds_units(self, place: int) -> bool:
        row = self.rows[place]
        fitting, foreign = compare(row, self.shapes)
        units = sum(bool(_UNIT.fullmatch(row[column].strip())) for column in foreign)
        return not fitting and bool(foreign) and (2 * units >= len(foreign) or len(foreign) > 1)

    def refuse_narrow_names(self, top: int) -> None:
        """Names that are far fewer than the cells below them are a sign of cut numbers, not a title."""
        above = self.rows[top - 1] if top else ()
        if (
            1 < len(above) == filled(above) < self.width
            and self._all_text(above)
            and not any(cell.startswith((" ", "#")) for cell in above)
        ):
            raise _too_few_names(top - 1, len(above), self.width)

    def _could_start(self, place: int) -> bool:
        row = self.rows[place]
        if _is_rule(row) or row[0].startswith("```"):
            return False
        if row[0].startswith("#") and row[0].strip("# ") and self.used == 1:
            return False
        wide = filled(row) + (len(row) == self.width and not row[0].strip()) > max(
            self.used // 2, min(self.used - 1, 1)
        )
        sparse_data = self._is_data(row)
        return (wide and len(row) >= self.width - 1) or sparse_data

    def _is_preamble(self, earlier: int, later: int) -> bool:
        """Whether all from `earlier` to the names at `later` is title, export details or group names."""
        before, names = [row for row in self.rows[earlier:later] if filled(row)], self.rows[later]
        first = before[0]
        if list(first) == list(names) or (self.shapes and self._looks_like_units(names)):
            return False
        if all(
            filled(row) + (not row[0].strip() and self._all_text(row) and self.width < 3) < filled(names)
            for row in before
        ):
            return (
                bool(self.shapes)
                or all(filled(row) < filled(names) - 1 for row in before)
                or not filled(self.rows[later - 1])
            )
        if all(row[0].startswith("#") for row in before) and (len(before) > 1 or first[0].strip("# ")) and self.shapes:
            return True
        if not self.shapes:
            return all(len(row) != self.width for row in before)
        data = sum(self._is_data(row) for row in before)
        if not filled(self.rows[later - 1]):
            return not data or self.used <= 2
        if data:
            return self.used <= 2 and not self._all_names(earlier)
        repeats = len({cell.strip() for cell in first if cell.strip()}) < filled(first)
        wordy = len(" ".join(first).split()) > len(" ".join(names).split()) + 1
        return (
            len(first) != len(names) or (repeats and len(self.shapes) > 1) or (wordy and len(self.shapes) == self.used)
        )

    def _looks_like_units(self, row: Row) -> bool:
        cells = [row[column].strip() for column in self.shapes if column < len(row) and row[column].strip()]
        return bool(cells) and all(_UNIT.fullmatch(cell) for cell in cells) and max(map(len, cells)) > 1

    def _all_names(self, place: int) -> bool:
        row = self.rows[place]
        if not self.shapes:
            return len(row) == self.width
        fitting, foreign = compare(row, self.shapes)
        return (bool(foreign) and not fitting) or self._numbered_names(place, fitting, bool(foreign))

    def _is_data(self, row: Row) -> bool:
        fitting, foreign = compare(row, self.shapes)
        return len(row) == self.width and len(fitting) > len(foreign)

    def _numbered_names(self, place: int, columns: list[int], some_named: bool) -> bool:
        """Whether the numbers in a row are names: years, or a count such as 0, 1, 2."""
        row = self.rows[place]
        cells = [row[column].strip() for column in columns]
        if not cells or len(set(cells)) < len(cells) or not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
            return False
        below = [[other[column].strip() for column in columns] for other in self.sample if other is not row]
        steps = _steps(cells)
        if not below or (len(steps) == 1 and all(_steps(other) == steps for other in below) and not _is_year(cells[0])):
            return False
        if all(map(_is_year, cells)):
            unlike = [not any(_is_year(cell, 1500, 2500) for cell in column) for column in zip(*below, strict=True)]
            return 2 * sum(unlike) > len(unlike) or (steps == {1} and all(_steps(other) != steps for other in below))
        fractions = any(cell and not cell.removeprefix("-").isdecimal() for other in below for cell in other)
        hinted = some_named or not row[0].strip() or len(cells) >= 8
        return len(steps) == 1 and (
            (hinted and len(cells) > 2) or (cells[:2] == ["0", "1"] and (hinted or (fractions and len(cells) > 2)))
        )

    @staticmethod
    def _all_text(row: Row) -> bool:
        shapes = set(map(shape_of, row))
        return "text" in shapes and shapes <= {"text", ""}


def _steps(cells: Sequence[str]) -> set[int]:
    if not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return set()
    return {int(cells[place]) - int(cells[place - 1]) for place in range(1, len(cells))}


def _is_year(cell: str, first: int = 1800, last: int = 2100) -> bool:
    return len(cell) == 4 and cell.isdecimal() and first <= int(cell) <= last


def _is_rule(row: Row) -> bool:
    """The dashes under a Markdown or typed header."""
    line = "".join(row)
    return bool(_RULE.fullmatch(line)) and line.count("-") + line.count("=") > max(line.count("+"), 1)


def _without_comment_mark(names: list[str], width: int) -> list[str]:
    """NumPy writes its header as a comment."""
    if names[0] == "#" and len(names) == width + 1:
        return names[1:]
    return [re.sub(r"^# (?!of )", "", names[0]), *names[1:]]


def _with_row_names(names: list[str], body: Sequence[Row], top: int, account: Account) -> list[str]:
    """R leaves the column of row names out of the header."""
    width, first = max(map(span, body)), [row[0].strip() for row in body]
    whole = [all(row[column].removeprefix("-").isdecimal() for row in body) for column in range(width)]
    counts = _steps(first) == {1}
    maybe_cut = (
        not counts
        and width < 6
        and any(map(all, zip(whole, whole[1:], strict=False)))
        and account.reading.get("separator") == "comma"
    )
    if (
        width != len(names) + 1
        or len(set(first)) < len(first)
        or maybe_cut
        or (not counts and any(shape_of(cell) == "number" and not cell.isdecimal() for cell in first))
    ):
        raise _too_few_names(top, len(names), width)
    account.note("The header is one name short, so the first column is taken as row names.")
    return ["", *names]


def _too_few_names(place: int, names: int, width: int) -> InputError:
    return InputError(
        f"line {place + 1} has {counted(names, 'name')}, but the rows below have {width} cells. If a name is missing, "
        "add it; if cells hold the separator, as in 1,5 between commas, quote them or save with semicolons.",
        Remedy("Read without names", {"read.header": "none"}),
    )
