"""The settings of the line view, and the fit that they ask for."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ....engine.arrays import Array, Matrix, Vector
from ....engine.data.features import choose_columns, complete_rows
from ....engine.data.targets import numeric_target
from ....engine.data.wording import quoted, significant
from ....engine.errors import InputError
from ....engine.optimization.batches import batches_per_epoch
from ....engine.optimization.descent import Plan
from ....engine.optimization.line import Bowl, LineStep, Scaling, fit_line, record_fit
from ....engine.optimization.optimizers import FIRST_ORDER
from ....engine.optimization.surveys import rounded_down
from ....engine.run import Run, spaced
from ..memo import remember
from ..painting import PaintedSettings
from ..settings import Auto, Choice, Flag, Integer, Number, Numbers
from ..sources import column, source

MOST_FRAMES = 151
NARROWEST_RAW = 100  # above this condition number, x is scaled unless the user says otherwise
MOST_RAW_ROWS = 20_000  # and above this many rows, where the many steps of a raw fit would be slow
_TIED_TO_DATA = ("learning_rate", "start")


class LineSettings(PaintedSettings):
    paints_classes = False

    sample = source("line", "five_points", "three_points", "used_cars", "tips", paintable=True)
    target = column("Predict, y", "The column to predict.", kinds=("number",), resets=("column", *_TIED_TO_DATA))
    column = column("From, x", "The column to predict it from.", kinds=("number",), resets=_TIED_TO_DATA)
    batch = Choice(
        "all", "Rows a step", "How many rows decide each step: batch, minibatch or stochastic descent.",
        options={"all": "All", "mini": "A few", "single": "One"},
    )  # fmt: skip
    batch_size = Integer(
        8, "Batch size", "The rows in a minibatch.",
        range=(1, 1024), slider=(1, 64), live=True, when=lambda s: s.batch == "mini",
    )  # fmt: skip
    scale = Auto(
        Flag(
            False, "Standardise x", "Descend on x with mean 0 and deviation 1. The answer stays in your units.",
            resets=("learning_rate",), of_data=True,
        )
    )  # fmt: skip
    learning_rate = Auto(
        Number(
            0.1, "Learning rate, η", "Each step is η times the optimizer's direction.",
            range=(1e-30, 1e30), slider=(1e-5, 2), log=True, live=True, of_data=True,
        )
    )  # fmt: skip
    steps = Auto(
        Integer(
            200, "Steps", "The most steps to make.", range=(0, 100_000), slider=(1, 5000), log=True, more=True
        )
    )  # fmt: skip
    optimizer = Choice(
        "gd", "Optimizer", "The update rule.",
        options={name: each.title for name, each in FIRST_ORDER.items()}, more=True, resets=("learning_rate",),
    )  # fmt: skip
    start = Numbers(
        (0.0, 0.0), "Start", "The first line, as slope,intercept in your units.",
        count=(2, 2), range=(-1e60, 1e60), more=True, of_data=True,
    )  # fmt: skip
    target_loss = Auto(
        Number(
            0.0, "Good enough", "Counts the steps until the error is under this: 1% above the least unless set.",
            range=(0, 1e100), slider=(1e-3, 1e3), log=True, more=True, of_data=True,
        )
    )  # fmt: skip


class Pairs(NamedTuple):
    x_name: str
    y_name: str
    rows: Vector  # in the table
    x: Vector
    y: Vector
    raw: Bowl
    notes: list[str]


@dataclass(frozen=True)
class Fit:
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
    numbers: Vector  # the step that each frame shows

    @property
    def per_epoch(self) -> int:
        return batches_per_epoch(len(self.inputs), self.batch_size)

    @property
    def lines(self) -> Array:
        """Each frame's slope and intercept, in the user's units."""
        return self.scaling.to_units(self.positions[self.numbers])


def read_pairs(s: LineSettings) -> Pairs:
    table, target = s.table, numeric_target(s.table, s.target)
    usable = choose_columns(table, [s.column] if s.column else [], target=target.name, kinds=("number",))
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


def fit_of(s: LineSettings, most_steps: int | None = None) -> Fit:
    pairs = remember((s.table.digest, s.target, s.column), lambda: read_pairs(s))
    count = len(pairs.x)
    too_slow_raw = pairs.raw.condition > NARROWEST_RAW or count > MOST_RAW_ROWS
    scaled = too_slow_raw if s.scale is None else s.scale
    scaling = Scaling.of(pairs.x) if scaled else Scaling()
    inputs = scaling.inputs(pairs.x)
    bowl = Bowl.of(inputs, pairs.y) if scaled else pairs.raw
    size = min({"all": count, "mini": s.batch_size, "single": 1}[s.batch], count)
    suited = _suited_rate(s.optimizer, inputs, bowl, size, scaled)
    rate, limit = s.learning_rate or suited, Plan(s.optimizer).rate_limit(bowl.curvature)
    usual_steps = min(2000, 10**9 // count) if size == count else MOST_FRAMES - 1
    budget = usual_steps if s.steps is None else s.steps
    start = scaling.from_units(np.array(s.start))
    steps = fit_line(inputs, pairs.y, start, learning_rate=rate, batch_size=size, optimizer=s.optimizer, seed=s.seed)
    run = record_fit(steps, bowl, min(budget, most_steps or budget))
    positions = run.stack("position")
    numbers = np.array(sorted(spaced(len(positions) - 1, MOST_FRAMES)))
    losses = bowl.loss(positions)
    return Fit(pairs, scaled, scaling, inputs, bowl, size, rate, suited, limit, budget, run, positions, losses, numbers)


def _suited_rate(optimizer: str, inputs: Vector, bowl: Bowl, size: int, scaled: bool) -> float:
    if FIRST_ORDER[optimizer].rate_limit is None:
        return rounded_down(float(np.clip(np.abs(bowl.best).max() / 15, 1e-29, 1e29)))
    if size < len(inputs):
        # A small batch may hold only the most extreme row, whose own bowl is far steeper than the average one.
        steepest = 2 * (float(np.abs(inputs).max()) ** 2 + 1)
        return rounded_down(max(0.7 / (bowl.curvature + steepest / size), 1e-29))
    bold = 1.35 if optimizer == "gd" else 0.4
    return 0.1 if scaled else significant(max(bold / bowl.curvature, 1e-29), 2)
