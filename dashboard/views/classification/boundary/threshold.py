"""ROC and precision-recall curves for one class against the rest, with a threshold to drag along them."""

from typing import Any, NamedTuple

import numpy as np

from .....engine.arrays import Array, Vector
from .....engine.data.wording import significant
from .....engine.validation.scoring import accuracy, alarms, average_precision, confusion, ratio, roc_area
from ....scene import Axis, Changes, Field, Frames, Gesture, Lines, Metric, Plot, Track, marks, theme
from ....scene.words import number, percent
from ...memo import remember
from ..shared.curves import confusion_panel
from ..shared.plane import COLUMNS, ROWS
from .story import Study

_VERTICES = 200


class Sweep(NamedTuple):
    """Every frame's curves."""

    scores: Array  # (frames, rows), for the positive class
    positive: Vector
    gaps: Array  # (frames, vertices, 2): the scores between which a threshold gives that vertex
    roc: Array  # (frames, vertices, 2)
    precision_recall: Array
    areas: list[float]
    precisions: list[float]


class Verdict(NamedTuple):
    panels: list[Plot]
    contour: Track
    metrics: list[Metric]
    chosen: dict[str, object]


def positive_class(study: Study) -> int:
    """The user's, or the second of two classes, or the rarest of more."""
    classes = study.problem.classes
    if study.s.positive:
        return classes.index(study.s.positive)
    sizes = study.judged[1].counts[0].sum(axis=1)
    return 1 if len(classes) == 2 else int(np.flatnonzero(sizes == sizes[sizes > 0].min())[-1])


def _threshold(study: Study) -> float:
    usual = 0.5 if study.s.kind.probabilistic else 0.0
    return usual if study.s.threshold is None else study.s.threshold


def _history(study: Study) -> Array:
    """(frames, rows): the positive class's scores."""
    label, rows = positive_class(study), study.problem.rows[study.judged_rows]
    return np.concatenate([part[:, label].copy() for part in study.classifier.history_in_parts(rows)], axis=-1)


def _sweep(study: Study, scores: Array) -> Sweep:
    positive = study.problem.labels[study.judged_rows] == positive_class(study)
    frames = []
    for frame in scores:
        levels, true, false = alarms(frame, positive)
        gaps = marks.xy(np.append(levels[1:], -np.inf), levels)
        kept = np.linspace(0, len(true) - 1, min(_VERTICES, len(frame) + 1)).round().astype(int)
        recall = ratio(true, true[-1])
        curves = marks.xy(ratio(false, false[-1]), recall)[kept], marks.xy(recall, ratio(true, true + false))[kept]
        frames.append((gaps[kept], *curves, roc_area(true, false), average_precision(true, false)))
    gaps, roc, precision_recall, areas, precisions = zip(*frames, strict=True)
    return Sweep(
        scores, positive, np.array(gaps), np.array(roc), np.array(precision_recall), list(areas), list(precisions)
    )


def _plainest(low: float, high: float) -> float:
    """A number of few digits that is at least `low` and below `high`, one of which may be infinite."""
    middle = high - 0.001 if low == -np.inf else low + 0.001 if high == np.inf else (low + high) / 2
    roundings = (significant(middle, digits) for digits in range(3, 18))
    return next((value for value in roundings if low <= value < high), float(low))


def _rates(sweep: Sweep, threshold: float) -> tuple[Array, Vector, Vector, Vector]:
    """Each frame's confusion matrix, false alarm rate, recall and precision."""
    counts = confusion(sweep.positive.astype(int), sweep.scores > threshold, 2)
    called = ratio(counts[..., 1], counts.sum(axis=-1))
    return counts, called[:, 0], called[:, 1], ratio(counts[:, 1, 1], counts[..., 1].sum(axis=-1))


def threshold_results(study: Study) -> dict[str, Any]:
    sweep = _sweep(study, study.judged[1].final[None, positive_class(study)])
    _, _, recall, precision = _rates(sweep, _threshold(study))
    return {
        "positive": study.problem.classes[positive_class(study)],
        "threshold": _threshold(study),
        "precision": precision[0],
        "recall": recall[0],
        "roc_area": sweep.areas[0],
        "average_precision": sweep.precisions[0],
    }


def verdict(study: Study) -> Verdict:
    label, threshold = positive_class(study), _threshold(study)
    sweep = remember((study.key, label), lambda: _sweep(study, _history(study)))
    counts, false_alarms, recall, precision = _rates(sweep, threshold)

    def panel(name: str, titles: list[str], curves: Array, now: Array, chance: Array, x: str, y: str) -> Plot:
        def drag(gesture: Gesture) -> Changes:
            frame = min(gesture.frame, len(curves) - 1)
            distances = np.nan_to_num(np.square(curves[frame] - [gesture.x, gesture.y]).sum(axis=1), nan=np.inf)
            return {"threshold": _plainest(*sweep.gaps[frame, distances.argmin()])}

        tracks = [
            Lines(chance, colour=theme.MUTED, dash="dot", width=1.5),
            Lines(Frames(curves), colour=study.plane.palette[label], width=2.5),
            marks.handles(Frames(now[:, None]), drag, size=15, given=False),
        ]
        return Plot(name, Frames(titles), tracks, x=Axis(x, (-0.06, 1.06)), y=Axis(y, (-0.06, 1.06)))

    name, others = study.names[label], study.names[1 - label] if len(study.names) == 2 else "the rest"
    roc_titles = [f"ROC: area {number(area, 3)}" for area in sweep.areas]
    pr_titles = [f"PR: area {number(value, 3)}" for value in sweep.precisions]
    # With nothing called positive there is no precision, so the handle waits at the curve's start.
    resting = marks.xy(recall, np.where(np.isnan(precision), 1, precision))
    operating = marks.xy(false_alarms, recall)
    guessing, prevalence = marks.segments([0, 0], [1, 1]), marks.horizontal(sweep.positive.mean())
    panels = [
        confusion_panel(f"{name} above {number(threshold, 3)}: {study.judged[0]} rows", counts, [others, name]),
        panel("roc", roc_titles, sweep.roc, operating, guessing, "false alarm rate", "recall"),
        panel("precision", pr_titles, sweep.precision_recall, resting, prevalence, "recall", "precision"),
    ]
    values = study.cell_scores[:, label].reshape(-1, ROWS, COLUMNS)
    contour = Field(
        Frames(values), extent=study.plane.extent, limits=(0, 1), scale=(), levels=[threshold],
        line=theme.ACCENT, width=2.5, dash="dash",
    )  # fmt: skip
    shares = {
        "Accuracy at the threshold": (accuracy(counts), f"The share of rows rightly called {name} or not."),
        "Recall": (recall, f"Of the rows that are {name}, the share that it finds."),
        "Precision": (precision, f"Of the rows that it calls {name}, the share that are."),
    }
    metrics = [Metric(title, Frames([*map(percent, values)]), help) for title, (values, help) in shares.items()]
    return Verdict(panels, contour, metrics, {"positive": study.problem.classes[label], "threshold": threshold})
