"""Data as a Python program holds it, turned into a Table or a Photo."""

import io
from collections.abc import Mapping
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
from PIL import Image

from ..arrays import Array
from ..errors import InputError
from .files import open_file, read_file
from .photo import Photo
from .table import Table
from .wording import listed

TABLE_NAME, PHOTO_NAME = "your table", "your photo"
_ACCEPTED = "a DataFrame, an array, (X, y), a Pillow image or a file's path"


def as_data(value: Any, options: Mapping[str, str] = {}, *, grey_photo: bool = False) -> Table | Photo:
    """`options` say how a file is read. With `grey_photo`, an array of two dimensions is a photo, not a table."""
    if isinstance(value, str | PathLike):
        return open_file(str(value), **options)
    if options:
        raise InputError(f"read.{next(iter(options))} says how a file is read, but the data is not a file's path.")
    if isinstance(value, Table | Photo):
        return value
    if isinstance(value, Image.Image):
        return _from_pillow(value)
    if isinstance(value, np.ndarray) and (value.ndim == 3 or (value.ndim == 2 and grey_photo)):
        return _from_pillow(Image.fromarray(_as_bytes(value)))
    if isinstance(value, tuple) and len(value) == 2:
        return _labelled(as_frame(value[0]), value[1])
    return Table.from_frame(as_frame(value), TABLE_NAME)


def as_frame(value: Any) -> pd.DataFrame:
    """Any rows and columns as a DataFrame. An array's columns are called x1, x2 and so on."""
    if hasattr(value, "toarray"):  # a sparse matrix
        value = value.toarray()
    elif hasattr(value, "to_pandas"):  # Polars and Arrow
        value = value.to_pandas()
    try:
        frame = pd.DataFrame(value).infer_objects()
    except (ValueError, TypeError) as cause:
        raise InputError(f"The data must be {_ACCEPTED}. This {type(value).__name__} is not: {cause}") from None
    if frame.empty:
        raise InputError(f"The data is empty: it has {len(frame)} rows and {frame.shape[1]} columns.")
    if isinstance(frame.columns, pd.RangeIndex) and not isinstance(value, pd.DataFrame):
        frame = frame.rename(columns=lambda place: f"x{place + 1}")
    if (twice := frame.columns.astype(str).duplicated()).any():
        raise InputError(f"Each column needs a name of its own, but {listed(list(frame.columns[twice]))} repeats.")
    return frame


def _labelled(features: pd.DataFrame, y: Any) -> Table:
    """Rows and answers are paired by their place, as scikit-learn pairs them."""
    answers = as_frame(y)
    if answers.shape != (len(features), 1):
        raise InputError(f"y needs one value for each of the {len(features):,} rows of X, not the shape {np.shape(y)}.")
    target = str(answers.columns[0]) if answers.columns[0] not in ("x1", 0) else "y"
    if target in features.columns.astype(str):
        raise InputError(f"X already has a column called {target!r}. Leave the answers out of X, or rename it.")
    return Table.from_frame(features.assign(**{target: answers.iloc[:, 0].array}), TABLE_NAME, target)


def _from_pillow(image: Image.Image) -> Table | Photo:
    """By way of a file, so that orientation, colour profile and transparency are treated as in an upload."""
    file = io.BytesIO()
    kept = {"exif": image.getexif(), "icc_profile": image.info.get("icc_profile")}
    image.save(file, "TIFF" if image.mode in ("CMYK", "F", "I", "LAB") else "PNG", compress_level=0, **kept)
    return read_file(file.getvalue(), PHOTO_NAME)


def _as_bytes(pixels: Array) -> Array:
    """Decimals run from 0 to 1, as in scikit-image and Matplotlib, unless some are larger."""
    if pixels.ndim == 3 and pixels.shape[2] not in (3, 4):
        raise InputError(f"A photo's array has the shape (height, width, 3), not {pixels.shape}.")
    if not pixels.size or pixels.dtype.kind not in "biuf" or not 0 <= pixels.min() <= pixels.max() <= 255:
        raise InputError("A photo's array must hold numbers from 0 to 255, or decimals from 0 to 1.")
    shares = pixels.dtype.kind in "bf" and pixels.max() <= 1
    return pixels if pixels.dtype == np.uint8 else np.rint(pixels * (255.0 if shares else 1)).astype(np.uint8)
