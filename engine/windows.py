"""The part of the plane that a picture shows: (left, right, bottom, top)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array


def padded(values: ArrayLike, share: float = 0.06) -> tuple[float, float]:
    """An axis range that holds the finite `values` with a little room to spare."""
    finite = np.asarray(values, float)
    finite = finite[np.isfinite(finite)]
    low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 0.0)
    room = share * (high - low) or max(abs(low) * share, 1.0)
    return low - room, high + room


def widened(extent: Sequence[float], aspect: float) -> tuple[float, float, float, float]:
    """(left, right, bottom, top), grown about its middle to `aspect` times as wide as it is high."""
    left, right, bottom, top = extent
    width, height = right - left, top - bottom
    across, up = max(height * aspect - width, 0) / 2, max(width / aspect - height, 0) / 2
    return left - across, right + across, bottom - up, top + up


def cell_centres(extent: Sequence[float], columns: int, rows: int) -> tuple[Array, Array]:
    """Where a field over `extent` takes its values: the x of each column, the y of each row."""
    left, right, bottom, top = extent
    x = left + (np.arange(columns) + 0.5) * (right - left) / columns
    return x, bottom + (np.arange(rows) + 0.5) * (top - bottom) / rows


def sides_of(window: tuple[float, ...]) -> Array:
    return np.subtract(window[1::2], window[::2])


def within(place: Array, window: tuple[float, ...]) -> Array:
    """The nearest place inside the window, rounded for a link."""
    return to_a_pixel(place.clip(window[::2], window[1::2]), window)


def to_a_pixel(places: Array, window: tuple[float, ...]) -> Array:
    """To about a pixel, which keeps links short."""
    digits = 3 - np.ceil(np.log10(sides_of(window)) - 0.3).astype(int)
    return np.stack([places[..., axis].round(digits[axis]) for axis in (0, 1)], axis=-1)
