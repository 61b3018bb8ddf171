"""Many runs at once, by the same update rules: from every start (basins) or at every rate (a sweep)."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Matrix, Vector
from ..progress import tracked
from ..run import DIVERGENCE_FACTOR
from .descent import Plan
from .formulas.formula import Formula

MOST_STEPS = 2000  # for which a survey follows each run
_COARSE = (1, 2.5, 5)
_FINE = (1, 1.1, 1.2, 1.3, 1.5, 1.6, 1.8, 2, 2.2, 2.5, 2.7, 3, 3.3, 3.6, 4, 4.5, 4.8, 5, 5.5, 6, 6.5, 7, 8, 9)


class Outcomes(NamedTuple):
    ends: Matrix  # (runs, variables); NaN where a run diverged or left the domain
    steps: Vector  # steps until convergence; NaN where that did not come

    @property
    def failed(self) -> Vector:
        return np.isnan(self.ends[:, 0])


def survey(formula: Formula, starts: Matrix, rates: float | Matrix, plan: Plan, budget: int) -> Outcomes:
    """Follow `plan` for up to `budget` steps from each of `starts`, at one rate or a column of rates."""
    if plan.schedule != "constant":  # a schedule ends with the plan's steps
        budget = min(budget, plan.steps)
    starts = np.asfortranarray(starts, dtype=float)
    ends, steps = np.full_like(starts, np.nan), np.full(len(starts), np.nan)
    running = np.ones(len(starts), dtype=bool)
    has_settled = plan.settling(formula, starts, rates)
    with np.errstate(all="ignore"):
        limit = DIVERGENCE_FACTOR * np.abs(formula.graph(starts)).max(axis=-1).clip(1.0)
        descent = islice(plan.begin(formula, formula.gradient, starts, rates), budget + 1)
        for number, step in enumerate(tracked(descent, budget)):
            running &= np.abs(formula.graph(step.position)).max(axis=-1) < limit
            arrived = running & has_settled(step)
            if np.count_nonzero(arrived):
                ends[arrived], steps[arrived] = step.position[arrived], number
                running &= ~arrived
            if number == budget or not np.count_nonzero(running):
                ends[running] = step.position[running]
                break
    return Outcomes(ends, steps)


def sweep(formula: Formula, start: Vector, rates: Vector, plan: Plan, budget: int) -> Outcomes:
    return survey(formula, np.tile(start, (len(rates), 1)), rates[:, None], plan, budget)


def working_rate(formula: Formula, start: Vector, plan: Plan, *, must_converge: bool = False) -> float | None:
    """The round rate below the plan's that converges soonest or, if none does, gets furthest without trouble."""
    rates = round_rates(max(plan.learning_rate * 1e-8, 1e-12), plan.learning_rate * 0.99)
    if not len(rates):
        return None
    outcomes = sweep(formula, start, rates, plan, min(max(plan.steps, 200), MOST_STEPS))
    if np.isfinite(outcomes.steps).any():
        return float(rates[np.nanargmin(outcomes.steps)])
    gains = plan.sign * (formula.value(np.asarray(start, float)) - formula.value(outcomes.ends))
    return None if must_converge or not (gains > 0).any() else float(rates[np.nanargmax(gains)])


def round_rates(low: float, high: float, *, fine: bool = False) -> Array:
    """Numbers that are easy to say, evenly spread on a logarithmic scale from `low` to `high`."""
    exponents = range(int(np.floor(np.log10(low))), int(np.ceil(np.log10(high))) + 1)
    rates = np.array([float(f"{digits}e{power}") for power in exponents for digits in (_FINE if fine else _COARSE)])
    return rates[(low <= rates) & (rates <= high)]


def rounded_down(rate: float) -> float:
    return float(round_rates(rate / 3, rate * (1 + 1e-9))[-1])
