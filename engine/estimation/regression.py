"""Least squares, ridge and lasso, all read from one QR factorisation of the training rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from ..arrays import Array, Matrix, Vector
from ..errors import InputError
from ..once import cached_property
from ..progress import blocks
from .powers import Powers, powers_of

Penalty = Literal["none", "ridge", "lasso"]

# A term is redundant when less than this share of it is left after taking out the terms before it.
REDUNDANT = 1e-10
LARGEST_TARGET = 1e100
FAITHFUL = 1e-4  # written coefficients give the fit to within this share of the target's standard deviation
_BLOCK_ROWS = 4096


class FitStep(NamedTuple):
    degree: int
    strength: float  # of the penalty, λ
    weights: Vector  # (terms,) zero above the degree


@dataclass(frozen=True)
class Problem:
    """The training rows, boiled down to the triangle R of [terms, y] = QR.

    Q only rotates, so any weights have the same squared error on R's few rows as on all the data.
    """

    powers: Powers
    triangle: Matrix  # (at most terms + 1, terms + 1), with the mean of y taken out of its last column
    mean: float
    rows: int

    @cached_property
    def spreads(self) -> Vector:
        """The standard deviation of each term, and last that of y. Row 0 of R holds only the means."""
        varying = np.linalg.norm(self.triangle[1:], axis=0)
        return np.where(varying > REDUNDANT * np.abs(self.triangle[0]), varying, 0) / np.sqrt(self.rows)

    @cached_property
    def independent(self) -> Vector:
        """The terms that add something to those before them."""
        terms = self.triangle[:, :-1]
        directions, kept = np.empty((len(terms), 0)), []
        for number, term in enumerate(terms.T):
            new = term - directions @ (term @ directions)
            new -= directions @ (new @ directions)  # a second pass removes the rounding of the first
            if new @ new > REDUNDANT**2 * (term @ term):
                directions = np.column_stack([directions, new / np.sqrt(new @ new)])
                kept.append(number)
        return np.array(kept)

    @cached_property
    def reduced(self) -> Matrix:
        """The triangle without the redundant terms."""
        return _triangle_of(self.triangle[:, [*self.independent, -1]])

    def used(self, degree: int) -> Vector:
        """The terms that least squares gives a weight at this degree."""
        return self.independent[self.powers.power[self.independent] <= degree]


def pose(x: Matrix, y: Vector, degree: int, indicators: Vector | None = None) -> Problem:
    """Prepare to fit y (rows,) to x (rows, columns) at every degree up to `degree`."""
    check_squarable(y, x)
    powers, mean = powers_of(x, degree, indicators), float(np.clip(y.mean(), y.min(), y.max()))
    triangle = np.empty((0, len(powers.power) + 1))
    for rows in blocks(len(x), _BLOCK_ROWS):
        block = np.vstack([powers.design(x[rows]).T, y[rows] - mean])
        triangle = _triangle_of(np.hstack([triangle.T, block]).T)
    return Problem(powers, triangle, mean, len(x))


def check_squarable(y: Vector, x: Matrix) -> None:
    if not (np.isfinite(x).all() and np.abs(y).max() < LARGEST_TARGET):
        raise InputError(f"Least squares needs finite numbers, and targets below {LARGEST_TARGET:g}. Use larger units.")
    if 0 < np.ptp(y) < 1 / LARGEST_TARGET:
        raise InputError("The target's values are too small to square. Use smaller units.")


def by_degree(problem: Problem, penalty: Penalty = "none", strength: float = 0.0) -> Iterator[FitStep]:
    """Fit a constant, then a line, then a parabola, and so on: each model contains the one before."""
    for degree in range(problem.powers.degree + 1):
        yield solve(problem, degree, penalty, strength)


def by_strength(problem: Problem, degree: int, penalty: Penalty, strengths: Iterable[float]) -> Iterator[FitStep]:
    """Keep the degree and vary the price λ that the loss charges for large weights."""
    for strength in strengths:
        yield solve(problem, degree, penalty, strength)


def solve(problem: Problem, degree: int, penalty: Penalty = "none", strength: float = 0.0) -> FitStep:
    """The weights with the least MSE + λΣw² (ridge) or MSE + λΣ|w| (lasso).

    The penalty sees the terms and y standardised, so λ means the same in any units. It spares the constant.
    """
    if penalty == "none" or strength == 0:
        weights, strength = least_squares(problem, degree), 0.0
    else:
        weights = np.zeros(len(problem.powers.power))
        used = np.flatnonzero((problem.powers.power <= degree) & (problem.spreads[:-1] > 0))
        if used.size and problem.spreads[-1]:
            both = [*used, -1]
            unit = problem.triangle[1:, both] / (problem.spreads[both] * np.sqrt(problem.rows))
            shrunk = (ridge if penalty == "ridge" else lasso)(unit[:, :-1], unit[:, -1], strength)
            weights[used] = shrunk * problem.spreads[-1] / problem.spreads[used]
        weights[0] = (problem.triangle[0, -1] - problem.triangle[0, :-1] @ weights) / problem.triangle[0, 0]
    weights[0] += problem.mean
    return FitStep(degree, float(strength), weights)


def least_squares(problem: Problem, degree: int) -> Vector:
    """Minimise ‖y - Xw‖². With X = QR, the best weights solve Rw = Qᵀy."""
    used, weights = problem.used(degree), np.zeros(len(problem.powers.power))
    r, rotated_y = problem.reduced[: len(used), : len(used)], problem.reduced[: len(used), -1]
    weights[used] = np.linalg.solve(r, rotated_y)
    return weights


def ridge(terms: Matrix, y: Vector, strength: float) -> Vector:
    """Minimise ‖y - Xw‖² + λ‖w‖². Every weight shrinks, and none reaches zero."""
    return np.linalg.solve(terms.T @ terms + strength * np.eye(terms.shape[1]), terms.T @ y)


def lasso(terms: Matrix, y: Vector, strength: float) -> Vector:
    """Minimise ‖y - Xw‖² + λΣ|w|, exactly. Weights that do not pay their way become zero.

    Coordinate descent crawls on terms as alike as x⁷ and x⁹. But the best residual is the point nearest to y whose
    correlation with every term is at most λ/2, and Lawson and Hanson's non-negative least squares finds such points.
    """
    from scipy.optimize import nnls

    signed = np.hstack([terms, -terms])
    excess = y @ signed - strength / 2
    pull, _ = nnls(np.vstack([signed, excess]), np.append(np.zeros(len(y)), 1.0), maxiter=50 * signed.shape[1])
    positive, negative = np.split(pull / (1 - excess @ pull), 2)
    return positive - negative


def predict(powers: Powers, weights: Array, x: Matrix) -> Array:
    """Predictions (..., rows) from weights (..., terms)."""
    with np.errstate(all="ignore"):
        return np.concatenate([weights @ powers.design(x[rows]).T for rows in blocks(len(x), _BLOCK_ROWS)], axis=-1)


def training_errors(problem: Problem, weights: Matrix) -> Vector:
    """The mean squared error of each row of `weights` (fits, terms) on the training rows."""
    terms, y = problem.triangle[:, :-1], problem.triangle[:, -1]  # rotated by Q, and with y centred
    predicted = (weights - problem.mean * (problem.powers.power == 0)) @ terms.T
    return ((y - predicted) ** 2).sum(axis=1) / problem.rows


def mean_squared_errors(powers: Powers, weights: Matrix, x: Matrix, y: Vector) -> Vector:
    """The error of each row of `weights` (fits, terms) on these rows; NaN if there are no rows."""
    total = np.zeros(len(weights))
    with np.errstate(all="ignore"):
        for rows in blocks(len(x), _BLOCK_ROWS):
            misses = weights @ powers.design(x[rows]).T - y[rows]
            total += np.einsum("fr,fr->f", misses, misses)
        return total / len(x)


def coefficients(problem: Problem, fit: FitStep, powers: Powers | None = None) -> Vector:
    """The fit in the data's own units: the intercept, then each column's rising `powers`, by default plain ones."""
    order = problem.powers.reading_order(fit.degree)
    with np.errstate(all="ignore"):
        return (powers or problem.powers).expansion[np.ix_(order, order)] @ fit.weights[order]


def digits_needed(problem: Problem, fit: FitStep, powers: Powers) -> float:
    """How many significant digits the coefficients need to give the fit back. Large terms that cancel need many."""
    with np.errstate(all="ignore"):
        total = np.abs(coefficients(problem, fit, powers)) @ powers.largest[powers.reading_order(fit.degree)]
    allowed = FAITHFUL * (problem.spreads[-1] or abs(problem.mean) or 1)
    return float(np.ceil(np.log10(max(5 * total / allowed, 1)))) if np.isfinite(total) else np.inf


def standard_errors(problem: Problem, fit: FitStep, powers: Powers | None = None) -> Vector:
    """How far each coefficient would scatter over fresh noise, from s²(XᵀX)⁻¹ with s² = RSS / (rows - terms).

    NaN where that does not apply: under a penalty, for a redundant term, or with no rows to spare.
    """
    order, used = problem.powers.reading_order(fit.degree), problem.used(fit.degree)
    errors, size = np.full(len(fit.weights), np.nan), len(used)
    if fit.strength == 0 and problem.rows > size:
        noise = np.linalg.norm(problem.reduced[size:, -1]) / np.sqrt(problem.rows - size)
        with np.errstate(all="ignore"):
            expansion = (powers or problem.powers).expansion[np.ix_(used, used)]
            scatter = expansion @ np.linalg.inv(problem.reduced[:size, :size])
            errors[used] = noise * np.hypot.reduce(np.abs(scatter), axis=1)
    return errors[order]


def _triangle_of(matrix: Matrix) -> Matrix:
    return np.asarray(np.linalg.qr(matrix, mode="r"))
