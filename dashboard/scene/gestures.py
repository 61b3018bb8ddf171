"""What the user does on a picture, and the changes of setting that it stands for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class Gesture:
    """A click, drag or brush stroke, in the panel's data coordinates. In a Grid, x is the column."""

    x: float = 0.0
    y: float = 0.0
    frame: int = 0
    item: int = 0  # the id of the point, line, image or row that was taken
    path: tuple[tuple[float, float], ...] = ()  # a brush stroke so far

    def whole_x(self, lowest: int, highest: int) -> int:
        """The whole number nearest to x, within these limits."""
        return int(min(max(round(self.x), lowest), highest))


# Setting key to new value. None restores the default, and the key "frame" moves the timeline.
Changes: TypeAlias = Mapping[str, object]

# Every move of one drag calls the action of the scene in which the drag began, so an action may
# append to a list setting without appending once for each move.
Action: TypeAlias = Callable[[Gesture], Changes]


@dataclass(frozen=True)
class Button:
    label: str
    action: Action

    @classmethod
    def setting(cls, label: str, changes: Changes) -> "Button":
        """A button that makes fixed changes."""
        return cls(label, lambda _: changes)
