"""Values that change along the timeline."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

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


Values: TypeAlias = ArrayLike | Frames
Texts: TypeAlias = str | Sequence[str] | Frames


def pace(frames: int, whole: float = 10.0, slowest: float = 0.7) -> float:
    """Seconds a frame, so that a long run takes about `whole` seconds."""
    return min(max(whole / frames, 0.06), slowest)
