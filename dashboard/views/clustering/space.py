"""A table as the points that are clustered, and the plane on which they are drawn."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ....engine.arrays import Array, Matrix, Vector
from ....engine.data.encoder import Encoder, fit_encoder
from ....engine.data.features import choose_columns, sample_rows
from ....engine.data.table import Levels, Table
from ....engine.data.targets import known_labels
from ....engine.data.wording import quoted
from ....engine.dimensionality.pca import fit_pca
from ....engine.errors import InputError, Remedy
from ...scene import Axis, Plot, Points, Scene, Track, marks
from ...scene.frames import Texts, Values
from ...scene.words import component, percent
from ..memo import known, remember
from ..painting import PaintedSettings
from ..settings import Auto, Flag
from ..sources import NO_COLUMN, PAINTED, column, columns, source, title_of

MOST_DRAWN = 4000
_ASPECT = 1.32  # of the main panel


class TableSettings(PaintedSettings):
    paints_classes = False

    sample = source(
        "blobs", "stretched", "unequal", "circles", "spirals", "moons", "penguins", "wine", "uniform", "four_corners",
        paintable=True,
    )  # fmt: skip
    columns = columns("Columns", "The columns to cluster on.", when=lambda s: s.sample != PAINTED)
    scale = Auto(
        Flag(
            True, "Standardise", "Give every column mean 0 and standard deviation 1, so that units do not decide.",
            more=True, of_data=True,
        )
    )  # fmt: skip
    target = column(
        "Known labels", "A column to compare the clusters with. It is never clustered on.",
        optional=True, more=True, when=lambda s: s.sample != PAINTED,
    )  # fmt: skip

    def implied(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        """With their usual noise these shapes touch, and no method could find them without labels."""
        return {"noise": "0.06"} if texts.get("sample") in ("moons", "circles") else {}


@dataclass(frozen=True, eq=False)
class Space:
    key: tuple[Any, ...]  # equal keys mean equal points
    encoder: Encoder
    columns: list[str]
    scaled: bool
    target: str | None
    points: Matrix  # (n, d): what is clustered
    rows: Vector  # the rows that are drawn
    basis: Matrix  # (2, d): a point is drawn at (point − anchor) · basisᵀ + origin
    anchor: Vector
    origin: Vector
    xy: Matrix  # where `rows` are drawn
    shown: float  # the share of the variance that the picture shows
    axes: tuple[Axis, Axis]
    notes: list[str]

    @property
    def table(self) -> Table:
        return self.encoder.table

    @property
    def title(self) -> str:
        return title_of(self.table)

    @property
    def drawn(self) -> Matrix:
        return self.points[self.rows]

    @property
    def flat(self) -> bool:
        """Whether the picture shows every dimension."""
        return self.points.shape[1] <= 2

    @property
    def equal(self) -> bool:
        """Whether both axes are drawn in the units that distance is measured in."""
        return self.points.shape[1] > 1 and not (self.flat and self.scaled)

    @property
    def extent(self) -> tuple[float, ...]:
        return tuple(end for axis in self.axes for end in axis.range or ())

    @property
    def dot_size(self) -> float:
        return marks.dot_size(len(self.rows))

    @property
    def truth(self) -> Levels | None:
        return self.table.levels(self.target) if self.target else None

    @property
    def chosen(self) -> dict[str, object]:
        return {"columns": self.columns, "scale": self.scaled, "target": self.target or NO_COLUMN}

    def to_plot(self, points: Array) -> Array:
        return (points - self.anchor) @ self.basis.T + self.origin

    def from_plot(self, xy: Array, near: Vector | None = None) -> Array:
        """The points drawn at `xy`, which share with `near` whatever the picture does not show."""
        near = self.anchor if near is None or self.flat else near
        inverse = (
            self.basis.T if not self.flat else np.divide(1, self.basis, where=self.basis != 0, out=0 * self.basis).T
        )
        return near + (xy - self.to_plot(near)) @ inverse.T

    def under(self, x: float, y: float) -> Vector:
        """The point that a click means: off the plane, it lies where the nearest drawn row does."""
        return self.from_plot(np.array([x, y]), self.points[self.rows[np.hypot(*(self.xy - (x, y)).T).argmin()]])

    def dots(self, group: Values | None = None, *, small: bool = False, **style: Any) -> Points:
        """The drawn rows. Hovering one shows its values and finds it in the other panels."""
        size = self.dot_size * (0.6 if small else 1)
        hover: dict[str, Any] = {"row": self.rows + 1}
        if not small:
            hover |= dict(zip(self.encoder.names[:4], self.encoder.to_units(self.drawn)[:, :4].T, strict=False))
            if self.truth and self.target:
                hover[self.target] = np.array([*self.truth.names, "missing"], dtype=object)[self.truth.codes[self.rows]]
        group = np.full(len(self.rows), -1) if group is None else group
        return Points(self.xy, group=group, **{"size": size, "link": "row", "hover": hover, "given": True, **style})

    def plot(self, name: str, title: Texts, tracks: Sequence[Track], *, small: bool = False, **more: Any) -> Plot:
        x, y = (Axis(range=axis.range, hidden=True) for axis in self.axes) if small else self.axes
        return Plot(name, title, tracks, x=x, y=y, equal=self.equal, **more)

    def cropped(self) -> "Space":
        """With axes that just hold the points, for a narrow panel."""
        x, y = (
            replace(axis, range=marks.padded(values, 0.1)) for axis, values in zip(self.axes, self.xy.T, strict=True)
        )
        return replace(self, axes=(x, y))

    def waiting(self) -> Scene:
        """The bare points, to look at during long work."""
        plot = self.plot("points", self.title, [self.dots()])
        return Scene(
            [plot], [f"Clustering {len(self.points):,} rows…"], results=dict, notes=self.notes, chosen=self.chosen
        )

    def script(self, most: int | None = None) -> str:
        """The last imports of a script, and the lines that set `points`: at most `most` rows of them."""
        imports, rows = "from mlscope.engine.data.encoder import fit_encoder\n", ""
        if most is not None and len(self.points) > most:
            imports += "from mlscope.engine.data.features import sample_rows\n"
            rows = f"sample_rows(data.rows, {most}).rows"
        encoder = f"fit_encoder(data, {self.columns!r}, scale={self.scaled})"
        return f"{imports}\nencoder = {encoder}\npoints = encoder.transform({rows})"


def space_of(s: TableSettings) -> Space:
    return remember(*_recipe(s))


def is_new(s: TableSettings) -> bool:
    """Whether these points have yet to be prepared, and so cannot be on screen."""
    return not known(*_recipe(s))


def _recipe(s: TableSettings) -> tuple[tuple[Any, ...], Callable[[], Space]]:
    table, named = s.table, s.columns if s.applies("columns") and s.columns else ()
    target = s.target if s.applies("target") else NO_COLUMN
    if target is None:
        target = known_labels(table, named)
    elif target == NO_COLUMN:
        target = None
    numbers = [
        name for name, kind in table.kinds.items() if kind == "number" and name not in (target, *table.identifiers)
    ]
    same_units = s.worked or s.shares_one_unit(named or numbers)
    scaled, window = (not same_units) if s.scale is None else s.scale, s.window
    key = (table.digest, named, target, scaled, window)
    return key, lambda: _prepare(key, table, named, target, scaled, window)


def _prepare(
    key: tuple[Any, ...],
    table: Table,
    named: tuple[str, ...],
    target: str | None,
    scaled: bool,
    window: tuple[float, ...] | None,
) -> Space:
    if target in named:
        raise InputError(
            f"{quoted(target)} holds the known labels, so it cannot also be clustered on.",
            Remedy("Use no labels", {"target": NO_COLUMN}),
        )
    chosen = choose_columns(table, table.columns if window else named, target=target, kinds=("number",))
    encoder = fit_encoder(table, chosen.names, scale=scaled)
    points = np.asfortranarray(encoder.transform())
    rows, sampled = sample_rows(len(points), MOST_DRAWN, purpose="Drawing")
    notes = [*chosen.notes, *encoder.notes, *sampled]
    if target:
        notes.append(f"{quoted(target)} is not clustered on: the clusters are compared with it.")
    d = points.shape[1]
    if d <= 2:
        basis, anchor, kept = np.eye(2, d) * encoder.spread, points[0], np.ones(1)
        origin, titles = np.append(encoder.to_units(anchor), 0)[:2], [*encoder.names, ""]
    else:
        basis, anchor, kept = _principal_plane(points)
        origin, titles = (
            np.zeros(2),
            [component(n, kept[n]) for n in (0, 1)],
        )
        notes.append(
            f"All {d} columns are clustered on, and drawn on their principal plane, "
            f"which shows {percent(kept.sum(), 0)} of the variance."
        )
    xy = (points[rows] - anchor) @ basis.T + origin
    ranges = [window[:2], window[2:]] if window else [marks.padded(xy[:, 0]), marks.padded(xy[:, 1])]
    if d == 1:  # points that share a line would hide each other
        xy[:, 1], ranges[1] = np.random.default_rng(0).uniform(-0.35, 0.35, len(rows)), (-1, 1)
    elif not window and not (d == 2 and scaled):
        extent = marks.widened([*ranges[0], *ranges[1]], _ASPECT)
        ranges = [extent[:2], extent[2:]]
    x, y = (Axis(title, (span[0], span[1]), hidden=not title) for title, span in zip(titles, ranges, strict=False))
    return Space(
        key,
        encoder,
        chosen.names,
        scaled,
        target,
        points,
        rows,
        basis,
        anchor,
        origin,
        xy,
        float(kept.sum()),
        (x, y),
        notes,
    )


def _principal_plane(points: Matrix) -> tuple[Matrix, Vector, Vector]:
    if len(points) < 2 or not np.ptp(points, axis=0).any():
        return np.eye(2, points.shape[1]), points[0], np.array([1.0, 0.0])
    axes = fit_pca(points, 2)
    return axes.components, axes.mean, axes.ratios
