"""Finding where a table ends: notes and totals below it are not data."""

import re
from collections.abc import Sequence

from .cells import shape_of
from .header import Layout
from .rows import Row, all_text, filled, words

TAIL_ROWS = 60
_NOTE = re.compile(
    r"(?i)(sources?|notes?|quelle|fuente|copyright|generated|exported|last updated|data from)\b"
    r"|[*†©]|# |```|[-=_]{3}|\(\d+ rows?\)"
)
_TOTAL = re.compile(
    r"(?i)((grand |overall )?totals?( général| general)?|totale|totaal|sum|summe|(ins)?gesamt|gesamtergebnis|suma"
    r"|итого|всего|合計|合计|总计|합계)( ?\(.*\))?:?"
)
_STATISTIC = re.compile(
    r"(?i)((class )?(mean|average)|avg|median|mittelwert|promedio|moyenne|среднее|平均|평균|min(imum)?|max(imum)?"
    r"|s\.?d|std?\.? ?(dev|deviation)?|standard (deviation|error)|variance|count|n(?= ?[=:]))\.? ?[=:]?"
)


def count_footer(rows: Sequence[Row], gaps: Sequence[int], layout: Layout) -> int:
    """How many of the table's last `rows` are footer. `gaps` are the places of those that follow an empty row."""
    # Empty rows set a footer apart only where they are rare, and only the last few rows can be one.
    near_end = [gap for gap in gaps if len(rows) - gap < 20] if len(gaps) <= max(2, len(rows) // 4) else []
    apart_from = min(near_end, default=len(rows))
    end = len(rows)
    while end > 1 and (
        _is_summary(rows[end - 1], rows[: end - 1], layout)
        or _is_note(rows[end - 1], rows[: end - 1], layout, apart=end > apart_from)
    ):
        end -= 1
    # Max may be a student. Among names he is a statistic only beside another, or below an empty row.
    place, label = _first_cell(rows[-1]) if rows else (0, "")
    if end == len(rows) - 1 < apart_from and place not in layout.pattern.shapes and label in ("Max", "Min"):
        return 0
    return len(rows) - end


def starts_another_table(row: Row, layout: Layout) -> bool:
    """Whether a row that follows an empty one is a header: different words, wherever the table has values."""
    fitting, foreign = layout.pattern.compare(row)
    words_there = {row[column] for column in foreign}
    return not fitting and len(words_there) == len(layout.pattern.shapes) > 1 and all_text(row)


def _is_summary(row: Row, above: Sequence[Row], layout: Layout) -> bool:
    """A row labelled as a total or a statistic, in a column where that word is not one of the labels."""
    place, label = _first_cell(row)
    others = [other[place].strip().casefold() for other in above if place < len(other)]
    if not layout.pattern.shapes or label.casefold() in others or len(above) < 2:
        return False
    if any(map(_STATISTIC.fullmatch, others[:2])):  # a table of statistics has them all the way down
        return False
    never_repeats = len(set(others)) == len(others) >= 5
    return bool(
        _TOTAL.fullmatch(label) or (_STATISTIC.fullmatch(label) and (place in layout.pattern.shapes or never_repeats))
    )


def _is_note(row: Row, above: Sequence[Row], layout: Layout, apart: bool) -> bool:
    """A row of words, where the table's rows have values. A last row that merely lacks its values is not one."""
    place, first = _first_cell(row)
    shapes = layout.pattern.shapes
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
