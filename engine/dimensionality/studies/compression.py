"""The patches of a photo, or a table whose rows are small images, rebuilt from their first components."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Matrix, Vector
from ...cache import cached
from ...data.encoder import fit_encoder
from ...data.photo import Photo
from ...data.pixels import pixel_columns, square_side
from ...data.table import Table
from ...data.wording import significant
from ...errors import InputError, Remedy
from ...progress import stage
from ..compression import numbers_stored, on_white, rebuild, rebuilding_errors, to_patches, with_noise
from ..pca import PrincipalAxes, fit_pca

_MOST_PIXELS = 1024


@dataclass(frozen=True)
class Patches:
    """How the rows were cut from a photo."""

    side: int
    channels: int
    across: int


@dataclass(frozen=True)
class Images:
    """How the rows of a table are read as grey pictures."""

    side: int
    darkest: float
    brightest: float


@dataclass(frozen=True)
class Compressor:
    """A fitted PCA, and the rows that it is tried on."""

    source: Patches | Images
    clean: Matrix
    seen: Matrix  # the same rows with noise
    axes: PrincipalAxes
    errors: Vector  # with 0, 1, 2, … components
    noisy_error: float
    notes: list[str]

    def rebuilt(self, count: int, rows: int | None = None) -> Matrix:
        """The first `rows`, from `count` components."""
        [step] = rebuild(self.axes, self.seen[:rows], [count])
        return step.rows


@dataclass(frozen=True)
class Compression:
    compressor: Compressor
    components: int
    kept: Vector  # the share of the variance with 0, 1, 2, … components
    stored: Vector  # and the numbers that they take
    notes: list[str]

    @property
    def saved(self) -> Vector:
        """The share of the raw numbers that need not be stored."""
        return 1 - self.stored / self.compressor.clean.size

    def results(self) -> dict[str, Any]:
        errors = self.compressor.errors
        return {
            "components": self.components,
            "mse": errors[self.components],
            "noisy_mse": self.compressor.noisy_error,
            "best_components": int(errors.argmin()),
            "variance_kept": self.kept[self.components],
            "numbers_stored": self.stored[self.components],
            "numbers_raw": self.compressor.clean.size,
        }

    def table(self) -> pd.DataFrame:
        columns = {"variance_kept": self.kept, "mse": self.compressor.errors, "numbers_stored": self.stored}
        return pd.DataFrame({"components": np.arange(len(self.kept)), **columns})


def compression(
    data: Photo | Table, components: int, *, noise: float = 0, seed: int = 0, patch: int = 12, longest: int = 420
) -> Compression:
    """A photo is reduced to `longest` pixels and cut into squares of `patch`; a table needs neither."""
    fit = _of_photo(data, longest, patch, noise, seed) if isinstance(data, Photo) else _of_table(data, noise, seed)
    found, (rows, width) = len(fit.axes.variances), fit.clean.shape
    notes = [*data.notes, *fit.notes, *([f"There are only {found} components."] if found < components else [])]
    kept, stored = np.append(0, fit.axes.ratios.cumsum()), numbers_stored(rows, width, np.arange(found + 1))
    return Compression(fit, min(components, found), kept, stored, notes)


@cached
@stage("Finding the components")
def _of_photo(photo: Photo, longest: int, side: int, noise: float, seed: int) -> Compressor:
    pixels, notes = on_white(photo, longest)
    channels = 1 if np.all(pixels == pixels[..., :1]) else 3
    down, across = pixels.shape[0] // side, pixels.shape[1] // side
    if down * across < 2:
        raise InputError(f"This photo is too small to cut into two patches of {side} × {side} pixels.")
    clean = to_patches(pixels[..., :channels], side).astype(float)
    if not noise and np.all(clean == clean[0]):
        raise InputError("Every patch of this photo is the same, so the mean patch alone rebuilds it.")
    seen = with_noise(clean, noise, seed)
    notes.append(
        f"PCA is fitted on the {len(clean):,} {'noisy ' if noise else ''}patches of {side} × {side} pixels that fit "
        f"whole, which cover {across * side} × {down * side}."
    )
    return _tried(Patches(side, channels, across), fit_pca(seen), clean, seen, notes)


@cached
@stage("Finding the components")
def _of_table(table: Table, noise: float, seed: int) -> Compressor:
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
    note = f"PCA is fitted on the first {learned:,} rows, without noise, and rebuilds the other {len(clean):,}."
    source = Images(side, rows.min(), rows.max())
    return _tried(source, axes, clean, with_noise(clean, noise, seed), [*encoder.notes, note])


def _tried(source: Patches | Images, axes: PrincipalAxes, clean: Matrix, seen: Matrix, notes: list[str]) -> Compressor:
    errors = rebuilding_errors(axes, seen, clean)
    return Compressor(source, clean, seen, axes, errors, float(np.mean((seen - clean) ** 2)), notes)
