"""The flat picture of a feature space: where each row is drawn, and what the model is asked at each place."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...arrays import Array, Matrix, Vector
from ...cache import cached
from ...data.wording import quoted
from ...dimensionality.pca import fit_pca
from ...errors import InputError, Remedy
from ...windows import cell_centres, padded, widened, within
from ..problem import Problem

COLUMNS, ROWS = 76, 64
ASPECT = 1.25  # of the window, where both axes are drawn to one scale
_MOST_SLICED = 15  # of more columns, two say too little, and a projection is drawn unless a slice is asked for

Extent = tuple[float, float, float, float]


@dataclass(frozen=True)
class Framing:
    """What is asked of the picture. What is left unset is chosen from the problem."""

    picture: str | None = None  # "slice" or "projection"
    x: str | None = None
    y: str | None = None
    window: Extent | None = None
    brushes: tuple[str, ...] = ()  # a painted class keeps the look of its place here, whichever others are used
    origin: bool = False  # the window includes (0, 0)
    square: bool = False  # a window drawn to one scale is made to fill a square box


class Ruler(NamedTuple):
    """What one axis of a slice measures."""

    title: str
    ticks: dict[float, str] | None  # for labels


@dataclass(frozen=True, eq=False)
class Plane:
    kind: str  # "whole" if the picture shows all that the model sees, otherwise "slice" or "projection"
    columns: tuple[str, ...]  # the table's columns on the axes
    features: tuple[int, int] | None  # the model's features on the axes, if both are plain numbers
    extent: Extent
    equal: bool
    places: Matrix  # (rows, 2): where each row of the table is drawn
    lift: Callable[[Matrix], Matrix]  # from (places, 2) to the model's input there
    sources: int  # how many of the table's columns the model sees
    rulers: tuple[Ruler, ...] = ()  # unless it is a projection
    ratios: tuple[float, ...] = ()  # of a projection: the share of the variance that each axis keeps
    looks: tuple[int, ...] = ()  # each class's place among the theme's colours and shapes

    def groups(self, labels: Array) -> Array:
        """Class labels as the `group` of a track. No label, -1, stays -1."""
        return np.array([*self.looks, -1], np.int16)[labels]

    @property
    def cells(self) -> Matrix:
        """(ROWS × COLUMNS, 2): the places at which a field is worked out, the bottom row first."""
        x, y = cell_centres(self.extent, COLUMNS, ROWS)
        return np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)

    @property
    def spans(self) -> Vector:
        return np.subtract(self.extent[1::2], self.extent[::2])

    def inside(self, x: float, y: float) -> Vector:
        """The nearest place within the window, to about a pixel, which keeps links short."""
        return within(np.array([x, y]), self.extent)


class _Side(NamedTuple):
    """One axis of a slice."""

    title: str
    features: Vector  # one number, or a category's one-hot columns
    places: Vector
    ticks: dict[float, str] | None


@cached
def plane_of(problem: Problem, framing: Framing) -> Plane:
    painted = set(problem.classes) <= set(framing.brushes)
    looks = map(framing.brushes.index, problem.classes) if painted else range(len(problem.classes))
    plane = replace(_flattened(problem, framing), looks=tuple(looks))
    return _squared(plane) if framing.square and plane.equal and np.ptp(plane.places, axis=0).all() else plane


def _squared(plane: Plane) -> Plane:
    low, high = plane.places.min(axis=0), plane.places.max(axis=0)
    spans = high - low
    equal = bool(spans.max() < 2 * spans.min())
    reach = (0.55 if len(plane.places) > 12 else 0.85) * (spans.max() if equal else spans)
    (left, bottom), (right, top) = ((low + high) / 2 - reach).tolist(), ((low + high) / 2 + reach).tolist()
    return replace(plane, extent=(left, right, bottom, top), equal=equal)


def _flattened(problem: Problem, framing: Framing) -> Plane:
    x, y = framing.x, framing.y
    sources = list(dict.fromkeys(problem.encoder.sources))
    studied = problem.train[:: len(problem.train) // 4000 + 1]
    picture = framing.picture or ("slice" if x or y or len(sources) <= _MOST_SLICED else "projection")
    if len(sources) > 2 and picture == "projection" and len(studied) > 2:
        return _projection(problem, studied, len(sources))
    names = sources if len(sources) <= 2 else _axes(problem, studied, sources, x, y)
    sides = [_side(problem, name, seed) for seed, name in enumerate(names)]
    # `lift` is cached, and would count the whole table towards the cache's limit if it held the encoder.
    resting, centre, spread = _resting(problem), problem.encoder.centre, problem.encoder.spread

    def lift(places: Matrix) -> Matrix:
        points = np.tile(resting, (len(places), 1))
        for side, values in zip(sides, places.T, strict=False):
            if side.ticks is None:
                points[:, side.features] = (values[:, None] - centre[side.features]) / spread[side.features]
            else:
                lanes = np.arange(len(side.features))
                points[:, side.features] = np.rint(values).clip(0, lanes[-1])[:, None] == lanes
        return points

    # With one feature the rows are spread over lanes, one for each class, so that they do not hide each other.
    drawn = sides if len(sides) == 2 else [*sides, _lanes(problem.target, problem.labels, problem.classes, 1)]
    numeric = all(side.ticks is None for side in drawn)
    limits = [_limits(side, framing.origin) for side in drawn]
    extent, equal = _window(limits, numeric)
    if framing.window:
        extent, equal = framing.window, False
    features = (int(sides[0].features[0]), int(sides[1].features[0])) if numeric else None
    places = np.column_stack([side.places for side in drawn])
    kind, rulers = "whole" if len(sources) <= 2 else "slice", tuple(Ruler(side.title, side.ticks) for side in drawn)
    return Plane(kind, tuple(names), features, extent, equal, places, lift, len(sources), rulers)


def _projection(problem: Problem, studied: Vector, sources: int) -> Plane:
    axes = fit_pca(problem.rows[studied], 2, scale=True)
    places = axes.encode(problem.rows)
    extent, equal = _window([padded(values) for values in places.T], True)
    return Plane("projection", (), None, extent, equal, places, axes.decode, sources, ratios=tuple(axes.ratios))


def _axes(problem: Problem, studied: Vector, sources: list[str], x: str | None, y: str | None) -> list[str]:
    """The columns asked for, or else those that best tell the classes apart, so that least is held still."""
    for key, name in {"x": x, "y": y}.items():
        if name and name not in sources:
            message = f"{key} cannot be {quoted(name)}: the model does not learn from that column."
            raise InputError(message, Remedy("Choose the axis for me", {key: None}))
    if x and x == y:
        raise InputError(f"x and y are both {quoted(x)}. Pick two columns.", Remedy("Choose one for me", {"y": None}))
    rows, labels = problem.rows[studied], problem.labels[studied]
    rows = (rows - rows.mean(axis=0)) / np.maximum(np.ptp(rows, axis=0), 1e-300)
    members = (labels == np.unique(labels)[:, None]).astype(float)
    between = (np.square(members @ rows) / members.sum(axis=1, keepdims=True)).sum(axis=0)
    # Numbers come before categories, which make a picture of a few stripes.
    merit = between / (np.square(rows).sum(axis=0) + 1e-9) + problem.encoder.numeric
    ranked = dict.fromkeys(problem.encoder.sources[feature] for feature in np.argsort(-merit, kind="stable"))
    # Choosing one axis leaves the other as it was, unless it takes that one's column.
    first, second, *_ = ranked
    return [x or (second if y == first else first), y or (first if x == second else second)]


def _side(problem: Problem, column: str, seed: int) -> _Side:
    encoder = problem.encoder
    features = np.flatnonzero([source == column for source in encoder.sources])
    values = problem.rows[:, features]
    if encoder.numeric[features[0]]:
        return _Side(column, features, encoder.to_units(values, features.tolist())[:, 0], None)
    labels = [encoder.names[feature].removeprefix(f"{column} = ") for feature in features]
    lanes = np.where(values.any(axis=1), values.argmax(axis=1), -1)
    return _lanes(column, lanes, labels, seed)._replace(features=features)


def _lanes(title: str, lanes: Vector, labels: list[str], seed: int) -> _Side:
    """Labels side by side, each row nudged within its lane. Lane -1 is for rows that have none of them."""
    spread = 0.3 if len(lanes) > 2 * len(labels) else 0.0
    nudges = np.random.default_rng(seed).uniform(-spread, spread, len(lanes))
    ticks = {float(lane): label for lane, label in enumerate(labels)} | ({-1.0: "none"} if lanes.min() < 0 else {})
    return _Side(title, np.zeros(0, int), lanes + nudges, ticks)


def _resting(problem: Problem) -> Vector:
    """The row that a slice passes through: the mean of each number, and the commonest label of each category."""
    encoder = problem.encoder
    resting = np.zeros(len(encoder.names))
    place = 0
    for _, fill, codes in encoder.codings:
        width = 1 if codes is None else len(codes)
        resting[place : place + width] = fill if codes is None else codes == fill
        place += width
    return encoder.from_units(resting)


def _limits(side: _Side, origin: bool) -> tuple[float, float]:
    if side.ticks is not None:
        return min(side.ticks) - 0.5, max(side.ticks) + 0.5
    share = 0.4 if len(side.places) <= 12 else 0.07
    low, high = padded(side.places, share)
    room = 0.07 * (high - low)
    return (min(low, -room), max(high, room)) if origin else (low, high)


def _window(limits: list[tuple[float, float]], numeric: bool) -> tuple[Extent, bool]:
    """Axes of like size share one scale, so that angles and distances look as they are."""
    (left, right), (bottom, top) = limits
    if not (numeric and 0.5 < (right - left) / (top - bottom) < 2.3):
        return (left, right, bottom, top), False
    return widened((left, right, bottom, top), ASPECT), True
