"""The rows below the header: dropping those that are not data, and refusing those that cannot be placed."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute

from ..arrays import Vector
from ..errors import InputError, Remedy
from .cells import shape_of
from .header import Layout, Row, compare, filled, span
from .limits import check_shape
from .options import Account
from .wording import counted, quoted

compute: Any = pyarrow.compute  # its functions are made at import, where a type checker cannot see them
Cells = Any  # a pyarrow array of strings, null where a cell is empty

_TAIL_ROWS = 60
_NOTE = re.compile(
    r"(?i)(sources?|notes?|quelle|fuente|copyright|generated|exported|last updated|data from)\b|[*†©]|# |```|[-=_]{3}|\(\d+ rows?\)"
)
_TOTAL = re.compile(r"(?i)((grand |sub)?totals?|totale|totaal|sum|summe|gesamt|suma|итого|всего|合計|合计|总计|합계):?")
_AVERAGE = re.compile(r"(?i)(mean|average|avg|median|mittelwert|promedio|moyenne):?")


class Body(NamedTuple):
    layout: Layout
    cells: pa.Table  # one row for each of the file's, from `layout.first` on
    ragged: Mapping[int, Row]  # the rows that came with more or fewer cells than the others, as they came
    aligned: bool = True  # False where an empty cell leaves no trace, so that a short row cannot be placed
    finished: bool = True  # False if the last line has no line end


def data_rows(body: Body, footer: int | None, account: Account) -> pa.Table:
    """The cells without empty rows, repeats of the header, footers and totals. `footer` is the user's override."""
    empty = _rows_like(body.cells, [""] * body.layout.width)
    empty[[place for place, row in body.ragged.items() if filled(row)]] = False
    repeats = _rows_like(body.cells, body.layout.names) if body.layout.names else np.zeros_like(empty)
    kept = np.flatnonzero(~empty & ~repeats)
    skipped = min(_count_footer(body, kept, empty) if footer is None else footer, len(kept))
    if skipped:
        start = quoted(" ".join(_rows(body, kept[-skipped:][:1])[0]), 60)
        text = f"Skipped {counted(skipped, 'line')} below the table, from {start}."
        if footer is None:
            account.doubt(text, "footer", {"0": "Keep the last lines"})
        else:
            account.note(text)
        kept = kept[:-skipped]
    if not len(kept):
        only = quoted(" ".join(body.layout.names or ()), 60)
        raise InputError(f"it has no rows of data, only the header {only}.")
    check_shape(rows=len(kept))
    _check_ragged(body, kept, account)
    if gaps := int(empty[kept[0] : kept[-1]].sum()):
        account.note(f"Skipped {counted(gaps, 'empty row')}.")
    if repeats.any():
        account.note(f"Skipped {counted(int(repeats.sum()), 'repeat')} of the header.")
    return body.cells.slice(kept[0], len(kept)) if kept[-1] - kept[0] == len(kept) - 1 else body.cells.take(kept)


def _rows_like(cells: pa.Table, row: Row) -> Vector:
    """Which rows equal `row`, padding aside."""
    places = None
    for column, wanted in zip(cells.itercolumns(), row, strict=True):
        trimmed = compute.utf8_trim_whitespace(column if places is None else column.take(places))
        same = compute.equal(trimmed, wanted.strip()).fill_null(not wanted.strip()).to_numpy()
        places = np.flatnonzero(same) if places is None else places[same]
        if not len(places):
            break
    like = np.zeros(cells.num_rows, bool)
    like[places] = True
    return like


def _rows(body: Body, places: Vector) -> list[Row]:
    if not len(places):
        return []
    part = body.cells.slice(places[0], places[-1] - places[0] + 1)
    part = part if part.num_rows == len(places) else part.take(places - places[0])
    rows = zip(*(column.to_pylist() for column in part.itercolumns()), strict=True)
    return [
        body.ragged.get(int(place)) or [cell or "" for cell in row] for place, row in zip(places, rows, strict=True)
    ]


def _count_footer(body: Body, kept: Vector, empty: Vector) -> int:
    tail = kept[-_TAIL_ROWS:]
    rows = _rows(body, tail)
    gaps = [place for place in range(1, len(tail)) if empty[tail[place] - 1]]
    apart_from = (
        gaps[0]
        if 0 < len(gaps) <= max(1, len(tail) // 4) and len(tail) - gaps[0] < 20
        else gaps[-1]
        if 0 < len(gaps) < 4
        else len(tail)
    )
    end = len(rows)
    while end > 1 and (
        _is_total(rows[end - 1], rows[: end - 1], body.layout)
        or _is_note(rows[end - 1], rows[: end - 1], body.layout, end > apart_from)
    ):
        end -= 1
    return len(rows) - end


def _is_total(row: Row, above: list[Row], layout: Layout) -> bool:
    """A row labelled as a total, in a column where that word is not one of the labels."""
    place, label = next((place, cell.strip()) for place, cell in enumerate(row) if cell.strip())
    others = [other[place].strip().casefold() for other in above if place < len(other)]
    if not layout.shapes or label.casefold() in others or len(above) < 2:
        return False
    never_repeats = place in layout.shapes or len(set(others)) == len(others) >= 5
    return bool(_TOTAL.fullmatch(label) or (_AVERAGE.fullmatch(label) and never_repeats))


def _is_note(row: Row, above: list[Row], layout: Layout, apart: bool) -> bool:
    """A row of words, where the table's rows have values. `apart` says that an empty row sets it off."""
    place, first = next((place, cell.strip()) for place, cell in enumerate(row) if cell.strip())
    column = [other[place].strip() for other in above if len(other) == layout.width and place < len(other)]
    if (
        _NOTE.match(first)
        and (":" in first or filled(row) == 1)
        and sum(bool(_NOTE.match(cell)) for cell in column) <= len(column) // 2
    ):
        return True
    fitting, foreign = compare(row, layout.shapes)
    if fitting or shape_of(first) != "text":
        return False
    prose, lone = len(" ".join(row).split()) >= filled(row) + 2, filled(row) == 1 < layout.width
    if len(row) != layout.width:
        return prose or apart or (lone and 2 * len(column) > len(above))
    if lone:
        return place in layout.shapes or apart or (prose and len(first) > 1.5 * max(map(len, column), default=0))
    return bool(layout.shapes) and prose + apart + (len(foreign) == len(layout.shapes)) >= 2


def _check_ragged(body: Body, kept: Vector, account: Account) -> None:
    width, short = body.layout.width, []
    needed = span(body.layout.names) if body.layout.names else width
    places = np.array(list(body.ragged), int)
    for place in places[np.isin(places, kept)].tolist():
        row, line = body.ragged[place], body.layout.first + place + 1
        if span(row) > width or (len(row) < needed and not body.aligned):
            remedy = (
                "Fill empty cells with NA, and quote cells that hold spaces."
                if not body.aligned
                else "A cell that holds the separator must be in quotes."
            )
            raise InputError(
                f"line {line:,} has {counted(len(row), 'cell')} where the table has {width}: {quoted(' '.join(row))}. {remedy}"
            )
        if len(row) < needed:
            short.append(line)
    if short == [body.layout.first + body.cells.num_rows] and not body.finished:
        raise InputError(
            f"it stops in the middle of line {short[0]:,}, so it seems truncated. Fetch it again, or set read.footer to 1.",
            Remedy("Skip the last line", {"read.footer": "1"}),
        )
    if short:
        account.note(f"Took the last cells as missing in {counted(len(short), 'short row')}, from line {short[0]:,}.")
