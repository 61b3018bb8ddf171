"""Linear regression by descent: the data stay put, and only the two parameters travel."""

from collections.abc import Iterator

import numpy as np

from .....engine.data.features import sample_rows
from .....engine.optimization.descent import SCHEDULES
from .....engine.optimization.line import line_gradient
from .....engine.optimization.studies.line import LineFit, line_fit, pairs_of
from .....engine.run import spaced
from ....scene import Code, Counter, Download, Scene
from ....scene.frames import pace
from ...painting import with_painting
from ...view import View
from ..shared.paths import thinning_notes
from . import words
from .guide import GUIDE
from .panels import MOST_SQUARES, bowl_plot, data_plot, loss_plot
from .settings import LineSettings

MOST_FRAMES = 151
MOST_DRAWN = 1000
QUICK_STEPS = 400


@with_painting
def build(s: LineSettings) -> Iterator[Scene]:
    pairs = pairs_of(s.table, s.table_task)
    fit = line_fit(pairs, s.plan, QUICK_STEPS)
    if fit.is_cut:
        yield _scene(s, fit).as_draft()
    is_final = not fit.is_cut and (fit.arrived or fit.per_epoch == 1)
    yield _scene(s, fit if is_final else line_fit(pairs, s.plan))


def _scene(s: LineSettings, fit: LineFit) -> Scene:
    pairs, shown = fit.pairs, np.array(sorted(spaced(len(fit.losses) - 1, MOST_FRAMES)))
    optimizer, complete = fit.plan.optimizer, fit.rows_seen == len(pairs.x)
    drawn = sample_rows(len(pairs.x), MOST_DRAWN, s.seed, "The fit uses every row. Drawing" if complete else "Drawing")
    notes = [*pairs.notes, *drawn.notes, *thinning_notes(shown[-1])]
    if fit.steps and not complete and not fit.is_cut:
        notes.append(f"The run is shorter than one epoch: it used {fit.rows_seen:,} of the {len(pairs.x):,} rows.")
    if len(pairs.x) > MOST_SQUARES:
        notes.append(f"Squares are drawn for at most {MOST_SQUARES} of the points.")
    return Scene(
        [data_plot(s, fit, shown, drawn.rows), bowl_plot(s, fit, shown), loss_plot(fit, shown)],
        words.captions(fit, shown),
        results=fit.results,
        guide=GUIDE,
        counter=Counter("Step", shown),
        simple_layout=["data bowl"],
        layout=["data bowl"] * 5 + ["loss bowl"] * 2,
        seconds=pace(len(shown), 8, 0.6) * (1 if fit.per_epoch == 1 else 2.5),
        hint="Drag the start across the contours, or drag a data point away to make an outlier.",
        metrics=words.metrics(fit, shown),
        notes=notes,
        notices=words.notices(fit),
        chosen={
            "column": pairs.x_name,
            "scale": fit.scaled,
            "learning_rate": fit.learning_rate,
            "schedule": fit.schedule,
            "steps": fit.budget,
            "target_loss": fit.target_loss,
        },
        formula=[
            r"h = a x + b, \quad \text{MSE} = \frac{1}{n} \sum (y - h)^2",
            r"g = \left(-\frac{2}{m} \sum (y - h) x, \; -\frac{2}{m} \sum (y - h)\right) \quad \text{over m rows}",
            rf"{optimizer.rule('(a, b)')}, \quad (a, b) \leftarrow (a, b) - \eta d",
            *([rf"\eta = \eta_0 \cdot {falling}"] if (falling := SCHEDULES[fit.schedule].latex) else []),
        ],
        arithmetic=[words.arithmetic(fit, step) for step in shown.tolist()],
        code=Code.of_run(fit.run, line_gradient, optimizer.descend, steps=shown.tolist()),
        downloads=[Download.table("Every step", "line.csv", fit.every_step)],
    )


VIEW = View("Fit a line by descent: the data stay put while its slope and intercept travel.", LineSettings, build)
