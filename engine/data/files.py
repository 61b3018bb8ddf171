"""The way in for a user's file: bytes to a Table or a Photo."""

import io
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image, ImageOps, UnidentifiedImageError

from ..errors import InputError
from .photo import Photo
from .table import Table

MAX_FILE_BYTES = 200 * 2**20


def read_file(content: bytes, name: str, options: Mapping[str, str] = {}) -> Table | Photo:
    """Read a table or an image. `options` are the `read.*` overrides without their prefix."""
    if unknown := set(options) - {"separator", "encoding"}:
        raise InputError(f"There is no reader option read.{min(unknown)}.")
    try:
        image = ImageOps.exif_transpose(Image.open(io.BytesIO(content)))
        return Photo.from_array(np.asarray(image.convert("RGB")), name)
    except UnidentifiedImageError:
        frame = pd.read_csv(io.BytesIO(content), sep=options.get("separator", ","), encoding=options.get("encoding"))
        return Table.from_frame(frame, name)


def open_file(path: str | Path, **options: str) -> Table | Photo:
    """Read the file at `path`."""
    return read_file(Path(path).read_bytes(), Path(path).name, options)
