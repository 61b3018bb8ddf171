"""ROC and precision-recall curves for one class against the rest, with a threshold to drag along them."""

from typing import NamedTuple

import numpy as np

from .....engine.arrays import Array
from .....engine.classification.studies.boundary import Boundary
from .....engine.classification.studies.plane import COLUMNS, ROWS
from .....engine.data.wording import significant
from .....engine.validation.scoring import accuracy
from ....scene import Axis, Changes, Field, Frames, Gesture, Lazy, Lines, Metric, Panel, Plot, Track, marks, theme
from ....scene.words import number, percent
from ..shared.curves import confusion_panel
from ..shared.picture import palette_of
from .story import called


class Verdict(NamedTuple):
    panels: list[Panel]
    contour: Track
    metrics: list[Metric]
    chosen: dict[str, object]


def _plainest(low: float, high: float) -> float:
    """A number of few digits that is at least `low` and below `high`, one of which may be infinite."""
    middle = high - 0.001 if low == -np.inf else low + 0.001 if high == np.inf else (low + high) / 2
    roundings = (significant(middle, digits) for digits in range(3, 18))
    return next((value for value in roundings if low <= value < high), float(low))


def verdict(study: Boundary) -> Verdict:
    label, threshold, sweep = study.positive, study.threshold, study.curves
    counts, false_alarms, recall, precision = sweep.at(threshold)

    def panel(name: str, titles: list[str], curves: Array, now: Array, chance: Array, x: str, y: str) -> Plot:
        def drag(gesture: Gesture) -> Changes:
            frame = min(gesture.frame, len(curves) - 1)
            distances = np.nan_to_num(np.square(curves[frame] - [gesture.x, gesture.y]).sum(axis=1), nan=np.inf)
            return {"threshold": _plainest(*sweep.gaps[frame, distances.argmin()])}

        tracks = [
            Lines(chance, colour=theme.MUTED, dash="dot", width=1.5, name="baseline"),
            Lines(Frames(curves), colour=palette_of(study.plane)[label], width=2.5, name="curve"),
            marks.handles(Frames(now[:, None]), drag, size=15, given=False, name="threshold"),
        ]
        return Plot(name, Frames(titles), tracks, x=Axis(x, (-0.06, 1.06)), y=Axis(y, (-0.06, 1.06)))

    name, others = called(study, label), called(study, 1 - label) if len(study.problem.classes) == 2 else "the rest"
    roc_titles = [f"ROC curve: area {number(area, 3)}" for area in sweep.areas]
    pr_titles = [f"Precision–recall: area {number(value, 3)}" for value in sweep.precisions]
    # With nothing called positive there is no precision, so the handle waits at the curve's start.
    resting = marks.xy(recall, np.where(np.isnan(precision), 1, precision))
    operating = marks.xy(false_alarms, recall)
    guessing, prevalence = marks.segments([0, 0], [1, 1]), marks.horizontal(sweep.positive.mean())
    panels: list[Panel] = [
        confusion_panel(
            f"Confusion matrix: {study.judged[0]} set, threshold {number(threshold, 3)}", counts, [others, name]
        ),
        panel("roc", roc_titles, sweep.roc, operating, guessing, "false positive rate", "recall"),
        panel("precision", pr_titles, sweep.precision_recall, resting, prevalence, "recall", "precision"),
    ]
    values = Lazy(len(study.progress), lambda frames: study.cell_scores(label, frames).reshape(-1, ROWS, COLUMNS))
    contour = Field(
        values, extent=study.plane.extent, limits=(0, 1), scale=(), levels=[threshold],
        line=theme.ACCENT, width=2.5, dash="dash", name="threshold",
    )  # fmt: skip
    shares = {
        "Recall": (recall, f"Of the examples that are {name}, the share that it finds."),
        "Precision": (precision, f"Of the examples that it calls {name}, the share that are."),
        f"Accuracy (baseline {percent(sweep.baseline)})": (
            accuracy(counts),
            f"The share rightly called {name} or not. The baseline always gives the commoner of those two answers.",
        ),
    }
    metrics = [Metric(title, Frames.of(percent, values), help) for title, (values, help) in shares.items()]
    return Verdict(panels, contour, metrics, {"positive": study.problem.classes[label], "threshold": threshold})
