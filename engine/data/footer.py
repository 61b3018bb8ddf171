"""Finding where a table ends: notes and totals below it are not data."""

import re
from collections.abc import Sequence

from .cells import shape_of
from .header import Layout
from .rows import Row, filled, words

TAIL_ROWS = 60
_NOTE = re.compile(
    r"(?i)(sources?|notes?|quelle|fuente|copyright|generated|exported|last updated|data from)\b"
    r"|[*†©]|# |```|[-=_]{3}|\(\d+ rows?\)"
)
_TOTAL = re.compile(r"(?i)((grand )?totals?|totale|totaal|sum|summe|gesamt|suma|итого|всего|合計|合计|总计|합계):?")
_AVERAGE = re.compile(r"(?i)(mean|average|avg|median|mittelwert|promedio|moyenne):?")


def count_footer(rows: Sequence[Row], gaps: Sequence[int], layout: Layout) -> int:
    """How many of the table's last `rows` are footer. `gaps` are the places of those that follow an empty row."""
    # Empty rows set a footer apart only where they are rare, and only the last few rows can be one.
    near_end = [gap for gap in gaps if len(rows) - gap < 20] if len(gaps) <= max(2, len(rows) // 4) else []
    apart_from = min(near_end, default=len(rows))
    for place in range(len(rows) - 1, 0, -1):
        row, above = rows[place], rows[:place]
        if not (_is_total(row, above, layout) or _is_note(row, above, layout, apart=place >= apart_from)):
            return len(rows) - place - 1
    return max(len(rows) - 1, 0)


def _is_total(row: Row, above: Sequence[Row], layout: Layout) -> bool:
    """A row labelled as a total, in a column where that word is not one of the labels."""
    place, label = _first_cell(row)
    others = [other[place].strip().casefold() for other in above if place < len(other)]
    if not layout.pattern.shapes or label.casefold() in others or len(above) < 2:
        return False
    never_repeats = place in layout.pattern.shapes or len(set(others)) == len(others) >= 5
    return bool(_TOTAL.fullmatch(label) or (_AVERAGE.fullmatch(label) and never_repeats))


def _is_note(row: Row, above: Sequence[Row], layout: Layout, apart: bool) -> bool:
    """A row of words, where the table's rows have values. A last row that merely lacks its values is not one."""
    place, first = _first_cell(row)
    shapes = layout.pattern.shapes
    column = [other[place].strip() for other in above if len(other) == layout.width and place < len(other)]
    usual_here = 2 * sum(bool(_NOTE.match(cell)) for cell in column) > len(column)
    if _NOTE.match(first) and (":" in first or filled(row) == 1 or place in shapes) and not usual_here:
        return True
    fitting, foreign = layout.pattern.compare(row)
    if fitting or shape_of(first) != "text":
        return False
    prose, lone = words(row) >= filled(row) + 2, filled(row) == 1 < layout.width
    if len(row) != layout.width:
        return prose or apart or (lone and 2 * len(column) > len(above))
    if lone:
        return place in shapes or apart or (prose and len(first) > 1.5 * max(map(len, column), default=0))
    return bool(shapes) and prose + apart + (len(foreign) == len(shapes)) >= 2


def _first_cell(row: Row) -> tuple[int, str]:
    return next((place, cell.strip()) for place, cell in enumerate(row) if cell.strip())
