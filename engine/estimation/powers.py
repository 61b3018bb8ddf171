"""The terms of a polynomial model: a constant, and the powers of each column."""

from dataclasses import dataclass, replace
from math import comb

import numpy as np

from ..arrays import Matrix, Vector
from ..errors import InputError, Remedy
from ..once import cached_property

MAX_TERMS = 600
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Powers:
    """Powers of (x - centre) / scale, lowest first, so that each degree's terms extend those of the last.

    Raw powers would not do: over the years 2000 to 2010, x and x² are almost the same column.
    """

    degree: int
    centre: Vector  # (columns,)
    reach: Vector  # (columns,) how far the training rows lie from the centre
    origin: Vector  # (columns,) coefficients are written for powers of (x - origin)
    column: Vector  # (terms,) the column each term is made from; -1 for the constant
    power: Vector  # (terms,)

    @cached_property
    def scale(self) -> Vector:
        """Dividing by a power of two rounds nothing."""
        return np.ldexp(1.0, np.frexp(self.reach)[1])

    @cached_property
    def shifted(self) -> "Powers":
        """The same terms, written about a round number amid each column that lies far from zero."""
        far = (np.abs(self.centre) > 2 * self.reach) & (self.reach > 0)
        places = -np.floor(np.log10(np.where(self.reach > 0, self.reach, 1))).astype(int)
        rounded = [round(centre, place) for centre, place in zip(self.centre.tolist(), places.tolist(), strict=True)]
        return replace(self, origin=np.where(far, rounded, 0.0))

    @property
    def largest(self) -> Vector:
        """The greatest size of each written term over the training rows."""
        return np.append(np.abs(self.centre - self.origin) + self.reach, 1)[self.column] ** self.power

    def design(self, x: Matrix) -> Matrix:
        """The value of every term in every row: (rows, columns) to (rows, terms)."""
        scaled = np.ascontiguousarray(((x - self.centre) / self.scale).T)
        raised = np.ones_like(scaled)
        terms = np.ones((len(self.power), len(x)))
        for term, column in enumerate(self.column[1:].tolist(), start=1):
            raised[column] *= scaled[column]
            terms[term] = raised[column]
        return terms.T

    @cached_property
    def expansion(self) -> Matrix:
        """The matrix that turns weights on these terms into coefficients of powers of (x - origin)."""
        matrix = np.zeros((len(self.power), len(self.power)))
        matrix[0, 0] = 1
        for term, (column, power) in enumerate(zip(self.column[1:], self.power[1:].tolist(), strict=True), start=1):
            lower = np.flatnonzero((self.power == 0) | ((self.column == column) & (self.power <= power)))
            shift, stretch = (self.origin - self.centre)[column] / self.scale[column], 1 / self.scale[column]
            matrix[lower, term] = [comb(power, k) * shift ** (power - k) * stretch**k for k in range(power + 1)]
        return matrix

    def reading_order(self, degree: int) -> Vector:
        """The terms up to `degree` as people list them: the constant, then each column's rising powers."""
        order = np.argsort(self.column, kind="stable")
        return order[self.power[order] <= degree]

    def names(self, columns: list[str]) -> list[str]:
        bases = [
            f"({name} {'−' if origin > 0 else '+'} {abs(origin):.15g})" if origin else name
            for name, origin in zip(columns, self.origin.tolist(), strict=True)
        ]
        return ["intercept"] + [
            bases[column] + (str(power).translate(_SUPERSCRIPTS) if power > 1 else "")
            for column, power in zip(self.column[1:], self.power[1:], strict=True)
        ]


def powers_of(x: Matrix, degree: int, indicators: Vector | None = None) -> Powers:
    """Terms up to `degree` for the training rows `x`. Columns marked in `indicators` hold 0 or 1, so get no powers."""
    highest = np.full(x.shape[1], degree) if indicators is None else np.where(indicators, min(degree, 1), degree)
    if highest.sum() > MAX_TERMS:
        raise InputError(
            f"Degree {degree} on {x.shape[1]:,} features makes {highest.sum():,} terms, and the limit is {MAX_TERMS}. "
            "Choose fewer columns or a lower degree.",
            Remedy("Use degree 1", {"degree": 1}) if x.shape[1] <= MAX_TERMS else None,
        )
    power, column = np.nonzero(np.arange(degree)[:, None] < highest)
    low, high = x.min(axis=0), x.max(axis=0)
    centre = np.clip(x.mean(axis=0), low, high)
    reach = np.maximum(high - centre, centre - low)
    return Powers(degree, centre, reach, np.zeros_like(centre), np.append(-1, column), np.append(0, power + 1))
