"""The pictures of the `fit` view."""

from dataclasses import replace
from typing import cast

import numpy as np

from .....engine.arrays import Matrix, Vector
from .....engine.data.features import sample_rows
from .....engine.data.samples import load_sample
from .....engine.data.table import Table
from .....engine.estimation.studies.fit import Sweep
from .....engine.estimation.studies.model_fit import ModelFit
from .....engine.once import cached_property
from ....scene import Action, Axis, Frames, Grid, Key, Lines, Plot, Points, Text, Track, marks, theme
from ....scene.words import estimate, number, number_or_dash, short
from ...painting import PaintedSettings, drag_rows, paintable
from ...sources import UPLOAD
from ..shared.parts import MOST_DRAWN, ROW_KEYS, SCORE_KEYS, error_axis, score_curves
from .settings import Settings
from .words import PRINTED_DIGITS

MOST_STEMS = 150
MOST_CURVES = 8
MOST_NAMED = 6
# A label that names a colour is drawn in it; any other choice would mislead.
NAMED_COLOURS = {"black": theme.INK, "green": theme.GREEN, "blue": theme.BLUE, "red": theme.RED}


class Drawn:
    """The rows that are drawn, and what each frame's fit makes of them."""

    def __init__(self, s: Settings, sweep: Sweep | ModelFit) -> None:
        self.settings, self.sweep = s, sweep
        self.glides = isinstance(sweep, Sweep)  # between two polynomials lies a third, but no tree between trees
        self.rows, self.notes = sample_rows(sweep.target.rows, MOST_DRAWN, s.seed, "Drawing")
        self.x = sweep.encoder.to_units(sweep.encoder.transform(self.rows))
        self.y = sweep.target.values[self.rows]
        self.held = np.isin(self.rows, sweep.split.test)

    def predict(self, x: Matrix) -> Matrix:
        """(frames, rows), from the user's units."""
        return self.sweep.predictions(self.sweep.encoder.from_units(x))

    @cached_property
    def fitted(self) -> Matrix:
        return self.sweep.predictions(self.sweep.inputs(self.rows))

    def points(self, xy: Matrix | Frames, level: Vector | None = None, palette: list[str] | None = None) -> Points:
        return Points(
            xy,
            group=self.held.astype(int) if level is None else level,
            palette=palette or [theme.TRAINING, theme.TEST],
            hollow=self.held,
            size=float(np.clip(45 / len(self.rows) ** 0.35, 4, 11)),
            link="row",
            ids=self.rows,
            hover={"row": self.rows + 1, self.sweep.target.name: self.y},
            given=not isinstance(xy, Frames),
            name="data",
        )

    @property
    def keys(self) -> list[Key]:
        return ROW_KEYS if self.held.any() else []


def main_panel(drawn: Drawn, titles: Frames) -> Plot:
    plot, s = _fit_panel(drawn, titles), drawn.settings
    return _with_truth(plot, drawn) if s.truth and s.applies("truth") else plot


def _fit_panel(drawn: Drawn, titles: Frames) -> Plot:
    """Curves where one number, and at most one set of labels, can be drawn against the target."""
    encoder = drawn.sweep.encoder
    labelled = {source for source, numeric in zip(encoder.sources, encoder.numeric, strict=True) if not numeric}
    if encoder.numeric.sum() == 1 and len(labelled) <= 1 and len(encoder.names) <= MOST_CURVES:
        return _curve_panel(drawn, titles)
    name, span = drawn.sweep.target.name, marks.padded(drawn.y, 0.12)
    tracks = [
        Lines(marks.xy(span, span), colour=theme.ACCENT, width=2.5, name="fit"),
        drawn.points(Frames(marks.xy(drawn.fitted, drawn.y), glide=drawn.glides)),
    ]
    legend = [*drawn.keys, Key("perfect prediction", theme.ACCENT, dash="solid")]
    return Plot("fit", titles, tracks, x=Axis(f"predicted {name}", span), y=Axis(name, span), legend=legend)


def _curve_panel(drawn: Drawn, titles: Frames) -> Plot:
    encoder = drawn.sweep.encoder
    along, flags = int(encoder.numeric.argmax()), np.flatnonzero(~encoder.numeric)
    x, s = drawn.x[:, along], drawn.settings
    span, (low, high) = (s.window[:2], s.window[2:]) if s.window else (marks.padded(x), marks.padded(drawn.y, 0.18))
    grid = np.linspace(*span, 240 if drawn.glides else 700)
    names = _level_names(drawn, encoder.sources[flags[0]]) if len(flags) else [""]
    flagged = np.arange(len(names) - len(flags), len(names))
    inputs = np.zeros((len(names), len(grid), len(encoder.names)))
    inputs[:, :, along] = grid
    inputs[flagged, :, flags] = 1
    heights = drawn.predict(inputs.reshape(-1, len(encoder.names))).reshape(-1, *inputs.shape[:2])
    within = (2 * low - high, 2 * high - low)  # keeps a wild curve from flying in from far away as it glides
    curves = Frames(marks.xy(grid, heights.clip(*within)), glide=drawn.glides)
    tracks: list[Track] = []
    if len(x) <= MOST_STEMS:
        stems = marks.segments(marks.xy(x, drawn.y), marks.xy(x, drawn.fitted.clip(*within)))
        tracks.append(
            Lines(
                Frames(stems, glide=drawn.glides),
                colour=theme.MUTED,
                width=1,
                link="row",
                ids=drawn.rows,
                name="residuals",
            )
        )
    if len(flags):
        named = all(name in NAMED_COLOURS for name in names)
        palette = [NAMED_COLOURS[name] if named else theme.colour_of(place) for place, name in enumerate(names)]
        level = (drawn.x[:, flags] @ flagged).astype(int)
        tracks.append(Lines(curves, group=np.arange(len(names)), palette=palette, width=3, name="fit"))
        tracks.append(drawn.points(marks.xy(x, drawn.y), level, palette))
        legend = [Key(name, palette[place], marker=place) for place, name in enumerate(names)]
        if drawn.held.any():
            legend.append(Key("test set", theme.MUTED, hollow=True))
    else:
        points = replace(
            drawn.points(marks.xy(x, drawn.y)),
            on_drag=_dragging(s, encoder.names[along], drawn.sweep.target.name, (*span, low, high)),
        )
        tracks += [Lines(curves, colour=theme.ACCENT, width=3.5, name="fit"), points]
        legend = drawn.keys
    axes = Axis(encoder.names[along], span), Axis(drawn.sweep.target.name, (low, high))
    plot = Plot("curve", titles, tracks, x=axes[0], y=axes[1], legend=legend)
    return plot if s.tool == "move" else paintable(s, plot)


def _with_truth(plot: Plot, drawn: Drawn) -> Plot:
    """Add what a generated sample's rows would be without their noise."""
    s, encoder = drawn.settings, drawn.sweep.encoder
    clean = cast(Table, load_sample(s.sample, s.size, 0, s.seed))
    y = clean.numbers(drawn.sweep.target.name)[drawn.rows]
    xy = marks.xy(drawn.x[:, encoder.numeric.argmax()], y)
    if len(clean.columns) == 2:
        track, key = Lines(xy, colour=theme.TRUTH, width=3, dash="dash"), Key("true rule", theme.TRUTH, dash="dash")
    else:
        places = xy if plot.name == "curve" else Frames(marks.xy(drawn.fitted, y), glide=drawn.glides)
        track, key = (
            Points(places, colour=theme.TRUTH, marker=theme.PLUS, size=7),
            Key("true rule", theme.TRUTH, marker=theme.PLUS),
        )
    return replace(plot, tracks=[*plot.tracks, replace(track, name="truth")], legend=[*plot.legend, key])


def _dragging(s: PaintedSettings, x: str, y: str, window: tuple[float, ...]) -> Action | None:
    """Moving a point, without the axes jumping as the table turns into painted points."""
    drag = drag_rows(s, x, y)
    if drag is None or s.sample == UPLOAD:
        return drag
    return lambda gesture: {**drag(gesture), "painted_window": window}


def _level_names(drawn: Drawn, column: str) -> list[str]:
    """The first label, which in a polynomial has no 0/1 column, and then those that have one."""
    encoder = drawn.sweep.encoder
    codes, labels = encoder.table.levels(column)
    own = next(coding.codes for coding in encoder.codings if coding.column == column)
    seen = codes[drawn.sweep.split.train]
    return [labels[code] for code in np.union1d(seen[seen >= 0].min(), [] if own is None else own).astype(int)]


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
