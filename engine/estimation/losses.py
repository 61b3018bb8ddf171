"""The usual losses are likelihoods in disguise. Each sweep here tries slopes on both sides of the best one."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Vector
from .likelihood import gaussian_log_density
from .logistic_optimum import best_logistic
from .regression import coefficients, pose, solve, training_errors

_SWEEP = np.arange(-24, 25) / 24


class Guess(NamedTuple):
    slope: float
    intercept: float
    log_likelihood: float  # the mean over the rows
    loss: float


def line_guesses(x: Vector, y: Vector) -> Iterator[Guess]:
    """If y scatters round the line in a Gaussian, the likeliest line is the one with the least squared error."""
    problem = pose(x[:, None], y, 1)
    best, sd = coefficients(problem, solve(problem, 1))[1], residual_sd(x, y)
    for slope in best + _SWEEP * y.std() / x.std():
        predicted = y.mean() + slope * (x - x.mean())
        log_likelihood = gaussian_log_density(y, predicted, sd).mean()
        yield Guess(slope, y.mean() - slope * x.mean(), log_likelihood, loss=((y - predicted) ** 2).mean())


def residual_sd(x: Vector, y: Vector) -> float:
    """The likeliest σ. A perfect fit gets a hundredth of y's spread instead, as a Gaussian needs some width."""
    problem = pose(x[:, None], y, 1)
    sd = float(np.sqrt(training_errors(problem, solve(problem, 1).weights[None])[0]))
    return sd if sd > 1e-7 * y.std() else float(y.std()) / 100


def separable(x: Vector, y: Vector) -> bool:
    """Whether one threshold on x parts the 0s from the 1s, ties at the threshold aside."""
    return bool(x[y == 0].max() <= x[y == 1].min() or x[y == 1].max() <= x[y == 0].min())


def logistic_guesses(x: Vector, y: Vector) -> Iterator[Guess]:
    """If each y is a coin that lands 1 with chance σ(z), the likeliest slope has the least logistic loss."""
    standard = (x - x.mean()) / x.std()
    # Separable classes have no best slope, so a penalty picks one to sweep around.
    (best,), bias = best_logistic(standard[:, None], y, c=1.0 if separable(x, y) else np.inf)
    for weight in best + _SWEEP * max(1.2 * abs(best), 1):
        z = weight * standard + bias
        log_one, log_zero = -np.logaddexp(0, -z), -np.logaddexp(0, z)
        log_likelihood = np.where(y == 1, log_one, log_zero).mean()
        slope = weight / x.std()
        yield Guess(slope, bias - slope * x.mean(), log_likelihood, loss=(-log_zero - y * z).mean())
