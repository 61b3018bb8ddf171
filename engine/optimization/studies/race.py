"""Several optimizers run from one start, and each run is judged against the function's stationary points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...arrays import Array, Vector
from ...cache import cached
from ...once import cached_property
from ...progress import stage
from ...run import Ending
from ..descent import Plan, Trail, descend
from ..formulas.formula import read_formula
from ..judgement import Effort, blows_up, enough_effort, round_rates
from ..landscapes import contains
from ..optimizers import Optimizer
from ..stationary import Stationary, stationary_points
from ..surveys import sweep, working_rate
from ..terrain import NEAR, Terrain

TABLE_ROWS = 25  # in the results; the download has them all
MOST_OFFERED_STEPS = 10_000


@dataclass(frozen=True)
class Racer:
    trail: Trail
    terrain: Terrain

    @property
    def optimizer(self) -> Optimizer:
        return self.trail.plan.optimizer

    @property
    def name(self) -> str:
        return self.optimizer.name

    @property
    def title(self) -> str:
        return self.optimizer.title

    @cached_property
    def ending(self) -> Ending:
        """As it was recorded, except that a blow-up too slow to have stopped the run is divergence too."""
        trail, losses = self.trail, self.trail.plan.sign * self.trail.values
        if trail.run.ending != Ending.OUT_OF_STEPS:
            return trail.run.ending
        bottomless = not len(self.optima.values) and not contains(self.terrain.window, trail.positions[-1])
        may_blow_up = self.is_unstable or self.optimizer.is_own
        diverges = (may_blow_up and blows_up(losses)) or (bottomless and blows_up(-losses))
        return Ending.DIVERGED if diverges else Ending.OUT_OF_STEPS

    @property
    def optima(self) -> Stationary:
        return self.terrain.landmarks.of_kind(self.trail.plan.sought)

    @cached_property
    def landmark(self) -> Stationary | None:
        """The stationary point at which the run ended, if it did."""
        end, known, reach = self.trail.positions[-1:], self.terrain.landmarks, NEAR * self.terrain.width
        if self.ending.failed:
            return None
        unmarked = self.ending == Ending.CONVERGED and known.nearest(end, 1e-4 * reach)[0] < 0
        if unmarked or not contains(self.terrain.window, end[0]):
            known = stationary_points(self.terrain.formula, end, self.terrain.width)
        [nearest] = known.nearest(end, reach)
        return None if nearest < 0 else known.only(slice(nearest, nearest + 1))

    @cached_property
    def arrival(self) -> int | None:
        """The step from which it stayed within the tolerance of its landmark."""
        if self.landmark is None:
            return None
        return self.trail.arrival(self.landmark.positions[0], self.trail.plan.tolerance)

    @cached_property
    def rate_limit(self) -> float | None:
        """The stability limit at the optimum that is nearest to where the run ended or, if it blew up, began."""
        trail, optima = self.trail, self.optima
        place = trail.positions[:1] if trail.run.ending == Ending.DIVERGED else trail.positions[-2:]
        [nearest] = optima.nearest(place.mean(axis=0, keepdims=True))
        return (
            None if nearest < 0 else self.optimizer.limit_at(self.terrain.formula.curvature(optima.positions[nearest]))
        )

    @property
    def is_unstable(self) -> bool:
        limit, plan = self.rate_limit, self.trail.plan
        return limit is not None and plan.learning_rate * plan.rate_factor(self.trail.length) >= limit * (1 - 1e-9)

    @property
    def is_improving(self) -> bool:
        gains = -self.trail.plan.sign * np.diff(self.trail.values[-4:])
        return len(gains) > 0 and bool((gains > 0).all())

    @property
    def in_trouble(self) -> bool:
        if self.ending == Ending.OUT_OF_STEPS:
            return self.trail.length > 0 and self.is_unstable and not self.is_improving
        return self.ending != Ending.CONVERGED

    @property
    def stopped_short(self) -> bool:
        """Whether it used all its steps, with nothing else wrong, and is not yet next to an optimum."""
        plan = self.trail.plan
        used_all = self.ending == Ending.OUT_OF_STEPS and 0 < plan.steps == self.trail.length
        # Newton's method heads for any flat point, so it has arrived at a saddle too.
        arrived = self.landmark is not None and (self.landmark.kinds[0] == plan.sought or self.optimizer.needs_hessian)
        return used_all and len(self.optima.values) > 0 and not arrived and not self.in_trouble

    @property
    def fell_off(self) -> bool:
        """Whether it diverged by doing its job, on a function with no bottom."""
        return self.ending == Ending.DIVERGED and self.is_improving and not self.optimizer.needs_hessian

    @property
    def is_merely_local(self) -> bool:
        """Whether it ended at an optimum that another in view beats."""
        plan, relief = self.trail.plan, self.terrain.relief
        if self.landmark is None or self.landmark.kinds[0] != plan.sought:
            return False
        leads = plan.sign * (self.landmark.values[0] - self.terrain.visible.values)
        return bool((leads > 1e-9 * (relief.high - relief.low)).any())

    @property
    def bounce(self) -> list[float] | None:
        """The two places on a curve, either side of a flat point, between which it goes to and fro for ever."""
        if not self.terrain.is_curve or self.trail.length < 2:
            return None
        earlier, before, last = self.trail.positions[-3:, 0].tolist()
        slopes = self.terrain.formula.gradient(self.trail.positions[-2:])
        repeats = abs(last - earlier) < 1e-9 * abs(last - before)
        return sorted([before, last]) if repeats and slopes.min() < 0 < slopes.max() else None

    @cached_property
    def suggested_rate(self) -> float | None:
        if not self.in_trouble or self.optimizer.is_own:
            return None
        # Where f itself leads over the edge, a smaller rate that only postpones the fall is no remedy.
        strict = self.ending == Ending.LEFT_DOMAIN or self.fell_off
        return working_rate(
            self.terrain.formula, self.trail.positions[0], self.trail.plan, limit=self.rate_limit, must_converge=strict
        )

    def table_rows(self, steps: Array) -> list[tuple[int, float, float, float, str]]:
        """(step, x, f, f′, the way it goes next) on a function of one variable."""
        trail = self.trail
        with np.errstate(all="ignore"):
            slopes = self.terrain.formula.gradient(trail.positions[steps])[:, 0]
        moves = [-trail.run.steps[step].direction[0] for step in steps]
        ways = ["right" if move > 0 else "left" if move < 0 else "stay" for move in moves]
        columns = steps.tolist(), trail.positions[steps, 0].tolist(), trail.values[steps].tolist(), slopes.tolist()
        return list(zip(*columns, ways, strict=True))

    def results(self) -> dict[str, Any]:
        return {
            "optimizer": self.name,
            "status": self.ending.value,
            "position": self.trail.positions[-1],
            "value": self.trail.values[-1],
            "steps": self.trail.length,
            "learning_rate": self.trail.plan.learning_rate,
            "ended_at": self.landmark.kinds[0] if self.landmark else None,
            "steps_to_arrive": self.arrival,
            "rate_limit": self.rate_limit,
            "suggested_rate": self.suggested_rate,
        }


@dataclass(frozen=True)
class Race:
    terrain: Terrain
    racers: list[Racer]
    followed: Racer

    def results(self) -> dict[str, Any]:
        results: dict[str, Any] = {
            "runs": [racer.results() for racer in self.racers],
            "stationary_points": [
                {"kind": kind, "position": position, "value": value}
                for position, value, kind in zip(*self.terrain.visible, strict=True)
            ],
            "positions": {racer.name: racer.trail.positions[-1] for racer in self.racers},
        }
        if self.terrain.is_curve:
            rows = self.followed.table_rows(np.arange(min(self.followed.trail.length + 1, TABLE_ROWS)))
            results["table"] = [dict(zip(("step", "x", "f", "slope", "direction"), row, strict=True)) for row in rows]
        return results

    def every_step(self) -> dict[str, Array]:
        formula, counts = self.terrain.formula, [len(racer.trail.values) for racer in self.racers]
        positions = np.concatenate([racer.trail.positions for racer in self.racers])
        with np.errstate(all="ignore"):
            numbers = np.column_stack([formula.graph(positions), formula.gradient(positions)])
        names = [*formula.variables, "f", *(f"df/d{name}" for name in formula.variables)]
        return {
            "optimizer": np.repeat([racer.name for racer in self.racers], counts),
            "step": np.concatenate([np.arange(count) for count in counts]),
            **dict(zip(names, numbers.T, strict=True)),
        }


@cached
@stage("Running the optimizers")
def run_race(
    terrain: Terrain, start: Vector, plans: Sequence[Plan], *, follow: int = 0, most_steps: int | None = None
) -> Race:
    """Run each plan, as far as `most_steps` if that is given. `follow` is the place of the one to look at closely."""
    budgets = [min(plan.steps, most_steps or plan.steps) for plan in plans]
    racers = [Racer(_trail(terrain.text, start, *each), terrain) for each in zip(plans, budgets, strict=True)]
    return Race(terrain, racers, racers[follow])


@cached
def _trail(text: str, start: Vector, plan: Plan, budget: int) -> Trail:
    """Kept on its own, so that a change to one racer does not run the others again."""
    return descend(read_formula(text), start, plan, budget)


@cached
@stage("Looking for step sizes that work")
def mended(terrain: Terrain, start: Vector, plans: Sequence[Plan]) -> Sequence[Plan]:
    """The plans, with rates and one number of steps that bring home every racer that can be helped."""
    for _ in range(3):  # a rate that ends a divergence may stop short, and more steps may reveal a divergence
        efforts = [_better_effort(racer) for racer in run_race(terrain, start, plans).racers]
        if not any(efforts):
            break
        steps = max(effort.steps for effort in efforts if effort)
        plans = [
            replace(plan, learning_rate=(effort or plan).learning_rate, steps=steps)
            for plan, effort in zip(plans, efforts, strict=True)
        ]
    return plans


def _better_effort(racer: Racer) -> Effort | None:
    plan = racer.trail.plan
    if racer.stopped_short:
        return way_there(racer.terrain, racer.trail.positions[0], plan, racer.rate_limit)
    return Effort(racer.suggested_rate, plan.steps) if racer.suggested_rate else None


@cached
def way_there(terrain: Terrain, start: Vector, plan: Plan, limit: float | None) -> Effort | None:
    """A rate and a number of steps with which the plan ends next to an optimum, staying under `limit`."""
    if plan.optimizer.is_own:
        return None
    optima = terrain.landmarks.of_kind(plan.sought)

    def arrives(rates: Vector, steps: int) -> Array:
        longer = replace(plan, steps=steps)
        ends = sweep(terrain.formula, start, rates, longer, steps).ends
        return optima.nearest(ends, NEAR * terrain.width / 2) >= 0

    rates = round_rates(max(plan.learning_rate / 100, 1e-12), 1000)
    rates = rates[rates < (limit or np.inf)]
    return enough_effort(arrives, Effort(plan.learning_rate, plan.steps), rates, MOST_OFFERED_STEPS)
