"""CSV, TSV and text columns, split into cells."""

import csv
import io
import re
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from ....errors import InputError
from ...limits import MAX_ROWS, MAX_TEXT_CELLS, check_cells, check_shape
from ..body import Body
from ..header import HEAD_ROWS, Layout, find_layout
from ..options import SEPARATORS, Account, Options
from ..rows import Row, is_comment
from ..values.cells import shape_of
from .arff import ARFF, split_arff
from .decoding import to_utf8
from .orange import orange_layout
from .separators import guess_separator, unify

_BLOCK = 2**22
_DECLARED = re.compile(rb'"?sep=([^"\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
# What a spreadsheet that expects semicolons adds to each line of a file with commas.
_PADDING = re.compile(rb";+(?=[\r\n]|\Z)")
_NOT_TABLES = {
    "JSON": re.compile(rb'\s*(\[\s*)?(\{\s*"[^"\n]*"\s*:|\[\s*\[)|\s*\[\s*\{'),
    "HTML or XML": re.compile(rb"\s*<(!doctype|html|\?xml|svg|table|head|body)", re.IGNORECASE),
    "RTF": re.compile(rb"\{\\rtf"),
}


def split_text(content: bytes, options: Options, account: Account) -> Body:
    text = to_utf8(content, options.encoding, account)
    if not text or text.isspace():
        raise InputError("it is empty.")
    if ARFF.match(text):
        return split_arff(text)
    for kind, start in _NOT_TABLES.items():
        if start.match(text[:1000]):
            raise InputError(f"it is {kind}, not a table of rows and columns. Save the table as CSV or xlsx.")
    finished = text.endswith((b"\n", b"\r"))
    lines = max(_count(text, "\n"), _count(text, "\r") if b"\r" in text else 0) + (not finished)
    if lines > MAX_ROWS + 2 * HEAD_ROWS:
        _check_row_count(text)
    separator = options.separator
    if declared := _DECLARED.match(text):
        text, separator = text[declared.end() :], declared[1].decode() if separator is None else separator
    separator = guess_separator(text) if separator is None else separator
    account.reading["separator"] = next((name for name, mark in SEPARATORS.items() if mark == separator), separator)
    if separator.startswith(",") and all(line.endswith(b";") for line in text[: 2**16].splitlines()[:5]):
        text = _PADDING.sub(b"", text)
    text, delimiter = unify(text, separator)
    head, starts = _head(text, delimiter, options.header or 0)
    layout = orange_layout(head) if separator == "\t" and options.header in (None, 1) else None
    if layout:
        account.note("Took the columns' types and roles from lines 2 and 3, as Orange writes them.")
    else:
        layout = find_layout(head, options.header, account)
    check_cells(lines, max(layout.width, 20), MAX_TEXT_CELLS)
    if options.separator is None and separator == "," and layout.names is None and layout.width == 2:
        _doubt_two_columns(head[layout.first :], account)
    start = starts[layout.first]
    try:
        cells, ragged = _split(text, start, delimiter, layout)
    except pa.ArrowInvalid:
        _check_quotes(text, start, delimiter, layout)
        raise InputError(f"it has a row longer than {_BLOCK // 2**20} MB.") from None
    last_line = b"".join(text[-(2**16) :].rstrip().splitlines()[-1:])
    cells_span_lines = layout.first + cells.num_rows < lines and text.find(b'"', start) >= 0
    if cells_span_lines or last_line.count(b'"') % 2:
        _check_quotes(text, start, delimiter, layout)
    return Body(layout, cells, ragged, aligned=not separator.startswith(" "), finished=finished)


def unsplit_lines(body: Body) -> bytes | None:
    """A spreadsheet that expects another separator puts each line of a CSV in one cell. These are those lines."""
    names, pattern = body.layout.names, body.layout.pattern
    if not names or body.bare or body.layout.width > 1 or body.ragged or pattern.shapes:
        return None
    lines = [" ".join(row[0][:10_000].split()) for row in (names, *pattern.sample)]
    for mark in ",;":
        rows = list(csv.reader(lines, delimiter=mark))
        even = len(rows[0]) > 1 and all(len(row) == len(rows[0]) for row in rows)
        if even and any(shape_of(cell) == "number" for cell in rows[-1]):
            return "\n".join([names[0], *body.cells.column(0).drop_null().to_pylist(), ""]).encode()
    return None


def _count(text: bytes, character: str) -> int:
    """Several times as fast as `bytes.count`."""
    codes = np.frombuffer(text, np.uint8)
    return sum(int(np.count_nonzero(codes[at : at + 2**17] == ord(character))) for at in range(0, len(text), 2**17))


def _check_row_count(text: bytes) -> None:
    """Count the line ends that close a row: those outside quotes, with something before them."""
    rows, quoting = 0, False
    for start in range(1, len(text), _BLOCK):
        block = np.frombuffer(text, np.uint8)[start - 1 : start + _BLOCK]
        ends = (block == ord("\n")) | (block == ord("\r"))
        closing = ends[1:] & ~ends[:-1]
        quotes = block[0 if start == 1 else 1 :] == ord('"')
        if quoting or quotes.any():
            inside = np.logical_xor.accumulate(quotes) ^ quoting
            closing, quoting = closing & ~inside[-len(closing) :], bool(inside[-1])
        rows += int(np.count_nonzero(closing))
        check_shape(rows=rows - 2 * HEAD_ROWS)


def _head(text: bytes, delimiter: str, header: int) -> tuple[list[Row], list[int]]:
    """The first rows, well past line `header`, and the byte at which each starts."""
    lines = text[:_BLOCK].splitlines(keepends=True)
    lines = lines[:-1] if len(text) > _BLOCK and len(lines) > 1 else lines
    reader = csv.reader((line.decode(errors="replace") for line in lines), delimiter=delimiter)
    rows: list[Row] = []
    starts, used, cells = [0], 0, 0
    try:
        for row in islice(reader, min(header + HEAD_ROWS, MAX_ROWS)):
            rows.append(row)
            starts.append(starts[-1] + sum(map(len, lines[used : reader.line_num])))
            used, cells = reader.line_num, cells + len(row)
            if cells > 20_000 and len(rows) > header + 12:
                break
    except csv.Error:
        longest = f"has a cell of more than {csv.field_size_limit():,} characters"
        raise InputError(f"line {used + 1:,} opens a quote that is never closed, or {longest}.") from None
    return rows, starts


def _split(text: bytes, start: int, delimiter: str, layout: Layout) -> tuple[pa.Table, dict[int, Row]]:
    schema = pa.schema([(str(place), pa.string()) for place in range(layout.width)])
    ragged: dict[int, Row] = {}
    if start >= len(text):
        return schema.empty_table(), ragged
    irregular: dict[int, str] = {}

    def set_aside(row: Any) -> str:
        irregular[row.number - 1] = row.text
        return "skip"

    def read(threads: bool) -> pa.Table:
        arrow: Any = pyarrow.csv
        block = _BLOCK * (1 + layout.width // 500)
        return arrow.read_csv(
            pa.BufferReader(pa.py_buffer(text)[start:]),
            arrow.ReadOptions(column_names=schema.names, use_threads=threads, block_size=block),
            arrow.ParseOptions(
                delimiter=delimiter,
                newlines_in_values=text.find(b'"', start) >= 0,
                ignore_empty_lines=False,
                invalid_row_handler=None if threads else set_aside,
            ),
            arrow.ConvertOptions(check_utf8=False, column_types=schema, null_values=[""], strings_can_be_null=True),
        )

    # Threads cannot tell where an irregular row was, so a file that has one is read in order.
    if len(text) > _BLOCK:
        with suppress(pa.ArrowInvalid):
            return read(threads=True), ragged
    cells = read(threads=False)
    if not irregular:
        return cells, ragged
    for place, line in irregular.items():
        try:
            ragged[place] = [] if is_comment(line) else next(csv.reader([line], delimiter=delimiter), [])
        except csv.Error:
            raise _unclosed_quote(layout.first + place + 1) from None
    padded = [
        [row[place] or None if place < len(row) else None for row in ragged.values()] for place in range(layout.width)
    ]
    cells = pa.concat_tables([cells, pa.table(padded, schema=schema)])
    if min(ragged) < cells.num_rows - len(ragged):
        late = np.zeros(cells.num_rows, bool)
        late[list(ragged)] = True
        cells = cells.take(np.argsort(np.argsort(late, kind="stable")))
    return cells, ragged


def _check_quotes(text: bytes, start: int, delimiter: str, layout: Layout) -> None:
    """A stray quote would swallow the rows after it without a word."""
    reader = csv.reader(
        io.TextIOWrapper(io.BytesIO(text[start:]), "utf-8", newline=""), delimiter=delimiter, strict=True
    )
    line = 0
    while True:
        try:
            for _ in reader:
                line = reader.line_num
            return
        except csv.Error as error:
            # Text after a closing quote on the same line harms no other row.
            if reader.line_num > line + 1 or "expected after" not in str(error):
                raise _unclosed_quote(layout.first + line + 1) from None
            line = reader.line_num


def _unclosed_quote(line: int) -> InputError:
    return InputError(
        f"line {line:,} opens a quote that is never closed: the file is truncated, or the quote is a stray."
    )


def _doubt_two_columns(rows: list[Row], account: Account) -> None:
    lines = [",".join(row) for row in rows if row]
    if all(re.fullmatch(r"-?\d+,\d+", line) for line in lines):
        account.doubt(f"Read {lines[0]} as two numbers.", "separator", {"none": "Read as one number"})
