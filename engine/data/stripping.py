"""A user's data as a file to pass on: the same pixels or values, and nothing else that the original held."""

import io
import re
from collections.abc import Sequence

import numpy as np
from PIL import ExifTags, Image

from .files import read_file
from .photo import Photo
from .table import Table

_JPEG_START, _JPEG_END = b"\xff\xd8", b"\xff\xd9"
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd8\xff]")
_COLOUR_SEGMENTS = b"ICC_PROFILE\0", b"Adobe"  # the only extras that the pixels depend on


def bare_photo(content: bytes, photo: Photo) -> bytes:
    """The same pixels, with no place, time, camera or thumbnail. A JPEG stays one, since its PNG is far larger."""
    if content.startswith(_JPEG_START):
        bare = _bare_jpeg(content)
        again = read_file(bare, photo.name)
        if isinstance(again, Photo) and np.array_equal(again.pixels, photo.pixels):
            return bare
    file = io.BytesIO()
    Image.fromarray(photo.pixels if photo.alpha is None else np.dstack([photo.pixels, photo.alpha])).save(file, "PNG")
    return file.getvalue()


def _bare_jpeg(content: bytes) -> bytes:
    """Its segments up to the first picture's end, less the notes. Pillow would compress the picture afresh."""
    upright = Image.Exif()
    upright[ExifTags.Base.Orientation] = Image.open(io.BytesIO(content)).getexif().get(ExifTags.Base.Orientation, 1)
    exif = upright.tobytes()
    parts, at = [_JPEG_START, b"\xff\xe1", (len(exif) + 2).to_bytes(2), exif], len(_JPEG_START)
    while (marker := _MARKER.search(content, at)) and marker[0] != _JPEG_END:
        parts.append(content[at : marker.start()])  # the compressed pixels
        at = marker.end() + int.from_bytes(content[marker.end() : marker.end() + 2])
        note = marker[0][1] >= 0xE0
        if not note or content.startswith(_COLOUR_SEGMENTS, marker.end() + 2):
            parts.append(content[marker.start() : at])
    return b"".join([*parts, content[at : marker.start() if marker else None], _JPEG_END])


def bare_table(table: Table, columns: Sequence[str]) -> tuple[bytes, dict[str, str]]:
    """A Parquet file of these columns, and the overrides with which it reads back as they are now."""
    frame = table.frame[list(columns)]
    options = {"footer": "0", "case": "keep"} | {f"type.{name}": table.kinds[name] for name in columns}
    options |= {f"role.{name}": role for name, role in table.roles.items() if name in columns}
    if len(frame.dropna(how="all")) < len(frame):  # a reader skips empty rows, which would renumber the others
        frame = frame.assign(**{"row number": np.arange(1, len(frame) + 1)})
    return frame.to_parquet(index=False), options
