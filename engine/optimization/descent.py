"""One optimizer's run on a formula, from its start to its ending."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Matrix, Vector
from ..errors import InputError, Remedy
from ..run import Ending, Run, record
from .formulas.expression import Expression
from .formulas.formula import Formula
from .optimizers import OPTIMIZERS, Descent, DescentStep, Gradient, Optimizer


class Schedule(NamedTuple):
    title: str
    factor: Callable[[float], float]  # from the share of the steps taken to the share of the rate that is left
    latex: str


SCHEDULES = {
    "constant": Schedule("Constant", lambda done: 1.0, ""),
    "step": Schedule("Halve every fifth of the run", lambda done: 0.5 ** int(5 * done), r"2^{-\lfloor 5t/T \rfloor}"),
    "exponential": Schedule("Exponential, to a hundredth", lambda done: 0.01**done, "0.01^{t/T}"),
    "inverse": Schedule("1/t, to a tenth", lambda done: 1 / (1 + 9 * done), r"\frac{1}{1 + 9t/T}"),
    "cosine": Schedule(
        "Cosine, to zero", lambda done: (1 + math.cos(math.pi * done)) / 2, r"\frac{1 + \cos(\pi t/T)}{2}"
    ),
}


@dataclass(frozen=True)
class Plan:
    """How to descend."""

    optimizer: Optimizer = OPTIMIZERS["gd"]
    learning_rate: float = 0.1
    steps: int = 100
    schedule: str = "constant"
    noise: float = 0.0  # the standard deviation added to each partial derivative
    maximise: bool = False
    tolerance: float = 1e-6
    seed: int = 0

    @property
    def sign(self) -> float:
        """Maximising f is minimising −f."""
        return -1.0 if self.maximise else 1.0

    def rate_factor(self, step: int) -> float:
        return SCHEDULES[self.schedule].factor(step / max(self.steps, 1))

    @property
    def sought(self) -> str:
        return "maximum" if self.maximise else "minimum"

    def begin(self, formula: Formula, gradient: Gradient, start: Array, learning_rate: float | Array) -> Descent:
        """The optimizer's steps from one start or many, with this plan's sign, noise and schedule."""
        optimizer, rng = self.optimizer, np.random.default_rng(self.seed)
        # Runs that differ only in their rate meet the same noise, which is what each would meet alone.
        noise_shape = start.shape[-1:] if np.ndim(learning_rate) else start.shape

        def felt(x: Array) -> Array:
            slope = -gradient(x) if self.maximise else gradient(x)
            return slope + rng.normal(0, self.noise, noise_shape) if self.noise else slope

        def scheduled(step: int) -> float | Array:
            return learning_rate * self.rate_factor(step)

        hessian = {"hessian": lambda x: self.sign * formula.hessian(x)} if optimizer.needs_hessian else {}
        rate = learning_rate if self.schedule == "constant" else scheduled
        return optimizer.descend(felt, start, learning_rate=rate, **optimizer.tuning, **hessian)

    def settling(self, formula: Formula, start: Array, learning_rate: float | Array) -> Callable[[DescentStep], Array]:
        """The test of convergence: both the slope and the next move are under the tolerance.

        Where the start itself is gentle the slope must fall in proportion, so that 1e-9·x² is not flat everywhere.
        """
        with np.errstate(all="ignore"):
            flat = self.tolerance**2 * _squared_length(formula.gradient(start)).clip(1e-16, 1.0)

        def has_settled(step: DescentStep) -> Array:
            is_flat = _squared_length(step.gradient) <= flat
            if not np.count_nonzero(is_flat):
                return is_flat
            return is_flat & (_squared_length(learning_rate * step.direction) <= self.tolerance**2)

        return has_settled


class Fault(NamedTuple):
    """Why a run left the domain: at `point`, `part` of the formula was handed the number `given`."""

    point: Vector
    part: Expression
    given: float


class Trail(NamedTuple):
    plan: Plan
    run: Run[DescentStep]
    positions: Matrix  # (steps taken + 1, variables)
    values: Vector
    fault: Fault | None

    @property
    def length(self) -> int:
        return len(self.values) - 1

    def arrival(self, place: Vector, reach: float) -> int | None:
        """The step from which it stayed nearer to `place` than `reach`."""
        far = np.flatnonzero(np.linalg.norm(self.positions - place, axis=1) >= reach)
        first = int(far.max(initial=-1)) + 1
        return first if first <= self.length else None


def descend(formula: Formula, start: ArrayLike, plan: Plan, budget: int | None = None) -> Trail:
    """Run until convergence, trouble or the end of the plan's steps (or of a smaller `budget`)."""
    start = np.array(start, dtype=float)
    if not formula.is_smooth_at(start):
        place = ", ".join(f"{name} = {value:g}" for name, value in zip(formula.variables, start, strict=True))
        why = "is outside the domain of the formula or its slope" if formula.undefined_part(start) else "overflows"
        raise InputError(f"The start, {place}, {why}.", Remedy("Use the usual start", {"start": None}))
    probed: deque[Vector] = deque(maxlen=2)

    def gradient(x: Vector) -> Vector:
        probed.append(x)
        return formula.gradient(x)

    has_settled = plan.settling(formula, start, plan.learning_rate)
    run = record(
        plan.begin(formula, gradient, start, plan.learning_rate),
        plan.steps if budget is None else budget,
        watch=lambda step: formula.graph(step.position),
        settled=lambda step: bool(has_settled(step)),
    )
    fault = None
    if run.ending.failed:
        # NaN can come of overflow (∞ − ∞) and ∞ of the domain's edge (ln 0), so ask the formula which it was.
        with np.errstate(all="ignore"):
            refused = run.last.position - plan.learning_rate * plan.rate_factor(run.numbers[-1]) * run.last.direction
        points = (point for point in (refused, *probed) if not np.isnan(point).any())
        faults = (Fault(point, *found) for point in points if (found := formula.undefined_part(point)))
        fault = next(faults, None)
        run = replace(run, ending=Ending.LEFT_DOMAIN if fault else Ending.DIVERGED)
    positions = run.stack("position")
    return Trail(plan, run, positions, formula.value(positions), fault)


def _squared_length(vectors: Array) -> Array:
    # On many short vectors, vecdot is several times slower than multiplying and adding.
    return vectors @ vectors if vectors.ndim == 1 else (vectors * vectors).sum(axis=-1)
