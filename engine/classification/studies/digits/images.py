"""The digits in a frame with room to move, and a drawing made into one of them."""

from itertools import product
from typing import NamedTuple

import numpy as np

from ....arrays import Array, Matrix, Vector
from ....cache import cached
from ....dimensionality.studies.digits import INKIEST, digits
from ....validation.folds import hold_out

DIGIT, MARGIN = 8, 2  # pixels
SIDE = DIGIT + 2 * MARGIN
SHIFTS = tuple(product(range(-MARGIN, MARGIN + 1), repeat=2))  # every move that loses no ink
TEST_SHARE, TEST_DIGITS = 0.25, 450

# The data set's digits were scaled to 32 × 32 dots, which were then counted in blocks of 4 × 4.
_BLOCK = 4
_DOTS = DIGIT * _BLOCK
_PEN, _WIDEST = 3.0, 14.0  # in dots: the pen's radius and its widest path, which give a typical digit's ink


class Digits(NamedTuple):
    images: Matrix  # (digits, SIDE²), from 0 for blank to 1 for ink
    labels: Vector
    rows: Vector  # in the data set, from 0


@cached
def digit_sets(seed: int) -> tuple[Digits, Digits]:
    """The training set and the test set."""
    pixels, labels = digits()
    images = _framed(pixels / INKIEST)
    train, test = hold_out(len(labels), TEST_SHARE, labels=labels, seed=seed)
    return Digits(images[train], labels[train], train), Digits(images[test], labels[test], test)


def _framed(pixels: Array) -> Matrix:
    squares = np.pad(pixels.reshape(-1, DIGIT, DIGIT), ((0, 0), (MARGIN, MARGIN), (MARGIN, MARGIN)))
    return squares.reshape(-1, SIDE**2).astype(np.float32)


def shifted(images: Matrix, right: int, down: int = 0) -> Matrix:
    return np.roll(images.reshape(-1, SIDE, SIDE), (down, right), axis=(1, 2)).reshape(images.shape)


def in_every_place(images: Matrix) -> Array:
    """(shifts, digits, pixels)."""
    return np.array([shifted(images, *shift) for shift in SHIFTS])


def scattered(images: Matrix, seed: int) -> Matrix:
    """Each digit in a random place of its own."""
    places = np.random.default_rng(seed).integers(len(SHIFTS), size=len(images))
    return in_every_place(images)[places, np.arange(len(images))]


def shuffled(images: Matrix, seed: int) -> Matrix:
    """The pixels in another order, the same for every image."""
    return images[:, np.random.default_rng(seed).permutation(SIDE**2)]


def from_strokes(points: Matrix) -> Vector:
    """Points of (x, y, stroke), y upward, as an image like the data set's: full height, centred, in a thick pen."""
    xy, joined = points[:, :2] * [1, -1], np.append(np.diff(points[:, 2]) == 0, False)
    size = np.ptp(xy, axis=0)
    tall = (_DOTS - 2 * _PEN) / max(size[1], size[0] / 2, 1e-9)
    starts = (xy - xy.min(axis=0) - size / 2) * [min(tall, _WIDEST / max(size[0], 1e-9)), tall] + _DOTS / 2
    moves = (np.roll(starts, -1, axis=0) - starts) * joined[:, None]
    offsets = np.indices((_DOTS, _DOTS))[::-1].reshape(2, -1).T[:, None] + 0.5 - starts
    along = ((offsets * moves).sum(axis=2) / np.maximum((moves**2).sum(axis=1), 1e-9)).clip(0, 1)
    inked = np.linalg.norm(offsets - along[..., None] * moves, axis=2).min(axis=1) <= _PEN
    return _framed(inked.reshape(DIGIT, _BLOCK, DIGIT, _BLOCK).mean(axis=(1, 3)))[0]
