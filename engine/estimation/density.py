"""Three ways to estimate a density, and what a fitted density is good for. Points are (n, 1) or (n, 2).

Each model can score points (`log_density`), make new ones (`draw`), and fill in a missing second column from the
first (`impute`, the conditional mean). With `left_out`, the points are the model's own, each scored by the others.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ..arrays import Array, Matrix, Vector
from ..classification.activations import softmax
from ..clustering import mixture as mixtures
from ..progress import blocks
from .likelihood import gaussian_log_density

_BLOCK_PAIRS = 1 << 16


class Histogram:
    """Count the points in equal bins that cover `box`, (2, d) lower and upper corners.

    One imaginary point is spread over all the bins. Without it, a new point in an empty bin would be impossible.
    """

    def __init__(self, points: Matrix, width: float, box: Matrix) -> None:
        self.width, self.shape = width, (np.ptp(box, axis=0) // width).astype(int) + 1
        self.corner = box.mean(axis=0) - self.shape * width / 2
        self.bins, self.counts = np.unique(self._bin(points), return_counts=True)  # only those that hold a point
        self.total = len(points)

    def log_density(self, points: Matrix, *, left_out: bool = False) -> Vector:
        """The share of the points that lie in a bin, divided by the bin's size."""
        real = self._count_in_bin(points) - left_out  # the divisor stays, so that lone points tie, fitted or not
        imaginary = 1 / self.shape.prod()  # one point, shared among all the bins
        density = (real + imaginary) / (self.total + 1) / self.width ** points.shape[1]
        return np.where(self._covers(points), np.log(density), -np.inf)

    def draw(self, count: int, rng: Generator) -> Matrix:
        real = rng.choice(self.bins, count, p=self.counts / self.total)
        imaginary = rng.random(count) < 1 / (self.total + 1)
        bins = np.where(imaginary, rng.integers(self.shape.prod(), size=count), real)
        return self.corner + self.width * (self._cell(bins) + rng.random((count, len(self.shape))))

    def impute(self, first: Vector) -> Vector:
        """The average height of the mass in the column of bins above each value."""
        (column, row), (columns, rows) = self._cell(self.bins).T, self.shape
        mass = np.bincount(column, self.counts, columns) + 1 / columns
        moment = np.bincount(column, self.counts * (row + 0.5), columns) + 1 / columns * rows / 2
        asked = ((first - self.corner[0]) // self.width).clip(0, columns - 1).astype(int)
        return self.corner[1] + self.width * (moment / mass)[asked]

    def _count_in_bin(self, points: Matrix) -> Vector:
        bins = self._bin(points)
        place = np.searchsorted(self.bins, bins).clip(max=len(self.bins) - 1)
        return np.where(self.bins[place] == bins, self.counts[place], 0)

    def _covers(self, points: Matrix) -> Vector:
        inside = np.abs(points - self.corner - self.shape * self.width / 2) <= (self.shape / 2 + 1e-9) * self.width
        return np.asarray(inside.all(axis=1))

    def _bin(self, points: Matrix) -> Vector:
        cells = ((points - self.corner) // self.width).clip(0, self.shape - 1).astype(int)
        return np.asarray(np.ravel_multi_index(tuple(cells.T), tuple(self.shape)))

    def _cell(self, bins: Vector) -> Matrix:
        return np.column_stack(np.unravel_index(bins, tuple(self.shape)))


@dataclass(frozen=True)
class Kernels:
    """Put a Gaussian bump on every point, and average the bumps."""

    points: Matrix
    bandwidth: float

    def log_density(self, points: Matrix, *, left_out: bool = False) -> Vector:
        """The mean of n Gaussian bumps of width h: peak · exp(-distance² / 2h²)."""
        n, h = len(self.points) - left_out, self.bandwidth
        peak = (np.sqrt(2 * np.pi) * h) ** -points.shape[1]
        log_sums = []
        for distances_squared in self._distances_squared(points, left_out):
            log_scale, bumps = scaled_exp(-0.5 / h**2 * distances_squared)
            log_sums.append(log_scale + np.log(bumps.sum(axis=1)))
        return np.log(peak / n) + np.concatenate(log_sums)

    def draw(self, count: int, rng: Generator) -> Matrix:
        return rng.choice(self.points, count) + rng.normal(0, self.bandwidth, (count, self.points.shape[1]))

    def impute(self, first: Vector) -> Vector:
        """The average second value of the points, each weighted by the height of its bump at `first`."""
        means = []
        for distances_squared in self._distances_squared(first[:, None]):
            _, bumps = scaled_exp(-0.5 / self.bandwidth**2 * distances_squared)
            means.append(bumps @ self.points[:, 1] / bumps.sum(axis=1))
        return np.concatenate(means)

    def _distances_squared(self, points: Matrix, left_out: bool = False) -> Iterator[Matrix]:
        """From a few of these points at a time to all of the model's. With `left_out`, each is far from itself."""
        for rows in blocks(len(points), _BLOCK_PAIRS // len(self.points) + 1):
            block = points[rows]
            squares = np.subtract.outer(block[:, 0], self.points[:, 0]) ** 2
            for axis in range(1, points.shape[1]):
                squares += np.subtract.outer(block[:, axis], self.points[:, axis]) ** 2
            if left_out:
                np.fill_diagonal(squares[:, rows], np.inf)
            yield squares


def scaled_exp(logs: Matrix) -> tuple[Vector, Matrix]:
    """Each row's largest log, and exp(log - largest), so that no row underflows. Overwrites `logs`."""
    top = logs.max(axis=1)
    logs -= top[:, None]
    return top, np.exp(logs.clip(min=-60, out=logs), out=logs)  # e⁻⁶⁰ adds nothing, and smaller is slow


@dataclass(frozen=True)
class Gaussians:
    """A few Gaussians, placed by expectation-maximisation."""

    mixture: mixtures.Mixture

    def log_density(self, points: Matrix) -> Vector:
        return mixtures.log_density(points, self.mixture)

    def draw(self, count: int, rng: Generator) -> Matrix:
        return mixtures.draw(self.mixture, count, rng)

    def impute(self, first: Vector) -> Vector:
        """Each Gaussian offers its regression line, weighted by how probably the value came from it."""
        shares, means, covariances = self.mixture
        variances, x = covariances[:, 0, 0], first[:, None]
        belonging = softmax(np.log(shares) + gaussian_log_density(x, means[:, 0], np.sqrt(variances)))
        return (belonging * (means[:, 1] + covariances[:, 0, 1] / variances * (x - means[:, 0]))).sum(axis=1)


Density = Histogram | Kernels | Gaussians


class Scored(NamedTuple):
    setting: float  # the bin width, bandwidth or number of components
    model: Density
    training: float  # mean log-likelihoods
    held_out: float


def fit_density(
    method: str, points: Matrix, setting: float, box: Matrix, *, grain: float = 0, seed: int = 0
) -> Density:
    """`grain` is the step to which the points were rounded: no Gaussian may be narrower than half of it."""
    if method == "histogram":
        return Histogram(points, setting, box)
    if method == "kernel":
        return Kernels(points, setting)
    floor = max(grain / 2, 1e-3) ** 2
    return Gaussians(mixtures.fit_mixture(points, min(int(setting), len(points)), seed=seed, floor=floor))


def score(setting: float, model: Density, training: Matrix, held_out: Matrix) -> Scored:
    """A sharper density always flatters the points it was fitted to. Only points it has not seen can judge it."""
    seen, unseen = (float(model.log_density(points).mean()) for points in (training, held_out))
    return Scored(setting, model, seen, unseen)


def typicality(model: Density, points: Matrix, fitted: Vector) -> Vector:
    """Each point's log density. The rows numbered in `fitted`, which made the model, may not vouch for themselves."""
    scores = model.log_density(points)
    if not isinstance(model, Gaussians) and len(fitted) > 1:
        scores[fitted] = model.log_density(points[fitted], left_out=True)
    return scores


def grain_of(points: Matrix) -> float:
    """The step to which values seem rounded: the usual gap between neighbouring ones, where many repeat."""
    distinct = [np.unique(column) for column in points.T]
    gaps = [np.median(np.diff(values)) for values in distinct if 1 < len(values) <= 0.9 * len(points)]
    return float(max(gaps, default=0.0))


def on_grid(model: Density, axes: list[Vector]) -> Array:
    """The density along one axis, or over two as (rows of the second, columns of the first)."""
    if isinstance(model, Kernels) and len(axes) == 2:
        # A round bump is a product of one bump along each axis, so the whole grid is one matrix product.
        across, up = (
            np.exp(gaussian_log_density(axis[:, None], centres, model.bandwidth).clip(min=-60))
            for axis, centres in zip(axes, model.points.T, strict=True)
        )
        return up @ across.T / len(model.points)
    places = np.stack(np.meshgrid(*axes), axis=-1)
    return np.exp(model.log_density(places.reshape(-1, len(axes)))).reshape(places.shape[:-1])
