"""The rows below the header: dropping those that are not data, and refusing those that cannot be placed."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ...arrays import Vector
from ...errors import InputError, Remedy
from ..limits import check_shape
from ..roles import Kind
from ..wording import counted, quoted
from .arrow import Cells, compute, rows_at
from .footer import TAIL_ROWS, count_footer, starts_another_table, total_label
from .header import Layout
from .options import Account
from .rows import Pattern, Row, filled, span
from .summaries import agreement
from .values.cells import rough_value

_MOST_ADDED = 20_000  # a longer table comes from a program, which would have labelled its totals


class Body(NamedTuple):
    layout: Layout
    cells: pa.Table  # one row for each of the file's, from `layout.first` on
    ragged: Mapping[int, Row]  # the rows that came with more or fewer cells than the others, as they came
    aligned: bool = True  # False where an empty cell leaves no trace, so that a short row cannot be placed
    finished: bool = True  # False if the last line has no line end
    bare: bool = False  # True where the format holds rows of data and nothing else; then numbers need not be text
    verbatim: Callable[[], pa.Table] | None = None  # the cells as the user sees them, where `cells` differ


def bare_body(names: list[str], columns: Sequence[Cells], kinds: Mapping[str, Kind]) -> Body:
    if not names:
        raise InputError("it has no columns of numbers, dates or labels.")
    layout = Layout(names, 0, len(names), Pattern(len(names), len(names), {}, []), kinds=kinds)
    return Body(layout, pa.table(list(columns), names=list(map(str, range(len(names))))), {}, bare=True)


def data_rows(body: Body, footer: int | None, account: Account) -> Vector:
    """The places of all but empty rows, repeats of the header, footers and totals. `footer` is the user's override."""
    empty = repeats = np.zeros(body.cells.num_rows, bool)
    if body.bare:
        footer = footer or 0
    else:
        empty = _rows_like(body.cells, [""] * body.layout.width)
        empty[[place for place, row in body.ragged.items() if filled(row)]] = False
        repeats = _rows_like(body.cells, body.layout.names) if body.layout.names else repeats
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
    if footer is None and len(kept) > 2 and (label := total_label(_rows(body, kept[-1:])[0])):
        doubt = f"Kept the last row, {quoted(label)}, as its numbers are not the totals of the rows above."
        account.doubt(doubt, "footer", {str(skipped + 1): "Skip the last row"})
    if gaps := int(empty[kept[0] : kept[-1]].sum()):
        account.note(f"Skipped {counted(gaps, 'empty row')}.")
    if repeats.any():
        account.note(f"Skipped {counted(int(repeats.sum()), 'repeat')} of the header.")
    return kept


def _rows_like(cells: pa.Table, row: Row) -> Vector:
    """Which rows equal `row`, padding aside."""
    places = None
    for column, wanted in zip(cells.itercolumns(), row, strict=True):
        column = column if places is None else column.take(places)
        if wanted := wanted.strip():
            same = compute.equal(compute.ascii_trim_whitespace(column), wanted).fill_null(False).to_numpy()
        else:
            same = compute.utf8_is_space(column).fill_null(True).to_numpy()
        places = np.flatnonzero(same) if places is None else places[same]
        if not len(places):
            break
    like = np.zeros(cells.num_rows, bool)
    like[places] = True
    return like


def _rows(body: Body, places: Vector) -> list[Row]:
    if not len(places):
        return []
    rows = zip(*(column.cast(pa.string()).to_pylist() for column in rows_at(body.cells, places).columns), strict=True)
    return [
        body.ragged.get(int(place)) or [cell or "" for cell in row] for place, row in zip(places, rows, strict=True)
    ]


def _count_footer(body: Body, kept: Vector, empty: Vector) -> int:
    """How many of the `kept` rows lie below the table: a second table, notes, and totals."""
    after_gap = 1 + np.flatnonzero(empty[kept[1:] - 1])
    rare_gaps = after_gap[:20] if len(after_gap) <= max(1, len(kept) // 4) else []
    seconds = (at for at in rare_gaps if starts_another_table(_rows(body, kept[at : at + 1])[0], body.layout))
    end = int(next(seconds, len(kept)))
    tail = kept[:end][-min(TAIL_ROWS, 10 + 10_000 // body.layout.width) :]
    gaps = [place for place in range(1, len(tail)) if empty[tail[place] - 1]]
    table = kept[:end]
    end -= count_footer(_rows(body, tail), gaps, body.layout, lambda last: rows_at(body.cells, table[:-last]))
    return len(kept) - end + (3 < end <= _MOST_ADDED and _ends_with_sums(body, kept[:end], apart=end - 1 in after_gap))


def _ends_with_sums(body: Body, places: Vector, apart: bool) -> bool:
    """Whether each number in the last row is its column's sum. In a short table, that row must stand out too."""
    *above, last = _rows(body, places[-4:])
    columns = body.layout.pattern.compare(last)[0]
    stands_out = apart or filled(last) < min(map(filled, above))
    if not columns or not (stands_out or (len(columns) > 1 and len(places) > 8)):
        return False
    # A sum exceeds its parts, and that clears nearly every table without adding it up.
    if not all(0 < rough_value(row[at]) < rough_value(last[at]) for at in columns for row in above if row[at:]):
        return False
    return agreement(last, columns, rows_at(body.cells, places[:-1]), [np.sum]) == 1


def _check_ragged(body: Body, kept: Vector, account: Account) -> None:
    width, short = body.layout.width, []
    needed = span(body.layout.names) if body.layout.names else width
    places = np.array(list(body.ragged), int)
    for place in places[np.isin(places, kept)].tolist():
        row, line = body.ragged[place], body.layout.first + place + 1
        if span(row) > width or (len(row) < needed and not body.aligned):
            remedy = "Put quotes round any cell that holds the separator" + ("" if body.aligned else ", and NA in gaps")
            found = f"line {line:,} has {counted(len(row), 'cell')} where the table has {width}"
            raise InputError(f"{found}: {quoted(' '.join(row))}. {remedy}.")
        if len(row) < needed:
            short.append(line)
    if short == [body.layout.first + body.cells.num_rows] and not body.finished:
        raise InputError(
            f"it seems truncated: it stops within line {short[0]:,}. Fetch it again, or skip that line.",
            Remedy("Skip the last line", {"read.footer": "1"}),
        )
    if short:
        account.note(f"Took the last cells as missing in {counted(len(short), 'short row')}, from line {short[0]:,}.")
