"""Least squares and logistic loss as likelihoods: sweep the slope, and both are best at the same place."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .....engine.arrays import Matrix, Vector
from .....engine.classification.activations import sigmoid
from .....engine.data.features import sample_rows
from .....engine.estimation.likelihood import gaussian_log_density
from .....engine.estimation.studies.losses import SlopeSweep, line_sweep, logistic_sweep
from ....scene import (
    Axis,
    Code,
    Counter,
    Download,
    Frames,
    Guide,
    Lines,
    Metric,
    Plot,
    Points,
    Scene,
    Track,
    marks,
    theme,
)
from ....scene.words import number
from .guide import LINE, LOGISTIC
from .panels import LIKELIHOOD
from .settings import Settings

MOST_DRAWN = 400


def line_scene(s: Settings) -> Scene:
    sweep = line_sweep(s.table, s.table_task)
    x, y, run = sweep.x, sweep.y, sweep.run
    slopes, intercepts, sd = run.stack("slope")[:, None], run.stack("intercept")[:, None], sweep.sd
    drawn, notes = sample_rows(len(x), MOST_DRAWN, s.seed, "Drawing")
    span, spots = np.array(marks.padded(x, 0.1)), np.interp([0.1, 0.35, 0.6, 0.85], (0, 1), (x.min(), x.max()))
    offsets = sd * np.linspace(-3, 3, 41)
    bulge = 0.12 * np.ptp(x) * np.exp(gaussian_log_density(offsets, 0, sd) - gaussian_log_density(0, 0, sd))
    bells = marks.xy(spots[:, None] + bulge, (slopes * spots + intercepts)[:, :, None] + offsets)
    tracks = [
        Points(marks.xy(x[drawn], y[drawn]), name="data", colour=theme.TRAINING, size=6, opacity=0.7, given=True),
        Lines(Frames(bells, glide=True), colour=LIKELIHOOD, fill=0.25, width=2, name="noise"),
        Lines(Frames(marks.xy(span, slopes * span + intercepts), glide=True), colour=theme.ACCENT, width=3, name="fit"),
        _tilt(x.max(), slopes * x.max() + intercepts),
    ]
    title = "The model: y scatters round the line in a Gaussian"
    main = Plot(
        "data", title, tracks, x=Axis(sweep.column, (span[0], span[1])), y=Axis(sweep.target, marks.padded(y, 0.15))
    )
    return _scene(
        sweep,
        main,
        "mean squared error",
        notes,
        guide=LINE,
        formula=r"-\frac{1}{n} \sum_i \log \mathcal{N}(y_i;\, a x_i + b,\, \sigma^2)"
        r" = \frac{\text{MSE}}{2 \sigma^2} + \log \sqrt{2 \pi} \sigma",
        rule=lambda step: f"{number(step.loss)} ÷ (2 × {number(sd)}²) + {number(np.log(np.sqrt(2 * np.pi) * sd))}",
    )


def logistic_scene(s: Settings) -> Scene:
    sweep = logistic_sweep(s.table, s.table_task, s.seed)
    x, y, run = sweep.x, sweep.y, sweep.run
    slopes, intercepts = run.stack("slope")[:, None], run.stack("intercept")[:, None]
    drawn, notes = sample_rows(len(x), MOST_DRAWN, s.seed, "Drawing")
    along, shown = np.linspace(*marks.padded(x), 150), x[drawn]
    stems = marks.segments(marks.xy(shown, y[drawn]), marks.xy(shown, sigmoid(slopes * shown + intercepts)))
    spread_out = y[drawn] + (2 * y[drawn] - 1) * 0.07 * marks.strip_heights(len(drawn))
    tracks = [
        Lines(Frames(stems), group=y[drawn], width=1, opacity=0.25, name="residuals"),
        Points(marks.xy(shown, spread_out), group=y[drawn], size=6, given=True, name="data"),
        Lines(Frames(marks.xy(along, sigmoid(slopes * along + intercepts))), colour=theme.ACCENT, width=3, name="fit"),
    ]
    main = Plot(
        "data",
        "Each stem is the probability given to the wrong class",
        tracks,
        x=Axis(sweep.column, (along[0], along[-1])),
        y=Axis(f"P({sweep.target} = {sweep.positive})", (-0.1, 1.1)),
    )
    return _scene(
        sweep,
        main,
        "logistic loss",
        notes,
        guide=LOGISTIC,
        formula=r"-\frac{1}{n} \log \prod_i p_i^{y_i} (1 - p_i)^{1 - y_i}"
        r" = \frac{1}{n} \sum_i \left(\log(1 + e^{z_i}) - y_i z_i\right)"
        r" \qquad p_i = \sigma(z_i),\; z_i = a x_i + b",
        rule=lambda _: "logistic loss",
    )


def _tilt(x: float, heights: Matrix) -> Track:
    """A handle on the line. Dragging it moves the timeline to the nearest slope."""
    return marks.handles(
        Frames(marks.xy(x, heights), glide=True),
        lambda at: {"frame": int(np.abs(heights - at.y).argmin())},
        name="handles",
    )


def _curve(name: str, title: str, slopes: Vector, values: Vector, best: int) -> Plot:
    curve = marks.xy(slopes, values)
    tracks = [
        Lines(curve, width=3, name="curve"),
        Points(curve[[best]], size=16, hollow=True, name="best"),
        Points(Frames(curve[:, None]), colour=theme.ACCENT, size=10),
    ]
    return Plot(name, title, tracks, x=Axis("slope"), y=Axis(range=marks.padded(values, 0.12)), timeline=slopes)


def _scene(
    sweep: SlopeSweep,
    main: Plot,
    loss: str,
    notes: list[str],
    *,
    guide: Guide,
    formula: str,
    rule: Callable[[Any], str],
) -> Scene:
    run, best, least = sweep.run, sweep.likeliest, sweep.least_loss
    slopes, logs, losses = sweep.loss_table().values()
    captions = [
        f"At slope {number(step.slope)}, the negative log-likelihood is {number(-step.log_likelihood)} "
        f"and the {loss} is {number(step.loss)}."
        for step in run.steps
    ]
    if best in (0, len(captions) - 1):
        captions[best] += " Both are still falling: a steeper slope would do better still."
    else:
        captions[best] += " Both are lowest here: the least loss is the greatest likelihood."
    return Scene(
        [
            main,
            _curve("likelihood", "Negative log-likelihood, mean", slopes, -logs, best),
            _curve("loss", loss.capitalize(), slopes, losses, least),
        ],
        captions,
        results=sweep.results,
        seconds=0.12,
        focus=best,
        guide=guide,
        counter=Counter("Step", range(len(captions))),
        hint="Drag along either chart on the right to change the slope.",
        metrics=[
            Metric(name, Frames.of(number, values), meaning)
            for name, values, meaning in (
                ("Slope", slopes, "The weight of the feature."),
                ("Negative log-likelihood", -logs, "The mean over the examples. Lower is likelier."),
                (loss.capitalize(), losses, "The loss that training minimises."),
            )
        ],
        notes=[*sweep.notes, *notes],
        chosen={"column": sweep.column},
        formula=[formula],
        arithmetic=[f"negative log-likelihood = {rule(step)} = {number(-step.log_likelihood)}" for step in run.steps],
        code=Code.following(run),
        downloads=[Download.table("Losses", "losses.csv", sweep.loss_table)],
    )
