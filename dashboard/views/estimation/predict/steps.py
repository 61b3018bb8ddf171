"""The timeline of the method: which frame shows what."""

from typing import NamedTuple

from .....engine.estimation.studies.predict.outcome import Prediction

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
