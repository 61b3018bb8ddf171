"""The charts beside a fit: its errors, its weights, its residuals and its coefficients."""

import numpy as np

from .....engine.estimation.studies.fit.models import ModelFit
from .....engine.estimation.studies.fit.polynomial import Sweep
from ....scene import Axis, Frames, Grid, Lines, Plot, Points, Text, Track, marks, theme
from ....scene.words import estimate, number, number_or_dash, short
from ..shared.parts import SCORE_KEYS, error_axis, score_curves
from .panels import Drawn
from .words import PRINTED_DIGITS

MOST_NAMED = 6


def sweep_axis(sweep: Sweep) -> Axis:
    if sweep.over_penalty:
        return Axis("regularisation strength, λ", (sweep.places[0] / 2, sweep.places[-1] * 2), log=True)
    return marks.whole_axis("degree", 0, int(sweep.places[-1]))


def error_panel(sweep: Sweep) -> Plot:
    axis = error_axis("", sweep.training, sweep.held_out)
    low, high = axis.range or (0, 1)
    curves = [np.maximum(errors, low / 10) for errors in (sweep.training, sweep.held_out)]
    tracks = score_curves(sweep.places, curves[0], curves[1], sweep.best, (low, high))
    keys = SCORE_KEYS[: 1 if sweep.best is None else 2]
    worst = int(np.argmax(np.nan_to_num(sweep.held_out)))
    if sweep.held_out[worst] > high:
        beyond = [f"↑ {number(sweep.held_out[worst], 2)}"]
        side = "below left" if 2 * worst > len(sweep.places) else "below right"
        tracks.append(Text([[sweep.places[worst], np.inf]], beyond, colour=theme.TEST, place=side, name="beyond"))
    return Plot("error", "Mean squared error", tracks, x=sweep_axis(sweep), y=axis, timeline=sweep.places, legend=keys)


def paths_panel(sweep: Sweep) -> Plot:
    spreads = sweep.problem.spreads
    paths = (sweep.weights * spreads[:-1] / (spreads[-1] or 1))[:, 1:].T
    names = sweep.problem.powers.names(sweep.encoder.names)[1:]
    axis, reach = Axis("weight"), float(np.abs(paths).max(initial=0))
    if reach > 5:
        # Linear near zero and logarithmic far from it, so that small weights stay visible beside runaway ones.
        tens = 10.0 ** np.arange(np.log10(reach) + 1)[:: int(np.log10(reach)) // 2 + 1]
        ticks = {float(np.arcsinh(3 * tick)): number(tick) for tick in (*-tens, 0, *tens)}
        paths, axis = np.arcsinh(3 * paths), Axis(axis.title, ticks=ticks)
    tracks: list[Track] = [Lines(marks.horizontal(0), colour=theme.FAINT, width=1)]
    if names:
        groups = np.arange(len(names)) % len(theme.COLOURS)
        lines = Lines(marks.xy(sweep.places, paths), group=groups, width=1.8, hover={"term": names}, name="weights")
        # A penalty drives every path to the same end, so they are named where the timeline stands.
        largest = np.argsort(-np.abs(paths.T), axis=1, kind="stable")[:, :MOST_NAMED]
        heights = np.take_along_axis(paths.T, largest, axis=1)
        places = Frames(marks.xy(sweep.places[:, None], np.where(heights == 0, np.nan, heights)))
        texts = Frames([[short(names[term], 20) for term in frame] for frame in largest])
        own = Frames(groups[largest])
        tracks += [
            lines,
            Points(places, group=own, marker=theme.CIRCLE, size=7, name="weights"),
            Text(places, texts, group=own, place="right", name="terms"),
        ]
    title = "Standardised weights" + ", the largest named" * (len(names) > MOST_NAMED)
    return Plot("beside", title, tracks, x=sweep_axis(sweep), y=axis, timeline=sweep.places)


def residuals_panel(drawn: Drawn) -> Plot:
    name, residuals = drawn.sweep.target.name, drawn.y - drawn.fitted
    worst = np.abs(residuals[:, ~drawn.held]).max(axis=1, initial=0)
    reach = 1.15 * float(max(min(worst.max(), 2.5 * np.median(worst)), worst.max() / 10)) or 1.0
    tracks = [
        Lines(marks.horizontal(0), colour=theme.ACCENT),
        drawn.points(Frames(marks.xy(drawn.fitted, residuals), glide=drawn.glides)),
    ]
    x = Axis(f"predicted {name}", marks.padded(drawn.y, 0.1))
    return Plot("beside", "Residuals: a good fit leaves no pattern", tracks, x=x, y=Axis("residual", (-reach, reach)))


def coefficients_panel(sweep: Sweep) -> Grid:
    tables = [
        [
            [term, estimate(value, error, max(digits, 5)), number_or_dash(error, 3)]
            for term, value, error in zip(*columns, strict=True)
        ]
        for *columns, digits in (sweep.written(frame, PRINTED_DIGITS) for frame in range(len(sweep.places)))
    ]
    return Grid("beside", "Coefficients, in the data's units", ["term", "coefficient", "std. error"], Frames(tables))


def steps_panel(fit: ModelFit, step: str) -> Plot:
    """The errors after each step of training."""
    errors = np.array([fit.training, fit.held_out])
    # A model fitted to a handful of rows can be wild, which would flatten all that follows.
    highest = 3 * max(np.nanmax(errors[:, -1]), fit.target.values[fit.split.train].var())
    top = marks.padded([0, *errors.clip(max=highest).ravel()])[1]
    tracks = score_curves(fit.places, fit.training, fit.held_out, fit.best, (0, top))
    x = Axis(step, marks.padded([fit.places[0], max(fit.places[-1], fit.places[0] + 1)], 0.04), whole=True)
    keys = SCORE_KEYS[: 1 if fit.best is None else 2]
    y = Axis("", (-0.05 * top, top))
    return Plot("error", "Mean squared error", tracks, x=x, y=y, timeline=fit.places, legend=keys)
