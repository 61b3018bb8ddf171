"""A run of k-means that the user interrupts: a centre is moved, added or removed, and the run goes on from there."""

import math
from typing import NamedTuple

from ....engine.arrays import Matrix
from ....engine.clustering.kmeans import Assign, kmeans
from ....engine.clustering.nearest import Distance
from ....engine.clustering.starts import MOST_HALF_STEPS, RESTART_ROWS, Seed
from ....engine.errors import InputError, Remedy
from ....engine.run import record
from ..settings import spell
from .half_steps import Edited, Frame, Step, frames_of
from .points_settings import MOST_CLUSTERS
from .space import Space
from .starting import changed

MOST_EDITS = 100
_FIELDS = {"move": ("centre", "x", "y"), "add": ("x", "y"), "remove": ("centre",)}


class Edit(NamedTuple):
    frame: int  # the change is made to what this frame shows
    verb: str
    centre: int = 1  # counted from 1
    x: float = 0.0
    y: float = 0.0

    def __str__(self) -> str:
        return ":".join([str(self.frame), self.verb, *(spell(getattr(self, name)) for name in _FIELDS[self.verb])])


def read_edits(texts: tuple[str, ...]) -> list[Edit]:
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
    return edits


def tolerance_for(space: Space) -> float:
    """On a large table the last few rows can take hundreds of rounds to settle, and change nothing that shows."""
    return 1e-4 if len(space.points) > RESTART_ROWS else 0.0


def settled(space: Space, step: Step) -> bool:
    return isinstance(step, Assign) and step.changed <= tolerance_for(space) * len(space.points)


def steer(space: Space, seeds: list[Matrix], edits: list[Edit], distance: Distance) -> list[Frame]:
    """The frames of the start, then of k-means. Each edit cuts the run short after its frame, and adds one."""
    frames = [Frame(Seed(centres)) for centres in seeds]

    def go_on(most: int) -> list[Frame]:
        steps = kmeans(space.points, frames[-1].step.centres, distance=distance, tolerance=tolerance_for(space))
        return frames_of(record(steps, min(most - 1, MOST_HALF_STEPS))) if most > 0 else []

    for edit in edits:
        frames += go_on(edit.frame + 1 - len(frames))
        centres = frames[-1].step.centres
        if edit.centre > len(centres):
            raise _refusal(f"edits names centre {edit.centre}, but frame {edit.frame} has only {len(centres)}.")
        centres = changed(space, centres, edit.verb, edit.centre - 1, edit.x, edit.y)
        if not 1 <= len(centres) <= MOST_CLUSTERS:
            raise _refusal(f"edits leaves {len(centres)} centres; there must be 1 to {MOST_CLUSTERS}.")
        frames.append(Frame(Edited(centres, edit.verb, len(centres) - 1 if edit.verb == "add" else edit.centre - 1)))
    return frames + go_on(MOST_HALF_STEPS + 1)


def _refusal(message: str) -> InputError:
    return InputError(message, Remedy("Undo my changes", {"edits": None}))
