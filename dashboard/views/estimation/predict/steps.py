"""The timeline of the method: which frame shows what."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from .....engine.estimation.studies.predict.outcome import Prediction
from ....scene import Frames, Plot
from ....scene.frames import at

ALL_ROWS, SEAL, FOLDS, FIRST_MODEL = range(4)


class Steps(NamedTuple):
    """The first frame of each later stage. One that the race has not reached lies past the end."""

    rank: int
    tune: int
    pick: int
    test: int
    frames: int

    @classmethod
    def of(cls, found: Prediction) -> "Steps":
        race = found.race
        rank = FIRST_MODEL + len(race.names)
        pick = rank + 1 + len(race.leaders)
        done = len(race.usual) + race.raced + len(race.curves) + race.finished + (found.exam is not None)
        return cls(rank, rank + 1, pick, pick + 1, FIRST_MODEL + done)

    def tuned_by(self, frame: int) -> int:
        """How many leaders have been tuned."""
        return max(frame - self.rank, 0)


def held_at(frame: int, plot: Plot) -> Plot:
    """The plot as it is at this frame, for a timeline of that frame alone."""

    def held(part: Any) -> Any:
        given = vars(part)
        now = {key: Frames([at(value, frame)]) for key, value in given.items() if isinstance(value, Frames)}
        lives = {key: 1 * np.greater(given[key], frame) for key in ("born", "dies") if given.get(key) is not None}
        return replace(part, **now, **lives)

    return replace(held(plot), tracks=[held(track) for track in plot.tracks])
