"""Pieces that several estimation views draw."""

import numpy as np
from numpy.typing import ArrayLike

from .....engine.arrays import Array, Matrix, Vector
from ....scene import Axis, Frames, Key, Lines, Plot, Points, Track, marks, theme

MOST_DRAWN = 3000
BIAS, VARIANCE = theme.ORANGE, theme.SKY
ROW_KEYS = [Key("training set", theme.TRAINING), Key("test set", theme.TEST, marker=theme.TRIANGLE, hollow=True)]
SCORE_KEYS = [Key("training", theme.TRAINING, dash=theme.TRAINING_DASH), Key("test", theme.TEST, dash="solid")]


def score_curves(
    x: ArrayLike,
    training: Vector,
    held_out: Vector,
    best: int | None,
    limits: tuple[float, float],
    judge: str = theme.TEST,
) -> list[Track]:
    """Scores on the training set and on the `judge`, with a ring on the best, which stays within `limits`."""
    tracks: list[Track] = [
        Lines(marks.xy(x, scores), colour=colour, width=2.5, dots=5, dash=dash, name=colour)
        for scores, colour, dash in ((training, theme.TRAINING, theme.TRAINING_DASH), (held_out, judge, "solid"))
    ]
    if best is not None:
        at = marks.xy(np.asarray(x)[[best]], np.clip(held_out[[best]], *limits))
        tracks.append(Points(at, colour=judge, size=15, hollow=True, name="best"))
    return tracks


def error_axis(title: str, *errors: Array) -> Axis:
    """A log axis for errors that holds them all, but for zeros and those over 1,000 times the largest of the first."""
    every = np.concatenate([np.ravel(part) for part in errors])
    typical = float(np.max(errors[0], initial=0, where=np.isfinite(errors[0])))
    every = every[np.isfinite(every) & (every > 1e-20 * typical)]  # anything smaller is a zero, rounded
    if not every.size:
        return Axis(title, (1e-3, 1.0), log=True)
    low, high = every.min(), min(every.max(), 1000 * (typical or every.min()))
    room = max(1.5, (high / low) ** 0.06)
    return Axis(title, (low / room, high * room), log=True)


def split_error_panel(title: str, name: str, measured: tuple[Vector, Vector], theory: tuple[float, float]) -> Plot:
    """Bias² and variance stacked: as measured in each frame, beside what theory expects."""
    bias, variance = (np.column_stack(np.broadcast_arrays(*pair)) for pair in zip(measured, theory, strict=True))
    tracks = [
        Lines(Frames(marks.bars([0, 1], height, 0.6, base)), colour=colour, fill=0.9, width=0, name=part)
        for part, height, base, colour in (("bias", bias, 0, BIAS), ("variance", variance, bias, VARIANCE))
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


def row_size(count: int) -> float:
    return float(np.clip(45 / count**0.35, 4.5, 11))
