"""A mixture of Gaussians, fitted by expectation-maximisation (EM).

Points are (n, d). To fit one and use it:

    mixture = fit_mixture(points, k=3)
    log_density(points, mixture), memberships(points, mixture), draw(mixture, 100, rng)
"""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from ..arrays import Array, Matrix, Vector
from ..data.wording import significant
from ..progress import checkpoint, tracked
from .gaussian_passes import add_moments, log_scores
from .nearest import frozen_floats, nearest
from .starts import Attempt, best, optima, restart

Covariance = Literal["full", "tied", "diagonal", "spherical"]

MOST_EM_STEPS = 400  # an even number, so that a run cut short still ends on an Expect
_TRIAL_ROWS = 5000  # starts are compared on at most this many points
_BLOCK = 4096  # points handled together, so that they stay in the processor's cache
_BLOCK_WORK = 400_000_000  # and, on a wide table, the most multiplications between two chances to cancel
_LEAST_LOG_SHARE = -200.0  # no membership is ever quite zero, so no component is ever quite empty


class Mixture(NamedTuple):
    shares: Vector  # (k,), summing to 1
    means: Matrix  # (k, d)
    covariances: Array  # (k, d, d), whatever the covariance type


class Expect(NamedTuple):
    """Every point has been shared among the components, in proportion to how well each explains it."""

    mixture: Mixture
    log_likelihood: float  # the mean over the points


class Maximise(NamedTuple):
    """Every component has been refitted to its share of the points."""

    mixture: Mixture


def em(
    points: Matrix, mixture: Mixture, *, covariance: Covariance = "full", floor: float = 1e-6, tolerance: float = 1e-4
) -> Iterator[Expect | Maximise]:
    """Alternate E and M until the mean log-likelihood gains less than `tolerance`. It can never fall."""
    points, before = np.asfortranarray(points, dtype=float), -np.inf
    while True:
        n, sums, squares, log_likelihood = weighted_sums(responsibilities(points, mixture), origins=mixture.means)
        yield Expect(mixture, log_likelihood)
        if log_likelihood - before < tolerance:
            return
        before = log_likelihood
        shares = n / n.sum()  # π, where n = Σ r
        shifts = sums / n[:, None]  # Σ r (x − μ) / n: from the old mean to the new one
        scatter = squares / n[:, None, None] - shifts[:, :, None] * shifts[:, None, :]  # S, about the new mean
        mixture = Mixture(shares, mixture.means + shifts, constrained(scatter, shares, covariance, floor))
        yield Maximise(mixture)


def responsibilities(points: Matrix, mixture: Mixture) -> Iterator[tuple[Matrix, Matrix, Vector]]:
    """The E step, for b points at a time: the points (d, b), r (k, b) and log p(x) (b,)."""
    for x, joint, log_scale in joint_densities(points, mixture):  # π N(x | μ, Σ) for each component
        density = joint.sum(axis=0)
        r = joint / density
        yield x, r, log_scale + np.log(density)


def joint_densities(points: Matrix, mixture: Mixture) -> Iterator[tuple[Matrix, Matrix, Vector]]:
    """For each block of points: its columns, π N(x | μ, Σ) scaled so that a point's largest is 1, and the log scale."""
    shares, means, covariances = mixture
    roots = np.linalg.cholesky(covariances)
    whiten = np.linalg.inv(roots)
    log_peaks = np.log(shares) - np.log(np.sqrt(2 * np.pi) * roots.diagonal(0, 1, 2)).sum(axis=1)
    height = min(max(_BLOCK_WORK // covariances.size, 64), _BLOCK)
    for first in range(0, len(points), height):
        checkpoint()
        columns = frozen_floats(np.transpose(points[first : first + height]))
        scores = log_scores(columns, frozen_floats(means), whiten, log_peaks)
        top = scores.max(axis=0)
        scores -= top
        yield columns, np.exp(np.maximum(scores, _LEAST_LOG_SHARE, out=scores), out=scores), top


def weighted_sums(
    blocks: Iterator[tuple[Matrix, Matrix, Vector]], origins: Matrix
) -> tuple[Vector, Matrix, Array, float]:
    """Σ r, Σ r (x − origin) and Σ r (x − origin)(x − origin)ᵀ for each component, and the mean of log p(x)."""
    k, d = origins.shape
    count, total, n, sums, squares = 0, 0.0, np.zeros(k), np.zeros((k, d)), np.zeros((k, d, d))
    for x, r, log_densities in blocks:
        count, total = count + len(log_densities), total + log_densities.sum()
        n += r.sum(axis=1)
        add_moments(x, frozen_floats(origins), r, sums, squares)
    return n, sums, squares, float(total) / count


def constrained(scatter: Array, shares: Vector, covariance: Covariance, floor: float) -> Array:
    """The likeliest covariances of this type with no variance below `floor`."""
    identity = np.eye(scatter.shape[1])
    if covariance == "tied":
        scatter = np.broadcast_to(np.tensordot(shares, scatter, 1), scatter.shape)
    elif covariance == "diagonal":
        scatter = scatter * identity
    elif covariance == "spherical":
        scatter = np.trace(scatter, axis1=1, axis2=2)[:, None, None] / len(identity) * identity
    return _clip_eigenvalues(scatter, floor)


def mixture_from_centres(points: Matrix, centres: Matrix, *, floor: float = 1e-6) -> Mixture:
    """A start for EM: equal, round components on the centres, as wide as the points lie from them."""
    k, d = np.shape(centres)
    variance = max(float(nearest(points, centres)[1].mean()) / d, floor)
    return Mixture(np.full(k, 1 / k), np.array(centres, dtype=float), np.tile(variance * np.eye(d), (k, 1, 1)))


def negligible_floor(points: Matrix) -> float:
    """A variance floor that only matters to a collapsing component: a millionth of the narrowest column's variance."""
    variances = np.var(points, axis=0)[np.ptp(points, axis=0) > 0]
    return significant(1e-6 * variances.min(), 1) if len(variances) else 1e-6


def climb(
    points: Matrix, start: Mixture, *, covariance: Covariance = "full", floor: float = 1e-6, most: int = MOST_EM_STEPS
) -> Expect:
    """Where EM ends, after at most `most` half-steps, when the way there is of no interest."""
    *_, last = islice(tracked(em(points, start, covariance=covariance, floor=floor), most), most + 1)
    assert isinstance(last, Expect)
    return last


def likeliest_start(
    points: Matrix, attempts: list[Attempt], *, covariance: Covariance = "full", floor: float = 1e-6
) -> Mixture:
    """Of the first few starts of k-means and its best few endings, the one from which EM climbs highest.

    A component that shrinks onto a handful of points buys likelihood without describing anything, so such
    runs are not compared: they lose to k-means' best ending, and if that one shrinks too, it is kept.
    """
    ends = [attempt.end.centres for attempt in optima(attempts)[:3]]
    starts = [attempt.start for attempt in attempts[:5]] if len(attempts) > 1 else []
    some = points if len(points) <= _TRIAL_ROWS else np.random.default_rng(0).choice(points, _TRIAL_ROWS)

    def height(centres: Matrix) -> float:
        start = mixture_from_centres(some, centres, floor=floor)
        mixture, log_likelihood = climb(some, start, covariance=covariance, floor=floor, most=60)
        thin = np.linalg.eigvalsh(mixture.covariances).min() < 2 * floor
        return -np.inf if thin or mixture.shares.min() * len(some) < 2 * (some.shape[1] + 1) else log_likelihood

    candidates = starts + ends
    heights = np.array([height(centres) for centres in candidates]) if starts else np.zeros(1)
    winner = candidates[np.argmax(heights >= heights.max() - 1e-3)] if np.isfinite(heights[len(starts)]) else ends[0]
    return mixture_from_centres(points, winner, floor=floor)


def fit_mixture(
    points: Matrix, k: int, *, seed: int = 0, restarts: int = 3, covariance: Covariance = "full", floor: float = 1e-6
) -> Mixture:
    """EM from the ending of k-means. It has fewer than k components if there are fewer distinct points."""
    centres = best(restart(points, k, restarts=restarts, seed=seed)).end.centres
    return climb(points, mixture_from_centres(points, centres, floor=floor), covariance=covariance, floor=floor).mixture


def log_density(points: Matrix, mixture: Mixture) -> Vector:
    """The log of the mixture's density at each point."""
    return np.concatenate([log_densities for _, _, log_densities in responsibilities(points, mixture)])


def memberships(points: Matrix, mixture: Mixture) -> Matrix:
    """(n, k): the probability that each point came from each component."""
    return np.hstack([shared for _, shared, _ in responsibilities(points, mixture)]).T


def likeliest(points: Matrix, mixture: Mixture) -> Vector:
    """The component that each point most probably came from."""
    return np.concatenate([shared.argmax(axis=0) for _, shared, _ in responsibilities(points, mixture)])


def draw(mixture: Mixture, count: int, rng: np.random.Generator) -> Matrix:
    """New points: pick a component by its share, then draw from its Gaussian."""
    picks = rng.choice(len(mixture.shares), count, p=mixture.shares)
    noise = rng.standard_normal((count, mixture.means.shape[1], 1))
    return mixture.means[picks] + (np.linalg.cholesky(mixture.covariances)[picks] @ noise)[:, :, 0]


def bic(points: Matrix, mixture: Mixture, covariance: Covariance = "full") -> float:
    """The Bayesian information criterion: misfit, plus log n for each free parameter. Lower is better."""
    k, d = mixture.means.shape
    spreads = {"full": k * d * (d + 1) / 2, "tied": d * (d + 1) / 2, "diagonal": k * d, "spherical": k}[covariance]
    return float(-2 * log_density(points, mixture).sum() + (k - 1 + k * d + spreads) * np.log(len(points)))


def _clip_eigenvalues(covariances: Array, floor: float) -> Array:
    """Raise only the variances that are below the floor. Adding it to all of them would let the likelihood fall."""
    identity = np.eye(covariances.shape[1])
    if _safely_positive(covariances - floor * identity):
        return covariances
    variances, axes = np.linalg.eigh(covariances)
    clipped = covariances + (axes * np.maximum(floor - variances, 0)[:, None, :]) @ axes.mT
    if _safely_positive(clipped):
        return clipped
    # The floor is so far below the largest variance that rounding loses it: take the lowest one that survives.
    least = np.maximum(floor, 1e-12 * np.abs(variances).max(axis=1, keepdims=True))
    return (axes * np.maximum(variances, least)[:, None, :]) @ axes.mT


def _safely_positive(matrices: Array) -> bool:
    """Whether every eigenvalue is above zero by more than rounding."""
    try:
        np.linalg.cholesky(matrices * (1 - 1e-13 * np.eye(matrices.shape[1])))
    except np.linalg.LinAlgError:
        return False
    return True
