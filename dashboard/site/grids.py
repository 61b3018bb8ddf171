"""A grid of recorded runs, and how a page is told of it.

A grid is always whole: every combination of its dials' stops has a run, so moving one control never moves another.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from ..lessons.lesson import Lesson
from ..session.state import State
from .dials import Dial, Stop
from .takes import Take

MOST_RUNS = 400  # of one grid
# How much of the budget each kind of grid may have, beside the others.
LESSON, OPENING, PICTURE, EXPERIMENT = 4.0, 6.0, 1.0, 0.2


@dataclass(eq=False)
class Grid:
    state: State
    weight: float
    lesson: Lesson | None = None
    steps: Sequence[int] = ()  # those of the lesson that show it
    dials: list[Dial] = field(default_factory=list)
    takes: dict[tuple[int, ...], Take] = field(default_factory=dict)  # by the place of each dial's stop
    handle: str | None = None  # the key of the dial that the main handle turns
    picture: dict[str, str] = field(default_factory=dict)  # the settings that chose it among the view's pictures
    experiments: dict[str, "Grid"] = field(default_factory=dict)  # by label
    ghost: Take | None = None
    spent: float = 0.0  # the share of the budget that its growth has had
    each: float = 0.0  # the share that one more run is likely to take

    def next_dial(self) -> Dial | None:
        fitting = (dial for dial in self.dials if len(self.takes) * (1 + 1 / len(dial.stops)) <= MOST_RUNS)
        return min(
            (dial for dial in fitting if dial.waiting),
            key=lambda dial: (not dial.waiting[0].mentioned, len(dial.stops) / dial.appetite),
            default=None,
        )


def new_cells(grid: Grid, grown: Dial, stop: Stop) -> Iterator[tuple[tuple[int, ...], State]]:
    sides = [[(len(dial.stops), stop)] if dial is grown else list(enumerate(dial.stops)) for dial in grid.dials]
    for combination in product(*sides):
        changes = {key: value for _, each in combination for key, value in each.changes.items()}
        yield tuple(place for place, _ in combination), grid.state.changed(changes)


def listing(grids: Sequence[Grid]) -> list[dict[str, Any]]:
    """The grids as assets/site/position.js takes them. They name each other by their places in this list."""
    return [
        {
            "dials": [
                {"key": dial.key, "stops": [[stop.text, stop.label] for stop in dial.stops]} for dial in grid.dials
            ],
            "runs": [grid.takes[cell].piece for cell in sorted(grid.takes)],
            "places": [grid.takes[cell].at for cell in sorted(grid.takes)] if grid.handle else None,
            "handle": grid.handle,
            "ghost": grid.ghost and grid.ghost.piece,
            "picture": grid.picture,
            "tried": grid.weight == EXPERIMENT,
            "experiments": {label: grids.index(each) for label, each in grid.experiments.items() if each in grids},
        }
        for grid in grids
    ]


def runs_of(grids: Sequence[Grid]) -> list[str]:
    return [take.piece for grid in grids for take in [*grid.takes.values(), grid.ghost] if take]
