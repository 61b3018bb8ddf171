"""Fitting the line y = ax + b by descending its mean squared error."""

from collections import deque
from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Matrix, Vector
from ..run import Run, record
from .batches import shuffled_batches
from .optimizers import Optimizer, Rate


class LineStep(NamedTuple):
    position: Vector  # (a, b)
    gradient: Vector  # of the mean squared error on `rows`
    direction: Vector
    rows: Vector | slice  # the batch that decides the next move


def line_gradient(x: Vector, y: Vector, parameters: Array) -> Array:
    """Residuals push b; residuals weighted by x push a. `parameters` is one (a, b), or one in each row."""
    a, b = parameters[..., :1], parameters[..., 1:]
    residuals = y - (a * x + b)
    return -2 / len(x) * np.array([residuals @ x, residuals.sum(axis=-1)]).T


def fit_line(
    x: Vector, y: Vector, start: Vector, optimizer: Optimizer, *, learning_rate: Rate, batch_size: int, seed: int = 0
) -> Iterator[LineStep]:
    """Each step takes the gradient on the next batch: all the rows, a few, or a single one."""
    rng = np.random.default_rng(seed)
    batches = shuffled_batches(len(x), batch_size, rng) if batch_size < len(x) else repeat(slice(None))
    drawn: deque[tuple[Vector, Vector | slice]] = deque()

    def gradient(parameters: Vector) -> Vector:
        rows = next(batches)
        drawn.append((line_gradient(x[rows], y[rows], parameters), rows))
        return drawn[-1][0]

    for step in optimizer.descend(gradient, np.array(start, float), learning_rate=learning_rate, **optimizer.tuning):
        while drawn[0][0] is not step.gradient:  # the user's own rule may measure several gradients a step
            drawn.popleft()
        yield LineStep(*step, drawn[0][1])


class Scaling(NamedTuple):
    """Descending on (x − centre) / spread finds the same line, under other names for its two parameters."""

    centre: float = 0.0
    spread: float = 1.0

    @classmethod
    def of(cls, x: Vector) -> "Scaling":
        return cls(float(x.mean()), float(x.std()))

    def inputs(self, x: Vector) -> Vector:
        return (x - self.centre) / self.spread

    def to_units(self, parameters: Array) -> Array:
        a, b = parameters.T
        return np.array([a / self.spread, b - a / self.spread * self.centre]).T

    def from_units(self, parameters: Array) -> Array:
        a, b = parameters.T
        return np.array([a * self.spread, b + a * self.centre]).T


class Bowl(NamedTuple):
    """The mean squared error over all (a, b). It is exactly a quadratic, so a few numbers describe it."""

    best: Vector  # the least-squares (a, b)
    floor: float  # the error there
    mean: float  # of x
    variance: float  # of x, divisor n

    @classmethod
    def of(cls, x: Vector, y: Vector) -> "Bowl":
        across, up = x - x.mean(), y - y.mean()
        a = (across @ up) / (across @ across)
        floor = np.mean((up - a * across) ** 2)
        return cls(np.array([a, y.mean() - a * x.mean()]), float(floor), float(x.mean()), float(np.mean(across**2)))

    def excess(self, parameters: Array) -> Array:
        """How far the error at one (a, b), or at one in each row, is above the floor."""
        offset = (parameters - self.best).T
        a, b = offset[0], offset[1]
        return self.variance * a**2 + (self.mean * a + b) ** 2

    def loss(self, parameters: Array) -> Array:
        return self.floor + self.excess(parameters)

    @property
    def near_enough(self) -> float:
        """The excess that a good line may have: 1% of the least error or, if that is nothing, too little to see."""
        a, b = self.best
        return float(0.01 * self.floor + 1e-4 * a**2 * self.variance + (1e-12 * (a * self.mean + b)) ** 2 + 1e-200)

    def is_reached(self, parameters: Vector) -> bool:
        """Whether this is the best line for every purpose. A weak slope can be far out while the error is not."""
        slope, unseen = self.best[0], 1e-2 * (self.near_enough / self.variance) ** 0.5
        slope_is_right = abs(parameters[0] - slope) <= max(0.05 * abs(slope), unseen)
        return bool(slope_is_right and self.excess(parameters) <= self.near_enough)

    @property
    def hessian(self) -> Matrix:
        return 2 * np.array([[self.variance + self.mean**2, self.mean], [self.mean, 1.0]])

    @property
    def curvature(self) -> float:
        """Across the valley, where the bowl is steepest. Gradient descent is stable at rates below 2 over this."""
        return float(np.linalg.eigvalsh(self.hessian)[-1])

    @property
    def condition(self) -> float:
        """The steepest curvature over the gentlest, which is found from the determinant so that nothing cancels."""
        return self.curvature / (4 * self.variance) * self.curvature


def record_fit(steps: Iterator[LineStep], bowl: Bowl, budget: int) -> Run[LineStep]:
    """A fit has converged once it stands still, within ten millionths of y's spread from the best line."""
    a, b = bowl.best
    spread = (bowl.floor + a**2 * bowl.variance) ** 0.5
    close = (1e-7 * spread + 1e-14 * (abs(a * bowl.mean) + abs(b)) + 1e-100) ** 2
    was_close = False

    def settled(step: LineStep) -> bool:
        nonlocal was_close
        before, was_close = was_close, bool(bowl.excess(step.position) <= close)
        return before and was_close

    # The best line is watched too, so that divergence is judged in the data's own units.
    return record(steps, budget, watch=lambda step: np.abs(step.position) + np.abs(bowl.best), settled=settled)
