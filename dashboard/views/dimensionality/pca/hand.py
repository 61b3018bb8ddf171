"""One axis through two columns, turned by hand: the more variance it keeps, the less error it leaves."""

from dataclasses import replace

import numpy as np

from .....engine.arrays import Array, Matrix
from .....engine.data.features import sample_rows
from .....engine.dimensionality.studies.pca import PcaFit, TurnedAxis, turned_axis
from .....engine.dimensionality.turning import TradeOff, direction_of, trade_off
from ....scene import (
    Axis,
    Changes,
    Code,
    Counter,
    Frames,
    Gesture,
    Key,
    Lines,
    Metric,
    Plot,
    Points,
    Scene,
    Text,
    marks,
    theme,
)
from ....scene.words import number, percent, short
from ...painting import MOST_PAINTED, drag_rows, paintable
from ..shared.rows import looks, measured, standardises
from .downloads import downloads
from .guide import BY_HAND
from .settings import Settings

KEPT, LOST = theme.POSITIVE, theme.NEGATIVE


def by_hand(s: Settings) -> Scene:
    chosen = measured(s)
    study = turned_axis(chosen, scale=standardises(s, chosen), angle=s.angle)
    fit, data, points, angles = study.fit, study.fit.data, study.points, study.angles
    variances, total = study.variances, fit.axes.total_variance
    drawn = sample_rows(data.placed, MOST_PAINTED, s.seed, "The numbers use every row. The picture shows")
    look = looks(s, drawn.rows, data.columns)

    drag = None if fit.scale or data.names != data.columns else drag_rows(s, *data.names)
    shown, divisor = points[np.searchsorted(data.placed, drawn.rows)], "n" if fit.scale else "(n − 1)"
    plot = _cloud(shown, points.mean(axis=0), angles, look.points(shown, on_drag=drag), fit)
    sums = [f"{number(kept)} + {number(lost)}" for kept, lost in zip(*variances, strict=True)]
    captions = [
        f"At {angle % 180:.0f}° the axis keeps {percent(kept / total)} of the variance. The variance kept and the "
        f"reconstruction error always have the same sum: {parts} = {number(total)}."
        for angle, kept, parts in zip(angles, variances.kept, sums, strict=True)
    ]
    captions[-1] = (
        f"At {study.best:.1f}° the axis keeps the most, {percent(fit.axes.ratios[0])}, and so leaves the least "
        "reconstruction error. This is the first principal component."
    )
    under = "n" if fit.scale else "n - 1"
    return Scene(
        [paintable(s, plot), _curves(study, total), _shares(variances, total)],
        captions,
        results=study.results,
        guide=BY_HAND,
        counter=Counter("Step", np.arange(len(angles))),
        layout=["canvas canvas canvas curves curves"] * 3 + ["canvas canvas canvas shares shares"],
        hint="Drag the handle to turn the axis" + (", or drag any point." if drag else "."),
        metrics=[
            Metric("Angle", Frames([f"{angle % 180:.1f}°" for angle in angles]), "Of your axis, from the horizontal."),
            Metric(
                "Variance kept",
                Frames([f"{number(kept)} of {number(total)}" for kept in variances.kept]),
                f"The sum of the squared projections, ÷ {divisor}.",
            ),
            Metric(
                "Reconstruction error",
                Frames.of(number, variances.lost),
                f"The sum of the squared residuals, ÷ {divisor}.",
            ),
        ],
        notes=[*drawn.notes, *study.notes],
        chosen={"columns": data.columns, "scale": fit.scale, "colour": look.column},
        formula=[
            r"d = (\cos\theta, \sin\theta), \quad c = d^\top x, \quad \hat{x} = c\,d",
            rf"\frac{{\sum c^2}}{{{under}}} + \frac{{\sum \|x - \hat{{x}}\|^2}}{{{under}}}"
            rf" = \frac{{\sum \|x\|^2}}{{{under}}}",
        ],
        arithmetic=[f"kept + lost = {parts} = {number(total)}" for parts in sums],
        code=Code.of(trade_off),
        trained=fit.trained,
        downloads=downloads(fit, s),
    )


def _cloud(points: Matrix, mean: Array, angles: Array, dots: Points, fit: PcaFit) -> Plot:
    directions = marks.xy(np.cos(np.radians(angles)), np.sin(np.radians(angles)))
    shadows = mean + ((points - mean) @ directions.T).T[..., None] * directions[:, None]
    reach = float(np.linalg.norm(points - mean, axis=1).max()) or 1.0
    grip = max(float(np.min([mean - points.min(axis=0), points.max(axis=0) - mean])), 0.4 * reach)

    def turn(drag: Gesture) -> Changes:
        return {"angle": round(direction_of(drag.x - mean[0], drag.y - mean[1]), 1), "frame": 0}

    # Both ends have a handle, since turning past the horizontal swaps them.
    ends = mean + np.array([1, -1])[:, None] * directions[:, None] * grip
    axis = marks.segments(mean - 9 * reach * directions, mean + 9 * reach * directions)
    few = len(points) <= 60
    tracks = [
        Lines(
            Frames(marks.segments(points, shadows), glide=True),
            colour=LOST,
            width=2 if few else 1,
            opacity=0.55,
            given=True,
            name="residuals",
        ),
        Lines(Frames(axis, glide=True), colour=theme.ACCENT, width=2, given=True, name="axis"),
        Points(
            Frames(shadows, glide=True),
            colour=KEPT,
            size=9 if few else 6,
            link="row",
            ids=dots.ids,
            given=True,
            name="projections",
        ),
        replace(dots, given=True),
        Points([mean], colour=theme.INK, marker=theme.PLUS, size=16, given=True, name="mean"),
        marks.handles(Frames(ends, glide=True), turn, name="handles"),
    ]
    units = " (standardised)" if fit.scale else ""
    x, y = (
        Axis(short(name, 40) + units, marks.padded([*values, middle - grip, middle + grip]))
        for name, values, middle in zip(fit.data.names, points.T, mean, strict=True)
    )
    return Plot("canvas", "Each example and its projection onto your axis", tracks, x=x, y=y, equal=True)


def _curves(study: TurnedAxis, total: float) -> Plot:
    angles, variances, every = study.angles, study.variances, np.linspace(0, 180, 91)
    colours = {"group": [0, 1], "palette": (KEPT, LOST)}
    now = marks.xy(angles[:, None] % 180, np.column_stack(variances) / total * 100)
    curves = marks.xy(every, np.array(study.at(every)) / total * 100)
    tracks = [
        Lines(curves[0], colour=KEPT, width=2.5, name="kept"),
        Lines(curves[1], colour=LOST, width=2.5, dash="dash", name="lost"),
        Lines(Frames(marks.vertical(angles % 180)), colour=theme.ACCENT, width=1.5),
        Points(Frames(now), size=11, marker=0, edge=theme.PAPER, **colours),
    ]
    return Plot(
        "curves", "Every angle", tracks,
        x=Axis("angle", (0, 180), ticks={float(angle): f"{angle}°" for angle in range(0, 181, 45)}),
        y=Axis("% of variance", (-3, 103)),
        legend=[Key("variance kept", KEPT, dash="solid"), Key("error", LOST, dash="dash")],
        on_click=lambda click: {"angle": round(float(np.clip(click.x, 0, 180)), 1), "frame": 0},
    )  # fmt: skip


def _shares(variances: TradeOff, total: float) -> Plot:
    kept = variances.kept / total
    parts = np.stack([marks.boxes(0, kept, 0, 1), marks.boxes(kept, 1, 0, 1)], axis=1)
    tracks = [
        Lines(Frames(parts), group=[0, 1], palette=(KEPT, LOST), fill=0.85, width=0, name="shares"),
        Text([[0, 0]], Frames([[f"kept {percent(share)}"] for share in kept]), colour=KEPT, place="below right"),
        Text([[1, 0]], Frames([[f"lost {percent(1 - share)}"] for share in kept]), colour=LOST, place="below left"),
    ]
    return marks.board("shares", "The total variance is fixed", tracks, (0, 1, -1.2, 1.1), equal=False)
