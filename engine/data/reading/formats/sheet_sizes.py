"""Measuring an xlsx or ods workbook's sheets before they are read."""

import io
import re
import zipfile

from ....errors import InputError
from ...limits import MAX_SHEET_CELLS, check_cells, check_shape, check_unpacked

_FILLED_CELL = re.compile(rb"""\sr=["']([A-Z]{1,7})(\d{1,10})["'][^>/]*>""")


def survey(content: bytes) -> bool:
    """Refuse a workbook past the limits, and tell whether it has merged cells.

    A sheet is held as a full rectangle, so one cell in its far corner would cost gigabytes.
    """
    merges = False
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_unpacked(sum(part.file_size for part in archive.infolist()))
        if "content.xml" in archive.namelist():
            _survey_ods(archive.read("content.xml"))
        elif "xl/workbook.xml" not in archive.namelist():
            raise InputError("it is a zip archive or a document, not a workbook. Unpack it, or save it as xlsx or CSV.")
        for part in archive.infolist():
            rows = columns = 0
            # Reading each part to its end also proves that it is no larger than it says.
            with archive.open(part) as stream:
                rest = b""
                while block := stream.read(2**20):
                    if "worksheets/" in part.filename and (found := _FILLED_CELL.findall(rest + block)):
                        letters, numbers = (set(each) for each in zip(*found, strict=True))
                        rows, columns = max(rows, *map(int, numbers)), max(columns, *map(_column_number, letters))
                        check_shape(columns=columns)
                        check_cells(rows, columns, MAX_SHEET_CELLS)
                    merges = merges or b"mergeCell " in rest + block
                    rest = block[-200:]
    return merges


def _survey_ods(document: bytes) -> None:
    """Here a row or cell may stand for any number of copies. Those after the last value cost nothing."""
    for sheet in document.split(b"<table:table ")[1:]:
        rows = columns = 0
        for row in _to_last_value(sheet).split(b"<table:table-row")[1:]:
            rows += 1 + _copies(b"rows", row)
            if b"office:value-type" in row:
                used = _to_last_value(row)
                columns = max(columns, used.count(b"<table:table-cell") + _copies(b"columns", used))
        check_shape(columns=columns)
        check_cells(rows, columns, MAX_SHEET_CELLS)


def _to_last_value(part: bytes) -> bytes:
    last = part.rfind(b"office:value-type")
    return part[: part.find(b">", last) + 1] if last >= 0 else b""


def _copies(of: bytes, part: bytes) -> int:
    return sum(int(count) - 1 for count in re.findall(rb"number-%b-repeated=.(\d{1,18})" % of, part))


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))
