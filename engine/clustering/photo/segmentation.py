"""k-means on a photo: every pixel is a point in colour space, and is repainted with the colour of its centre.

cloud = colour_cloud(photo, "lab")
painting = ending(cloud, best_attempt(cloud, k=8))
painting.palette, painting.labels()
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Array, Matrix, Vector
from ...data.photo import Photo
from ...errors import InputError
from ...once import cached_property
from ...progress import blocks
from ..kmeans import Assign, Move, kmeans
from ..nearest import cluster_sums, nearest
from ..starts import Attempt, Start, best, restart
from .colours import SPAN, ColourSpace, count_colours, group_shades, look_up, to_space, to_srgb

SHADES = 12_000
TOLERANCE = 0.002  # k-means stops once no more than this share of the pixels changes cluster
_BAND_PIXELS = 100_000


@dataclass(frozen=True, eq=False)
class Cloud:
    """A photo as weighted points. A pixel weighs as much as it shows, so a fully transparent one is left out."""

    photo: Photo
    space: ColourSpace
    colours: Matrix  # (m, 3) uint8: every distinct colour
    counts: Vector  # (m,) the weight of its pixels
    coordinates: Matrix  # (m, 3) the colours in `space`
    shades: Vector  # (m,) the shade that each colour belongs to
    points: Matrix  # what k-means is fitted on: the mean of each shade, or (with position) a sample of pixels
    weights: Vector
    scatter: float  # the inertia of the colours within their shades, which `points` no longer show
    position: float = 0.0  # crossing the photo counts as this many times the way from black to white

    @cached_property
    def visible(self) -> int:
        """How many pixels show at all."""
        photo = self.photo
        return photo.width * photo.height if photo.alpha is None else int(np.count_nonzero(photo.alpha))

    def point_at(self, rgb: Matrix, x: Vector, y: Vector) -> Matrix:
        """Pixels of these colours, in these columns and rows, as points."""
        return self.placed(to_space(rgb, self.space), x, y)

    def placed(self, coordinates: Matrix, x: Vector, y: Vector) -> Matrix:
        """Colour coordinates, followed by weighted positions if position counts."""
        if not self.position:
            return coordinates
        stride = self.position * SPAN[self.space] / max(self.photo.width, self.photo.height)
        return np.vstack([coordinates.T, stride * x, stride * y]).T

    def steps(self, start: Matrix) -> Iterator[Assign | Move]:
        return kmeans(self.points, start, weights=self.weights, tolerance=TOLERANCE)


class Totals(NamedTuple):
    """Exact sums over every pixel of the full-size photo, weighted by how much it shows."""

    sizes: Vector
    inertia: float  # in the space clustered
    squared_error: float  # between the photo and its repainting, in sRGB


@dataclass(frozen=True, eq=False)
class Segmentation:
    cloud: Cloud
    centres: Matrix

    @property
    def palette(self) -> Matrix:
        return to_srgb(self.centres[:, :3], self.cloud.space)

    def labels(self) -> Matrix:
        """(height, width) uint8: the cluster of every pixel."""
        cloud = self.cloud
        if cloud.position:
            labels = np.concatenate([labels.astype(np.uint8) for _, labels, _, _ in self._bands()])
            return labels.reshape(cloud.photo.height, cloud.photo.width)
        return look_up(cloud.photo.pixels, cloud.colours, nearest(cloud.coordinates, self.centres)[0].astype(np.uint8))

    def totals(self) -> Totals:
        cloud, palette = self.cloud, self.palette.astype(np.float32)
        by_colour = [] if cloud.position else [(cloud.colours, *nearest(cloud.coordinates, self.centres), cloud.counts)]
        sizes, inertia, error = np.zeros(len(palette)), 0.0, 0.0
        for rgb, labels, costs, counts in by_colour or self._bands():
            misses = palette.take(labels, axis=0) - rgb
            sizes += np.bincount(labels, counts, len(palette))
            inertia += counts @ costs
            error += counts @ ((misses * misses) @ np.ones(3, np.float32))
        return Totals(sizes, float(inertia), float(error))

    def _bands(self) -> Iterator[tuple[Matrix, Vector, Vector, Vector]]:
        """With position every pixel is its own point. A few rows at a time: colours, labels, costs and weights."""
        cloud, photo = self.cloud, self.cloud.photo
        which = look_up(photo.pixels, cloud.colours, np.arange(len(cloud.colours), dtype=np.int32))
        for band in blocks(photo.height, _BAND_PIXELS // photo.width):
            y, x = np.indices(which[band].shape).reshape(2, -1)
            points = cloud.placed(cloud.coordinates.T.take(which[band].ravel(), axis=1).T, x, y + band.start)
            yield photo.pixels[band].reshape(-1, 3), *nearest(points, self.centres), opacity(photo, band).ravel()


def opacity(photo: Photo, where: Any = ...) -> Array:
    """How much each of the pixels at the index `where` shows, from 0 to 1."""
    return np.ones(photo.pixels[..., 0][where].shape) if photo.alpha is None else photo.alpha[where] / 255


def colour_cloud(photo: Photo, space: ColourSpace = "lab", shade_count: int = SHADES) -> Cloud:
    """Every pixel counts, and the order of the pixels does not."""
    colours, counts = count_colours(photo.pixels, photo.alpha)
    if not len(colours):
        raise InputError(f"{photo.name} is transparent all over, so it has no colours to cluster.")
    coordinates, shades = to_space(colours, space), group_shades(colours, shade_count)
    weights = np.bincount(shades, counts)
    if len(weights) == len(colours):
        return Cloud(photo, space, colours, counts, coordinates, np.arange(len(colours)), coordinates, counts, 0.0)
    means = cluster_sums(coordinates, counts, shades, np.zeros((len(weights), 3))) / weights[:, None]
    scatter = counts @ np.einsum("ij,ij->i", coordinates, coordinates) - weights @ (means**2).sum(axis=1)
    return Cloud(photo, space, colours, counts, coordinates, shades, np.asfortranarray(means), weights, float(scatter))


def with_position(cloud: Cloud, position: float, seed: int = 0) -> Cloud:
    """Let distance across the photo count too. It fits on a sample in which rare shades are sure of a place."""
    if not position:
        return cloud
    photo, rng = cloud.photo, np.random.default_rng(seed)
    visible = None if photo.alpha is None else np.flatnonzero(photo.alpha)
    total = cloud.visible
    pool = np.arange(total) if total <= 500_000 else rng.integers(total, size=500_000)
    pool = pool if visible is None else visible[pool]
    rgb = photo.pixels.reshape(-1, 3)[pool]
    shades = look_up(rgb, cloud.colours, cloud.shades.astype(np.int32))
    chances = np.minimum(SHADES / len(pool) + 0.5 / np.bincount(shades)[shades], 1)
    kept = rng.random(len(pool)) < chances
    y, x = np.divmod(pool[kept], photo.width)
    weights = opacity(photo, (y, x)) / chances[kept]
    weights *= cloud.counts.sum() / weights.sum()
    cloud = replace(cloud, position=position, weights=weights, scatter=0.0)
    return replace(cloud, points=cloud.point_at(rgb[kept], x, y))


def usual_restarts(cloud: Cloud) -> int:
    """More for few colours: they cost little, and leave k-means more ways to get stuck."""
    return int(np.clip(40_000 // len(cloud.points), 4, 12))


def best_attempt(
    cloud: Cloud,
    k: int,
    *,
    restarts: int | None = None,
    seed: int = 0,
    start: Start = "kmeans++",
    picks: Sequence[Sequence[int]] = (),
) -> Attempt:
    """The best of several runs. The pixels at `picks`, as (column, row), are the first starting centres of each."""
    x, y = np.array(picks, dtype=int).reshape(-1, 2).T
    if np.any((x < 0) | (x >= cloud.photo.width) | (y < 0) | (y >= cloud.photo.height)):
        raise InputError(
            f"One of the picks lies outside the photo's {cloud.photo.width} × {cloud.photo.height} pixels."
        )
    placed = cloud.point_at(cloud.photo.pixels[y, x], x, y) if len(x) else None
    restarts = 1 if len(x) >= k else restarts or usual_restarts(cloud)
    attempts = restart(
        cloud.points, k, restarts=restarts, seed=seed, start=start, weights=cloud.weights,
        placed=placed, thorough=True, tolerance=TOLERANCE,
    )  # fmt: skip
    return best(attempts)


def ending(cloud: Cloud, attempt: Attempt) -> Segmentation:
    """The segmentation that an attempt ends with, less any centre that has no pixels."""
    return Segmentation(cloud, attempt.end.centres[attempt.end.sizes > 0])


def shuffled(photo: Photo, seed: int = 0) -> Photo:
    """The same pixels in random places: shuffled along each row, then along each column."""
    rng, channels = np.random.default_rng(seed), np.zeros((photo.height, photo.width, 4), np.uint8)
    channels[..., :3], channels[..., 3] = photo.pixels, 255 if photo.alpha is None else photo.alpha
    pixels = channels.view(np.uint32)[..., 0]  # one number a pixel, so that its channels move together
    for lines in (pixels, pixels.T):
        for band in blocks(len(lines), 64):
            lines[band] = rng.permuted(np.ascontiguousarray(lines[band]), axis=1)
    alpha = None if photo.alpha is None else channels[..., 3].copy()
    return Photo(photo.name, channels[..., :3].copy(), alpha, f"{photo.digest}~{seed}", photo.notes)
