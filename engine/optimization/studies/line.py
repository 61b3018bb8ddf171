"""Linear regression by descent on two columns of a table, judged against the least-squares line."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...arrays import Array, Matrix, Vector
from ...cache import cached
from ...data.features import complete_rows
from ...data.table import Table
from ...data.targets import numeric_target
from ...data.task import Task
from ...data.wording import quoted, significant
from ...errors import InputError
from ...progress import stage
from ...run import Ending, Run
from ..batches import batches_per_epoch
from ..descent import SCHEDULES
from ..judgement import Effort, blows_up, rounded_down
from ..line import Bowl, LineStep, Scaling, fit_line, record_fit
from ..optimizers import OPTIMIZERS, Optimizer

NARROWEST_RAW = 100  # above this condition number, x is scaled unless the user says otherwise
MOST_RAW_ROWS = 20_000  # and above this many rows, where the many steps of a raw fit would be slow
FEWEST_BATCH_STEPS, MOST_BATCH_STEPS = 150, 100_000  # unless the user says otherwise


@dataclass(frozen=True)
class Pairs:
    x_name: str
    y_name: str
    rows: Vector  # in the table
    x: Vector
    y: Vector
    raw: Bowl
    notes: list[str]


@dataclass(frozen=True)
class LinePlan:
    """How to descend. What is None is chosen to suit the data."""

    optimizer: Optimizer = OPTIMIZERS["gd"]
    batch_size: int | None = None  # all the rows
    scale: bool | None = None
    learning_rate: float | None = None
    schedule: str | None = None
    steps: int | None = None
    start: Sequence[float] = (0.0, 0.0)
    target_loss: float | None = None
    seed: int = 0


@dataclass(frozen=True)
class LineFit:
    pairs: Pairs
    plan: LinePlan
    scaled: bool
    scaling: Scaling
    inputs: Vector  # x as the descent sees it
    bowl: Bowl  # over the (a, b) that the descent moves
    batch_size: int
    learning_rate: float
    schedule: str
    rate_limit: float | None  # for steps on all the rows
    budget: int
    run: Run[LineStep]
    positions: Matrix
    losses: Vector
    target_loss: float
    most_steps: int | None

    @property
    def per_epoch(self) -> int:
        return batches_per_epoch(len(self.inputs), self.batch_size)

    @property
    def line(self) -> Vector:
        """The last slope and intercept, in the user's units."""
        return self.scaling.to_units(self.positions[-1])

    @property
    def reached(self) -> int | None:
        """The first step whose error is under the target."""
        return next(iter(np.flatnonzero(self.losses < self.target_loss).tolist()), None)

    @property
    def steps(self) -> int:
        return len(self.losses) - 1

    @property
    def rows_seen(self) -> int:
        return min(self.steps * self.batch_size, len(self.inputs))

    def rate_at(self, step: int) -> float:
        return self.learning_rate * SCHEDULES[self.schedule].factor(step / max(self.budget, 1))

    @property
    def is_unstable(self) -> bool:
        return self.rate_limit is not None and self.rate_at(self.steps) >= self.rate_limit * (1 - 1e-9)

    @property
    def ending(self) -> Ending:
        """As it was recorded, except that a blow-up too slow to have stopped the run is divergence too."""
        if self.run.ending != Ending.OUT_OF_STEPS:
            return Ending.CONVERGED if self.run.ending == Ending.CONVERGED else Ending.DIVERGED
        noisy = self.per_epoch > 1
        can_diverge = not self.plan.optimizer.rescales if noisy or self.plan.optimizer.is_own else self.is_unstable
        return Ending.DIVERGED if can_diverge and blows_up(self.losses, noisy=noisy) else Ending.OUT_OF_STEPS

    @property
    def arrived(self) -> bool:
        return self.ending == Ending.CONVERGED or self.bowl.is_reached(self.positions[-1])

    @property
    def is_cut(self) -> bool:
        """Whether these are only the first steps, for an early picture."""
        return self.run.ending == Ending.OUT_OF_STEPS and self.most_steps == self.steps < self.budget

    def results(self) -> dict[str, Any]:
        slope, intercept = self.line
        return {
            "slope": slope,
            "intercept": intercept,
            "mse": self.losses[-1],
            "status": self.ending.value,
            "arrived": self.arrived,
            "steps": self.steps,
            "learning_rate": self.learning_rate,
            "schedule": self.schedule,
            "rate_limit": self.rate_limit,
            "scaled": self.scaled,
            "condition_number": self.bowl.condition,
            "first_mse": self.losses[0],
            "first_gradient": self.run.steps[0].gradient,
            "iterations_per_epoch": self.per_epoch,
            "least_squares": {
                "slope": self.pairs.raw.best[0],
                "intercept": self.pairs.raw.best[1],
                "mse": self.bowl.floor,
            },
            "steps_to_target_loss": self.reached,
        }

    def every_step(self) -> dict[str, Array]:
        steps, (slopes, intercepts) = np.arange(len(self.losses)), self.scaling.to_units(self.positions).T
        epochs = steps // self.per_epoch + 1
        return {"iteration": steps, "epoch": epochs, "slope": slopes, "intercept": intercepts, "mse": self.losses}


@cached
def pairs_of(table: Table, task: Task) -> Pairs:
    """The two columns of a line. x is the feature that follows y most closely."""
    target = numeric_target(table, task.target)
    name = max(task.features, key=lambda name: _correlation(table.numbers(name), target.values))
    rows, gaps = complete_rows(table, [name], target.rows)
    x, y = table.numbers(name)[rows], target.values[rows]
    if len(rows) < 2 or np.ptp(x) == 0:
        raise InputError(f"A line needs at least two rows with different values of {quoted(name)}.")
    if not (np.abs([x, y]).max() < 1e60 and np.ptp(x) > 1e-60):
        raise InputError(f"{quoted(name)} or {quoted(target.name)} is too large or too small to square. Rescale it.")
    return Pairs(name, target.name, rows, x, y, Bowl.of(x, y), [*task.guess, *target.notes, *gaps])


def _correlation(x: Vector, y: Vector) -> float:
    """Its size on about 2,000 rows, which is enough to pick the most telling column."""
    pairs = np.array([values[:: len(x) // 2000 + 1] for values in (x, y)])
    pairs = pairs[:, ~np.isnan(pairs).any(axis=0)]
    with np.errstate(all="ignore"):
        return float(np.nan_to_num(abs(np.corrcoef(pairs)[0, 1]))) if pairs.shape[1] > 2 else 0.0


@cached
@stage("Fitting the line")
def line_fit(pairs: Pairs, plan: LinePlan, most_steps: int | None = None) -> LineFit:
    """`most_steps` cuts the run short, for an early picture."""
    fit = _fit(pairs, plan, most_steps)
    # How long the noise of batches takes to average out depends on the data, so a run that misses is made longer.
    while plan.steps is None and plan.learning_rate is None and most_steps is None and fit.per_epoch > 1:
        longer = _whole_epochs(3 * fit.budget, fit.per_epoch)
        if fit.arrived or longer <= fit.budget or plan.optimizer.is_own:
            break
        fit = _fit(pairs, replace(plan, steps=longer), None)
    return replace(fit, plan=plan)


@cached
@stage("Looking for settings that work")
def way_there(fit: LineFit) -> LineFit | None:
    """The fit that reaches the least-squares line while giving up the fewest of the user's choices."""
    if fit.plan.optimizer.is_own:
        return None
    fits = (line_fit(fit.pairs, plan) for plan in _concessions(fit) if plan != fit.plan)
    return next((other for other in fits if other.arrived), None)


def _concessions(fit: LineFit) -> Iterator[LinePlan]:
    plan = fit.plan
    if not (fit.is_unstable or fit.ending == Ending.DIVERGED):
        yield replace(plan, steps=None)
    yield (plan := replace(plan, learning_rate=None))
    yield (plan := replace(plan, steps=None, schedule=None))
    if not fit.scaled:
        yield (plan := replace(plan, scale=True))
    if plan.optimizer.rescales:
        yield (plan := replace(plan, schedule="cosine"))
    yield (plan := replace(plan, optimizer=OPTIMIZERS["gd"], schedule=None))
    yield replace(plan, batch_size=None)


def _fit(pairs: Pairs, plan: LinePlan, most_steps: int | None) -> LineFit:
    count, optimizer = len(pairs.x), plan.optimizer
    size = min(plan.batch_size or count, count)
    # A rate that the user sets is used as it is. Left alone, batches get a round bowl and a rate that dies away.
    averages = size < count and plan.learning_rate is None
    schedule = "constant" if optimizer.is_own else plan.schedule or ("cosine" if averages else "constant")
    too_slow_raw = pairs.raw.condition > NARROWEST_RAW or count > MOST_RAW_ROWS or size < count
    scaled = too_slow_raw if plan.scale is None else plan.scale
    scaling = Scaling.of(pairs.x) if scaled else Scaling()
    inputs, start = scaling.inputs(pairs.x), scaling.from_units(np.array(plan.start))
    bowl = Bowl.of(inputs, pairs.y) if scaled else pairs.raw
    if size < count:
        suited, budget = _effort_for_batches(plan, inputs, bowl, start, size)
    else:
        suited = _rate_for_all_rows(optimizer, bowl, scaled)
        budget = min(2000, 10**9 // count) if plan.steps is None else plan.steps
    rate, factor = plan.learning_rate or suited, SCHEDULES[schedule].factor
    descent = fit_line(
        inputs, pairs.y, start, optimizer, batch_size=size, seed=plan.seed,
        learning_rate=lambda step: rate * factor(step / max(budget, 1)),
    )  # fmt: skip
    run = record_fit(descent, bowl, min(budget, most_steps or budget))
    positions = run.stack("position")
    losses, limit = bowl.loss(positions), optimizer.limit_at(bowl.curvature)
    target = 1.01 * bowl.floor + 1e-9 * losses[0] if plan.target_loss is None else plan.target_loss
    return LineFit(
        pairs, plan, scaled, scaling, inputs, bowl, size, rate, schedule, limit, budget, run, positions, losses, target,
        most_steps,
    )  # fmt: skip


def _rate_for_all_rows(optimizer: Optimizer, bowl: Bowl, scaled: bool) -> float:
    if optimizer.rescales:
        return _stride(bowl)
    bold = 0.4 if optimizer.has_velocity else 1.35
    return 0.1 if scaled else significant(max(bold / bowl.curvature, 1e-29), 2)


def _stride(bowl: Bowl) -> float:
    """For optimizers whose step is about as long as the rate."""
    return rounded_down(float(np.clip(np.abs(bowl.best).max() / 15, 1e-29, 1e29)))


def _effort_for_batches(plan: LinePlan, inputs: Vector, bowl: Bowl, start: Vector, size: int) -> Effort:
    """Whole epochs, at the least rate that covers the distance: any more would only add noise."""
    # A small batch may hold only the most extreme row, whose own bowl is far steeper than the average one.
    steepest = 2 * (float(np.abs(inputs).max()) ** 2 + 1)
    safe = 0.7 / (bowl.curvature + steepest / size)
    # Along the bowl's gentlest curvature λ the distance shrinks by e^(−λ Σ η), and a falling rate averages η / 2.
    shrinkings = min(4 + math.log1p(float(bowl.excess(start)) / bowl.near_enough) / 2, 40)
    rate_times_steps = 2 * shrinkings * bowl.condition / bowl.curvature
    steps = plan.steps
    if steps is None:
        steps = _whole_epochs(max(rate_times_steps / safe, FEWEST_BATCH_STEPS), batches_per_epoch(len(inputs), size))
    if plan.optimizer.rescales:
        return Effort(_stride(bowl), steps)
    kept = plan.optimizer.settings.get("beta", 0.0)  # velocity multiplies each push by 1 / (1 − β)
    return Effort(significant(max((1 - kept) * min(safe, rate_times_steps / max(steps, 1)), 1e-29), 2), steps)


def _whole_epochs(steps: float, per_epoch: int) -> int:
    """Every row then counts equally often, so most of the noise cancels."""
    epochs = min(math.ceil(min(steps, MOST_BATCH_STEPS) / per_epoch), MOST_BATCH_STEPS // per_epoch)
    return epochs * per_epoch or MOST_BATCH_STEPS
