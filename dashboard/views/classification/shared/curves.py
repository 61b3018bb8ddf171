"""Panels that judge a classifier along its training: curves, and the confusion matrix."""

from collections.abc import Sequence

import numpy as np

from .....engine.arrays import Array, Vector
from .....engine.validation.scoring import balanced_accuracy, ratio
from ....scene import Axis, Frames, Lines, Metric, Plot, Text, Track, marks, theme
from ....scene.words import percent, short

_MOST_COUNTS_WRITTEN = 10


def baseline_metric(share: float) -> Metric:
    return Metric("Majority baseline", percent(share), "What always answering the commonest training class scores.")


def balanced_metric(counts: Array, rows: str) -> Metric:
    """From (frames, classes, classes) confusion counts on those `rows`."""
    shares = Frames([percent(share) for share in balanced_accuracy(counts)])
    return Metric("Balanced", shares, f"The mean of each class's recall on the {rows} rows.")


def _pair(steps: Vector, training: Vector, held_out: Vector, labelled: bool) -> list[Track]:
    curves = [
        ("training", training, theme.TRAINING, theme.TRAINING_DASH),
        ("held out", held_out, theme.HELD_OUT, "solid"),
    ]
    return [
        marks.growing(marks.xy(steps, values), colour=colour, dash=dash, label=name if labelled else None)
        for name, values, colour, dash in curves
        if np.isfinite(values).any()
    ]


def _step_axis(steps: Vector, step_name: str) -> Axis:
    return Axis(step_name, marks.padded([steps[0], max(steps[-1], steps[0] + 1)], 0.04), whole=True)


def loss_panel(title: str, steps: Vector, step_name: str, training: Vector, held_out: Vector) -> Plot:
    """Two curves with one value a frame. A curve of NaN, as when nothing is held out, is left out."""
    top = marks.padded([0, *training, *held_out])[1]
    x, y = _step_axis(steps, step_name), Axis("", (-0.04 * top, top))
    return Plot("loss", title, _pair(steps, training, held_out, True), x=x, y=y, timeline=steps)


def accuracy_panel(steps: Vector, step_name: str, training: Vector, held_out: Vector, baseline: float) -> Plot:
    floor = Lines(marks.horizontal(100 * baseline), colour=theme.MUTED, dash="dot", width=1.5)
    named = Text([[steps[-1], 100 * baseline]], "majority", colour=theme.MUTED, place="above left", size=0.9)
    tracks = [floor, named, *_pair(steps, 100 * training, 100 * held_out, False)]
    lowest = 100 * float(np.nanmin([baseline, *training, *held_out]))
    y = Axis("", (10 * (lowest // 10) - 4, 104))
    return Plot("accuracy", "Accuracy (%)", tracks, x=_step_axis(steps, step_name), y=y, timeline=steps)


def confusion_panel(title: str, counts: Array, classes: Sequence[str]) -> Plot:
    """From (frames, classes, classes) counts. A cell is as dark as its share of its true class."""
    size = len(classes)
    true, predicted = np.divmod(np.arange(size**2), size)
    shares = np.nan_to_num(ratio(counts, counts.sum(axis=-1, keepdims=True))).reshape(len(counts), -1)
    flat = counts.reshape(len(counts), -1)
    tracks: list[Track] = [
        Lines(
            marks.boxes(predicted - 0.48, predicted + 0.48, -true - 0.48, -true + 0.48),
            group=(true != predicted).astype(int), palette=(theme.GREEN, theme.RED), width=0,
            fill=Frames((0.04 + 0.6 * np.sqrt(shares)).astype(np.float32)), hover={"rows": Frames(flat)},
        )
    ]  # fmt: skip
    if size <= _MOST_COUNTS_WRITTEN:
        texts = [[f"{count:,}" if count or size < 5 else "" for count in frame] for frame in flat.tolist()]
        tracks.append(Text(marks.xy(predicted, -true), Frames(texts), size=1.3 if size < 5 else 0.9, halo=False))
    names = [short(name, max(48 // size, 3)) for name in classes]
    x = Axis("predicted", (-0.5, size - 0.5), ticks={float(place): name for place, name in enumerate(names)})
    y = Axis("true", (0.5 - size, 0.5), ticks={-float(place): short(name, 12) for place, name in enumerate(classes)})
    return Plot("confusion", title, tracks, x=x, y=y)
