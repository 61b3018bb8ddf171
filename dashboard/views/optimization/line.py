"""Linear regression by descent: the data stay put, and only the two parameters travel."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from ....engine.data.features import sample_rows
from ....engine.optimization.line import fit_line, line_gradient
from ....engine.optimization.optimizers import FIRST_ORDER
from ....engine.run import Ending
from ...scene import Button, Code, Download, Frames, Metric, Notice, Scene
from ...scene.frames import pace
from ...scene.words import counted, number, point
from ..painting import with_painting
from ..view import View
from .drawing import thinning_notes
from .line_fit import NARROWEST_RAW, Fit, LineSettings, fit_of
from .line_plots import MOST_SQUARES, bowl_plot, data_plot, loss_plot

MOST_DRAWN = 1000
QUICK_STEPS = 400


@with_painting
def build(s: LineSettings) -> Iterator[Scene]:
    fit = fit_of(s, QUICK_STEPS)
    if fit.run.ending == Ending.OUT_OF_STEPS and fit.budget > QUICK_STEPS:
        yield _scene(s, fit)
        fit = fit_of(s)
    yield _scene(s, fit)


def _scene(s: LineSettings, fit: Fit) -> Scene:
    pairs = fit.pairs
    drawn = sample_rows(len(pairs.x), MOST_DRAWN, s.seed, "The fit uses every row. Drawing")
    notes = [*pairs.notes, *drawn.notes, *thinning_notes(fit.numbers[-1])]
    if len(pairs.x) > MOST_SQUARES:
        notes.append(f"Squares are drawn for at most {MOST_SQUARES} of the points.")
    good_enough = 1.01 * fit.bowl.floor + 1e-9 * fit.losses[0] if s.target_loss is None else s.target_loss
    reached = next(iter(np.flatnonzero(fit.losses < good_enough).tolist()), None)
    return Scene(
        [data_plot(s, fit, drawn.rows), bowl_plot(s, fit), loss_plot(fit)],
        _captions(fit, good_enough, reached),
        results=lambda: _results(fit) | {"steps_to_target_loss": reached},
        layout=["data bowl"] * 5 + ["loss bowl"] * 2,
        seconds=pace(len(fit.numbers), 8, 0.6) * (1 if fit.per_epoch == 1 else 2.5),
        hint="Drag the start across the contours, or drag a data point away to make an outlier.",
        metrics=_metrics(fit),
        notes=notes,
        notices=_notices(s, fit),
        chosen={
            "target": pairs.y_name,
            "column": pairs.x_name,
            "scale": fit.scaled,
            "learning_rate": fit.learning_rate,
            "steps": fit.budget,
            "target_loss": good_enough,
        },
        formula=[
            r"h = a x + b, \quad \text{MSE} = \frac{1}{n} \sum (y - h)^2",
            r"g = \left(-\frac{2}{m} \sum (y - h) x, \; -\frac{2}{m} \sum (y - h)\right) \quad \text{over m rows}",
            rf"{FIRST_ORDER[s.optimizer].rule('(a, b)')}, \quad (a, b) \leftarrow (a, b) - \eta d",
        ],
        arithmetic=[_arithmetic(fit, step) for step in fit.numbers.tolist()],
        code=Code.of(line_gradient, fit_line, FIRST_ORDER[s.optimizer].descend),
        script=lambda: _script(s, fit),
        downloads=[Download("Every step", "line.csv", lambda: _every_step(fit))],
    )


def _equation(a: float, b: float) -> str:
    return f"y = {number(a)}x {'−' if b < 0 else '+'} {number(abs(b))}"


def _captions(fit: Fit, good_enough: float, reached: int | None) -> list[str]:
    texts: list[str] = []
    for step, (a, b) in zip(fit.numbers.tolist(), fit.lines.tolist(), strict=True):
        line = f"{_equation(a, b)}, and the squares average {number(fit.losses[step])}"
        if step == 0:
            texts.append(f"The line starts as {line}. That average is the error to lower.")
            continue
        rows = fit.run.steps[step - 1].rows
        whom = f"all {len(fit.inputs):,} rows" if isinstance(rows, slice) else counted(len(rows), "row")
        too = "low" if fit.run.steps[step - 1].gradient[1] < 0 else "high"
        texts.append(f"Step {step:,}: the line ran too {too} on average for {whom}. It is now {line}.")
    if len(texts) > 1:
        last, ending = len(fit.losses) - 1, fit.run.ending
        lead = {Ending.CONVERGED: "Converged", Ending.OUT_OF_STEPS: "Stopped"}.get(ending, "Diverged")
        under = "" if reached is None else f" It was under {number(good_enough)} after {counted(reached, 'step')}."
        error = f"with error {number(fit.losses[-1])} (the least possible is {number(fit.bowl.floor)})"
        texts[-1] = f"{lead} after {counted(last, 'step')} at {_equation(*fit.lines[-1])}, {error}.{under}"
    return texts


def _metrics(fit: Fit) -> list[Metric]:
    steps, per_epoch = fit.numbers.tolist(), fit.per_epoch
    epoch_help = (
        f"Passes made over the {len(fit.inputs):,} rows. Each takes {counted(per_epoch, 'step')}, or iterations."
    )
    batch_help = f"The batch that decides the next step. Only its {counted(fit.batch_size, 'row')} need be in memory."
    return [
        Metric("Epoch", Frames([number(round(step / per_epoch, 2), 7) for step in steps]), epoch_help),
        Metric("Next batch", Frames([f"{step % per_epoch + 1:,} of {per_epoch:,}" for step in steps]), batch_help),
        Metric("Step", Frames([f"{step:,}" for step in steps]), "Also called an iteration: one update of a and b."),
        Metric("Mean squared error", Frames([number(loss) for loss in fit.losses[steps].tolist()])),
        Metric("Condition number", number(fit.bowl.condition), "The bowl's steepest curvature over its gentlest."),
    ]


def _arithmetic(fit: Fit, step: int) -> str:
    names = "(a, b) on standardised x" if fit.scaled else "(a, b)"
    now = point(fit.positions[step].tolist(), 4)
    if step == 0:
        return f"{names} = {now}\ng = {point(fit.run.steps[0].gradient.tolist(), 4)}"
    before, gradient, direction = (point(part.tolist(), 4) for part in fit.run.steps[step - 1][:3])
    return f"g = {gradient}\n{names} ← {before} − {number(fit.learning_rate)} × {direction} = {now}"


def _notices(s: LineSettings, fit: Fit) -> list[Notice]:
    limit, rate = fit.rate_limit, fit.learning_rate
    diverged = fit.run.ending in (Ending.DIVERGED, Ending.LEFT_DOMAIN)
    if diverged or (limit and rate >= limit and fit.run.ending != Ending.CONVERGED):
        lead = f"Diverged at step {len(fit.losses):,}" if diverged else "It cannot settle"
        why = f"is not below {number(limit)}, the limit here" if limit and rate >= limit else "is too large for a batch"
        remedy = Button.setting(f"Use {number(fit.suited_rate)}", {"learning_rate": None})
        return [Notice(f"{lead}: the rate {number(rate)} {why}.", remedy)]
    still_far = fit.bowl.excess(fit.positions[-1]) > 0.01 * fit.bowl.floor + 1e-9 * fit.losses[0]
    if still_far and not fit.scaled and fit.bowl.condition > NARROWEST_RAW and s.steps != 0:
        text = f"This is not the best line yet: the bowl's condition number is {number(fit.bowl.condition, 3)}."
        return [Notice(text, Button.setting("Standardise x", {"scale": True, "learning_rate": None}))]
    return []


def _results(fit: Fit) -> dict[str, Any]:
    slope, intercept = fit.lines[-1]
    return {
        "slope": slope,
        "intercept": intercept,
        "mse": fit.losses[-1],
        "status": fit.run.ending.value,
        "steps": len(fit.losses) - 1,
        "learning_rate": fit.learning_rate,
        "rate_limit": fit.rate_limit,
        "scaled": fit.scaled,
        "condition_number": fit.bowl.condition,
        "first_gradient": fit.run.steps[0].gradient,
        "iterations_per_epoch": fit.per_epoch,
        "least_squares": {"slope": fit.pairs.raw.best[0], "intercept": fit.pairs.raw.best[1], "mse": fit.bowl.floor},
    }


def _script(s: LineSettings, fit: Fit) -> str:
    return f"""import numpy as np

from mlscope.engine.optimization.line import Bowl, Scaling, fit_line, record_fit

x, y = data.numbers({fit.pairs.x_name!r}), data.numbers({fit.pairs.y_name!r})
known = ~np.isnan(x + y)
x, y = x[known], y[known]
scaling = {"Scaling.of(x)" if fit.scaled else "Scaling()"}
steps = fit_line(
    scaling.inputs(x), y, scaling.from_units(np.array({list(s.start)!r})),
    learning_rate={fit.learning_rate!r}, batch_size={fit.batch_size}, optimizer={s.optimizer!r}, seed={s.seed},
)
run = record_fit(steps, Bowl.of(scaling.inputs(x), y), {fit.budget})
slope, intercept = scaling.to_units(run.last.position).tolist()
results = {{"slope": slope, "intercept": intercept}}
"""


def _every_step(fit: Fit) -> pd.DataFrame:
    steps, (slopes, intercepts) = np.arange(len(fit.losses)), fit.scaling.to_units(fit.positions).T
    columns = {"epoch": steps // fit.per_epoch + 1, "slope": slopes, "intercept": intercepts, "mse": fit.losses}
    return pd.DataFrame({"iteration": steps, **columns})


VIEW = View("Fit a line by descent: the data stay put while its slope and intercept travel.", LineSettings, build)
