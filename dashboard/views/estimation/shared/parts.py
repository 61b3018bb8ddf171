"""Pieces that several estimation views draw."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .....engine.arrays import Array, Matrix, Vector
from ....scene import Axis, Frames, Key, Lines, Plot, Points, Text, Track, marks, theme

MOST_DRAWN = 3000
BIAS, VARIANCE = theme.ORANGE, theme.SKY
PRIOR, LIKELIHOOD, POSTERIOR = theme.MUTED, theme.ORANGE, theme.BLUE
MLE, MAP = "Maximum likelihood (MLE)", "Posterior peak (MAP)"
FOLDS_FORMULA = (
    r"\text{CV} = \frac{1}{n} \sum_{j=1}^{k} \sum_{i \in \text{fold } j} L\left(y_i, \hat f_{-j}(x_i)\right)"
)
ROW_KEYS = [Key("training", theme.TRAINING), Key("held out", theme.HELD_OUT, marker=theme.TRIANGLE, hollow=True)]
SCORE_KEYS = [Key("training", theme.TRAINING, dash=theme.TRAINING_DASH), Key("held out", theme.HELD_OUT, dash="solid")]


def reference(
    value: ArrayLike, label: str | Sequence[str], colour: str, *, upright: bool = False, end: int = 1, **style: Any
) -> list[Track]:
    """A dashed line across the panel at one value, or at one a frame, named at its far `end` (1) or near one (-1)."""
    line = marks.vertical(value) if upright else marks.horizontal(value)
    at = line[..., None, int(end > 0), :]
    place = ("below right" if end > 0 else "above right") if upright else ("above left" if end > 0 else "below right")
    moving = np.ndim(value) > 0
    text = [label] if isinstance(label, str) else Frames([[each] for each in label])
    return [
        Lines(Frames(line, glide=True) if moving else line, colour=colour, width=1.6, dash="dash", **style),
        Text(Frames(at, glide=True) if moving else at, text, colour=colour, place=place, **style),
    ]


def score_curves(
    x: ArrayLike, training: Vector, held_out: Vector, best: int | None, limits: tuple[float, float]
) -> list[Track]:
    """Training and held-out scores, with a ring on the best. What lies beyond `limits` runs off the panel."""
    tracks: list[Track] = [
        Lines(marks.xy(x, scores), colour=colour, width=2.5, dots=5, dash=dash, hover={"rows": [name]}, name=name)
        for scores, colour, dash, name in (
            (training, theme.TRAINING, theme.TRAINING_DASH, "training"),
            (held_out, theme.HELD_OUT, "solid", "held out"),
        )
    ]
    if best is not None:
        at = marks.xy(np.asarray(x)[[best]], np.clip(held_out[[best]], *limits))
        tracks.append(Points(at, colour=theme.HELD_OUT, size=15, hollow=True, name="best"))
    return tracks


def error_axis(title: str, *errors: Array) -> Axis:
    """A log axis for errors that keeps the interesting part in sight when some explode or vanish."""
    every = np.concatenate([np.ravel(part) for part in errors])
    every = every[np.isfinite(every) & (every > 0)]
    if not every.size:
        return Axis(title, (1e-3, 1.0), log=True)
    typical = float(np.max(errors[0], initial=0, where=np.isfinite(errors[0]))) or float(every.min())
    return Axis(title, (max(every.min(), 1e-6 * typical) / 1.5, min(every.max(), 30 * typical) * 1.5), log=True)


def split_error_panel(title: str, name: str, measured: tuple[Vector, Vector], theory: tuple[float, float]) -> Plot:
    """Bias² and variance stacked: as measured in each frame, beside what theory expects."""
    bias, variance = (np.column_stack(np.broadcast_arrays(*pair)) for pair in zip(measured, theory, strict=True))
    tracks = [
        Lines(Frames(marks.bars([0, 1], height, 0.6, base), glide=True), colour=colour, fill=0.9, width=0)
        for height, base, colour in ((bias, 0, BIAS), (variance, bias, VARIANCE))
    ]
    return Plot(
        "parts",
        title,
        tracks,
        x=Axis(range=(-0.6, 1.6), ticks={0: name, 1: "theory"}),
        y=Axis(range=(0, 1.5 * sum(theory) or 1)),
        legend=[Key("variance", VARIANCE, marker=theme.SQUARE), Key("bias²", BIAS, marker=theme.SQUARE)],
    )


def growing_histogram(values: Vector, counts: Vector, edges: Vector) -> Matrix:
    """(frames, bins): how many of the first `counts[frame]` values lie in each bin."""
    starts = np.append(0, counts[:-1])
    bins = np.searchsorted(edges, values, side="right")
    added = [
        np.bincount(bins[start:end], minlength=len(edges) + 1)[1:-1] for start, end in zip(starts, counts, strict=True)
    ]
    return np.cumsum(added, axis=0)


def strip_heights(count: int) -> Vector:
    """Heights from 0 to 1 that spread points evenly over a strip, so that equal values can be told apart."""
    return np.arange(count) * 0.618 % 1
