"""How many steps an optimizer needs at each learning rate."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...arrays import Vector
from ...cache import cached
from ...progress import stage
from ..descent import Plan
from ..formulas.formula import read_formula
from ..judgement import round_rates
from ..surveys import MOST_STEPS, sweep
from .race import Race

FEWEST_STEPS = 1000


@dataclass(frozen=True)
class RateSweep:
    names: list[str]
    rates: Vector
    curves: list[Vector]  # for each racer, the steps to converge at each rate; NaN where it does not
    fastest: list[int | None]  # for each racer, the place of its best rate
    budget: int
    notes: list[str]

    def results(self) -> dict[str, Any]:
        best = [None if place is None else self.rates[place] for place in self.fastest]
        return {
            "sweep": [
                {"optimizer": name, "fastest_rate": rate, "rates": self.rates, "steps": steps}
                for name, rate, steps in zip(self.names, best, self.curves, strict=True)
            ]
        }


@cached
@stage("Trying every step size")
def rate_sweep(race: Race, usual: float) -> RateSweep:
    """Run the race again at rates on both sides of the `usual` one."""
    plan, start = race.followed.trail.plan, race.followed.trail.positions[0]
    budget = min(max(plan.steps, FEWEST_STEPS) if plan.schedule == "constant" else plan.steps, MOST_STEPS)
    highest = max(30 * usual, 2.5 if any(racer.optimizer.rescales for racer in race.racers) else 0)
    rates = round_rates(max(usual / 20, 1e-12), highest, fine=True)
    # A plan's own rate is left out of the key, so that dragging it repeats nothing.
    plans = [replace(racer.trail.plan, learning_rate=1.0) for racer in race.racers]
    curves = [_steps(race.terrain.text, start, rates, each, budget) for each in plans]
    fastest = [int(np.nanargmin(steps)) if np.isfinite(steps).any() else None for steps in curves]
    notes = [f"Where a curve is missing, the run did not converge within {budget:,} steps."]
    return RateSweep([racer.name for racer in race.racers], rates, curves, fastest, budget, notes)


@cached
def _steps(text: str, start: Vector, rates: Vector, plan: Plan, budget: int) -> Vector:
    return sweep(read_formula(text), start, rates, plan, budget).steps
