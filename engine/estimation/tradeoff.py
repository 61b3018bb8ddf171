"""Bias and variance of polynomial fits to a known curve on [-1, 1]: by simulation, and exactly."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.polynomial.legendre import legvander

from ..arrays import Array, Matrix, Vector
from ..errors import InputError

Curve = Callable[[Array], Array]

CURVES: dict[str, Curve] = {
    "sine": lambda x: np.sin(np.pi * x),
    "line": lambda x: 0.8 * x,
    "parabola": lambda x: 2 * x**2 - 1,
    "bump": lambda x: 2 / (1 + 16 * x**2) - 1,
    "step": lambda x: np.tanh(12 * x),
}
GRID = np.linspace(-1, 1, 1001)  # where test errors are averaged


class Expected(NamedTuple):
    """Averages over all possible noise. Each is (degrees,)."""

    bias_squared: Vector
    variance: Vector
    test_error: Vector  # bias² + variance + noise²
    training_error: Vector


class Simulation(NamedTuple):
    x: Matrix  # (samples, size)
    y: Matrix  # (samples, size)
    weights: Array  # (samples, degrees, degrees): each sample's Legendre weights at each degree
    test_errors: Matrix  # (samples, degrees), measured on fresh noisy points


class Pile(NamedTuple):
    """What the fits so far say, at every degree."""

    fits: int
    mean_weights: Matrix  # (degrees, degrees)
    bias_squared: Vector
    variance: Vector
    test_error: Vector


class Darts(NamedTuple):
    """The squared distance from the bull's eye, split in two, after each throw."""

    hits: Matrix  # (throws, 2)
    centres: Matrix  # (throws, 2)
    bias_squared: Vector
    variance: Vector
    error: Vector


def simulate(
    truth: Curve, size: int, noise: float, degree: int, samples: int, *, even: bool = True, seed: int = 0
) -> Simulation:
    """Draw fresh samples of y = truth(x) + noise, and fit every degree up to `degree` to each."""
    _check_supported(size, degree)
    inputs, errors, tests = np.random.default_rng(seed).spawn(3)
    x = np.linspace(-1, 1, size)[None] if even else inputs.uniform(-1, 1, (samples, size))
    y = truth(x) + errors.normal(0, noise, (samples, size))
    weights = fit_every_degree(x, y, degree)
    fresh = truth(GRID) + tests.normal(0, noise, (samples, len(GRID)))
    return Simulation(np.broadcast_to(x, y.shape), y, weights, errors_on_grid(weights, fresh))


def fit_every_degree(x: Matrix, y: Matrix, degree: int) -> Array:
    """Least squares. Degree d uses the first d + 1 orthogonal directions, so one running sum gives all degrees."""
    q, r = np.linalg.qr(legvander(x, degree))
    return np.cumsum(np.linalg.inv(r) * (y[:, None] @ q), axis=2).mT


def errors_on_grid(weights: Array, fresh: Matrix) -> Matrix:
    """(samples, degrees): each fit's mean squared error on its sample's `fresh` values along the grid."""
    # Rotated into orthogonal directions, a test set shrinks to degree + 1 numbers and a part no fit can reach.
    q, r = np.linalg.qr(legvander(GRID, weights.shape[-1] - 1))
    reachable = fresh @ q
    beyond = np.maximum((fresh**2).sum(axis=1) - (reachable**2).sum(axis=1), 0)
    return (((weights @ r.T - reachable[:, None]) ** 2).sum(axis=2) + beyond[:, None]) / len(GRID)


def pile_up(simulation: Simulation, truth: Curve, counts: list[int]) -> Iterator[Pile]:
    """Bias is how far the average fit lies from the truth; variance is how far the fits lie from their average."""
    basis = legvander(GRID, simulation.weights.shape[1] - 1)
    root = np.linalg.qr(basis, mode="r") / np.sqrt(len(GRID))  # ‖root @ w‖² is a curve's mean square
    rotated, target = simulation.weights @ root.T, truth(GRID)
    for count in counts:
        mean = simulation.weights[:count].mean(axis=0)
        bias_squared = ((mean @ basis.T - target) ** 2).mean(axis=1)
        variance = rotated[:count].var(axis=0).sum(axis=1)  # the mean of (fit - average fit)²
        yield Pile(count, mean, bias_squared, variance, simulation.test_errors[:count].mean(axis=0))


def expected(truth: Curve, size: int, noise: float, degree: int) -> Expected:
    """The exact averages for `size` evenly spaced inputs. A fit is linear in y, so no simulation is needed."""
    _check_supported(size, degree)
    x = np.linspace(-1, 1, size)
    q, r = np.linalg.qr(legvander(x, degree))
    directions, amounts = legvander(GRID, degree) @ np.linalg.inv(r), truth(x) @ q
    bias_squared = ((np.cumsum(directions * amounts, axis=1) - truth(GRID)[:, None]) ** 2).mean(axis=0)
    variance = noise**2 * np.cumsum((directions**2).mean(axis=0))
    misfit = ((np.cumsum(q * amounts, axis=1) - truth(x)[:, None]) ** 2).mean(axis=0)
    unfitted_noise = noise**2 * (1 - np.arange(1, degree + 2) / size)
    return Expected(bias_squared, variance, bias_squared + variance + noise**2, misfit + unfitted_noise)


def curves(weights: Array, x: Vector) -> Array:
    """The fitted values at x for Legendre weights (..., degrees)."""
    return weights @ legvander(x, weights.shape[-1] - 1).T


def throw_darts(aim: Vector, spread: float, throws: int, seed: int = 0) -> Darts:
    """Darts aimed at `aim` while the bull's eye is at 0. `spread` is their root mean square distance from the aim."""
    hits = aim + np.random.default_rng(seed).normal(0, spread / np.sqrt(2), (throws, 2))
    count = np.arange(1, throws + 1)
    centres = np.cumsum(hits, axis=0) / count[:, None]
    error, bias_squared = np.cumsum((hits**2).sum(axis=1)) / count, (centres**2).sum(axis=1)
    return Darts(hits, centres, bias_squared, np.maximum(error - bias_squared, 0), error)


def _check_supported(size: int, degree: int) -> None:
    if degree >= size:
        raise InputError(f"{size} points determine a polynomial of degree {size - 1} at most, not {degree}.")
