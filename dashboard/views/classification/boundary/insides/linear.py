"""What the perceptron and logistic regression share: weights, and the arithmetic at the query."""

from typing import Any

import numpy as np

from ......engine.arrays import Array, Matrix, Vector
from ......engine.classification.studies.boundary import Boundary
from ......engine.classification.studies.findings import weight_lengths
from .....scene import Axis, Button, Frames, Lines, Metric, Plot, Text, Track, marks, theme
from .....scene.words import number, point, short
from ..settings import BoundarySettings
from ..story import called
from .normal import normal_arrow

_MOST_BARS = 30
_MOST_TERMS = 5


def opening(s: BoundarySettings) -> str:
    if not s.learn:
        return "With the weights set by hand"
    return "Starting from your weights" if s.weights else "Every weight starts at 0"


def linear_parts(study: Boundary, s: BoundarySettings, weights: Array) -> dict[str, Any]:
    lengths = Frames.of(number, weight_lengths(weights))
    arrow = normal_arrow(study, s, weights)
    reset = [Button.setting("Start from zero", dict.fromkeys(("weights", "learn", "scale")))] if s.weights else []
    return {
        "over": arrow,
        "metrics": [Metric("Length of w", lengths, "‖w‖, without the bias.", detail=bool(len(study.problem.test)))],
        "buttons": [*([] if s.learn else [Button.setting("Train from here", {"learn": None})]), *reset],
        "hint": "Drag the query, or either end of the arrow w to set the weights by hand." if arrow else "",
    }


def few(values: Vector) -> str:
    return point(values, most=_MOST_TERMS)


def at_query(study: Boundary, weights: Matrix, frame: int) -> str:
    """The weighted sum written out, for the one unit or for the winning class."""
    label = 1 if len(weights) == 1 else int(study.query_scores[frame].argmax())
    unit, x = weights[label % len(weights)], study.query_point
    terms = [f"{_factor(w)} × {_factor(value)}" for w, value in zip(unit[:_MOST_TERMS], x[:_MOST_TERMS], strict=False)]
    if len(x) > _MOST_TERMS:
        terms.append("…")
    query = "Query (standardised)" if study.learner.scaled else "Query"
    text = f"{query}: w·x + b = {' + '.join(terms)} + {_factor(unit[-1])} = {number(unit[:-1] @ x + unit[-1])}"
    if study.classifier.model.probabilistic and len(weights) > 1:
        text += f". All the classes' sums are {few(weights[:, :-1] @ x + weights[:, -1])}"
    if study.classifier.model.probabilistic:
        return f"{text}, so P({called(study, label)}) = {number(study.query_scores[frame, label], 6)}"
    return f"{text}, so it answers {called(study, study.query_scores[frame].argmax())}"


def _factor(value: float) -> str:
    return f"({number(value, 3)})" if value < 0 else number(value, 3)


def weight_bars(study: Boundary, weights: Array, title: str) -> Plot:
    """One bar for each unit and feature; of many features, those that end with the largest weights."""
    units, features = weights.shape[1], weights.shape[2] - 1
    room = int(np.clip(_MOST_BARS // units - 1, 2, 8))
    shown = np.sort(np.argsort(-np.abs(weights[-1, :, :-1]).max(axis=0), kind="stable")[:room])
    names = [*(short(study.problem.encoder.names[feature], 20) for feature in shown), "bias"]
    values = weights[..., [*shown, -1]].reshape(len(weights), -1)
    unit, lane = np.divmod(np.arange(values.shape[1]), len(names))
    places = -lane - 0.7 * ((unit + 0.5) / units - 0.5)
    favours = (values > 0).astype(np.int8) if units == 1 else np.broadcast_to(unit, values.shape)
    bars = Lines(
        Frames(marks.bars(places, values, 0.62 / units)[..., ::-1]),
        group=Frames(study.plane.groups(favours)), fill=0.9, width=0, hover={"weight": Frames(values)},
        name="weights",
    )  # fmt: skip
    tracks: list[Track] = [bars, Lines(marks.vertical(0), colour=theme.MUTED, width=1)]
    if units == 1:
        texts = [[number(value, 3) for value in frame] for frame in values]
        tracks.append(Text(marks.xy(0, places), Frames(texts), place="left", opacity=Frames(values > 0)))
        tracks.append(Text(marks.xy(0, places), Frames(texts), place="right", opacity=Frames(values <= 0)))
    reach = 1.08 * float(np.abs(values).max()) or 1.0
    part = f"the largest {len(shown)} of {features:,} weights" if len(shown) < features else "weight"
    x = Axis(f"{part} (standardised)" if study.learner.scaled else part, (-reach, reach))
    y = Axis("", (0.45 - len(names), 0.55), ticks={-float(place): name for place, name in enumerate(names)})
    return Plot("insides", title, tracks, x=x, y=y)
