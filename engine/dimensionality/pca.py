"""Principal component analysis: the perpendicular directions along which a table varies most."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Matrix, Vector
from .covariance import mean_and_covariance
from .eigen import top_eigenvectors


class Centred(NamedTuple):
    mean: Vector  # (columns,)


class Standardised(NamedTuple):
    spread: Vector  # (columns,) standard deviations


class PrincipalAxes(NamedTuple):
    """A fitted PCA. With D = components.T, a centred row x has the code c = Dᵀx and is rebuilt as Dc."""

    mean: Vector  # (columns,)
    spread: Vector  # (columns,) what each column was divided by: ones unless standardised
    components: Matrix  # (count, columns) unit rows, most variance first
    variances: Vector  # (count,) along each component, with divisor n − 1, or n if standardised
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


PcaStep = Centred | Standardised | PrincipalAxes


def pca(rows: Matrix, count: int | None = None, *, scale: bool = False) -> Iterator[PcaStep]:
    """Centre the rows, standardise them if asked, and find the top eigenvectors of their covariance."""
    n, columns = rows.shape
    divisor = n if scale else n - 1  # so that standardised columns have variance 1 exactly
    mean, covariance = mean_and_covariance(rows, divisor)  # C = XᵀX / divisor, where X = rows − mean
    yield Centred(mean)

    spread = np.ones(columns)
    if scale:
        spread = np.sqrt(np.where(covariance.diagonal > 0, covariance.diagonal, 1))
        covariance = covariance.in_units_of(spread)
        yield Standardised(spread)

    wanted = min(count or columns, columns, n)
    variances, components = top_eigenvectors(covariance.times, columns, wanted)  # C d = λ d
    yield PrincipalAxes(mean, spread, components, variances, float(covariance.diagonal.sum()))


def fit_pca(rows: Matrix, count: int | None = None, *, scale: bool = False) -> PrincipalAxes:
    """The first `count` principal axes of (rows, columns) data, or as many as it has."""
    *_, axes = pca(rows, count, scale=scale)
    assert isinstance(axes, PrincipalAxes)
    return axes
