"""Update rules. Each picks a direction d from the gradients seen so far, then moves x ← x − η d.

Every optimizer is an endless generator that calls `gradient` exactly once a step, so that callable is free to
draw a new minibatch each time. `x` has shape (parameters,), or (runs, parameters) to move many runs at once.
It keeps its float type and is never changed in place.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count, repeat
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Matrix, Vector

Gradient = Callable[[Vector], Vector]
Hessian = Callable[[Vector], Matrix]
# One rate, a column of rates with one for each run, or a schedule from the step number to either.
Rate = float | Array | Callable[[int], float | Array]

EPSILON = 1e-8  # keeps the adaptive methods from dividing by zero


class DescentStep(NamedTuple):
    """Where the optimizer stands, the gradient it measured, and the direction it is about to move against."""

    position: Vector
    gradient: Vector
    direction: Vector


Descent = Iterator[DescentStep]


def rates(learning_rate: Rate) -> Iterator[float | Array]:
    """The learning rate of step 0, step 1, and so on."""
    return map(learning_rate, count()) if callable(learning_rate) else repeat(learning_rate)


def fixed_stride(gradient: Gradient, x: Vector, *, learning_rate: Rate) -> Descent:
    """Walk downhill by the same distance every time, however steep or flat the ground is."""
    for stride in rates(learning_rate):
        slope = gradient(x)
        steepness = np.linalg.norm(slope, axis=-1, keepdims=True)
        direction = slope / np.where(steepness == 0, 1, steepness)
        yield DescentStep(x, slope, direction)
        x = x - stride * direction


def gradient_descent(gradient: Gradient, x: Vector, *, learning_rate: Rate) -> Descent:
    """Step against the gradient: far where it is steep, a little where it is flat."""
    for rate in rates(learning_rate):
        slope = gradient(x)
        yield DescentStep(x, slope, slope)
        x = x - rate * slope


def momentum(gradient: Gradient, x: Vector, *, learning_rate: Rate, beta: float = 0.9) -> Descent:
    """Gradient descent that keeps part of its previous velocity (Polyak's heavy ball)."""
    velocity = np.zeros_like(x)
    for rate in rates(learning_rate):
        slope = gradient(x)
        velocity = beta * velocity + slope
        yield DescentStep(x, slope, velocity)
        x = x - rate * velocity


def nesterov(gradient: Gradient, x: Vector, *, learning_rate: Rate, beta: float = 0.9) -> Descent:
    """Momentum that measures the slope where its velocity is about to carry it (Sutskever's look-ahead form)."""
    velocity = np.zeros_like(x)
    for rate in rates(learning_rate):
        slope_ahead = gradient(x - rate * beta * velocity)
        velocity = beta * velocity + slope_ahead
        yield DescentStep(x, slope_ahead, velocity)
        x = x - rate * velocity


def adagrad(gradient: Gradient, x: Vector, *, learning_rate: Rate) -> Descent:
    """Slow each parameter down by the total of its squared slopes so far (Duchi, Hazan and Singer)."""
    total_square = np.zeros_like(x)
    for rate in rates(learning_rate):
        slope = gradient(x)
        total_square = total_square + slope**2
        direction = slope / (np.sqrt(total_square) + EPSILON)
        yield DescentStep(x, slope, direction)
        x = x - rate * direction


def rmsprop(gradient: Gradient, x: Vector, *, learning_rate: Rate, beta: float = 0.9) -> Descent:
    """AdaGrad with a fading memory, so that its steps do not shrink for ever (Tieleman and Hinton)."""
    mean_square = np.zeros_like(x)
    for rate in rates(learning_rate):
        slope = gradient(x)
        mean_square = beta * mean_square + (1 - beta) * slope**2
        direction = slope / (np.sqrt(mean_square) + EPSILON)
        yield DescentStep(x, slope, direction)
        x = x - rate * direction


def adam(gradient: Gradient, x: Vector, *, learning_rate: Rate, beta1: float = 0.9, beta2: float = 0.999) -> Descent:
    """Momentum and RMSProp together, each average corrected for starting at zero (Kingma and Ba, algorithm 1)."""
    mean, mean_square = np.zeros_like(x), np.zeros_like(x)
    for t, rate in enumerate(rates(learning_rate), start=1):
        slope = gradient(x)
        mean = beta1 * mean + (1 - beta1) * slope
        mean_square = beta2 * mean_square + (1 - beta2) * slope**2
        direction = mean / (1 - beta1**t) / (np.sqrt(mean_square / (1 - beta2**t)) + EPSILON)
        yield DescentStep(x, slope, direction)
        x = x - rate * direction


def newton(gradient: Gradient, x: Vector, *, hessian: Hessian, learning_rate: Rate = 1.0) -> Descent:
    """Jump to the flat point of the local parabola, be it a minimum, a maximum or a saddle."""
    for rate in rates(learning_rate):
        slope = gradient(x)
        direction = np.linalg.solve(_solvable(hessian(x)), slope[..., None])[..., 0]
        yield DescentStep(x, slope, direction)
        x = x - rate * direction


def _solvable(curvature: Matrix) -> Matrix:
    """A nudge the size of a rounding error gets Newton along a flat valley. Where even that fails, the step is NaN."""
    diagonal = np.eye(curvature.shape[-1], dtype=curvature.dtype)
    nudged = curvature * (1 + 4 * np.finfo(curvature.dtype).eps * diagonal) + 1e-30 * diagonal
    return np.where((np.linalg.slogdet(nudged).sign == 0)[..., None, None], np.nan, nudged)


class Knob(NamedTuple):
    """One of an optimizer's own settings. Its default is the one in the generator's signature."""

    symbol: str
    help: str
    low: float = 0.0
    high: float = 0.999


@dataclass(frozen=True)
class Optimizer:
    """An update rule with its settings. `descend(gradient, x, learning_rate=..., **knobs)` is its generator."""

    name: str
    title: str
    descend: Callable[..., Descent]
    direction: str  # LaTeX for how d is made from the gradient g
    knobs: Mapping[str, Knob] = field(default_factory=dict[str, Knob])
    # From the greatest curvature at a minimum, and the knobs, to the rate above which that minimum repels.
    rate_limit: Callable[..., float] | None = None
    needs_hessian: bool = False
    looks_ahead: str = ""  # LaTeX for the way from the position to where g is measured
    tuning: Mapping[str, float] = field(default_factory=dict[str, float])  # the knobs that were turned
    is_own: bool = False  # the user wrote it: nothing is known of it, and it runs only when they ask

    def tuned(self, **knobs: float) -> "Optimizer":
        return replace(self, tuning={**self.tuning, **knobs})

    @property
    def settings(self) -> dict[str, float]:
        return {name: self.defaults[name] for name in self.knobs} | dict(self.tuning)

    def limit_at(self, curvature: float) -> float | None:
        """The rate above which a minimum with this curvature repels, for the optimizers that have one."""
        return None if self.rate_limit is None or curvature < 1e-9 else self.rate_limit(curvature, **self.settings)

    def rule(self, position: str) -> str:
        """LaTeX for the direction, where the parameters are called `position`."""
        if not self.looks_ahead:
            return self.direction
        return rf"{self.direction} \text{{, with }} g \text{{ taken at }} {position} {self.looks_ahead}"

    @property
    def defaults(self) -> dict[str, float]:
        return {} if self.is_own else dict(self.descend.__kwdefaults__ or {})

    @property
    def rescales(self) -> bool:
        """Whether it divides the gradient by something that grows with it, so that steep ground is no danger."""
        return (self.rate_limit is None and not self.is_own) or self.needs_hessian

    @property
    def has_velocity(self) -> bool:
        """Whether its direction is the gradient plus what is left of the direction before."""
        return _KEEP_VELOCITY in self.knobs.values()


_KEEP_VELOCITY = Knob("β", "The share of its velocity that it keeps from one step to the next.")
_KEEP_MEAN = Knob("β₁", "The share of the average gradient that is kept at each step.")
_KEEP_SQUARE = Knob("β₂", "The share of the average squared gradient that is kept at each step.", high=0.9999)

_CATALOGUE = (
    Optimizer("stride", "Fixed stride", fixed_stride, r"d = g / \lVert g \rVert"),
    Optimizer("gd", "Gradient descent", gradient_descent, "d = g", rate_limit=lambda curvature: 2 / curvature),
    Optimizer(
        "momentum",
        "Momentum",
        momentum,
        r"d \leftarrow \beta d + g",
        {"beta": _KEEP_VELOCITY},
        lambda curvature, beta: 2 * (1 + beta) / curvature,
    ),
    Optimizer(
        "nesterov",
        "Nesterov",
        nesterov,
        r"d \leftarrow \beta d + g",
        {"beta": _KEEP_VELOCITY},
        lambda curvature, beta: 2 * (1 + beta) / (1 + 2 * beta) / curvature,
        looks_ahead=r"- \eta \beta d",
    ),
    Optimizer("adagrad", "AdaGrad", adagrad, r"s \leftarrow s + g^2, \quad d = \frac{g}{\sqrt{s} + \epsilon}"),
    Optimizer(
        "rmsprop",
        "RMSProp",
        rmsprop,
        r"s \leftarrow \beta s + (1 - \beta) g^2, \quad d = \frac{g}{\sqrt{s} + \epsilon}",
        {"beta": _KEEP_SQUARE._replace(symbol="β")},
    ),
    Optimizer(
        "adam",
        "Adam",
        adam,
        r"m \leftarrow \beta_1 m + (1 - \beta_1) g, \quad s \leftarrow \beta_2 s + (1 - \beta_2) g^2, \quad "
        r"d = \frac{m / (1 - \beta_1^t)}{\sqrt{s / (1 - \beta_2^t)} + \epsilon}",
        {"beta1": _KEEP_MEAN, "beta2": _KEEP_SQUARE},
    ),
    Optimizer("newton", "Newton", newton, "d = H^{-1} g", rate_limit=lambda curvature: 2.0, needs_hessian=True),
)
OPTIMIZERS = {optimizer.name: optimizer for optimizer in _CATALOGUE}

# Those that need nothing but a gradient, and so can train any model.
FIRST_ORDER = {name: optimizer for name, optimizer in OPTIMIZERS.items() if not optimizer.needs_hessian}
