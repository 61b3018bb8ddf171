"""Where the gradient is zero, and whether each such point is a minimum, a maximum or a saddle."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Matrix, Vector
from .formulas.formula import Formula
from .optimizers import newton

NEWTON_STEPS = 60  # enough for x⁴, which Newton's method closes in on by only a third each step


class Stationary(NamedTuple):
    positions: Matrix  # (points, variables), lowest first
    values: Vector
    kinds: Array  # "minimum", "maximum" or "saddle"

    def only(self, chosen: Array | slice) -> "Stationary":
        return Stationary(self.positions[chosen], self.values[chosen], self.kinds[chosen])

    def of_kind(self, kind: str) -> "Stationary":
        return self.only(self.kinds == kind)

    def nearest(self, points: Matrix, within: float = np.inf) -> Vector:
        """For each point, the number of the closest stationary point, or -1 if none is `within` reach."""
        if not len(self.values):
            return np.full(len(points), -1)
        with np.errstate(all="ignore"):
            distances = sum(
                (mine[:, None] - theirs) ** 2 for mine, theirs in zip(points.T, self.positions.T, strict=True)
            )
        return np.where(np.min(distances, axis=1) <= within**2, np.argmin(distances, axis=1), -1)


def stationary_points(formula: Formula, seeds: Matrix, size: float) -> Stationary:
    """The flat points that Newton's method reaches from `seeds`. `size` is the width of the region of interest."""
    with np.errstate(all="ignore"):
        step = next(islice(newton(formula.gradient, seeds, hessian=formula.hessian), NEWTON_STEPS, None))
        arrived = (np.abs(step.direction).max(axis=-1) < 1e-6 * size) & formula.is_smooth_at(step.position)
        points = _distinct(step.position[arrived], 5e-4 * size)
        # Rounding leaves 1e-17 where the answer is 0.
        points = np.where(np.abs(points) < 1e-9 * size, 0.0, points)
        kinds = _kinds(formula, points, 2e-4 * size)
    found = Stationary(points, formula.value(points), kinds).only(kinds != "")
    return found.only(np.argsort(found.values, kind="stable"))


def _distinct(points: Matrix, apart: float) -> Matrix:
    kept: list[Vector] = []
    while len(points):
        kept.append(points[0])
        points = points[np.abs(points - points[0]).max(axis=-1) > apart]
    return np.reshape(kept, (-1, points.shape[-1]))


def _kinds(formula: Formula, points: Matrix, radius: float) -> Array:
    """Does the ground rise, fall or do both on the way out? Unlike the Hessian's signs, this also settles x³ and x⁴."""
    count, variables = points.shape
    axes = np.linalg.eigh(np.nan_to_num(formula.hessian(points))).eigenvectors.swapaxes(-1, -2)
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    compass = np.stack([np.cos(angles), np.sin(angles)], axis=-1) if variables == 2 else np.empty((0, 1))
    ways = np.concatenate([axes, -axes, np.broadcast_to(compass, (count, *compass.shape))], axis=1)
    outward = (formula.gradient(points[:, None] + radius * ways) * ways).sum(axis=-1)
    steepest = np.abs(outward).max(axis=1)
    rises, falls = outward.max(axis=1) > 1e-10 * steepest, outward.min(axis=1) < -1e-10 * steepest
    # Far out on a plateau the slope is tiny, but no smaller here than all around.
    plateau = ~(np.abs(formula.gradient(points)).max(axis=1) < 0.1 * steepest)
    return np.select([plateau, rises & falls, rises, falls], ["", "saddle", "minimum", "maximum"], "")
