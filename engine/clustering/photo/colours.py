"""A photo's colours: counting them, grouping near-identical ones, and moving between sRGB and Lab.

Twelve million pixels hold far fewer colours, so k-means works on each colour once, weighted by its count.
"""

from typing import Literal

import numpy as np

from ...arrays import Array, Matrix, Vector
from ...compiling import kernel

ColourSpace = Literal["rgb", "lab"]

SPAN: dict[ColourSpace, float] = {"rgb": 255.0, "lab": 100.0}  # from black to white, along one axis
_WORDS = 2**24 // 64  # a set of colours has one bit for each of the 2²⁴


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


def count_colours(pixels: Array, alpha: Array | None = None) -> tuple[Matrix, Vector]:
    """The distinct visible colours of (..., 3) uint8 pixels, sorted, and how many pixels have each.

    A pixel counts for as much as it shows: its `alpha` out of 255.
    """
    channels, shows = _flat(pixels), None if alpha is None else _flat(alpha)
    bits, before = _colour_set(channels, shows)
    codes, counts = _members(bits, before), np.zeros(before[-1], np.uint32 if alpha is None else np.uint64)
    _tally(channels, shows, bits, before, counts)
    colours = np.array([codes >> 16, codes >> 8, codes], np.int32).astype(np.uint8).T
    return colours, counts / (1 if alpha is None else 255)


def look_up(pixels: Array, colours: Matrix, values: Vector) -> Array:
    """For each of the (..., 3) pixels, the value of its colour, among the sorted `colours`; 0 if it is not there."""
    found = np.empty(pixels.shape[:-1], values.dtype)
    _read(_flat(pixels), *_colour_set(_flat(colours), None), values, found.reshape(-1))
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


@kernel(inline="always")
def _code(channels: Vector, pixel: int) -> np.uint32:
    first = np.uint64(3 * pixel)
    return np.uint32(65536 * channels[first] + 256 * channels[first + np.uint64(1)] + channels[first + np.uint64(2)])


@kernel(inline="always")
def _ones(word: np.uint64) -> np.uint64:
    """How many bits are set. The compiler knows this pattern as one instruction."""
    word -= (word >> np.uint64(1)) & np.uint64(0x5555555555555555)
    word = (word & np.uint64(0x3333333333333333)) + ((word >> np.uint64(2)) & np.uint64(0x3333333333333333))
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return (word * np.uint64(0x0101010101010101)) >> np.uint64(56)


@kernel(inline="always")
def _bit(code: np.uint32) -> tuple[np.uint64, np.uint64]:
    return np.uint64(code) >> np.uint64(6), np.uint64(1) << (np.uint64(code) & np.uint64(63))


@kernel()
def _colour_set(channels: Vector, shows: Vector | None) -> tuple[Vector, Vector]:
    """A bit for each colour that shows, and how many are set before each word.

    Together they give any colour's place in sorted order from 3 MB, where a table of all colours takes 64.
    """
    bits, before = np.zeros(_WORDS, np.uint64), np.zeros(_WORDS + 1, np.uint32)
    for pixel in range(len(channels) // 3):
        if shows is None or shows[pixel]:
            word, bit = _bit(_code(channels, pixel))
            bits[word] |= bit
    for word in range(_WORDS):
        before[word + 1] = before[word] + _ones(bits[word])
    return bits, before


@kernel()
def _members(bits: Vector, before: Vector) -> Vector:
    codes = np.empty(before[-1], np.int32)
    for word in range(_WORDS):
        left = bits[word]
        for place in range(before[word], before[word + 1]):
            codes[place] = 64 * word + np.int64(_ones(~left & (left - np.uint64(1))))  # its lowest bit
            left &= left - np.uint64(1)
    return codes


@kernel()
def _tally(channels: Vector, shows: Vector | None, bits: Vector, before: Vector, counts: Vector) -> None:
    places = np.empty(1024, np.uint32)  # found first and counted after, so that waits for memory overlap
    for first in range(0, len(channels) // 3, len(places)):
        count = min(len(places), len(channels) // 3 - first)
        for i in range(count):
            word, bit = _bit(_code(channels, first + i))
            places[i] = before[word] + _ones(bits[word] & (bit - np.uint64(1)))
        for i in range(count):
            if shows is None:
                counts[places[i]] += 1
            elif shows[first + i]:
                counts[places[i]] += shows[first + i]


@kernel()
def _read(channels: Vector, bits: Vector, before: Vector, values: Vector, found: Vector) -> None:
    for pixel in range(len(found)):
        word, bit = _bit(_code(channels, pixel))
        found[pixel] = values[before[word] + _ones(bits[word] & (bit - np.uint64(1)))] if bits[word] & bit else 0
