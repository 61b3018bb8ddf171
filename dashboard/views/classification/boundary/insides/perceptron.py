"""The insides of the perceptron: each correction, added to the weights."""

import numpy as np

from ......engine.arrays import Array
from ......engine.classification.perceptron import Correction, Pocket
from ......engine.classification.studies.boundary import Boundary
from ......engine.classification.training import perceptron_order
from ......engine.data.wording import counted
from ......engine.validation.scoring import mistakes
from .....scene import Axis, Code, Frames, Lines, Plot, Points, Text, marks, theme
from .....scene.words import number, point, short
from ..settings import BoundarySettings
from ..story import Story, called
from .linear import at_query, few, linear_parts, opening, weight_bars


def perceptron_story(study: Boundary, s: BoundarySettings) -> Story:
    run, weights = study.run, study.run.stack("weights")
    visited = study.training.used[perceptron_order(len(study.training.used), study.learner.seed)]
    errors = mistakes(study.training.marks.counts)
    rows = np.array([visited[step.row] if isinstance(step, Correction) else -1 for step in run.steps])
    captions, sums = [], []
    for frame, (step, count, row) in enumerate(zip(run.steps, run.numbers, rows, strict=True)):
        left, worked = f"{counted(errors[frame], 'training example')} misclassified", ""
        if isinstance(step, Correction):
            captions.append(
                f"Update {count:,}: row {row + 1:,}, of class {called(study, study.problem.labels[row])}, was on "
                f"the wrong side, so the weights moved to favour it. That leaves {left}."
            )
            label, changed = study.problem.labels[row], np.flatnonzero(step.change.any(axis=1))
            unit = int(label if label in changed else changed[0] if len(changed) else 0)
            whose = f"Unit {called(study, unit)}: " if len(step.weights) > 1 else ""
            after, change = step.weights[unit], step.change[unit]
            worked = f"{whose}(w, b) ← {few(after - change)} + {few(change)} = {few(after)}\n"
        elif isinstance(step, Pocket):
            captions.append(
                f"After {counted(count - 1, 'update')} it has not converged, so it goes back to its best weights, "
                f"from update {step.correction:,}, with {left}."
            )
        else:
            captions.append(f"{opening(s)}: {left}.")
        sums.append(worked + at_query(study, weights[frame], frame))
    if isinstance(run.last, Correction) and not errors[-1]:
        captions[-1] = captions[-1].rpartition("That leaves")[0] + "Every training example is now right."
    places = np.where(rows[:, None] >= 0, study.plane.places[rows], np.nan)[:, None]
    flat = weights.shape[1:] == (1, 3)
    changes = np.array([getattr(step, "change", 0 * step.weights) for step in run.steps])
    sides = r"\hat y = \operatorname{sign}(\text{score})"
    if weights.shape[1] > 1:
        sides = r"\text{one unit a class, } y = \pm 1 \text{; the highest score wins}"
    return Story(
        _weight_space(study, weights, changes) if flat else weight_bars(study, weights, "Weights"),
        captions,
        step_name="Update",
        formula=[
            r"\text{score}(x) = w \cdot x + b, \qquad " + sides,
            r"\text{if } y \, (w \cdot x + b) \le 0: \quad w \leftarrow w + y x, \quad b \leftarrow b + y",
        ],
        arithmetic=sums,
        code=Code.following(run),
        under=[
            Points(
                Frames(places),
                colour=theme.ACCENT,
                size=marks.dot_size(len(study.training.drawn)) + 20,
                opacity=0.35,
                name="update",
            )
        ],
        **linear_parts(study, s, weights),
    )


def _weight_space(study: Boundary, weights: Array, changes: Array) -> Plot:
    """Two weights as one arrow, with the row that has just been added to it."""
    now, before = weights[:, 0, :2], (weights - changes)[:, 0, :2]
    reach = 1.15 * float(np.abs([now, before]).max()) or 1.0
    moved = Frames(np.abs(changes).sum(axis=(1, 2)) > 0)
    across = (now - before)[:, ::-1] * [1, -1]
    outward = across * np.where(np.sum(across * now, axis=1, keepdims=True) < 0, -1, 1)
    outward /= np.linalg.norm(outward, axis=1, keepdims=True).clip(1e-300)
    tracks = [
        Lines(np.array([marks.vertical(0), marks.horizontal(0)]), colour=theme.FAINT, width=1),
        Lines(Frames(marks.segments([0, 0], before)), colour=theme.MUTED, arrow=True, dash="dash", opacity=moved),
        Lines(Frames(marks.segments(before, now)), colour=theme.ACCENT, arrow=True, width=2.5, opacity=moved),
        Text(Frames(((before + now) / 2 + 0.14 * reach * outward)[:, None]), "y·x", colour=theme.ACCENT, opacity=moved),
        Lines(Frames(marks.segments([0, 0], now)), arrow=True, width=3, label="w", name="weights"),
    ]
    titles = [f"w = {point(unit[:2])}, b = {number(unit[2], 3)}" for unit in weights[:, 0]]
    x, y = (Axis(f"weight of {short(name)}", (-reach, reach)) for name in study.problem.encoder.names)
    return Plot("insides", Frames(titles), tracks, x=x, y=y, equal=True)
