"""PCA as a lossy code: rows rebuilt from their first few components, and photos cut into rows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Matrix, Vector
from ..data.photo import Photo
from .pca import PrincipalAxes


class Rebuilt(NamedTuple):
    rows: Matrix


def rebuild(axes: PrincipalAxes, rows: Matrix, counts: Sequence[int]) -> Iterator[Rebuilt]:
    """Start every row as the mean, then add components, each weighted by that row's score on it."""
    codes = axes.encode(rows, max(counts))
    rebuilt, used = np.tile(axes.mean, (len(rows), 1)), 0
    for count in counts:
        rebuilt += codes[:, used:count] @ (axes.components[used:count] * axes.spread)
        used = count
        yield Rebuilt(rebuilt)


def rebuilding_errors(axes: PrincipalAxes, seen: Matrix, clean: Matrix) -> Vector:
    """The mean squared error from `clean` when `seen` is rebuilt with 0, 1, 2, … unstandardised components.

    Components are perpendicular, so each takes away the clean rows' squared score and brings in that of the noise.
    """
    truth = axes.encode(clean)
    noise = axes.encode(seen) - truth
    changes = np.sum(noise**2 - truth**2, axis=0)
    start = np.sum((clean - axes.mean) ** 2)
    errors = np.cumsum([start, *changes])
    return np.where(errors > 1e-12 * start, errors, 0) / clean.size


def numbers_stored(rows: int, columns: int, count: Array) -> Array:
    """Each row's scores, the components themselves, and the mean."""
    return rows * count + columns * count + columns


def with_noise(rows: Array, deviation: float, seed: int) -> Array:
    return rows + np.random.default_rng(seed).normal(0, deviation, rows.shape) if deviation else rows


def on_white(photo: Photo, side: int) -> tuple[Array, list[str]]:
    """The photo at most `side` pixels long and with no transparency, and notes on what that changed."""
    small, notes = photo.reduced(side), []
    if small is not photo:
        notes.append(f"Reduced the photo from {photo.width} × {photo.height} to {small.width} × {small.height} pixels.")
    if photo.alpha is not None:
        notes.append("Transparent parts count as white.")
    return opaque(small), notes


def opaque(photo: Photo) -> Array:
    """The photo's pixels as they look on white paper."""
    if photo.alpha is None:
        return photo.pixels
    return np.rint(255 - (255 - photo.pixels) * (photo.alpha[..., None] / 255)).astype(np.uint8)


def to_patches(image: Array, side: int) -> Matrix:
    """Cut (height, width, channels) into squares, one row each. What is left at the right and bottom is dropped."""
    down, across = image.shape[0] // side, image.shape[1] // side
    squares = image[: down * side, : across * side].reshape(down, side, across, side, -1)
    return squares.swapaxes(1, 2).reshape(down * across, -1)


def from_patches(patches: Matrix, side: int, across: int) -> Array:
    """Lay rows out as squares again, `across` to a line."""
    down = len(patches) // across
    return patches.reshape(down, across, side, side, -1).swapaxes(1, 2).reshape(down * side, across * side, -1)
