"""The main picture of a regression: the examples, and what each frame's fit makes of them."""

from dataclasses import replace
from typing import cast

import numpy as np

from .....engine.arrays import Matrix, Vector
from .....engine.data.features import sample_rows
from .....engine.data.samples import load_sample
from .....engine.data.table import Table
from .....engine.estimation.studies.fit.models import ModelFit
from .....engine.estimation.studies.fit.polynomial import Sweep
from .....engine.once import cached_property
from ....scene import Action, Axis, Frames, Key, Lines, Plot, Points, Track, marks, theme
from ...painting import PaintedSettings, drag_rows, paintable
from ...sources import UPLOAD
from ..shared.parts import MOST_DRAWN, ROW_KEYS, row_size
from .settings import Settings

MOST_STEMS = 150
MOST_CURVES = 8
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
            size=row_size(len(self.rows)),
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


def drag_hint(plot: Plot) -> str:
    return "Drag a point to move it. " * any(getattr(track, "on_drag", None) for track in plot.tracks)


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
