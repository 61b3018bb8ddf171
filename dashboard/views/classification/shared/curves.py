"""Panels that judge a classifier along its training: curves, and the confusion matrix."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .....engine.arrays import Array, Vector
from .....engine.validation.scoring import balanced_accuracy, ratio
from ....scene import Axis, Frames, Lines, Metric, Plot, Text, Track, marks, theme
from ....scene.words import percent, short

_MOST_COUNTS_WRITTEN = 10


def baseline_metric(share: float) -> Metric:
    return Metric("Majority baseline", percent(share), "What always answering the commonest training class scores.")


def balanced_metric(counts: Array, rows: str) -> Metric:
    """From (frames, classes, classes) confusion counts on the set that `rows` names."""
    shares = Frames.of(percent, balanced_accuracy(counts))
    return Metric("Balanced accuracy", shares, f"The mean of each class's recall on the {rows} set.", detail=True)


def three_first(metrics: Sequence[Metric]) -> list[Metric]:
    """The first three that are not details stay, and the others become details."""
    ranked = sorted(metrics, key=lambda metric: metric.detail)
    return [replace(metric, detail=metric.detail or place >= 3) for place, metric in enumerate(ranked)]


def _pair(steps: Vector, training: Vector, test: Vector) -> list[Track]:
    curves = [("training", training, theme.TRAINING, theme.TRAINING_DASH), ("test", test, theme.TEST, "solid")]
    return [
        marks.growing(marks.xy(steps, values), colour=colour, dash=dash, label=name, name=name)
        for name, values, colour, dash in curves
        if np.isfinite(values).any()
    ]


def _step_axis(steps: Vector, step_name: str) -> Axis:
    span = max(steps[-1] - steps[0], 1)
    return Axis(step_name, (steps[0] - 0.04 * span, steps[0] + 1.24 * span), whole=True)  # with room for the labels


def loss_panel(title: str, steps: Vector, step_name: str, training: Vector, test: Vector) -> Plot:
    """Two curves with one value a frame. A curve of NaN, as when there is no test set, is left out."""
    top = marks.padded([0, *training, *test])[1]
    x, y = _step_axis(steps, step_name), Axis("", (-0.04 * top, top))
    return Plot("loss", title, _pair(steps, training, test), x=x, y=y, timeline=steps)


def accuracy_panel(steps: Vector, step_name: str, training: Vector, test: Vector, baseline: float) -> Plot:
    floor = marks.level(100 * baseline, dash="dot", name="baseline")
    named = Text([[steps[-1], 100 * baseline]], "baseline", colour=theme.MUTED, place="above left", name="baseline")
    tracks = [floor, named, *_pair(steps, 100 * training, 100 * test)]
    lowest = 100 * float(np.nanmin([baseline, *training, *test]))
    y = Axis("", (10 * (lowest // 10) - 4, 104 + 0.1 * (100 - lowest)))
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
            group=(true != predicted).astype(int), palette=(theme.MUTED, theme.ACCENT), width=0, name="cells",
            fill=Frames((0.04 + 0.45 * np.sqrt(shares)).astype(np.float32)), hover={"examples": Frames(flat)},
        )
    ]  # fmt: skip
    if size <= _MOST_COUNTS_WRITTEN:
        texts = [[f"{count:,}" if count or size < 5 else "" for count in frame] for frame in flat.tolist()]
        style = {"size": 1.3 if size < 5 else 0.9, "halo": False, "name": "cells"}
        tracks.append(Text(marks.xy(predicted, -true), Frames(texts), **style))
    names = [short(name, max(48 // size, 3)) for name in classes]
    x = Axis("predicted class", (-0.5, size - 0.5), ticks={float(place): name for place, name in enumerate(names)})
    y = Axis(
        "true class", (0.5 - size, 0.5), ticks={-float(place): short(name, 12) for place, name in enumerate(classes)}
    )
    return Plot("confusion", title, tracks, x=x, y=y)
