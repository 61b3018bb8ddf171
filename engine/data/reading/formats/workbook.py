"""A sheet of an xlsx, xls or ods workbook, as cells of text: from there on it is read like any other table."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import pyarrow as pa
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ....errors import InputError
from ...wording import listed, quoted
from ..arrow import Cells, compute
from ..body import Body
from ..header import HEAD_ROWS, find_layout
from ..options import Account, Options
from .sheet_sizes import survey

OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ABOUT = re.compile(r"(?i)notes?|read ?me|info\w*|about|cover|metadata|contents|instructions|legend|codebook")


def split_workbook(content: bytes, options: Options, account: Account) -> Body:
    try:
        merges = content.startswith(OLD_OFFICE) or survey(content)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            sheet = _choose_sheet(book, options.sheet, merges, account)
            rows = sheet.to_python(skip_empty_area=False)
            if merges:
                _fill_merged(rows, sheet.merged_cell_ranges or [])
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError, CalamineError):
        raise InputError(
            "it is truncated, damaged, locked or not a workbook. Save it again as xlsx, without a password."
        ) from None
    except OverflowError:
        raise InputError(
            "a cell is formatted as a date or duration, but is too large to be one. Format its column as numbers."
        ) from None
    blank = next((place for place, row in enumerate(rows) if any(cell != "" for cell in row)), 0)
    head = [list(map(_as_text, row)) for row in rows[: max(options.header or 0, blank) + HEAD_ROWS]]
    layout = find_layout(head, options.header, account)
    columns = list(zip(*rows[layout.first :], strict=True)) or [()] * layout.width
    names = [str(place) for place in range(len(columns))]

    def verbatim() -> pa.Table:
        return pa.table(
            [pa.array([_as_shown(cell) or None for cell in column], pa.string()) for column in columns], names=names
        )

    return Body(layout, pa.table(list(map(_as_cells, columns)), names=names), {}, verbatim=verbatim)


def _fill_merged(rows: list[list[Any]], ranges: list[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """A label merged down a column belongs to each of its rows."""
    for (top, left), (bottom, right) in ranges:
        if left == right and top < len(rows) and left < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]


def _choose_sheet(book: CalamineWorkbook, wanted: str | None, merges: bool, account: Account) -> CalamineSheet:
    """The sheet that the user names or numbers; otherwise the first with a table on it."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    account.sheets = names
    if wanted is not None:
        spellings = {str(place + 1): name for place, name in enumerate(names)} | {
            name.strip().casefold(): name for name in names
        }
        if wanted.strip().casefold() not in spellings:
            raise InputError(f"it has no sheet {quoted(wanted)}. Its sheets are {listed(names, 12)}.")
        sheet = book.get_sheet_by_name(spellings[wanted.strip().casefold()], load_merged_cells=merges)
    else:
        sheets.sort(key=lambda sheet: (sheet.visible != SheetVisibleEnum.Visible, bool(_ABOUT.fullmatch(sheet.name))))
        best, empty = None, set()
        for name in [sheet.name for sheet in sheets]:
            sheet = book.get_sheet_by_name(name, load_merged_cells=merges)
            if not sheet.height:
                empty.add(name)
            elif best is None or _rank(sheet) > _rank(best):
                best = sheet
        if best is None:
            raise InputError("it is empty.")
        sheet = best
        if others := {name: f"Read sheet {name}" for name in names if name != sheet.name and name not in empty}:
            account.doubt(f"Read the sheet {quoted(sheet.name)}.", "sheet", dict(list(others.items())[:8]))
    account.reading["sheet"] = sheet.name
    return sheet


def _rank(sheet: CalamineSheet) -> tuple[bool, int]:
    """All sheets with rows of numbers rank alike; the others by their size."""
    rows = sheet.to_python(nrows=50)
    numbers = sum(any(isinstance(cell, int | float) for cell in row) for row in rows)
    return (True, 0) if numbers >= 2 else (False, 0 if _ABOUT.fullmatch(sheet.name) else sheet.height * sheet.width)


def _as_cells(column: Sequence[Any]) -> Cells:
    if set(map(type, column)) == {float}:
        return compute.replace_substring_regex(pa.array(column).cast(pa.string()), r"^(-?[1-9]\d*\.\d{3})$", r"\10")
    return pa.array([_as_text(cell) or None for cell in column], pa.string())


def _as_shown(cell: Any) -> str:
    if isinstance(cell, timedelta):
        minutes, rest = divmod(abs(cell), timedelta(minutes=1))
        return f"{'-' * (cell < timedelta())}{minutes // 60}:{minutes % 60:02}{str(rest)[4:]}"
    return repr(cell).removesuffix(".0") if type(cell) is float else str(cell)


def _as_text(cell: Any) -> str:
    text = _as_shown(cell)
    # A stored 1.234 is no thousand, whatever marks the typed cells use: a fourth decimal says so.
    return text + "0" if type(cell) is float and text[-4:-3] == "." and abs(cell) >= 1 and "e" not in text else text
