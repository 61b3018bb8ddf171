"""Least squares and logistic loss as likelihoods: sweep the slope, and both are best at the same place."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ....engine.arrays import Matrix, Vector
from ....engine.classification.activations import sigmoid
from ....engine.data.features import sample_rows
from ....engine.data.targets import class_labels, numeric_target
from ....engine.data.wording import quoted
from ....engine.errors import InputError
from ....engine.estimation.likelihood import gaussian_log_density
from ....engine.estimation.losses import Guess, line_guesses, logistic_guesses, residual_sd, separable
from ....engine.run import Run, record
from ...scene import Axis, Code, Download, Frames, Lines, Metric, Plot, Points, Scene, Track, marks, theme
from ...scene.words import number
from ..memo import remember
from .columns import Values, complete_values, number_columns
from .likelihood_settings import Settings
from .parts import LIKELIHOOD, strip_heights

MOST_DRAWN, MOST_USED = 400, 50_000


def line_scene(s: Settings) -> Scene:
    usual = "body_mass_g" if s.sample == "penguins" and s.column != "body_mass_g" else None
    target = numeric_target(s.table, s.target or usual).name
    data = complete_values(s.table, [_input(s, target, "flipper_length_mm"), target], fewest=3)
    x, y = data.values.T
    run = remember((s.table.digest, *data.names), lambda: record(line_guesses(x, y), 100))
    slopes, intercepts, sd = run.stack("slope")[:, None], run.stack("intercept")[:, None], residual_sd(x, y)
    drawn, notes = sample_rows(len(x), MOST_DRAWN, s.seed, "Drawing")
    span, spots = np.array(marks.padded(x, 0.1)), np.interp([0.1, 0.35, 0.6, 0.85], (0, 1), (x.min(), x.max()))
    offsets = sd * np.linspace(-3, 3, 41)
    bulge = 0.12 * np.ptp(x) * np.exp(gaussian_log_density(offsets, 0, sd) - gaussian_log_density(0, 0, sd))
    bells = marks.xy(spots[:, None] + bulge, (slopes * spots + intercepts)[:, :, None] + offsets)
    tracks = [
        Points(data.values[drawn], colour=theme.TRAINING, size=6, opacity=0.7, given=True),
        Lines(Frames(bells, glide=True), colour=LIKELIHOOD, fill=0.25, width=2),
        Lines(Frames(marks.xy(span, slopes * span + intercepts), glide=True), colour=theme.ACCENT, width=3),
        _tilt(x.max(), slopes * x.max() + intercepts),
    ]
    title = "The model: y scatters round the line in a Gaussian"
    main = Plot("data", title, tracks, x=Axis(data.names[0], (span[0], span[1])), y=Axis(target, marks.padded(y, 0.15)))
    return _scene(
        run,
        main,
        data,
        "mean squared error",
        notes,
        formula=r"-\frac{1}{n} \sum_i \log \mathcal{N}(y_i;\, a x_i + b,\, \sigma^2)"
        r" = \frac{\text{MSE}}{2 \sigma^2} + \log \sqrt{2 \pi} \sigma",
        rule=lambda step: f"{number(step.loss)} ÷ (2 × {number(sd)}²) + {number(np.log(np.sqrt(2 * np.pi) * sd))}",
        script=f"x, y = data.frame[{data.names!r}].dropna().to_numpy().T\nguesses = losses.line_guesses(x, y)",
    )


def logistic_scene(s: Settings) -> Scene:
    labels = class_labels(s.table, s.target or ("sex" if s.sample == "penguins" else None))
    name, last = _input(s, labels.name, "body_mass_g"), len(labels.classes) - 1
    data = complete_values(s.table, [name])
    rows, notes = sample_rows(np.intersect1d(data.rows, labels.rows, assume_unique=True), MOST_USED, s.seed)
    x, y = s.table.numbers(name)[rows], (labels.codes[rows] == last).astype(int)
    if len(x) < 2 or not np.ptp(x) or not np.ptp(y):
        raise InputError(f"The rows that have both {quoted(name)} and {quoted(labels.name)} must vary in each.")
    run = remember((s.table.digest, name, labels.name, s.seed), lambda: record(logistic_guesses(x, y), 100))
    slopes, intercepts = run.stack("slope")[:, None], run.stack("intercept")[:, None]
    drawn, drawing = sample_rows(len(x), MOST_DRAWN, s.seed, "Drawing")
    along, shown = np.linspace(*marks.padded(x), 150), x[drawn]
    stems = marks.segments(marks.xy(shown, y[drawn]), marks.xy(shown, sigmoid(slopes * shown + intercepts)))
    spread_out = y[drawn] + (2 * y[drawn] - 1) * 0.07 * strip_heights(len(drawn))
    tracks = [
        Lines(Frames(stems, glide=True), group=y[drawn], width=1, opacity=0.25),
        Points(marks.xy(shown, spread_out), group=y[drawn], size=6, given=True),
        Lines(Frames(marks.xy(along, sigmoid(slopes * along + intercepts)), glide=True), colour=theme.ACCENT, width=3),
    ]
    main = Plot(
        "data",
        "Each stem is the probability given to the wrong class",
        tracks,
        x=Axis(name, (along[0], along[-1])),
        y=Axis(f"P({labels.name} = {labels.classes[last]})", (-0.1, 1.1)),
    )
    notes += [*labels.notes, *drawing]
    if last > 1:
        notes.append(f"{quoted(labels.classes[last])} is set against all other classes.")
    if separable(x, y):
        notes.append("The classes are separable, so a steeper slope is always likelier and no best one exists.")
    return _scene(
        run,
        main,
        data._replace(names=[name, labels.name]),
        "logistic loss",
        notes,
        formula=r"-\frac{1}{n} \log \prod_i p_i^{y_i} (1 - p_i)^{1 - y_i}"
        r" = \frac{1}{n} \sum_i \left(\log(1 + e^{z_i}) - y_i z_i\right)"
        r" \qquad p_i = \sigma(z_i),\; z_i = a x_i + b",
        rule=lambda _: "logistic loss",
        script=f"labels, x = class_labels(data, {labels.name!r}), data.numbers({name!r})\n"
        f"rows = sample_rows(labels.rows[np.isfinite(x[labels.rows])], {MOST_USED}, {s.seed}).rows\n"
        f"guesses = losses.logistic_guesses(x[rows], 1 * (labels.codes[rows] == {last}))",
        imports="import numpy as np\n\nfrom mlscope.engine.data.features import sample_rows\n"
        "from mlscope.engine.data.targets import class_labels\n",
    )


def _input(s: Settings, target: str, usual: str) -> str:
    name = s.column or next((name for name in number_columns(s.table, [usual]) if name != target), target)
    if name == target:
        raise InputError(f"The input must be a column of varying numbers other than the target, {quoted(target)}.")
    return name


def _tilt(x: float, heights: Matrix) -> Track:
    """A handle on the line. Dragging it moves the timeline to the nearest slope."""
    return marks.handles(
        Frames(marks.xy(x, heights), glide=True), lambda at: {"frame": int(np.abs(heights - at.y).argmin())}
    )


def _curve(name: str, title: str, slopes: Vector, values: Vector, best: int, colour: str) -> Plot:
    curve = marks.xy(slopes, values)
    tracks = [
        Lines(curve, colour=colour, width=3),
        Points(curve[[best]], colour=colour, size=16, hollow=True),
        Points(Frames(curve[:, None], glide=True), colour=theme.ACCENT, size=10),
    ]
    return Plot(name, title, tracks, x=Axis("slope"), y=Axis(range=marks.padded(values, 0.12)), timeline=slopes)


def _scene(
    run: Run[Guess],
    main: Plot,
    data: Values,
    loss: str,
    notes: list[str],
    *,
    formula: str,
    rule: Callable[[Any], str],
    script: str,
    imports: str = "",
) -> Scene:
    slopes, logs, losses = run.stack("slope"), run.stack("log_likelihood"), run.stack("loss")
    best, least = int(logs.argmax()), int(losses.argmin())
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
            _curve("likelihood", "Negative log-likelihood, mean", slopes, -logs, best, LIKELIHOOD),
            _curve("loss", loss.capitalize(), slopes, losses, least, theme.TRAINING),
        ],
        captions,
        results=lambda: {
            "slope": slopes[best],
            "intercept": run.steps[best].intercept,
            "least_loss_slope": slopes[least],
            "loss": losses[best],
            "negative_log_likelihood": -logs[best],
        },
        seconds=0.12,
        focus=best,
        hint="Drag along either chart on the right to change the slope.",
        metrics=[
            Metric(name, Frames([number(value) for value in values]))
            for name, values in (("Slope", slopes), ("Negative log-likelihood", -logs), (loss.capitalize(), losses))
        ],
        notes=[*data.notes, *notes],
        chosen={"column": data.names[0], "target": data.names[1]},
        formula=[formula],
        arithmetic=[f"negative log-likelihood = {rule(step)} = {number(-step.log_likelihood)}" for step in run.steps],
        code=Code.following(run),
        script=lambda: (
            f"{imports}from mlscope.engine.estimation import losses\n\n{script}\n"
            "best = max(guesses, key=lambda guess: guess.log_likelihood)\n"
            'results = {"slope": best.slope, "loss": best.loss}\n'
        ),
        downloads=[
            Download.table("Losses", "losses.csv", lambda: {"slope": slopes, "log_likelihood": logs, "loss": losses})
        ],
    )
