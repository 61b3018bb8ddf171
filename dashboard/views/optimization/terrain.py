"""The function under study: how it is chosen, and what is known about it before anything moves."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ....engine.arrays import Array, Matrix, Vector
from ....engine.errors import InputError, Remedy
from ....engine.optimization.formula import Formula, read_formula
from ....engine.optimization.landscapes import LANDSCAPES, Landscape, Window, contains, corners, explore, grid
from ....engine.optimization.stationary import Stationary, stationary_points
from ....engine.optimization.typesetting import latex
from ...scene import Axis, Field, Lines, Points, Text, Track, marks, theme
from ...scene.words import number, point
from ..memo import remember
from ..settings import Auto, Choice, Numbers, Settings
from ..settings import Text as TextSetting
from .drawing import contour_map

OWN = "own"
COLUMNS = 176  # of the contour map; narrow valleys need this many
MOST_NAMED = 9
MOST_MARKED = 200
_MARKERS = {"minimum": theme.DOWN, "maximum": theme.TRIANGLE, "saddle": theme.DIAMOND}


def function_choice(default: str, names: list[str], resets: tuple[str, ...]) -> Auto[str]:
    options = {name: LANDSCAPES[name].title for name in names} | {OWN: "Your own formula"}
    about = "A built-in function. Edit the formula to make your own."
    return Auto(Choice(default, "Function", about, options=options, subject=True, resets=("formula", *resets)))


def formula_box(resets: tuple[str, ...]) -> Auto[str]:
    about = "Type it as you would write it: 2x^2 + .5x - 2, e^-x + x**2, sin(x)cos(y), ln, abs, sqrt, max(0, x)."
    return Auto(TextSetting("", "Formula", about, subject=True, resets=("function", *resets)))


WINDOW = Auto(
    Numbers(
        (), "Region", "The part of the function shown: left,right or left,right,bottom,top.",
        count=(2, 4), per=2, range=(-1e12, 1e12), more=True,
    )
)  # fmt: skip


class FunctionSettings(Settings):
    """The base for views that declare `function`, `formula` and `window`."""

    own_example = "sin(x) cos(y) + (x^2 + y^2)/20"

    @property
    def function_name(self) -> str:
        usual: Any = self.declared["function"]
        return OWN if self["formula"] else self["function"] or usual.inner.default

    @cached_property
    def landscape(self) -> Landscape:
        if self.function_name != OWN:
            return LANDSCAPES[self.function_name]
        text = self["formula"] or self.own_example
        return remember(text, lambda: explore(text))

    @property
    def region(self) -> Window:
        window, usual = self["window"], self.landscape.window
        if window is None:
            return usual
        low, high = corners(window)
        if len(window) != len(usual) or not (high - low > 1e-9 * np.maximum(np.abs(high), 1)).all():
            edges = "left,right" if len(usual) == 2 else "left,right,bottom,top"
            raise InputError(
                f"For this function, window must be {edges}, with each pair rising.",
                Remedy("Use the usual region", {"window": None}),
            )
        return window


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

    @property
    def axes(self) -> tuple[Axis, Axis]:
        """Across and up: x and y, or the one variable and f."""
        names, (left, right, *rest) = self.formula.variables, self.window
        if rest:
            return Axis(names[0], (left, right)), Axis(names[1], (rest[0], rest[1]))
        return Axis(names[0], (left, right)), Axis(f"f({names[0]})", self.value_span)

    @property
    def value_span(self) -> tuple[float, float]:
        return marks.padded([self.relief.low, self.relief.high], 0.16)

    def snapped(self, *coordinates: float) -> Vector:
        """A place picked on the plot, kept in view and rounded to what a hand can mean."""
        place = np.array(coordinates[: len(self.window) // 2]).round(2 - int(np.floor(np.log10(self.width / 1.5))))
        return place.clip(*corners(self.window))

    @cached_property
    def typeset(self) -> list[str]:
        names, partials = self.formula.variables, [latex(partial) for partial in self.formula.partials]
        heads = [f"f'({names[0]})"] if self.is_curve else [rf"\frac{{\partial f}}{{\partial {name}}}" for name in names]
        function = f"f({', '.join(names)}) = {latex(self.formula.expression)}"
        return [function, *(f"{head} = {partial}" for head, partial in zip(heads, partials, strict=True))]

    @cached_property
    def contours(self) -> Field:
        heights = self.relief.height(self.values).reshape(-1, COLUMNS).astype(np.float32)
        return contour_map(heights, self.window)

    def curve(self, values: Vector, keep: Vector | bool = True, **style: Any) -> Lines:
        """A function of one variable, broken where it leaps from one edge of the plot to the other."""
        low, high = value_range(values)
        values = np.where(np.abs(values) < 1e300, values, np.nan)
        leaps = np.abs(np.diff(values, prepend=values[0])) > 0.9 * (high - low)
        shown = np.where(leaps, np.nan, values.clip(3 * low - 2 * high, 3 * high - 2 * low))
        vertices = marks.xy(self.cells[:, 0], np.where(keep, shown, np.nan))
        return Lines(vertices, **{"width": 2.5, "given": True, **style})

    def landmark_tracks(self, places: Array, *, named: bool = True) -> list[Track]:
        """The visible stationary points, drawn at `places`."""
        kinds = self.visible.kinds.tolist()
        if not kinds:
            return []
        about = {"kind": kinds, "at": [where(place) for place in self.visible.positions], "f": self.visible.values}
        few = len(kinds) <= MOST_NAMED
        shapes = [_MARKERS[kind] for kind in kinds]
        hollow = self.visible.kinds != "minimum"
        colour = theme.INK if few else theme.MUTED
        points = Points(places, colour=colour, marker=shapes, hollow=hollow, size=10 if few else 6, hover=about)
        # Off to one side, since paths gather on the point itself.
        nudge = [0, 0.04 * (self.relief.high - self.relief.low) if self.is_curve else -0.02 * self.width]
        ink = theme.MUTED if self.is_curve else theme.INK  # grey is lost among contours
        names = Text(places[:, :2] + nudge, kinds, place="above" if self.is_curve else "below", colour=ink)
        return [points, names] if few and named else [points]


def terrain_of(text: str, window: Window) -> Terrain:
    def survey() -> Terrain:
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
        return Terrain(formula, window, cells, values, relief, landmarks, visible)

    return remember((text, window), survey)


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


def where(position: Vector | list[float], digits: int = 4) -> str:
    return number(position[0], digits) if len(position) == 1 else point(position, digits)
