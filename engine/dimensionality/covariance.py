"""A table's mean and covariance matrix C = XᵀX / (n − 1), where X is the centred table. Standardising divides by n."""

from functools import cache
from itertools import count
from typing import NamedTuple

import numpy as np

from ..arrays import Matrix, Vector
from ..errors import InputError
from ..progress import blocks
from .eigen import Multiply

_WIDE = 600  # with more columns than this, applying X and Xᵀ in turn is cheaper than building C
_PATIENCE = 10  # unless C is applied more often than this, as it is when no direction stands out
_BLOCK_CELLS = 50_000  # this much of a table stays in the processor's cache


class Covariance(NamedTuple):
    diagonal: Vector  # each column's own variance
    times: Multiply  # V ↦ CV

    def in_units_of(self, spread: Vector) -> "Covariance":
        """The covariance once each column has been divided by its `spread`."""
        return Covariance(self.diagonal / spread**2, lambda v: self.times(v / spread[:, None]) / spread[:, None])


def mean_and_covariance(rows: Matrix, divisor: int | None = None) -> tuple[Vector, Covariance]:
    """Sums are taken from the first row, so a large offset costs no digits and a constant column is exactly 0."""
    n, columns = rows.shape
    if n < 2 or columns < 1:
        raise InputError(f"PCA needs at least 2 rows and 1 column of numbers; there are {n} and {columns}.")
    with np.errstate(over="ignore", invalid="ignore"):
        offset, covariance = (_unbuilt if columns > _WIDE else _built)(rows, divisor or n - 1)
    if not covariance.diagonal.sum() < 1e290:
        raise InputError("PCA cannot square these values: some are missing, infinite or beyond about 1e145.")
    flat = covariance.diagonal < 1e-290
    if np.any(rows[:, flat] != rows[0, flat]):
        raise InputError("A column varies by less than 1e-145, too little to square. Use a smaller unit for it.")
    if flat.all():
        raise InputError("Every row is the same, so there is no direction of greatest variance.")
    return rows[0] + offset, covariance


def _built(rows: Matrix, divisor: int) -> tuple[Vector, Covariance]:
    n, columns = rows.shape
    height = max(_BLOCK_CELLS // columns, 4 * columns)
    sums, products, ones = np.zeros(columns), np.zeros((columns, columns)), np.ones(min(height, n))
    for part in blocks(n, height):
        block = np.subtract(rows[part], rows[0], dtype=float)
        sums += ones[: len(block)] @ block
        products += block.T @ block
    matrix = (products - np.outer(sums, sums / n)) / divisor
    return sums / n, Covariance(matrix.diagonal(), matrix.dot)


def _unbuilt(rows: Matrix, divisor: int) -> tuple[Vector, Covariance]:
    x = np.subtract(rows, rows[0], dtype=float)
    offset = x.mean(axis=0)
    x -= offset
    uses = count(1)
    products = cache(lambda: x.T @ x)

    def times(v: Matrix) -> Matrix:
        is_worth_building = next(uses) > _PATIENCE and x.shape[1] <= len(x)
        return (v.T @ products() if is_worth_building else (v.T @ x.T) @ x).T / divisor

    return offset, Covariance(np.einsum("ij,ij->j", x, x) / divisor, times)
