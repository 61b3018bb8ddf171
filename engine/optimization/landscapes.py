"""Functions worth descending, each with the region, start and rates that show it well."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, Matrix, Vector
from ..cache import cached
from ..data.wording import significant
from ..errors import InputError
from .formulas.formula import Formula, read_formula
from .judgement import rounded_down
from .stationary import stationary_points

# (left, right) for one variable; (left, right, bottom, top) for two.
Window = tuple[float, ...]

ASPECT = np.array([1.0, 0.75])


class Landscape(NamedTuple):
    title: str
    formula: str
    window: Window
    start: tuple[float, ...]
    rate: float = 0.1  # for optimizers whose step grows with the slope
    stride: float | None = None  # for those whose step is about as long as the rate, if `rate` does not suit them
    steps: int = 120  # enough for gradient descent, momentum and Adam to arrive


def bowl(condition: float) -> Landscape:
    """Its curvatures are 2 and 2/condition, so the safe rate stays the same as it narrows."""
    return Landscape(
        "Bowl",
        f"x^2/{condition:g} + y^2",
        (-5.6, 2.4, -3, 3),
        (-4.8, 2.0),
        0.05,
        steps=int(np.clip(round(40 * condition, -2), 400, 2000)),
    )


LANDSCAPES = {
    "valley": Landscape(
        "Winding valley", "x^2/16 + sin(x)^2/2 + (y - sin(x)/2)^2", (-5.3, 1.1, -2.4, 2.4), (-4.6, -1.6), 0.05
    ),
    "bowl": bowl(10),
    "saddle": Landscape("Saddle", "x^2 + y^4/4 - y^2/2", (-2.2, 2.2, -1.65, 1.65), (1.8, 0.01), 0.05),
    "plateau": Landscape("Plateau", "1 - e^(-x^2 - y^2)", (-3.2, 3.2, -2.4, 2.4), (-2.1, 1.1), 0.2),
    "rosenbrock": Landscape(
        "Rosenbrock", "(1 - x)^2 + 100(y - x^2)^2", (-2, 2, -0.9, 2.1), (-0.9, -0.2), 0.0015, 0.1, 5000
    ),
    "himmelblau": Landscape(
        "Himmelblau", "(x^2 + y - 11)^2 + (x + y^2 - 7)^2", (-6, 6, -4.5, 4.5), (0.5, -0.6), 0.003, 0.1
    ),
    "beale": Landscape(
        "Beale",
        "(1.5 - x + xy)^2 + (2.25 - x + xy^2)^2 + (2.625 - x + xy^3)^2",
        (-2, 4.4, -2.4, 2.4),
        (0.8, 1.5),
        0.01,
        0.1,
        1000,
    ),
    "rastrigin": Landscape(
        "Rastrigin", "20 + x^2 + y^2 - 10cos(2pi x) - 10cos(2pi y)", (-3.2, 3.2, -2.4, 2.4), (-1.4, 1.3), 0.002, 0.25
    ),
    "parabola": Landscape("Parabola, 2x² + 0.5x − 2", "2x^2 + 0.5x - 2", (-3, 3), (2,)),
    "transcendental": Landscape("No closed form, e⁻ˣ + x²", "e^-x + x^2", (-1, 1.6), (-0.5,)),
    "sine": Landscape("Sine", "sin x", (-7, 7), (1.2,), 0.3),
    "two_valleys": Landscape("Two valleys, x⁴ − 3x² + x", "x^4 - 3x^2 + x", (-2.05, 2.05), (0.4,), 0.01, 0.05),
}


@cached
def explore(text: str) -> Landscape:
    """A landscape for any formula: a region around its nearest flat points, a start in it, and a safe rate."""
    for landscape in LANDSCAPES.values():
        if landscape.formula.replace(" ", "") == text.replace(" ", ""):
            return landscape._replace(formula=text)
    formula = read_formula(text)
    aspect = ASPECT[: len(formula.variables)]
    seeds = _defined_points(formula, aspect)
    points = stationary_points(formula, seeds, 20.0).positions
    anchors = points if len(points) else seeds
    distances = np.linalg.norm(anchors, axis=1)
    near = anchors[np.argsort(distances)[: 3 ** len(aspect)]] if len(points) else anchors[[distances.argmin()]]
    near = near[np.linalg.norm(near - near[0], axis=1) < 50 + 2 * distances.min()]
    centre = np.round((near.min(axis=0) + near.max(axis=0)) / 2, 1)
    reach = np.ceil(max(3.0, 0.8 * (np.ptp(near, axis=0) / aspect).max(), 1e-6 * np.abs(centre).max())) * aspect
    window = _window(centre - reach, centre + reach)
    wanted = centre + reach * np.array([0.6, 0.5])[: len(aspect)]
    options = np.concatenate([[wanted.round(1)], grid(window, 30).round(2), seeds])
    options = options[formula.is_smooth_at(options)]
    start = options[np.abs(options - wanted).sum(axis=1).argmin()]
    curvature = max(formula.curvature(point) for point in (start, near[0] if len(points) else start))
    rate = rounded_down(1 / min(max(curvature, 10.0), 1e12))
    return Landscape("Your own formula", text, holding(window, start), tuple(start.tolist()), rate, 0.1)


def grid(window: Window, columns: int) -> Array:
    """The centres of about square cells that fill the window, row by row from the bottom: (cells, variables)."""
    low, high = corners(window)
    axes = [
        start + (np.arange(count) + 0.5) * (end - start) / count
        for start, end, count in zip(low, high, (columns, columns * 3 // 4), strict=False)
    ]
    return np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, len(low))


def corners(window: Window) -> tuple[Vector, Vector]:
    return np.array(window[::2], dtype=float), np.array(window[1::2], dtype=float)


def contains(window: Window, points: Array) -> Array:
    low, high = corners(window)
    return np.asarray(((low <= points) & (points <= high)).all(axis=-1))


def holding(window: Window, point: Vector) -> Window:
    """The window itself if `point` is in it, or else a larger one of the same shape that holds both."""
    if contains(window, point):
        return window
    low, high = corners(window)
    outer_low, outer_high = np.minimum(low, point), np.maximum(high, point)
    reach = 0.56 * ((outer_high - outer_low) / (high - low)).max() * (high - low)
    return _window((outer_low + outer_high) / 2 - reach, (outer_low + outer_high) / 2 + reach)


def _window(low: Vector, high: Vector) -> Window:
    return tuple(significant(edge, 12) for edge in np.stack([low, high], axis=-1).ravel())


def _defined_points(formula: Formula, aspect: Vector) -> Matrix:
    for reach in (10, 1, 100, 1e4, 1e6, 0.01):
        points = grid(_window(-reach * aspect, reach * aspect), 200 if len(aspect) == 1 else 24)
        if (smooth := formula.is_smooth_at(points)).any():
            return points[smooth]
    raise InputError("The formula has no finite value and slope anywhere that was tried, up to a million from zero.")
