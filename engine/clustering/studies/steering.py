"""A run of k-means that the user interrupts: a centre is moved, added or removed, and the run goes on from there."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...arrays import Matrix, Vector
from ...errors import InputError, Remedy
from ...run import Run, record
from ..kmeans import Assign, Move, kmeans
from ..nearest import Distance
from ..starts import MOST_HALF_STEPS, RESTART_ROWS, Seed
from .plane import Plane, plane_of
from .space import Space

MOST_CLUSTERS = 50
MOST_EDITS = 100
_FIELDS = {"move": ("centre", "x", "y"), "add": ("x", "y"), "remove": ("centre",)}


class Edited(NamedTuple):
    """The user has moved, added or removed a centre."""

    centres: Matrix
    verb: str
    centre: int


Step = Seed | Edited | Assign | Move


class HalfStep(NamedTuple):
    step: Step
    line: int = kmeans.__code__.co_firstlineno  # the source line that yielded it


def half_steps_of(run: Run[Assign | Move]) -> list[HalfStep]:
    return [HalfStep(step, line) for step, line in zip(run.steps, run.lines, strict=True)]


def inertias(steps: Sequence[Step]) -> Vector:
    """NaN where the points have not yet been assigned to the centres on show."""
    return np.array([step.inertia if isinstance(step, Assign | Move) else np.nan for step in steps])


class Edit(NamedTuple):
    frame: int  # the change is made to what this frame shows
    verb: str
    centre: int = 1  # counted from 1
    x: float = 0.0
    y: float = 0.0

    def __str__(self) -> str:
        numbers = (str(getattr(self, name)).removesuffix(".0") for name in _FIELDS[self.verb])
        return ":".join([str(self.frame), self.verb, *numbers])


def read_edits(texts: tuple[str, ...]) -> tuple[Edit, ...]:
    if len(texts) > MOST_EDITS:
        raise _refusal(f"edits holds {len(texts):,} changes; the limit is {MOST_EDITS}.")
    edits = []
    for text in texts:
        try:
            frame, verb, *numbers = text.strip().lower().split(":")
            fields = dict(zip(_FIELDS[verb], numbers, strict=True))
            edit = Edit(
                int(frame), verb, int(fields.get("centre", 1)), float(fields.get("x", 0)), float(fields.get("y", 0))
            )
        except (KeyError, ValueError):
            edit = None
        if edit is None or edit.frame < 0 or edit.centre < 1 or not math.hypot(edit.x, edit.y) < 1e100:
            raise _refusal(
                f"edits cannot hold {text[:60]!r}: write FRAME:move:CENTRE:X:Y, FRAME:add:X:Y or FRAME:remove:CENTRE."
            )
        edits.append(edit)
    return tuple(edits)


def tolerance_for(space: Space) -> float:
    """On a large table the last few rows can take hundreds of rounds to settle, and change nothing that shows."""
    return 1e-4 if len(space.points) > RESTART_ROWS else 0.0


def settled(space: Space, step: Step) -> bool:
    return isinstance(step, Assign) and step.changed <= tolerance_for(space) * len(space.points)


def changed(plane: Plane, centres: Matrix, verb: str, centre: int, x: float, y: float) -> Matrix:
    """The centres after a "move", "add" or "remove" at a place on the plot."""
    if verb == "add":
        return np.vstack([centres, plane.under(x, y)])
    if verb == "remove":
        return np.delete(centres, centre, axis=0)
    moved = centres.copy()
    moved[centre] = plane.from_plot(np.array([x, y]), centres[centre])
    return moved


def steer(space: Space, seeds: list[Matrix], edits: Sequence[Edit], distance: Distance) -> list[HalfStep]:
    """The frames of the start, then of k-means. Each edit cuts the run short after its frame, and adds one."""
    frames = [HalfStep(Seed(centres)) for centres in seeds]

    def go_on(most: int) -> list[HalfStep]:
        steps = kmeans(space.points, frames[-1].step.centres, distance=distance, tolerance=tolerance_for(space))
        return half_steps_of(record(steps, min(most - 1, MOST_HALF_STEPS))) if most > 0 else []

    for edit in edits:
        frames += go_on(edit.frame + 1 - len(frames))
        centres = frames[-1].step.centres
        if edit.centre > len(centres):
            raise _refusal(f"edits names centre {edit.centre}, but frame {edit.frame} has only {len(centres)}.")
        centres = changed(plane_of(space), centres, edit.verb, edit.centre - 1, edit.x, edit.y)
        if not 1 <= len(centres) <= MOST_CLUSTERS:
            raise _refusal(f"edits leaves {len(centres)} centres; there must be 1 to {MOST_CLUSTERS}.")
        frames.append(HalfStep(Edited(centres, edit.verb, len(centres) - 1 if edit.verb == "add" else edit.centre - 1)))
    return frames + go_on(MOST_HALF_STEPS + 1)


def _refusal(message: str) -> InputError:
    return InputError(message, Remedy("Undo my changes", {"edits": None}))
