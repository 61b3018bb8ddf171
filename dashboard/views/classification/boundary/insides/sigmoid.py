"""How logistic regression turns scores into probabilities: the S-curve, or softmax for more than two classes."""

import numpy as np

from ......engine.arrays import Array
from ......engine.classification.activations import sigmoid
from ......engine.classification.linear import weighted_sums
from ......engine.classification.studies.boundary import Boundary
from .....scene import Axis, Frames, Lines, Plot, Points, Text, marks, theme
from .....scene.words import percent, short
from ...shared.field import DEEPEST
from ..story import called, names_of

_MOST_DOTS = 400
_MOST_GAPS = 20
_SHADES = 20
_TICKS = {0.0: "0%", 0.5: "50%", 1.0: "100%"}


def probability_panel(study: Boundary, weights: Array) -> Plot:
    return _s_curve(study, weights) if weights.shape[1] == 1 else _softmax(study)


def _s_curve(study: Boundary, weights: Array) -> Plot:
    """Each example at its score and its true class. The backdrop is the map's colour at each probability."""
    problem, plane = study.problem, study.plane
    rows = np.intersect1d(study.training.drawn, study.training.used)
    rows = rows[:: len(rows) // _MOST_DOTS + 1]
    labels, scores = problem.labels[rows], weighted_sums(weights, problem.rows[rows])[:, 0]
    asked = weighted_sums(weights, study.query_point[None])[:, 0]
    reach = max(1.08 * float(np.abs(scores[-1]).max()), 1.08 * abs(float(asked[-1, 0])), 6.0)
    x = np.union1d(np.linspace(-reach, reach, 41), np.linspace(-6, 6, 61))
    edges = np.linspace(0, 1, _SHADES + 1)
    middles = (edges[1:] + edges[:-1]) / 2
    query = marks.xy(asked, study.query_scores[:, 1:])
    gaps = marks.segments(marks.xy(scores, labels), marks.xy(scores, sigmoid(scores)))
    tracks = [
        Lines(
            marks.boxes(-reach, reach, edges[:-1], edges[1:]), group=plane.groups((middles > 0.5).astype(int)),
            fill=DEEPEST * (0.12 + 0.88 * np.abs(2 * middles - 1)), width=0, name="scale",
        ),
        Lines(np.array([marks.vertical(0), marks.horizontal(0.5)]), colour=theme.MUTED, width=1, dash="dot"),
        Lines(marks.xy(x, sigmoid(x)), width=2.5, name="curve"),
        *([Lines(Frames(gaps), group=plane.groups(labels), width=2, name="gaps")] if len(rows) <= _MOST_GAPS else []),
        Points(
            Frames(marks.xy(scores, labels).astype(np.float32)), group=plane.groups(labels), opacity=0.75,
            size=0.75 * marks.dot_size(len(rows)), link="row", ids=rows, name="data",
        ),
        Points(Frames(query), colour=theme.ACCENT, marker=theme.DIAMOND, size=13, edge=theme.PAPER, name="query"),
        Text(Frames(query), Frames([[percent(p, 0)] for p in query[:, 0, 1]]), place="right", bold=True, name="query"),
    ]  # fmt: skip
    across, up = Axis("score, w·x + b", (-reach, reach)), Axis(f"P({called(study, 1)})", (-0.08, 1.08), ticks=_TICKS)
    return Plot("probability", "The sigmoid: from score to probability", tracks, x=across, y=up)


def _softmax(study: Boundary) -> Plot:
    shares, labels = study.query_scores, np.arange(len(study.problem.classes))
    best = shares.argmax(axis=1, keepdims=True)
    texts = Frames([[percent(share, 0)] for share in shares.max(axis=1)])
    tracks = [
        Lines(Frames(marks.bars(labels, shares, 0.7)), group=study.plane.groups(labels), fill=0.85, name="bars"),
        Text(Frames(marks.xy(best, shares.max(axis=1, keepdims=True))), texts, place="above", bold=True, name="bars"),
    ]
    names = {float(label): short(name, max(36 // len(labels), 3)) for label, name in enumerate(names_of(study))}
    x, y = Axis("", (-0.6, len(labels) - 0.4), ticks=names), Axis("", (0, 1.2), ticks=_TICKS)
    return Plot("probability", "Softmax: the query's probabilities", tracks, x=x, y=y)
