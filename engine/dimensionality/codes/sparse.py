"""A sparse code: a long dictionary of patterns (atoms), of which each row uses only a few."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...arrays import Matrix
from ...progress import tracked


class Pursuit(NamedTuple):
    chosen: Matrix  # (rows, used) the atoms that each row uses, in the order they were picked
    weights: Matrix  # (rows, used)

    def codes(self, atom_count: int) -> Matrix:
        """The whole code, (rows, atoms): mostly zeros."""
        codes = np.zeros((len(self.chosen), atom_count))
        np.put_along_axis(codes, self.chosen, self.weights, axis=1)
        return codes


def pursue(rows: Matrix, atoms: Matrix, used: int) -> Iterator[Pursuit]:
    """Orthogonal matching pursuit: pick the unit atom most like what is still unexplained, then refit the weights."""
    overlaps, likeness = atoms @ atoms.T + 1e-12 * np.eye(len(atoms)), rows @ atoms.T
    step, unexplained = Pursuit(np.empty((len(rows), 0), np.intp), np.empty((len(rows), 0))), likeness
    for _ in range(used):
        appeal = np.abs(unexplained)
        np.put_along_axis(appeal, step.chosen, -1, axis=1)
        chosen = np.column_stack([step.chosen, appeal.argmax(axis=1)])
        targets = np.take_along_axis(likeness, chosen, axis=1)[..., None]
        step = Pursuit(chosen, np.linalg.solve(overlaps[chosen[:, :, None], chosen[:, None]], targets)[..., 0])
        yield step
        unexplained = likeness - step.codes(len(atoms)) @ overlaps


def learn_atoms(rows: Matrix, count: int, used: int, rounds: int = 6, seed: int = 0) -> Matrix:
    """Start from random rows. Then, in turn, code all rows and refit the atoms by least squares (Engan's method)."""
    atoms = _unit(rows[np.random.default_rng(seed).choice(len(rows), count, replace=False)])
    for _ in tracked(range(rounds), rounds):
        *_, step = pursue(rows, atoms, used)
        codes = step.codes(count)
        # Leaning very slightly towards the old atoms keeps an unused one as it was.
        atoms = _unit(np.linalg.solve(codes.T @ codes + 1e-6 * np.eye(count), codes.T @ rows + 1e-6 * atoms))
    return atoms


def _unit(atoms: Matrix) -> Matrix:
    return atoms / np.linalg.norm(atoms, axis=1, keepdims=True)
