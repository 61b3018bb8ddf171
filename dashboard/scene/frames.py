"""Values that change along the timeline."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ...engine.arrays import Array


@dataclass(frozen=True)
class Frames:
    """One value a frame, in place of a constant. A timeline longer than `values` holds the last one.

    `values` is an array whose first axis is time, or a list (of texts, or of arrays that differ in size).
    With `index`, frame f shows `values[index[f]]`, so that repeats are stored once.
    With `glide`, numbers ease from one frame to the next: use it for things that really move.
    """

    values: Array | Sequence[Any]
    index: ArrayLike | None = None
    glide: bool = False

    @staticmethod
    def of(write: Callable[..., str], values: Iterable[Any], *how: int) -> "Frames":
        """One text a frame, such as `Frames.of(number, losses, 3)`."""
        return Frames([write(value, *how) for value in values])


class Lazy(Frames):
    """Frames of a picture that are costly to work out. `make` gives those in a slice of the timeline.

    The player asks for the frame on screen first. To everything else these are plain `Frames`, made when first read.
    Places that are lazy need axes with a `range`, since the player fits an axis only to the frames that it has.
    """

    def __init__(self, count: int, make: Callable[[slice], Array]) -> None:
        self.count, self.make = count, make
        self._whole: Array | None = None

    @property
    def values(self) -> Array:  # pyright: ignore[reportIncompatibleVariableOverride]
        if self._whole is None:
            self._whole = self.make(slice(0, self.count))
        return self._whole

    @classmethod
    def together(cls, count: int, make: Callable[[slice], Sequence[Array]], parts: int) -> list["Lazy"]:
        """Several arrays that come out of one piece of work."""
        made: dict[tuple[int, int], Sequence[Array]] = {}

        def part(place: int, frames: slice) -> Array:
            if (key := (frames.start, frames.stop)) not in made:
                made[key] = make(frames)
            return made[key][place]

        return [cls(count, partial(part, place)) for place in range(parts)]


Values: TypeAlias = ArrayLike | Frames
Texts: TypeAlias = str | Sequence[str] | Frames


def at(value: Any, frame: int) -> Any:
    """A property's value in this frame, whether or not it changes."""
    if not isinstance(value, Frames):
        return value
    index = None if value.index is None else np.asarray(value.index)
    place = frame if index is None else int(index[min(frame, len(index) - 1)])
    return value.values[min(place, len(value.values) - 1)]


def pace(frames: int, whole: float = 10.0, slowest: float = 0.7) -> float:
    """Seconds a frame, so that a long run takes about `whole` seconds."""
    return min(max(whole / frames, 0.06), slowest)
