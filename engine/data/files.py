"""The way in for a user's file: bytes to a Table or a Photo."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from ..errors import InputError, Remedy
from .limits import MAX_FILE_BYTES, check_bytes
from .photo import Photo
from .reading.assembly import build_table, data_columns, for_columns
from .reading.body import Body
from .reading.formats.delimited import split_text, unsplit_lines
from .reading.formats.images import read_image
from .reading.formats.parquet import split_parquet
from .reading.formats.workbook import OLD_OFFICE, split_workbook
from .reading.options import Account, Options, parse_options
from .table import Table

IMAGE_SUFFIXES = ("png", "jpg", "jpeg", "mpo", "webp", "gif", "tif", "tiff", "bmp", "avif", "heic", "heif")

# A file's first bytes say what it is; its name may not.
_IMAGE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II[*+]\0|MM\0[*+]|BM....\0\0\0\0|....ftyp(avi[fs]|he[ivm].|m[is]f1)",
    re.DOTALL,
)
_OTHER_KINDS = {
    b"%PDF": "a PDF document. Copy the table into a spreadsheet, or save the picture as PNG",
    b"\x1f\x8b": "a gzip archive. Unpack it first",
    b"7z\xbc\xaf": "a 7z archive. Unpack it first",
    b"SQLite format 3\0": "a database. Export one table as CSV",
    b"\x93NUMPY": "a NumPy file. Save the array as CSV",
}


def read_file(content: bytes, name: str, options: Mapping[str, str] = {}) -> Table | Photo:
    """Read a table or an image. `options` are the `read.*` overrides, as text and without their prefix."""
    overrides = parse_options(options)
    try:
        check_bytes(len(content))
        hashed = hashlib.sha256(repr((name, sorted(options.items()))).encode())
        hashed.update(content)
        digest = hashed.hexdigest()[:32]
        if _IMAGE.match(content):
            if any(options.values()):
                raise InputError("it is an image, and the read options are for tables.")
            return read_image(content, name, digest)
        account = Account(given=[key for key, text in options.items() if text])
        body = split_file(content, name, overrides, account)
        columns = data_columns(body, overrides.footer, account)
        table = build_table(columns, name, digest, for_columns(overrides, body.layout, columns), account)
        return replace(table, options=dict(options), source=content)
    except InputError as cause:
        raise InputError(f"Cannot read {name}: {cause}", cause.remedy) from None


def open_file(path: str | Path, /, **options: str) -> Table | Photo:
    """Read the file at `path`: `open_file("marks.csv", separator=";")`."""
    path = Path(path)
    try:
        check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            content = file.read(path.stat().st_size or MAX_FILE_BYTES + 1)  # a pipe has no size
    except (InputError, OSError) as cause:
        raise InputError(f"Cannot read {path}: {getattr(cause, 'strerror', cause)}") from None
    return read_file(content, path.name, options)


def split_file(content: bytes, name: str, options: Options, account: Account) -> Body:
    """A table's file as cells, from its first row of data on."""
    _refuse_other_kinds(content, name)
    workbook, parquet = content.startswith((b"PK\3\4", OLD_OFFICE)), content.startswith(b"PAR1\x15")
    kind, foreign = ("a workbook", ("separator", "encoding")) if workbook else ("a text file", ("sheet",))
    if parquet:
        kind, foreign = "a Parquet file", ("separator", "encoding", "sheet", "header")
    for key in foreign:
        if getattr(options, key) is not None:
            raise InputError(f"it is {kind}, which has no {key}.", Remedy("Read it as it is", {f"read.{key}": None}))
    if parquet:
        return split_parquet(content, account)
    body = (split_workbook if workbook else split_text)(content, options, account)
    if options.separator is None and (lines := unsplit_lines(body)):
        account.note("Each row was held in a single cell; split it into columns.")
        return split_text(lines, Options(encoding="utf-8"), replace(account, reading={}))
    return body


def _refuse_other_kinds(content: bytes, name: str) -> None:
    if not content:
        raise InputError("it is empty.")
    for start, kind in _OTHER_KINDS.items():
        if content.startswith(start):
            raise InputError(f"it is {kind}.")
    if name.rpartition(".")[2].lower() in IMAGE_SUFFIXES:
        raise InputError("it is named like an image, but is not a PNG, JPEG, WebP, GIF, TIFF, BMP, AVIF or HEIC image.")
