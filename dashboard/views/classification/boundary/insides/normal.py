"""The weight vector as an arrow standing on the boundary. Dragging either end sets the weights by hand."""

import numpy as np

from ......engine.arrays import Array, Vector
from ......engine.classification.studies.boundary import Boundary
from ......engine.classification.studies.plane import ASPECT
from ......engine.data.wording import significant
from .....scene import Changes, Frames, Gesture, Lines, Text, Track, marks, theme
from ..settings import BoundarySettings

# The arrow grows with the weights, but never past this share of the picture's height.
_LONGEST = 0.36
_HALF_GROWN = 12.0  # the change in score, over the picture's height, at which it is half that long
_APART = 0.27  # the arrow's foot from the query's first place, as a share of the picture's height


def _beside_the_query(study: Boundary, unit: Vector) -> Vector:
    """A place on the likely boundary, clear of the query. It follows the data alone, so no drag makes it jump."""
    labels, places = study.problem.labels[study.training.used], study.plane.places[study.training.used]
    across, up = (places[labels == 1].mean(axis=0) - places[labels == 0].mean(axis=0)) / unit
    angle = np.arctan2(across, -up) % np.pi
    return study.plane.inside(*(study.unasked.query + _APART * unit * [np.cos(angle), np.sin(angle)]))


def normal_arrow(study: Boundary, s: BoundarySettings, weights: Array) -> list[Track]:
    """For two classes and two number features; otherwise nothing."""
    plane, encoder = study.plane, study.problem.encoder
    if weights.shape[1:] != (1, 3) or plane.features is None:
        return []
    # Work in units of the picture's height, in which a right angle looks like one.
    unit = plane.spans / [plane.spans[0] / plane.spans[1] if plane.equal else ASPECT, 1]
    pivot = encoder.centre if s.pinned_to_origin else _beside_the_query(study, unit)
    slopes, intercepts = encoder.weights_in_units(weights[:, 0, :2], weights[:, 0, 2])
    gradients = slopes * unit
    steepness = np.linalg.norm(gradients, axis=1, keepdims=True)
    directions = np.where(steepness > 0, gradients / np.maximum(steepness, 1e-300), [1.0, 0.0])
    distances = (slopes @ pivot + intercepts)[:, None] / np.where(steepness > 0, steepness, np.inf)
    feet = pivot - distances * directions * unit
    tips = feet + _LONGEST * steepness / (steepness + _HALF_GROWN) * directions * unit

    def through(foot: Vector, slope: Vector) -> Changes:
        model = [*slope * encoder.spread, slope @ (encoder.centre - foot) * s.bias]
        return {"weights": [significant(value, 6) for value in model], "learn": False, "scale": s.scaled}

    def turn(gesture: Gesture) -> Changes:
        foot = feet[min(gesture.frame, len(feet) - 1)]
        arrow = ([gesture.x, gesture.y] - foot) / unit
        length = max(float(np.linalg.norm(arrow)), 1e-9)
        grown = min(length / _LONGEST, 0.97)
        return through(foot, arrow / length * _HALF_GROWN * grown / (1 - grown) / unit)

    def shift(gesture: Gesture) -> Changes:
        return through(np.array([gesture.x, gesture.y]), slopes[min(gesture.frame, len(slopes) - 1)])

    style = {"size": 12, "given": False}
    foot = marks.handles(Frames(feet[:, None]), shift, marker=theme.SQUARE, name="foot", **style)
    return [
        Lines(Frames(marks.segments(feet, tips)), width=3, arrow=True, name="normal"),
        Text(Frames(tips[:, None]), "w", place="above right", bold=True, size=1.2, name="normal"),
        *([foot] if s.bias else []),
        marks.handles(Frames(tips[:, None]), turn, name="tip", **style | {"size": 18, "hollow": True, "edge": None}),
    ]
