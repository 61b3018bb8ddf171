"""One digit in three simple codes: short, sparse, and independent."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Matrix, Vector
from ...cache import cached
from ...progress import stage
from ...run import record
from ..codes.ica import fast_ica, whiten
from ..codes.sparse import learn_atoms, pursue
from ..pca import PrincipalAxes, fit_pca
from .digits import digits

ATOMS = 80


@dataclass(frozen=True)
class Coded:
    """One digit in one code, as that code gains its numbers."""

    patterns: Matrix  # (length, 64) what each place in the code stands for
    order: Vector  # the places, as they are filled
    codes: Matrix  # (numbers + 1, length)


@dataclass(frozen=True)
class SimpleCodes:
    digit: Vector
    label: int
    kinds: dict[str, Coded]
    rebuilt: dict[str, Matrix]  # (numbers + 1, 64)

    @property
    def errors(self) -> dict[str, Vector]:
        return {name: np.mean((images - self.digit) ** 2, axis=1) for name, images in self.rebuilt.items()}

    def results(self) -> dict[str, Any]:
        return {
            "mse": {name: error[-1] for name, error in self.errors.items()},
            "codes": {name: kind.codes[-1] for name, kind in self.kinds.items()},
        }

    def table(self) -> pd.DataFrame:
        return pd.DataFrame({name: pd.Series(kind.codes[-1]) for name, kind in self.kinds.items()})


@cached
@stage("Learning the codes")
def simple_codes(row: int, numbers: int, seed: int = 0) -> SimpleCodes:
    """Each code rebuilds the digit as the mean plus its own patterns, weighted by this many numbers."""
    pixels, labels = digits()
    digit = pixels[row - 1 : row]
    axes, rotation, atoms = learned_patterns(numbers, seed)
    kinds = {
        "low_dimensional": _filling(axes.components, axes.encode(digit)[0], np.arange(numbers)),
        "sparse": _sparse(digit - axes.mean, atoms, numbers),
        "independent": _independent(digit, axes, rotation),
    }
    rebuilt = {name: axes.mean + kind.codes @ kind.patterns for name, kind in kinds.items()}
    return SimpleCodes(digit[0], labels[row - 1], kinds, rebuilt)


@cached
@stage("Finding independent components")
def learned_patterns(numbers: int, seed: int) -> tuple[PrincipalAxes, Matrix, Matrix]:
    """From all the digits: PCA's axes, the turn that ICA gives them, and a dictionary of atoms."""
    pixels = digits()[0]
    axes = fit_pca(pixels, numbers)
    rotation = record(fast_ica(whiten(axes, pixels), tolerance=1e-5), 200, keep=()).last.rotation
    return axes, rotation, learn_atoms(pixels - axes.mean, ATOMS, numbers, seed=seed)


def _sparse(centred: Matrix, atoms: Matrix, numbers: int) -> Coded:
    steps = list(pursue(centred, atoms, numbers))
    return Coded(atoms, steps[-1].chosen[0], np.vstack([np.zeros(ATOMS), *(step.codes(ATOMS) for step in steps)]))


def _independent(digit: Matrix, axes: PrincipalAxes, rotation: Matrix) -> Coded:
    sources = (whiten(axes, digit) @ rotation.T)[0]
    return _filling(rotation * np.sqrt(axes.variances) @ axes.components, sources, np.argsort(-np.abs(sources)))


def _filling(patterns: Matrix, code: Vector, order: Vector) -> Coded:
    filled = np.argsort(order) < np.arange(len(code) + 1)[:, None]
    return Coded(patterns, order, code * filled)
