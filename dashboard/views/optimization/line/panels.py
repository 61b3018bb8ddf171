"""The line view's pictures: the data with its squares, and the path over the loss contours."""

from itertools import islice
from typing import Any

import numpy as np

from .....engine.arrays import Array, Vector
from .....engine.data.wording import significant
from .....engine.optimization.batches import shuffled_batches
from .....engine.optimization.landscapes import Window, grid, holding
from .....engine.optimization.line import line_gradient
from .....engine.optimization.studies.line import LineFit
from .....engine.run import evenly
from ....scene import Axis, Changes, Frames, Gesture, Key, Lines, Plot, Points, Text, Track, marks, theme
from ...painting import drag_rows, paintable
from ..shared.paths import contour_map, growing_path
from .settings import LineSettings
from .words import equation

MOST_SQUARES = 80
MOST_IN_FAN = 40
_COLUMNS = 160
_WIDER = 1.6  # the data panel's width over its height


def data_plot(s: LineSettings, fit: LineFit, shown: Vector, drawn: Vector) -> Plot:
    """`shown` numbers each frame's step, and `drawn` the pairs that appear."""
    pairs, (a, b) = fit.pairs, fit.scaling.to_units(fit.positions[shown]).T[..., None]
    x, y = pairs.x[drawn], pairs.y[drawn]
    across = s.window[:2] if s.window else marks.padded(x, 0.1)
    up = s.window[2:] if s.window else marks.padded(y, 0.2)
    # A square on screen is as wide, in x's units, as this many of y's units are tall.
    units = (across[1] - across[0]) / (up[1] - up[0]) / _WIDER
    few = evenly(len(drawn), MOST_SQUARES)
    predicted = a * x[few] + b
    # Each square lies on the side of its residual that the line slopes away from.
    side = np.where(fit.pairs.raw.best[0] >= 0, -units, units) * (y[few] - predicted)
    squares = marks.boxes(x[few], x[few] + side, predicted, y[few])
    residuals = marks.segments(marks.xy(x[few], predicted), marks.xy(x[few], y[few]))
    tracks: list[Track] = []
    dot_size = 9 if len(drawn) <= 100 else 4
    lit: Frames | int = 0
    if fit.batch_size < len(pairs.x):
        in_batch = np.array([np.isin(drawn, fit.run.steps[step].rows, kind="table") for step in shown])
        lit = Frames(in_batch.astype(np.uint8))
        square_group: Frames | int = Frames(in_batch[:, few].astype(np.uint8))
        tracks.append(
            Points(
                marks.xy(x, y), colour=theme.ORANGE, size=2.2 * dot_size, opacity=Frames(0.45 * in_batch), name="batch"
            )
        )
    else:
        square_group = 0
    palette, ids = (theme.BLUE, theme.ORANGE), pairs.rows[drawn]
    ends = np.array(across) + np.array([-1, 1]) * (across[1] - across[0])
    best = marks.xy(ends, pairs.raw.best[0] * ends + pairs.raw.best[1])
    tracks += [
        Lines(
            Frames(squares, glide=True), group=square_group, palette=palette, fill=min(0.16, 2.4 / len(few)),
            width=0.8, opacity=0.75, link="row", ids=ids[few], name="squares",
        ),
        Lines(
            Frames(residuals, glide=True), group=square_group, palette=palette, width=min(3, max(0.8, 30 / len(few))),
            name="residuals",
        ),
        Lines(best, colour=theme.MUTED, dash="dash", width=1.2, name="best"),
        Points(
            marks.xy(x, y), group=lit, marker=0, palette=palette, size=dot_size, edge=theme.PAPER, given=True,
            link="row", ids=ids, hover={"row": ids + 1, pairs.x_name: x, pairs.y_name: y},
            on_drag=drag_rows(s, pairs.x_name, pairs.y_name), name="data",
        ),
    ]  # fmt: skip
    line = Lines(Frames(marks.xy(ends, a * ends + b), glide=True), colour=theme.ACCENT, width=3, name="line")
    tracks.insert(-1 if len(drawn) <= 100 else len(tracks), line)  # a dense cloud would hide it
    axes = Axis(pairs.x_name, across), Axis(pairs.y_name, up)
    legend = [Key(f"least squares: {equation(*pairs.raw.best)}", theme.MUTED, dash="dash")]
    return paintable(
        s,
        Plot("data", "The data, with each residual squared", tracks, x=axes[0], y=axes[1], equal=units, legend=legend),
    )


def _window(fit: LineFit) -> Window:
    """It holds the best line and the line y = 0, so that it stays put while the start is dragged."""
    best = fit.bowl.best
    reach = max(0.9 * np.abs(best).max(), 1.5 * fit.bowl.floor**0.5 if fit.scaled else 0) or 1.0
    edges = 0.62 * best[:, None] + reach * np.array([-1, 1])
    return holding(tuple(edges.ravel().tolist()), fit.positions[0])


def bowl_plot(s: LineSettings, fit: LineFit, shown: Vector) -> Plot:
    window = _window(fit)
    # The root of the excess error is a cone, whose even contours show the bowl's shape right down to its bottom.
    heights = np.sqrt(fit.bowl.excess(grid(window, _COLUMNS))).reshape(-1, _COLUMNS)

    def move_start(gesture: Gesture) -> Changes:
        place = np.clip([gesture.x, gesture.y], window[::2], window[1::2])
        return {"start": [significant(value, 5) for value in fit.scaling.to_units(place).clip(-1e60, 1e60)]}

    tracks = [
        contour_map((heights / heights.max()) ** 0.8, window),
        Points([fit.bowl.best], marker=theme.DOWN, size=10, name="best"),
        growing_path(fit.positions, shown, colour=theme.ACCENT, width=1.6, dots=4, name="path"),
        *_fan(s, fit, shown, window[1] - window[0]),
        Text([fit.bowl.best], ["  least squares"], place="right"),
        marks.handles(fit.positions[:1], move_start, name="start"),
    ]
    legend = [Key("downhill", theme.INK, dash="solid"), Key("this batch", theme.ORANGE, dash="solid")]
    legend = [*legend, Key("other batches", theme.MUTED, dash="solid")] if fit.per_epoch > 1 else legend[:1]
    names = ("slope on standardised x", "height at the mean of x") if fit.scaled else ("slope a", "intercept b")
    x, y = Axis(names[0], (window[0], window[1])), Axis(names[1], (window[2], window[3]))
    return Plot(
        "bowl", "The loss of every possible line", tracks, x=x, y=y, equal=True, legend=legend, on_click=move_start
    )


def _fan(s: LineSettings, fit: LineFit, shown: Vector, width: float) -> list[Track]:
    """Downhill as the whole table sees it and, around that, as each batch of one epoch does."""
    here, x, y = fit.positions[shown], fit.inputs, fit.pairs.y
    true = (here - fit.bowl.best) @ fit.bowl.hessian
    if fit.per_epoch == 1:
        return [_arrows(here, true[:, None], _zoom(true[:, None], width), colour=theme.INK, width=2)]
    batches = shuffled_batches(len(x), fit.batch_size, np.random.default_rng(s.seed))
    fan = np.stack([line_gradient(x[r], y[r], here) for r in islice(batches, min(fit.per_epoch, MOST_IN_FAN))], axis=1)
    taken = np.array([fit.run.steps[step].gradient for step in shown])[:, None]
    zoom = _zoom(np.concatenate([fan, taken], axis=1), width)
    return [
        _arrows(here, fan, zoom, colour=theme.MUTED, width=1, opacity=0.7),
        _arrows(here, taken, zoom, colour=theme.ORANGE, width=2.4),
        _arrows(here, true[:, None], zoom, colour=theme.INK, width=2.4),
    ]


def _zoom(gradients: Array, width: float) -> Vector:
    """For each frame, the factor that shows its longest arrow at a readable length."""
    longest = np.hypot(gradients[..., 0], gradients[..., 1]).max(axis=1).clip(1e-200)
    return 0.26 * width * (longest / longest[0]).clip(max=1.5) ** 0.15 / longest


def _arrows(here: Array, gradients: Array, zoom: Vector, **style: Any) -> Lines:
    tips = here[:, None] - zoom[:, None, None] * gradients
    return Lines(Frames(marks.segments(here[:, None], tips)), name="arrows", arrow=True, **style)


def loss_plot(fit: LineFit, shown: Vector) -> Plot:
    top = 2 * max(fit.losses[0], fit.bowl.floor) or 1.0
    bottom = max(fit.bowl.floor / 2, top * 1e-10)
    curve = marks.xy(np.arange(len(fit.losses)), fit.losses.clip(bottom / 10))
    tracks = [
        marks.level(max(fit.bowl.floor, bottom / 10)),
        growing_path(curve, shown, colour=theme.ACCENT, name="loss"),
    ]
    x, y = Axis("", (0, max(len(curve) - 1, 1)), whole=True), Axis("", (bottom, top), log=True)
    return Plot("loss", "Mean squared error by step", tracks, x=x, y=y, timeline=shown, detail=True)
