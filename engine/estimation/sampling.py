"""Estimators as random things: draw many samples, and compare the estimates with the truth and with theory."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.polynomial.hermite_e import hermegauss
from scipy import special

from ..arrays import Array, Matrix, Vector
from ..errors import InputError
from ..progress import blocks
from .likelihood import gaussian_log_density

Statistic = Literal["mean", "median", "variance", "rate"]
_BLOCK_VALUES = 1 << 19


@dataclass(frozen=True)
class Population:
    mean: float
    variance: float
    kurtosis: float  # E[(x - μ)⁴] / σ⁴
    draw: Callable[[np.random.Generator, tuple[int, int]], Matrix]
    quantile: Callable[[Array], Array]
    density: Callable[[Array], Array]


def normal(sd: float) -> Population:
    return Population(
        0.0,
        sd**2,
        3.0,
        lambda rng, shape: rng.normal(0, sd, shape),
        lambda share: sd * special.ndtri(share),
        lambda x: np.exp(gaussian_log_density(x, 0, sd)),
    )


def uniform(sd: float) -> Population:
    edge = sd * np.sqrt(3)
    return Population(
        0.0,
        sd**2,
        1.8,
        lambda rng, shape: rng.uniform(-edge, edge, shape),
        lambda share: edge * (2 * share - 1),
        lambda x: (np.abs(x) <= edge) / (2 * edge),
    )


def exponential(sd: float) -> Population:
    return Population(
        sd,
        sd**2,
        9.0,
        lambda rng, shape: rng.exponential(sd, shape),
        lambda share: -sd * np.log1p(-share),
        lambda x: (x >= 0) * np.exp(-np.abs(x) / sd) / sd,
    )


def bernoulli(rate: float) -> Population:
    variance = rate * (1 - rate)
    return Population(
        rate,
        variance,
        1 / variance - 3,
        lambda rng, shape: (rng.random(shape) < rate).astype(float),
        lambda share: (share > 1 - rate).astype(float),
        lambda x: rate * (x == 1) + (1 - rate) * (x == 0),
    )


POPULATIONS = {"normal": normal, "uniform": uniform, "exponential": exponential}


class Quality(NamedTuple):
    """How good an estimator is."""

    expectation: float
    bias: float
    variance: float
    standard_error: float
    mse: float  # bias² + variance


@dataclass(frozen=True)
class Estimator:
    """A recipe that turns a sample into one number. The variance divides by n + `divisor_offset`."""

    statistic: Statistic
    divisor_offset: int = -1

    def __call__(self, samples: Matrix) -> Vector:
        """One estimate for each row."""
        size = samples.shape[1]
        if self.statistic == "variance":
            return samples.var(axis=1) * size / (size + self.divisor_offset)
        return np.median(samples, axis=1) if self.statistic == "median" else samples.mean(axis=1)

    def truth(self, population: Population) -> float:
        if self.statistic == "median":
            return float(population.quantile(np.array(0.5)))
        return population.variance if self.statistic == "variance" else population.mean

    def theory(self, population: Population, size: int) -> Quality:
        """The exact quality for samples of `size` independent values."""
        if self.statistic == "median":
            expectation, variance = _median_moments(population, size)
        elif self.statistic == "variance":
            shrink = (size - 1) / (size + self.divisor_offset)
            expectation = shrink * population.variance
            variance = expectation**2 * (population.kurtosis - (size - 3) / (size - 1)) / size
        else:
            expectation, variance = population.mean, population.variance / size
        return quality_of(expectation, variance, self.truth(population))


class Draws(NamedTuple):
    """A batch of samples, with what each one says."""

    first: int  # how many samples came before
    samples: Matrix  # (batch, size)
    estimates: Vector

    def numbered(self, counts: Vector) -> Matrix:
        """Those of the samples with these numbers, counted from 1, that lie in this batch."""
        places = counts - self.first - 1
        return self.samples[places[(places >= 0) & (places < len(self.samples))]]


def draw_samples(population: Population, estimator: Estimator, size: int, repeats: int, seed: int) -> Iterator[Draws]:
    """The truth stays put. It is the sample, and so the estimate, that varies."""
    rng = np.random.default_rng(seed)
    for batch in blocks(repeats, _BLOCK_VALUES // size):
        samples = population.draw(rng, (batch.stop - batch.start, size))
        yield Draws(batch.start, samples, estimator(samples))


def bootstrap(values: Vector, estimator: Estimator, repeats: int, seed: int) -> Iterator[Draws]:
    """With no population to draw from, let the data stand in for it: redraw as many values, with replacement."""
    if len(values) < 2:
        raise InputError(f"The bootstrap needs at least 2 values, but the column has {len(values)}.")
    rng = np.random.default_rng(seed)
    for batch in blocks(repeats, _BLOCK_VALUES // len(values)):
        samples = values[rng.integers(len(values), size=(batch.stop - batch.start, len(values)))]
        yield Draws(batch.start, samples, estimator(samples))


def measure(estimates: Vector, truth: float) -> Quality:
    """The quality these estimates show. Their variance divides by their number, so that the parts add up."""
    return quality_of(float(estimates.mean()), float(estimates.var()), truth)


def standard_error(estimates: Vector) -> float:
    """How far B resampled estimates scatter. One alone cannot tell."""
    squares = (estimates - estimates.mean()) ** 2
    return float(np.sqrt(squares.sum() / (len(estimates) - 1))) if len(estimates) > 1 else np.nan


def quality_of(expectation: float, variance: float, truth: float) -> Quality:
    bias = expectation - truth
    return Quality(expectation, bias, variance, variance**0.5, bias**2 + variance)


def _median_moments(population: Population, size: int) -> tuple[float, float]:
    """Mean and variance of the sample median, by quadrature over the Beta law of the middle ranks."""
    nodes, weights = hermegauss(20)
    levels, weights = special.ndtr(nodes), weights / weights.sum()
    below = size // 2
    upper = np.minimum(special.betaincinv(below + 1, size - below, levels), 1 - 1e-16)[:, None]
    # In an even sample the lower middle value is the largest of the `below` values under the upper one.
    lower = upper * (np.ones_like(levels) if size % 2 else levels ** (1 / below))
    medians = (population.quantile(upper) + population.quantile(lower)) / 2
    mean = weights @ medians @ weights
    variance = weights @ (medians - mean) ** 2 @ weights
    # A symmetric population leaves only the quadrature's own error.
    return float(mean if abs(mean) > 1e-6 * variance**0.5 else 0.0), float(variance)
