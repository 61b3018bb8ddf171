"""The plane on which a space is seen: its own columns, or its first two principal components."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Array, Matrix, Vector
from ...cache import cached
from ...data.features import sample_rows
from ...dimensionality.pca import fit_pca
from .space import Space

MOST_DRAWN = 4000


@dataclass(frozen=True, eq=False)
class Plane:
    space: Space
    rows: Vector  # the rows that are drawn
    basis: Matrix  # (2, d): a point is drawn at (point − anchor) · basisᵀ + origin
    anchor: Vector
    origin: Vector
    xy: Matrix  # where `rows` are drawn
    ratios: Vector  # they add up to the share of the variance that the plane shows
    sampled: list[str]  # a note, if only some rows are drawn

    @property
    def drawn(self) -> Matrix:
        return self.space.points[self.rows]

    @property
    def flat(self) -> bool:
        """Whether the plane shows every dimension."""
        return self.space.points.shape[1] <= 2

    def to_plot(self, points: Array) -> Array:
        return (points - self.anchor) @ self.basis.T + self.origin

    def from_plot(self, xy: Array, near: Vector | None = None) -> Array:
        """The points drawn at `xy`, which share with `near` whatever the plane does not show."""
        near = self.anchor if near is None or self.flat else near
        inverse = np.divide(1, self.basis, where=self.basis != 0, out=0 * self.basis) if self.flat else self.basis
        return near + (xy - self.to_plot(near)) @ inverse

    def under(self, x: float, y: float) -> Vector:
        """The point that a click means: off the plane, it lies where the nearest drawn row does."""
        row = self.rows[np.hypot(*(self.xy - (x, y)).T).argmin()]
        return self.from_plot(np.array([x, y]), self.space.points[row])


@cached
def plane_of(space: Space) -> Plane:
    points, (count, d) = space.points, space.points.shape
    anchor, origin = points[0], np.zeros(2)
    if d <= 2:
        basis, ratios = np.eye(2, d) * space.encoder.spread, np.ones(1)
        origin[:d] = space.encoder.to_units(anchor)
    elif np.ptp(points, axis=0).any():
        axes = fit_pca(points, 2)
        basis, anchor, ratios = axes.components, axes.mean, axes.ratios
    else:
        basis, ratios = np.eye(2, d), np.array([1.0, 0.0])
    rows, sampled = sample_rows(count, MOST_DRAWN, purpose="Drawing")
    xy = (points[rows] - anchor) @ basis.T + origin
    if d == 1:  # points that share a line would hide each other
        xy[:, 1] = np.random.default_rng(0).uniform(-0.35, 0.35, len(rows))
    return Plane(space, rows, basis, anchor, origin, xy, ratios, sampled)
