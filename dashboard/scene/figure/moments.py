"""A track's properties at one frame."""

from dataclasses import fields
from typing import Any

import numpy as np

from ....engine.arrays import Array
from ..frames import Frames, at


def per_item(value: Any, frame: int, count: int) -> Array:
    """One value for each of `count` items, whether the property has one for all or one an item."""
    return np.resize(np.asarray(at(value, frame)), count)


def alive(part: Any, frame: int, count: int) -> Array:
    born, dies = part.born, getattr(part, "dies", None)
    shown = per_item(0 if born is None else born, frame, count) <= frame
    return shown if dies is None else shown & (frame < per_item(dies, frame, count))


def opacities(track: Any, frame: int, count: int) -> Array:
    return per_item(track.opacity, frame, count) * alive(track, frame, count)


def moves(part: Any) -> bool:
    timed = part.born is not None or getattr(part, "dies", None) is not None
    return timed or any(isinstance(getattr(part, each.name), Frames) for each in fields(part))


def every_array(value: Any) -> list[Array]:
    """All that a property holds, over all frames."""
    values = value.values if isinstance(value, Frames) else value
    apart = isinstance(value, Frames) and not isinstance(values, np.ndarray)
    return [np.asarray(each, float) for each in (values if apart else [values])]
