"""Finding where a table ends: notes and totals below it are not data."""

import re
from collections.abc import Callable, Sequence

import pyarrow as pa

from .header import Layout
from .rows import Row, all_text, filled, words
from .summaries import TOTAL, Statistic, is_summary, statistics_named
from .values.cells import shape_of

TAIL_ROWS = 60
_NOTE = re.compile(
    r"(?i)(sources?|notes?|quelle|fuente|copyright|generated|exported|last updated|data from)\b"
    r"|[*†©]|# |```|[-=_]{3}|\(\d+ rows?\)"
)


def count_footer(rows: Sequence[Row], gaps: Sequence[int], layout: Layout, cells: Callable[[int], pa.Table]) -> int:
    """How many of the table's last `rows` are footer.

    `gaps` are the places of those that follow an empty row. `cells(n)` is the whole table without its last n rows.
    """
    # Empty rows set a footer apart only where they are rare, and only the last few rows can be one.
    near_end = [gap for gap in gaps if len(rows) - gap < 20] if len(gaps) <= max(2, len(rows) // 4) else []
    apart_from = min(near_end, default=len(rows))
    claims: dict[int, tuple[Statistic, ...]] = {}
    end = len(rows)
    while end > 1:
        if statistics := _claimed(rows[end - 1], rows[: end - 1], layout):
            claims[end - 1] = statistics
        elif not _is_note(rows[end - 1], rows[: end - 1], layout, apart=end > apart_from):
            break
        end -= 1
    for first in sorted(claims):
        above = cells(len(rows) - end)
        true = [
            is_summary(rows[place], layout.pattern.compare(rows[place])[0], above, claims[place])
            for place in sorted(claims)
            if place >= first
        ]
        # Max may be a student with the top mark. He is a statistic only beside another, or below an empty row.
        place, label = _first_cell(rows[first])
        named = label in ("Max", "Min") and len(true) == 1 and first < apart_from and place not in layout.pattern.shapes
        if true[0] and 2 * sum(true) >= len(true) and not named:
            break
        end = first + 1
    return len(rows) - end


def total_label(row: Row) -> str | None:
    label = _first_cell(row)[1]
    return label if TOTAL.fullmatch(label) else None


def starts_another_table(row: Row, layout: Layout) -> bool:
    """Whether a row that follows an empty one is a header: different words, wherever the table has values."""
    fitting, foreign = layout.pattern.compare(row)
    words_there = {row[column] for column in foreign}
    return not fitting and len(words_there) == len(layout.pattern.shapes) > 1 and all_text(row)


def _claimed(row: Row, above: Sequence[Row], layout: Layout) -> tuple[Statistic, ...]:
    """The statistics that a row's label names, in a column where that word is not one of the labels."""
    place, label = _first_cell(row)
    others = [other[place].strip().casefold() for other in above if place < len(other)]
    usable = layout.pattern.compare(row)[0] and label.casefold() not in others and len(above) > 1
    return statistics_named(label) if usable else ()


def _is_note(row: Row, above: Sequence[Row], layout: Layout, apart: bool) -> bool:
    """A row of words, where the table's rows have values. A last row that merely lacks its values is not one."""
    place, first = _first_cell(row)
    shapes = layout.pattern.shapes
    # Counted from the right, a row still has its values in place when a stray separator has cut a label in two.
    valued = any(len(layout.pattern.compare(cells)[0]) == len(shapes) > 0 for cells in (row, row[-layout.width :]))
    if valued and len(row) >= layout.width and not apart:
        return False
    column = [other[place].strip() for other in above if len(other) == layout.width and place < len(other)]
    usual_here = 2 * sum(bool(_NOTE.match(cell)) for cell in column) > len(column)
    out_of_place = ":" in first or filled(row) == 1 or place in shapes or len(row) != layout.width
    if _NOTE.match(first) and out_of_place and not usual_here:
        return True
    fitting, foreign = layout.pattern.compare(row)
    if fitting or shape_of(first) != "text":
        return False
    if first in ("*", "†") and foreign and not usual_here:
        return True
    if len(row) == layout.width and place not in shapes and not apart and _is_proper_name(first):
        return False
    prose, lone = words(row) >= filled(row) + 2, filled(row) == 1 < layout.width
    if len(row) != layout.width:
        return prose or apart or (lone and 2 * len(column) > len(above))
    if lone:
        return place in shapes or apart or (prose and len(first) > 1.5 * max(map(len, column), default=0))
    return bool(shapes) and prose + apart + (len(foreign) == len(shapes)) >= 2


def _is_proper_name(cell: str) -> bool:
    """ "Ann de Souza", not "Figures are rounded"."""
    parts = cell.split()
    return (
        len(parts) <= 5
        and all(re.fullmatch(r"[^\W\d]+([-'’][^\W\d]+)*", part) for part in parts)
        and parts[-1].istitle()
    )


def _first_cell(row: Row) -> tuple[int, str]:
    return next((place, cell.strip()) for place, cell in enumerate(row) if cell.strip())
