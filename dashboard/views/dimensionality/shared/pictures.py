"""Small images, such as digits, laid out in panels."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .....engine.arrays import Array, Matrix
from .....engine.dimensionality.studies.digits import INKIEST
from ....scene import Image, Plot, marks
from ....scene.frames import Texts, Values

_GAP = 45  # the grey between tiles


def shaded(values: Array, brightest: float = 255) -> Array:
    """Values from 0 to `brightest` as bytes."""
    return (values * np.float32(255 / brightest) + np.float32(0.5)).clip(0, 255).astype(np.uint8)


def squares(rows: Array, brightest: float = INKIEST) -> Array:
    """(..., pixels) rows as grey (..., side, side) images."""
    side = math.isqrt(rows.shape[-1])
    return shaded(rows, brightest).reshape(*rows.shape[:-1], side, side)


def patterns(directions: Array) -> Array:
    """Signed (..., pixels) rows as bytes: mid-grey is zero, and each one's strongest pixel is black or white."""
    return shaded(directions / np.abs(directions).max(axis=-1, keepdims=True).clip(1e-300) + 1, 2)


def mosaic(tiles: Array, across: int) -> Array:
    """Grey (count, side, side) tiles as one image with a thin line between them. `across` must divide count."""
    spaced = np.pad(tiles, [(0, 0), (0, 1), (0, 1)], constant_values=_GAP)
    _, height, width = spaced.shape
    return spaced.reshape(-1, across, height, width).swapaxes(1, 2).reshape(-1, across * width)[:-1, :-1]


def around(centres: Matrix, side: float) -> Matrix:
    """The extents of squares centred on (n, 2) places."""
    return np.repeat(centres, 2, axis=-1) + side / 2 * np.array([-1, 1, -1, 1])


def sheet(name: str, title: Texts, tiles: Values, across: int, down: int, **style: Any) -> Plot:
    """A panel of across × down small images, in reading order."""
    line, place = np.divmod(np.arange(across * down), across)
    images = Image(tiles, extent=around(marks.xy(place, -line), 0.9), smooth=False, name="images", **style)
    return marks.board(name, title, [images], (-0.5, across - 0.5, 0.5 - down, 0.5))


def picture(name: str, title: Texts, pixels: Values, shape: Sequence[int], **style: Any) -> Plot:
    """A panel filled by one image of (height, width) `shape`. Small ones keep their pixels crisp."""
    extent = (0, shape[1], 0, shape[0])
    return marks.board(
        name, title, [Image(pixels, extent=extent, name="image", **{"smooth": shape[1] > 200, **style})], extent
    )


def slides(name: str, title: Texts, frames: Sequence[Array]) -> Plot:
    """One image a frame. Each is a track of its own, so that adding one does not send the others again."""
    height, width = frames[0].shape[:2]
    extent = (0, width, 0, height)
    tracks = [
        Image(pixels, extent=extent, smooth=width > 200, born=[frame], dies=[frame + 1], name="image")
        for frame, pixels in enumerate(frames)
    ]
    return marks.board(name, title, tracks, extent)
