"""The curse of dimensionality, measured: empty cells, distances that all look alike, and how rare real images are."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Matrix, Vector
from ..neighbours import Index


class Cells(NamedTuple):
    total: int
    occupied: int
    expected: float  # the occupied cells to expect from uniform points


class Distances(NamedTuple):
    distances: Vector  # from the first point to each of the others
    contrast: float  # the farthest over the nearest


class Guess(NamedTuple):
    colours: Vector
    accuracy: float
    empty_squares: int


def filling_cells(points: Matrix, bins: int) -> Iterator[Cells]:
    """Cut each axis of the unit cube into `bins`, one axis after another, and count the cells that hold a point."""
    cell = np.zeros(len(points), np.int64)
    for dimensions, coordinate in enumerate(points.T, start=1):
        distinct, cell = np.unique(cell * bins + (coordinate * bins).astype(int), return_inverse=True)
        total = bins**dimensions
        chance_of_a_point = -np.expm1(len(points) * np.log1p(-1 / total))  # 1 − (1 − 1 / total)ⁿ
        yield Cells(total, len(distinct), float(total * chance_of_a_point))


def spreading_distances(count: int, dimensions: Iterable[int], seed: int = 0) -> Iterator[Distances]:
    """Draw `count` uniform points in the unit cube of each dimension, and measure from the first."""
    for d in dimensions:
        points = np.random.default_rng(seed).random((count, d))
        offsets = points[1:] - points[0]
        distances = np.sqrt(np.vecdot(offsets, offsets))
        yield Distances(distances, float(distances.max() / distances.min()))


def side_holding(share: float, dimensions: Array | int) -> Array:
    """The side of a cube that holds this share of the unit cube's volume."""
    return np.power(share, np.divide(1, dimensions))


def chequer(points: Array, squares: int) -> Array:
    """The colour, 0 or 1, under each of (..., 2) points on a unit chequerboard."""
    return (points * squares).astype(int).sum(axis=-1) % 2


def pixel_centres(side: int) -> Matrix:
    """side × side even places in the unit square, line by line from the bottom."""
    return (np.column_stack(np.divmod(np.arange(side**2), side)[::-1]) + 0.5) / side


def guessing(points: Matrix, squares: int, counts: Iterable[int], places: Matrix) -> Iterator[Guess]:
    """The smoothness prior: guess that each place has the colour of the nearest of the first `count` points."""
    colours, truth = chequer(points, squares), chequer(places, squares)
    for count in counts:
        _, nearest = Index(points[:count]).nearest(places, 1)
        guessed = colours[nearest[:, 0]]
        visited = np.unique((points[:count] * squares).astype(int) @ [1, squares])
        yield Guess(guessed, float(np.mean(guessed == truth)), squares**2 - len(visited))


def random_images(count: int, seed: int = 0) -> Matrix:
    """8 × 8 images whose pixels are drawn evenly from the digits' 17 shades."""
    return np.random.default_rng(seed).integers(0, 17, (count, 64)).astype(float)


def shuffled(image: Array, shares: Iterable[float], seed: int = 0) -> Iterator[Array]:
    """The image with each rising share of its pixels dealt out afresh among their places. No value changes."""
    rng = np.random.default_rng(seed)
    pixels = image.reshape(-1, image.shape[-1])
    order, source, done = rng.permutation(len(pixels)), np.arange(len(pixels)), 0
    for share in shares:
        places = order[done : round(share * len(pixels))]
        source[places] = rng.permutation(places)
        done += len(places)
        yield pixels.take(source, axis=0).reshape(image.shape)


def brightness(image: Array) -> Matrix:
    """The mean of red, green and blue."""
    return image @ np.full(3, 1 / 3)


def neighbour_correlation(grey: Matrix) -> float:
    """Between each pixel and the one to its right. It is undefined (NaN) for a picture of one shade."""
    left, right = grey[:, :-1].ravel(), grey[:, 1:].ravel()
    return float(np.corrcoef(left, right)[0, 1]) if left.size and np.ptp(left) and np.ptp(right) else np.nan
