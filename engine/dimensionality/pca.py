"""Principal component analysis: the perpendicular directions along which a table varies most."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Matrix, Vector
from ..errors import InputError

# Above this size, a few eigenvectors are found much sooner one by one (Lanczos) than all at once.
LARGE_MATRIX = 400


class Centred(NamedTuple):
    mean: Vector  # (columns,)


class Standardised(NamedTuple):
    spread: Vector  # (columns,) standard deviations


class PrincipalAxes(NamedTuple):
    """A fitted PCA. With D = components.T, a centred row x has the code c = Dᵀx and is rebuilt as Dc."""

    mean: Vector  # (columns,)
    spread: Vector  # (columns,) what each column was divided by: ones unless standardised
    components: Matrix  # (count, columns) unit rows, most variance first
    variances: Vector  # (count,) along each component, with divisor n - 1
    total_variance: float  # of all columns together

    @property
    def ratios(self) -> Vector:
        """Each component's share of the total variance."""
        return self.variances / self.total_variance

    def prepare(self, rows: Matrix) -> Matrix:
        """Rows as PCA sees them: centred and, if it was asked for, standardised."""
        return (rows - self.mean) / self.spread

    def encode(self, rows: Matrix, count: int | None = None) -> Matrix:
        """Each row's scores on the first `count` components, (rows, count)."""
        return (rows - self.mean) @ (self.components[:count] / self.spread).T

    def decode(self, codes: Matrix) -> Matrix:
        """The rows that these scores stand for, in the original units."""
        return codes @ self.components[: codes.shape[-1]] * self.spread + self.mean


def pca(
    rows: Matrix, count: int | None = None, *, scale: bool = False
) -> Iterator[Centred | Standardised | PrincipalAxes]:
    """Centre the rows, standardise them if asked, and find the top eigenvectors of their covariance."""
    n, columns = _checked_shape(rows)
    count = min(count or columns, columns, n)

    # Measuring from the first row keeps a large offset from eating digits, and constant columns at exactly 0.
    x = np.subtract(rows, rows[0], dtype=float)
    offset = np.ones(n) @ x / n
    x -= offset
    mean = rows[0] + offset
    yield Centred(mean)

    column_variances = _column_variances(x)
    spread = np.ones(columns)
    if scale:
        spread = np.sqrt(column_variances, out=spread, where=column_variances > 0)
        x /= spread
        yield Standardised(spread)

    if n >= columns:
        variances, directions = top_eigenvectors(x.T @ x / (n - 1), count)
    else:  # XXᵀ is then the smaller matrix, and has the same eigenvalues as XᵀX
        variances, row_weights = top_eigenvectors(x @ x.T / (n - 1), count)
        directions = np.linalg.qr(x.T @ row_weights).Q
    total = float(np.sum(column_variances / spread**2))
    yield PrincipalAxes(mean, spread, largest_positive(directions.T), variances, total)


def fit_pca(rows: Matrix, count: int | None = None, *, scale: bool = False) -> PrincipalAxes:
    """The first `count` principal axes of (rows, columns) data, or as many as it has."""
    *_, axes = pca(rows, count, scale=scale)
    assert isinstance(axes, PrincipalAxes)
    return axes


def largest_positive(directions: Matrix) -> Matrix:
    """Settle each row's arbitrary sign: its largest entry (the first, in a tie) becomes positive."""
    sizes = np.abs(directions)
    leading = np.argmax(sizes >= sizes.max(axis=1, keepdims=True) * (1 - 1e-9), axis=1)
    signs = np.where(directions[np.arange(len(directions)), leading] < 0, -1.0, 1.0)
    return directions * signs[:, None] + 0.0  # adding zero turns -0.0 into 0.0


def top_eigenvectors(symmetric: Matrix, count: int) -> tuple[Vector, Matrix]:
    """The `count` largest eigenvalues, largest first and none below zero, and their eigenvectors as columns."""
    size = len(symmetric)
    if size > LARGE_MATRIX and count <= size // 25:
        from scipy.sparse.linalg import eigsh

        start = np.random.default_rng(0).standard_normal(size)
        values, vectors = eigsh(symmetric, count, which="LA", v0=start, rng=0)
    else:
        values, vectors = np.linalg.eigh(symmetric)
    return np.maximum(values[::-1][:count], 0.0), vectors[:, ::-1][:, :count]


def _checked_shape(rows: Matrix) -> tuple[int, int]:
    n, columns = rows.shape
    if n < 2 or columns < 1:
        raise InputError(f"PCA needs at least 2 rows and 1 numeric column; there are {n} and {columns}.")
    return n, columns


def _column_variances(centred: Matrix) -> Vector:
    variances = np.einsum("ij,ij->j", centred, centred) / (len(centred) - 1)
    if not variances.sum() < 1e290:
        raise InputError("PCA cannot square these values: some are missing, infinite or beyond about 1e145.")
    if np.any(centred[:, variances < 1e-290]):
        raise InputError("A column varies by less than 1e-145, too little to square. Use a smaller unit for it.")
    if not variances.any():
        raise InputError("Every row is the same, so there is no direction of greatest variance.")
    return variances
