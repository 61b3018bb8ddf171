"""A race laid on one timeline, and what can be done to it by hand."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import numpy as np

from .....engine.arrays import Array, Vector
from .....engine.optimization.optimizers import OPTIMIZERS
from .....engine.optimization.studies.race import Race, Racer
from .....engine.run import spaced
from ....scene import Changes, Gesture, Key, Lines, theme
from ..shared.paths import growing_path
from .settings import DescentSettings

MOST_FRAMES = 200

# The usual race gets the three colours that differ most.
_BY_COLOUR = list(dict.fromkeys(["gd", "momentum", "adam", *OPTIMIZERS]))


@dataclass(frozen=True)
class Replay(Race):
    settings: DescentSettings
    numbers: Vector  # the step of the longest run that each frame shows

    @classmethod
    def of(cls, race: Race, settings: DescentSettings) -> "Replay":
        lengths = [racer.trail.length for racer in race.racers]
        numbers = np.array(sorted(spaced(max(lengths), MOST_FRAMES).union(lengths)))
        return cls(race.terrain, race.racers, race.followed, settings, numbers)

    @property
    def start(self) -> Vector:
        return self.followed.trail.positions[0]

    def shown(self, racer: Racer) -> Vector:
        """The racer's step in each frame."""
        return self.numbers.clip(max=racer.trail.length)

    def colour_of(self, racer: Racer) -> str:
        """The user's own optimizers take the colours that the others in this race leave free."""
        if self.settings.show == "basins":  # there the colours belong to the basins
            return theme.ACCENT if racer is self.followed else theme.MUTED
        if not racer.optimizer.is_own:
            return theme.colour_of(_BY_COLOUR.index(racer.name))
        names = self.settings.optimizer
        free = [colour for name, colour in zip_longest(_BY_COLOUR, theme.COLOURS) if name not in names]
        return free[[name for name in names if name not in OPTIMIZERS].index(racer.name) % len(free)]

    @property
    def keys(self) -> list[Key]:
        """A legend, for a picture whose paths do not carry their names."""
        return [Key(racer.title, self.colour_of(racer), dash="solid") for racer in self.racers]

    def path(self, racer: Racer, vertices: Array, **style: Any) -> Lines:
        style |= {
            "name": f"{racer.name} path",
            "colour": self.colour_of(racer),
            "on_click": lambda _: {"follow": racer.name},
        }
        return growing_path(vertices, self.shown(racer), **style)

    def move_start(self, gesture: Gesture) -> Changes:
        start = self.terrain.snapped(gesture.x, gesture.y)
        if not self.terrain.formula.is_smooth_at(start):
            return {}
        # A region that grew to hold the start must not shrink under the hand that drags it.
        grown = self.terrain.window != self.settings.region
        return {"start": start, **({"window": self.terrain.window} if grown else {})}
