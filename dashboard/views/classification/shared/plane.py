"""The flat picture of a feature space: where each row is drawn, and what the model is asked at each place."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from .....engine.arrays import Array, Matrix, Vector
from .....engine.classification.problem import Problem
from .....engine.data.wording import quoted
from .....engine.dimensionality.pca import fit_pca
from .....engine.errors import InputError, Remedy
from .....engine.windows import within
from ....scene import Axis, marks, theme
from ....scene.words import component, counted, percent

PICTURES = {"slice": "Slice", "projection": "Projection"}
COLUMNS, ROWS = 76, 64
ASPECT = 1.25  # of the window, where both axes are drawn to one scale
_MOST_SLICED = 15  # of more columns, two say too little, and a projection is drawn unless a slice is asked for

Extent = tuple[float, float, float, float]


@dataclass(frozen=True, eq=False)
class Plane:
    kind: str  # "whole" if the picture shows all that the model sees, otherwise one of PICTURES
    columns: tuple[str, ...]  # the table's columns on the axes
    features: tuple[int, int] | None  # the model's features on the axes, if both are plain numbers
    x: Axis
    y: Axis
    extent: Extent
    equal: bool
    places: Matrix  # (rows, 2): where each row of the table is drawn
    lift: Callable[[Matrix], Matrix]  # from (places, 2) to the model's input there
    label: str = ""  # what the picture is, for its title
    note: str = ""
    looks: tuple[int, ...] = ()  # each class's place among the theme's colours and shapes

    def groups(self, labels: Array) -> Array:
        """Class labels as the `group` of a track. No label, -1, stays -1."""
        return np.array([*self.looks, -1], np.int16)[labels]

    @property
    def palette(self) -> list[str]:
        """Each class's colour."""
        return [theme.colour_of(look) for look in self.looks]

    @property
    def cells(self) -> Matrix:
        """(ROWS × COLUMNS, 2): the places at which a field is worked out, the bottom row first."""
        x, y = marks.cell_centres(self.extent, COLUMNS, ROWS)
        return marks.xy(x, y[:, None]).reshape(-1, 2)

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


def plane_of(
    problem: Problem,
    picture: str | None,
    x: str | None,
    y: str | None,
    *,
    window: Extent | None = None,
    origin: bool = False,
    brushes: Sequence[str] = (),
) -> Plane:
    """A painted class keeps the look of its place among the `brushes`, whichever others have been used."""
    painted = set(problem.classes) <= set(brushes)
    looks = map(brushes.index, problem.classes) if painted else range(len(problem.classes))
    return replace(_flattened(problem, picture, x, y, window, origin), looks=tuple(looks))


def _flattened(
    problem: Problem, picture: str | None, x: str | None, y: str | None, window: Extent | None, origin: bool
) -> Plane:
    sources = list(dict.fromkeys(problem.encoder.sources))
    studied = problem.train[:: len(problem.train) // 4000 + 1]
    picture = picture or ("slice" if x or y or len(sources) <= _MOST_SLICED else "projection")
    if len(sources) > 2 and picture == "projection" and len(studied) > 2:
        return _projection(problem, studied)
    names = sources if len(sources) <= 2 else _axes(problem, studied, sources, x, y)
    sides = [_side(problem, name, seed) for seed, name in enumerate(names)]
    # `lift` is remembered, and would count the whole table towards the cache's limit if it held the encoder.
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
    limits = [_limits(side, origin) for side in drawn]
    extent, equal = _window(limits, numeric)
    if window:
        extent, equal = window, False
    axes = [Axis(side.title, (extent[2 * k], extent[2 * k + 1]), ticks=side.ticks) for k, side in enumerate(drawn)]
    features = (int(sides[0].features[0]), int(sides[1].features[0])) if numeric else None
    places = np.column_stack([side.places for side in drawn])
    if len(sources) <= 2:
        return Plane("whole", tuple(names), features, axes[0], axes[1], extent, equal, places, lift)
    label = f"slice of {len(sources):,} columns"
    note = (
        f"The picture is a slice: the background is the model with {counted(len(sources) - 2, 'other column')} held at "
        "the training mean, or the commonest label. Errors are marked from the full model."
    )
    return Plane("slice", tuple(names), features, axes[0], axes[1], extent, equal, places, lift, label, note)


def _projection(problem: Problem, studied: Vector) -> Plane:
    axes = fit_pca(problem.rows[studied], 2, scale=True)
    places = axes.encode(problem.rows)
    extent, equal = _window([marks.padded(values) for values in places.T], True)
    kept = percent(axes.ratios.sum(), 0)
    x, y = Axis(component(0, axes.ratios[0]), extent[:2]), Axis(component(1, axes.ratios[1]), extent[2:])
    note = (
        f"The picture is a projection on two principal components, which keep {kept} of the standardised variance. "
        "The background is the model on that plane. Errors are marked from the full model."
    )
    return Plane("projection", (), None, x, y, extent, equal, places, axes.decode, f"projection keeping {kept}", note)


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
    best = (name for name in ranked if name not in (x, y))
    return [x or next(best), y or next(best)]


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
    low, high = marks.padded(side.places, share)
    room = 0.07 * (high - low)
    return (min(low, -room), max(high, room)) if origin else (low, high)


def _window(limits: list[tuple[float, float]], numeric: bool) -> tuple[Extent, bool]:
    """Axes of like size share one scale, so that angles and distances look as they are."""
    (left, right), (bottom, top) = limits
    if not (numeric and 0.5 < (right - left) / (top - bottom) < 2.3):
        return (left, right, bottom, top), False
    return marks.widened((left, right, bottom, top), ASPECT), True
