"""A classifier's scores as coloured regions, with the table's rows drawn over them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .....engine.arrays import Array, Vector
from .....engine.classification.problem import Problem
from .....engine.classification.studies.plane import COLUMNS, ROWS, Plane
from .....engine.classification.wins import Wins, wins_of
from ....scene import Action, Frames, Key, Lazy, Points, Regions, Track, marks, theme
from ....scene.frames import Values
from ....scene.words import short
from .picture import palette_of

DEEPEST = 0.3  # the opacity of a region where the model is sure
CORNERED = ("tree", "forest", "boosting")  # their borders really have corners, which must not be smoothed away


def regions(scores: Array, plane: Plane, sure: float | None = 1.0, **style: Any) -> Regions:
    """From (frames, classes, cells) scores at `plane.cells`."""
    return lazy_regions(len(scores), lambda frames: shaded(wins_of(scores[frames]), sure), plane, **style)


def lazy_regions(count: int, shade: Callable[[slice], tuple[Array, Array]], plane: Plane, **style: Any) -> Regions:
    """`shade` gives what `shaded` does, for some of the `count` frames."""
    winner, margin = Lazy.together(count, shade, 2)
    style = {"name": "boundary", **style, "extent": plane.extent, "palette": palette_of(plane), "strength": DEEPEST}
    return Regions(winner, margin=margin, **style)


def shaded(wins: Wins, sure: float | None) -> tuple[Array, Array]:
    """Each cell's winner and its margin. A lead of `sure` gets the deepest colour.

    For scores without a scale of their own, None stands for a third of each frame's greatest lead.
    """
    lead = np.nan_to_num(wins.lead)
    deepest = sure or np.maximum(lead.max(axis=-1, keepdims=True) / 3, 1e-30)
    np.minimum(lead, deepest, out=lead)
    lead *= 255 / deepest
    winner = wins.winner.astype(np.int8) if wins.winner.max() < 128 else wins.winner
    return winner.reshape(-1, ROWS, COLUMNS), lead.astype(np.uint8).reshape(-1, ROWS, COLUMNS)


def row_dots(
    problem: Problem,
    plane: Plane,
    rows: Vector,
    predicted: Array,
    *,
    size: Values | None = None,
    born: Vector | None = None,
    hover: dict[str, Any] | None = None,
    on_drag: Action | None = None,
) -> list[Track]:
    """Each row in its true class's colour and shape, hollow if held out, and ringed in the frames that get it wrong.

    `predicted` is (frames, rows).
    """
    labels, places, usual = problem.labels[rows], plane.places[rows], marks.dot_size(len(rows))
    held_out = np.isin(rows, problem.test, assume_unique=True)
    names = np.array([*problem.classes, "no label"], object)
    facts = {"row": rows + 1, problem.target: names[labels], "finally predicted": names[predicted[-1]], **(hover or {})}
    wrong = (predicted != labels) & (labels >= 0)
    groups = plane.groups(labels)
    return [
        *marks.mistakes(places, Frames(wrong), usual, born=born, name="errors"),
        Points(
            places, group=groups, marker=groups.clip(0), hollow=held_out, size=usual if size is None else size,
            born=born, link="row", ids=rows, hover=facts, on_drag=on_drag, given=True, name="data",
        ),
    ]  # fmt: skip


def class_keys(problem: Problem, plane: Plane) -> list[Key]:
    return marks.class_keys([short(name, 18) for name in problem.classes], plane.looks)


def row_keys(problem: Problem, plane: Plane) -> list[Key]:
    """The legend for `row_dots`."""
    keys = class_keys(problem, plane)
    if len(problem.train) + len(problem.test) < len(problem.rows):
        keys.append(Key("no label", theme.MUTED, given=True))
    if len(problem.test):
        keys.append(Key("test set", theme.MUTED, hollow=True, given=True))
    return [*keys, marks.MISTAKE_KEY]
