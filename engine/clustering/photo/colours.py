"""A photo's colours: counting them, grouping near-identical ones, and moving between sRGB and Lab.

Twelve million pixels hold far fewer colours, so k-means works on each colour once, weighted by its count.
"""

from typing import Literal

import numpy as np
from numba import njit

from ...arrays import Array, Matrix, Vector

ColourSpace = Literal["rgb", "lab"]

SPAN: dict[ColourSpace, float] = {"rgb": 255.0, "lab": 100.0}  # from black to white, along one axis
_ALL_COLOURS = 2**24


def to_space(rgb: Matrix, space: ColourSpace) -> Matrix:
    """(m, 3) sRGB values of 0-255 as coordinates. In Lab, equal distances look about equally different."""
    if space == "rgb":
        return np.asfortranarray(rgb, dtype=float)
    from skimage.color import rgb2lab

    return np.asfortranarray(rgb2lab(np.multiply(rgb, 1 / 255, dtype=np.float32)), dtype=float)


def to_srgb(coordinates: Array, space: ColourSpace) -> Array:
    """(..., 3) coordinates as whole sRGB values of 0-255."""
    if space == "lab":
        from skimage.color import lab2rgb

        coordinates = 255 * lab2rgb(coordinates)
    return np.rint(coordinates).clip(0, 255).astype(np.uint8)


def hex_code(rgb: Vector) -> str:
    return "#" + bytes(rgb.tolist()).hex().upper()


def count_colours(pixels: Array) -> tuple[Matrix, Vector]:
    """The distinct colours of (..., 3) uint8 pixels, sorted, and how many pixels have each."""
    counts, seen = np.zeros(_ALL_COLOURS, np.int32), np.empty(min(pixels.size // 3, _ALL_COLOURS), np.int32)
    codes = np.sort(seen[: _tally(_flat(pixels), counts, seen)])
    return np.array([codes >> 16, codes >> 8, codes], np.int32).astype(np.uint8).T, counts[codes].astype(float)


def look_up(pixels: Array, colours: Matrix, values: Vector) -> Array:
    """For each of the (..., 3) pixels, the value of its colour; 0 for a colour that is not listed."""
    table, found = np.zeros(_ALL_COLOURS, values.dtype), np.empty(pixels.shape[:-1], values.dtype)
    table[_codes(colours)] = values
    _read(_flat(pixels), table, found.reshape(-1))
    return found


def group_shades(colours: Matrix, about: int) -> Vector:
    """Each colour's shade: the number of its cube of sRGB, 2 to 8 wide so as to leave `about` that many shades.

    Unlike a sample of pixels, this never loses a rare colour. There can be up to 32,768 of the widest cubes.
    """
    if len(colours) <= about:
        return np.arange(len(colours))
    widest = _cubes(colours, 8)
    # A photo's colours are between a sheet and a solid: halving the width gives about 2^2.4 times the cubes.
    width = int(np.clip(np.ceil(8 * ((widest.max() + 1) / about) ** (1 / 2.4)), 2, 8))
    return widest if width == 8 else _cubes(colours, width)


def _cubes(colours: Matrix, width: int) -> Vector:
    side = 255 // width + 1
    codes, used = _codes(colours // np.uint8(width), side), np.zeros(side**3, dtype=bool)
    used[codes] = True
    return (np.cumsum(used) - 1).take(codes)


def _codes(colours: Matrix, side: int = 256) -> Vector:
    red, green, blue = colours.T
    return (red * np.int32(side) + green) * side + blue


def _flat(pixels: Array) -> Vector:
    view = np.ascontiguousarray(pixels, np.uint8).reshape(-1)
    view.flags.writeable = False  # one array type for every call, so that each kernel is compiled once
    return view


@njit(cache=True, nogil=True, inline="always")
def _code(channels: Vector, pixel: int) -> np.uint32:
    first = np.uint64(3 * pixel)
    return np.uint32(65536 * channels[first] + 256 * channels[first + np.uint64(1)] + channels[first + np.uint64(2)])


@njit(cache=True, nogil=True)
def _tally(channels: Vector, counts: Vector, seen: Vector) -> int:
    distinct = 0
    for pixel in range(len(channels) // 3):
        code = _code(channels, pixel)
        if counts[code] == 0:
            seen[distinct] = code
            distinct += 1
        counts[code] += 1
    return distinct


@njit(cache=True, nogil=True)
def _read(channels: Vector, table: Vector, found: Vector) -> None:
    for pixel in range(len(found)):
        found[pixel] = table[_code(channels, pixel)]
