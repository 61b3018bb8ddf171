"""What can be compressed: the patches of a photo, or a table whose rows are small images."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ....engine.arrays import Array, Matrix
from ....engine.data.encoder import fit_encoder
from ....engine.data.photo import Photo
from ....engine.data.pixels import pixel_columns, square_side
from ....engine.data.table import Table
from ....engine.data.wording import significant
from ....engine.dimensionality.compression import from_patches, to_patches, with_noise
from ....engine.dimensionality.pca import PrincipalAxes, fit_pca
from ....engine.errors import InputError, Remedy
from .pictures import mosaic, on_white, patterns, shaded, squares

_IMPORTS = (
    "from mlscope.engine.dimensionality.compression import opaque, rebuilding_errors, to_patches, with_noise\n"
    "from mlscope.engine.dimensionality.pca import fit_pca\n\n"
)
_ACROSS, _DOWN = 5, 4
_MOST_PIXELS = 1024


class Subject(NamedTuple):
    noun: str  # for one row
    clean: Matrix
    seen: Matrix  # the same rows with noise
    axes: PrincipalAxes
    drawn: int  # the picture is made of this many rows
    picture: Callable[[Matrix], Array]
    tiles: Callable[[int], Array]  # the first components, as pictures
    notes: list[str]
    script: str  # Python that sets `clean`, `seen` and `axes`


def photo_patches(photo: Photo, longest: int, side: int, noise: float, seed: int) -> Subject:
    pixels, notes = on_white(photo, longest)
    grey = bool(np.all(pixels == pixels[..., :1]))
    channels, down, across = 1 if grey else 3, pixels.shape[0] // side, pixels.shape[1] // side
    if down * across < 2:
        raise InputError(f"This photo is too small to cut into two patches of {side} × {side} pixels.")
    clean = to_patches(pixels[..., :channels], side).astype(float)
    if not noise and np.all(clean == clean[0]):
        raise InputError("Every patch of this photo is the same, so the mean patch alone rebuilds it.")
    seen = with_noise(clean, noise, seed)
    axes = fit_pca(seen)

    def unless_grey(image: Array) -> Array:
        return image[..., 0] if grey else image

    notes.append(
        f"PCA is fitted on the {len(clean):,} {'noisy ' if noise else ''}patches of {side} × {side} pixels that fit "
        f"whole, which cover {across * side} × {down * side}."
    )
    return Subject(
        "patch", clean, seen, axes, len(clean),
        lambda rows: unless_grey(from_patches(shaded(rows), side, across)),
        lambda count: unless_grey(patterns(axes.components[:count]).reshape(count, side, side, channels)),
        notes,
        f"{_IMPORTS}clean = to_patches(opaque(data.reduced({longest}))[..., :{channels}], {side}).astype(float)\n"
        f"seen = with_noise(clean, {noise}, seed={seed})\naxes = fit_pca(seen)\n",
    )  # fmt: skip


def table_images(table: Table, noise: float, seed: int) -> Subject:
    """Components are learned from two thirds of the rows, and rebuild the others."""
    names = pixel_columns(table)
    side = square_side(len(names))
    if side is None or len(names) > _MOST_PIXELS or table.rows < 6:
        raise InputError(
            f"This needs a photo, or a table of at least 6 square images of 16 to {_MOST_PIXELS:,} pixels, one a row. "
            f"{table.name} has {table.rows:,} rows of {len(names):,} numbers.",
            Remedy("Use the digits", {"sample": "digits"}),
        )
    encoder = fit_encoder(table, names)
    rows = encoder.transform()
    learned = int(significant(2 * len(rows) / 3, 2))
    axes, clean = fit_pca(rows[:learned]), rows[learned:]
    across = min(_ACROSS, len(clean))
    darkest, brightest = rows.min(), rows.max()
    notes = [f"PCA is fitted on the first {learned:,} rows, without noise, and rebuilds the other {len(clean):,}."]
    return Subject(
        "image", clean, with_noise(clean, noise, seed), axes, across * min(_DOWN, len(clean) // across),
        lambda drawn: mosaic(squares(drawn - darkest, brightest - darkest), across),
        lambda count: patterns(axes.components[:count]).reshape(count, side, side),
        [*table.notes, *encoder.notes, *notes],
        f"from mlscope.engine.data.encoder import fit_encoder\n{_IMPORTS}"
        f"rows = fit_encoder(data, {names!r}).transform()\naxes, clean = fit_pca(rows[:{learned}]), rows[{learned}:]\n"
        f"seen = with_noise(clean, {noise}, seed={seed})\n",
    )  # fmt: skip
