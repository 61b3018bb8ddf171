"""Likelihood, and Bayes' rule one observation at a time. Products of probabilities are kept as sums of logs."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import special

from ..arrays import Array, Matrix, Vector
from ..errors import InputError

COOKIE_SHARES = (0.0, 0.25, 0.5, 0.75, 1.0)
COOKIE_PRIOR = (0.1, 0.2, 0.4, 0.2, 0.1)


class BagBelief(NamedTuple):
    lemons: int
    others: int
    log_likelihood: Vector  # (bags,)
    posterior: Vector  # (bags,)
    next_lemon: float  # the probability that the next cookie is lemon


class CoinBelief(NamedTuple):
    """The posterior over the chance of heads is Beta(alpha, beta)."""

    heads: int
    tails: int
    alpha: float
    beta: float
    mle: float
    map: float


class MeanBelief(NamedTuple):
    """The posterior over a Gaussian's mean is itself Gaussian, with centre `map` and deviation `spread`."""

    seen: int
    mle: float
    map: float
    spread: float


def cookie_beliefs(shares: Vector, prior: Vector, lemons: Vector) -> Iterator[BagBelief]:
    """Which bag are the cookies from? Each has its share of lemon, which drawing does not change."""
    _check_bags(shares, prior)
    for seen in range(len(lemons) + 1):
        lemon = int(np.sum(lemons[:seen]))
        log_likelihood = bernoulli_log_likelihood(lemon, seen - lemon, shares)
        log_joint = log_likelihood + special.xlogy(1, prior)
        if log_joint.max() == -np.inf:
            raise InputError(f"No bag with a prior above 0 can give the first {seen} of these cookies.")
        posterior = special.softmax(log_joint)
        yield BagBelief(lemon, seen - lemon, log_likelihood, posterior, float(posterior @ shares))


def coin_beliefs(alpha: float, beta: float, flips: Vector) -> Iterator[CoinBelief]:
    """A Beta prior acts like flips already seen: each head adds 1 to alpha, and each tail 1 to beta."""
    for seen, heads in enumerate([0, *np.cumsum(flips, dtype=int).tolist()]):
        a, b = alpha + heads, beta + seen - heads
        yield CoinBelief(heads, seen - heads, a, b, mle=heads / seen if seen else np.nan, map=beta_mode(a, b))


def mean_beliefs(values: Vector, sd: float, prior_mean: float, prior_sd: float, counts: Vector) -> Iterator[MeanBelief]:
    """With the deviation known, MAP averages the prior's mean and the data's, each weighted by its precision."""
    for seen in counts.tolist():
        mle = float(values[:seen].mean())
        from_prior, from_data = 1 / prior_sd**2, seen / sd**2
        precision = from_prior + from_data
        yield MeanBelief(seen, mle, (from_prior * prior_mean + from_data * mle) / precision, precision**-0.5)


def bernoulli_log_likelihood(ones: Array | float, zeros: Array | float, rate: Array) -> Array:
    """log(rate^ones · (1 - rate)^zeros), taking 0⁰ as 1."""
    return special.xlogy(ones, rate) + special.xlog1py(zeros, -rate)


def beta_density(x: Array, alpha: Array | float, beta: Array | float) -> Array:
    return np.exp(bernoulli_log_likelihood(alpha - 1, beta - 1, x) - special.betaln(alpha, beta))


def beta_mode(alpha: float, beta: float) -> float:
    """Where the density peaks; NaN if it is flat or peaks at both ends."""
    if alpha > 1 and beta > 1:
        return (alpha - 1) / (alpha + beta - 2)
    return np.nan if (alpha < 1 and beta < 1) or alpha == beta else float(alpha > beta)


def gaussian_log_density(x: Array | float, mean: Array | float, sd: Array | float) -> Array:
    return -0.5 * np.square((x - mean) / sd) - np.log(sd * np.sqrt(2 * np.pi))


def gaussian_log_likelihood(values: Vector, counts: Vector, means: Vector, sd: float) -> Matrix:
    """(counts, means): the log-likelihood of each candidate mean for the first `count` values.

    The values enter only through their own mean and variance.
    """
    values, means = values - values[0], means - values[0]  # so that values far from 0 keep their digits
    centres, variances = np.array([(values[:count].mean(), values[:count].var()) for count in counts]).T[:, :, None]
    return counts[:, None] * (gaussian_log_density(centres, means, sd) - variances / (2 * sd**2))


def multiplied_out(log_likelihood: Array) -> Array:
    """The product itself, as a 64-bit float holds it: 0 below about e⁻⁷⁴⁵, and infinite above e⁷⁰⁹."""
    with np.errstate(over="ignore", under="ignore"):
        return np.exp(log_likelihood)


def best_of(scores: Vector) -> list[int]:
    """Every place that ties for the highest score."""
    return np.flatnonzero(np.isclose(scores, scores.max(), rtol=1e-12, atol=0)).tolist()


def _check_bags(shares: Vector, prior: Vector) -> None:
    if len(shares) != len(prior):
        raise InputError(f"There are {len(shares)} bags but {len(prior)} prior weights. Give one weight for each bag.")
    if not np.all((shares >= 0) & (shares <= 1)):
        raise InputError("Each bag's lemon share must lie between 0 and 1.")
    if np.any(prior < 0) or not prior.sum() > 0:
        raise InputError("Prior weights cannot be negative, and at least one must be above 0.")
