"""What is known about a function in a region before anything moves on it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Matrix, Vector
from ..cache import cached
from ..errors import InputError, Remedy
from .formulas.formula import Formula, read_formula
from .landscapes import Window, contains, corners, grid
from .stationary import Stationary, stationary_points

COLUMNS = 176  # of the grid of values; narrow valleys need this many
MOST_MARKED = 200
NEAR = 0.02  # of the window's width: a run this close to a stationary point has ended there


class Relief(NamedTuple):
    """Turns values into heights from 0 to 1, flattening tall walls so that the valley floor shows."""

    low: float
    high: float
    squeeze: float  # 0 keeps the true proportions; otherwise the scale is logarithmic

    def height(self, values: Array) -> Array:
        share = (values - self.low) / (self.high - self.low)
        return np.log1p(self.squeeze * share.clip(0)) / np.log1p(self.squeeze) if self.squeeze else share

    def value(self, height: Array) -> Array:
        share = np.expm1(height * np.log1p(self.squeeze)) / self.squeeze if self.squeeze else height
        return self.low + share * (self.high - self.low)


@dataclass(frozen=True)
class Terrain:
    text: str
    formula: Formula
    window: Window
    cells: Matrix
    values: Vector  # at the cells; NaN outside the domain
    relief: Relief
    landmarks: Stationary  # those found outside the window too
    visible: Stationary

    @property
    def width(self) -> float:
        return self.window[1] - self.window[0]

    @property
    def is_curve(self) -> bool:
        return len(self.window) == 2

    def snapped(self, *coordinates: float) -> Vector:
        """A place picked on the plot, kept in view and rounded to what a hand can mean."""
        place = np.array(coordinates[: len(self.window) // 2]).round(2 - int(np.floor(np.log10(self.width / 1.5))))
        return place.clip(*corners(self.window))


@cached
def terrain_of(text: str, window: Window) -> Terrain:
    formula, is_curve = read_formula(text), len(window) == 2
    cells = grid(window, 700 if is_curve else COLUMNS)
    values = formula.value(cells)
    values = np.where(np.abs(values) < 1e300, values, np.nan)
    if np.isnan(values).all():
        raise InputError("The formula has no value in this region.", Remedy("Use the usual one", {"window": None}))
    landmarks = stationary_points(formula, grid(window, 400 if is_curve else 32), window[1] - window[0])
    visible = landmarks.only(contains(window, landmarks.positions)).only(slice(MOST_MARKED))
    low, high = value_range(np.concatenate([values, visible.values]))
    middle = max((float(np.nanmedian(values)) - low) / (high - low), 1e-6)
    relief = Relief(low, high, 10 / middle**1.5 if middle < 0.4 else 0.0)
    return Terrain(text, formula, window, cells, values, relief, landmarks, visible)


def value_range(values: Vector) -> tuple[float, float]:
    """From the least to the greatest value, leaving out a pole's spike."""
    finite = values[np.abs(values) < 1e300]
    if not len(finite):
        return -1.0, 1.0
    least, low, high, most = np.quantile(finite, [0, 0.03, 0.97, 1]).tolist()
    spike = 4 * (high - low) or np.inf
    low, high = (low if low - least > spike else least), (high if most - high > spike else most)
    room = 0.0 if high - low > 1e-12 * abs(high) else max(1.0, 1e-6 * abs(high))
    return low - room, high + room
