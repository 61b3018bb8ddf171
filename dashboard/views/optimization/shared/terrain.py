"""A function's own marks: its axes, graph, contours and stationary points."""

from typing import Any

import numpy as np

from .....engine.arrays import Array, Vector
from .....engine.cache import cached
from .....engine.optimization.formulas.typesetting import latex
from .....engine.optimization.terrain import COLUMNS, Terrain, value_range
from ....scene import Axis, Field, Lines, Points, Text, Track, marks, theme
from ....scene.words import number, point
from .paths import contour_map

MOST_NAMED = 9
_MARKERS = {"minimum": theme.DOWN, "maximum": theme.TRIANGLE, "saddle": theme.DIAMOND}


def axes_of(terrain: Terrain) -> tuple[Axis, Axis]:
    """Across and up: x and y, or the one variable and f."""
    names, (left, right, *rest) = terrain.formula.variables, terrain.window
    if rest:
        return Axis(names[0], (left, right)), Axis(names[1], (rest[0], rest[1]))
    return Axis(names[0], (left, right)), Axis(f"f({names[0]})", value_span(terrain))


def value_span(terrain: Terrain) -> tuple[float, float]:
    return marks.padded([terrain.relief.low, terrain.relief.high], 0.16)


@cached
def typeset(terrain: Terrain) -> list[str]:
    names, partials = terrain.formula.variables, [latex(partial) for partial in terrain.formula.partials]
    heads = [f"f'({names[0]})"] if terrain.is_curve else [rf"\frac{{\partial f}}{{\partial {name}}}" for name in names]
    function = f"f({', '.join(names)}) = {latex(terrain.formula.expression)}"
    return [function, *(f"{head} = {partial}" for head, partial in zip(heads, partials, strict=True))]


@cached
def contours_of(terrain: Terrain) -> Field:
    heights = terrain.relief.height(terrain.values).reshape(-1, COLUMNS).astype(np.float32)
    return contour_map(heights, terrain.window)


def graph(terrain: Terrain, values: Vector, keep: Vector | bool = True, **style: Any) -> Lines:
    """A function of one variable, broken where it leaps from one edge of the plot to the other."""
    low, high = value_range(values)
    values = np.where(np.abs(values) < 1e300, values, np.nan)
    leaps = np.abs(np.diff(values, prepend=values[0])) > 0.9 * (high - low)
    shown = np.where(leaps, np.nan, values.clip(3 * low - 2 * high, 3 * high - 2 * low))
    vertices = marks.xy(terrain.cells[:, 0], np.where(keep, shown, np.nan))
    return Lines(vertices, **{"width": 2.5, "given": True, **style})


def landmark_tracks(terrain: Terrain, places: Array, *, named: bool = True) -> list[Track]:
    """The visible stationary points, drawn at `places`."""
    kinds = terrain.visible.kinds.tolist()
    if not kinds:
        return []
    about = {"kind": kinds, "at": [where(place) for place in terrain.visible.positions], "f": terrain.visible.values}
    few = len(kinds) <= MOST_NAMED
    shapes = [_MARKERS[kind] for kind in kinds]
    hollow = terrain.visible.kinds != "minimum"
    colour = theme.INK if few else theme.MUTED
    points = Points(
        places, colour=colour, marker=shapes, hollow=hollow, size=10 if few else 6, hover=about, name="landmarks"
    )
    # Off to one side, since paths gather on the point itself.
    nudge = [0, 0.04 * (terrain.relief.high - terrain.relief.low) if terrain.is_curve else -0.02 * terrain.width]
    ink = theme.MUTED if terrain.is_curve else theme.INK  # grey is lost among contours
    names = Text(places[:, :2] + nudge, kinds, place="above" if terrain.is_curve else "below", colour=ink)
    return [points, names] if few and named else [points]


def where(position: Vector | list[float], digits: int = 4) -> str:
    return number(position[0], digits) if len(position) == 1 else point(position, digits)
