"""Linear regression by descent on two columns of a table, judged against the least-squares line."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...arrays import Array, Matrix, Vector
from ...cache import cached
from ...data.features import choose_columns, complete_rows
from ...data.table import Table
from ...data.targets import numeric_target
from ...data.wording import quoted, significant
from ...errors import InputError
from ...run import Run
from ..batches import batches_per_epoch
from ..line import Bowl, LineStep, Scaling, fit_line, record_fit
from ..optimizers import OPTIMIZERS, Optimizer
from ..surveys import rounded_down

NARROWEST_RAW = 100  # above this condition number, x is scaled unless the user says otherwise
MOST_RAW_ROWS = 20_000  # and above this many rows, where the many steps of a raw fit would be slow
BATCH_STEPS = 150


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
class LineFit:
    pairs: Pairs
    scaled: bool
    scaling: Scaling
    inputs: Vector  # x as the descent sees it
    bowl: Bowl  # over the (a, b) that the descent moves
    batch_size: int
    learning_rate: float
    suited_rate: float
    rate_limit: float | None  # for steps on all the rows
    budget: int
    run: Run[LineStep]
    positions: Matrix
    losses: Vector
    target_loss: float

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
    def is_far(self) -> bool:
        return bool(self.bowl.excess(self.positions[-1]) > 0.01 * self.bowl.floor + 1e-9 * self.losses[0])

    def results(self) -> dict[str, Any]:
        slope, intercept = self.line
        return {
            "slope": slope,
            "intercept": intercept,
            "mse": self.losses[-1],
            "status": self.run.ending.value,
            "steps": len(self.losses) - 1,
            "learning_rate": self.learning_rate,
            "rate_limit": self.rate_limit,
            "scaled": self.scaled,
            "condition_number": self.bowl.condition,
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
def pairs_of(table: Table, target_name: str | None = None, column: str | None = None) -> Pairs:
    """The two columns of a line. Unless it is named, x is the column that follows y most closely."""
    target = numeric_target(table, target_name)
    usable = choose_columns(table, [column] if column else [], target=target.name, kinds=("number",))
    name = max(usable.names, key=lambda name: _correlation(table.numbers(name), target.values))
    rows, gaps = complete_rows(table, [name], target.rows)
    x, y = table.numbers(name)[rows], target.values[rows]
    if len(rows) < 2 or np.ptp(x) == 0:
        raise InputError(f"A line needs at least two rows with different values of {quoted(name)}.")
    if not (np.abs([x, y]).max() < 1e60 and np.ptp(x) > 1e-60):
        raise InputError(f"{quoted(name)} or {quoted(target.name)} is too large or too small to square. Rescale it.")
    return Pairs(name, target.name, rows, x, y, Bowl.of(x, y), [*target.notes, *gaps])


def _correlation(x: Vector, y: Vector) -> float:
    """Its size on about 2,000 rows, which is enough to pick the most telling column."""
    pairs = np.array([values[:: len(x) // 2000 + 1] for values in (x, y)])
    pairs = pairs[:, ~np.isnan(pairs).any(axis=0)]
    with np.errstate(all="ignore"):
        return float(np.nan_to_num(abs(np.corrcoef(pairs)[0, 1]))) if pairs.shape[1] > 2 else 0.0


@cached
def line_fit(
    pairs: Pairs,
    optimizer: Optimizer = OPTIMIZERS["gd"],
    *,
    batch_size: int | None = None,
    scale: bool | None = None,
    learning_rate: float | None = None,
    steps: int | None = None,
    start: Sequence[float] = (0.0, 0.0),
    target_loss: float | None = None,
    seed: int = 0,
    most_steps: int | None = None,
) -> LineFit:
    """What is None is chosen to suit the data. `most_steps` cuts the run short, for an early picture."""
    count = len(pairs.x)
    too_slow_raw = pairs.raw.condition > NARROWEST_RAW or count > MOST_RAW_ROWS
    scaled = too_slow_raw if scale is None else scale
    scaling = Scaling.of(pairs.x) if scaled else Scaling()
    inputs = scaling.inputs(pairs.x)
    bowl = Bowl.of(inputs, pairs.y) if scaled else pairs.raw
    size = min(batch_size or count, count)
    suited = _suited_rate(optimizer, inputs, bowl, size, scaled)
    rate, limit = learning_rate or suited, optimizer.limit_at(bowl.curvature)
    usual_steps = min(2000, 10**9 // count) if size == count else BATCH_STEPS
    budget = usual_steps if steps is None else steps
    first = scaling.from_units(np.array(start))
    descent = fit_line(inputs, pairs.y, first, optimizer, learning_rate=rate, batch_size=size, seed=seed)
    run = record_fit(descent, bowl, min(budget, most_steps or budget))
    positions = run.stack("position")
    losses = bowl.loss(positions)
    target = 1.01 * bowl.floor + 1e-9 * losses[0] if target_loss is None else target_loss
    return LineFit(
        pairs, scaled, scaling, inputs, bowl, size, rate, suited, limit, budget, run, positions, losses, target
    )


def _suited_rate(optimizer: Optimizer, inputs: Vector, bowl: Bowl, size: int, scaled: bool) -> float:
    if optimizer.rate_limit is None:
        return rounded_down(float(np.clip(np.abs(bowl.best).max() / 15, 1e-29, 1e29)))
    if size < len(inputs):
        # A small batch may hold only the most extreme row, whose own bowl is far steeper than the average one.
        steepest = 2 * (float(np.abs(inputs).max()) ** 2 + 1)
        return rounded_down(max(0.7 / (bowl.curvature + steepest / size), 1e-29))
    bold = 1.35 if optimizer.name == "gd" else 0.4
    return 0.1 if scaled else significant(max(bold / bowl.curvature, 1e-29), 2)
