"""Many runs at once, by the same update rules: from every start (basins) or at every rate (a sweep)."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..arrays import Matrix, Vector
from ..progress import tracked
from ..run import DIVERGENCE_FACTOR, Ending
from .descent import Plan, descend
from .formulas.formula import Formula
from .judgement import good_rate, round_rates

MOST_STEPS = 2000  # for which a survey follows each run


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
    if plan.optimizer.is_own:
        return _one_by_one(formula, starts, np.broadcast_to(rates, (len(starts), 1))[:, 0], plan, budget)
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


def _one_by_one(formula: Formula, starts: Matrix, rates: Vector, plan: Plan, budget: int) -> Outcomes:
    """The user's rule may take a norm or a branch, which would mix up runs that move together."""
    ends, steps = np.full(starts.shape, np.nan), np.full(len(starts), np.nan)
    for run in tracked(np.flatnonzero(formula.is_smooth_at(starts)), len(starts)):
        trail = descend(formula, starts[run], replace(plan, learning_rate=rates[run]), budget)
        if not trail.run.ending.failed:
            ends[run] = trail.positions[-1]
        if trail.run.ending == Ending.CONVERGED:
            steps[run] = trail.length
    return Outcomes(ends, steps)


def sweep(formula: Formula, start: Vector, rates: Vector, plan: Plan, budget: int) -> Outcomes:
    return survey(formula, np.tile(start, (len(rates), 1)), rates[:, None], plan, budget)


def working_rate(
    formula: Formula, start: Vector, plan: Plan, *, limit: float | None = None, must_converge: bool = False
) -> float | None:
    """A good round rate below the plan's or, if none converges, the one under `limit` that gets furthest."""
    rates = round_rates(max(plan.learning_rate * 1e-8, 1e-12), plan.learning_rate * 0.99)
    if not len(rates):
        return None
    outcomes = sweep(formula, start, rates, plan, min(max(plan.steps, 400), MOST_STEPS))
    if (rate := good_rate(rates, outcomes.steps)) or must_converge:
        return rate
    gains = plan.sign * (formula.value(np.asarray(start, float)) - formula.value(outcomes.ends))
    gains[rates >= (limit or np.inf)] = np.nan
    return float(rates[np.nanargmax(gains)]) if (gains > 0).any() else None
