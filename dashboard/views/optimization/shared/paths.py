"""Marks that every picture of a descent shares."""

from typing import Any

import numpy as np

from .....engine.arrays import Array, Matrix, Vector
from .....engine.optimization.landscapes import Window
from ....scene import Field, Frames, Lines, theme

MOST_VERTICES = 2000  # a longer path is thinned after this many steps
MOST_DOTS = 1000


def contour_map(heights: Matrix, window: Window) -> Field:
    """Pale contours of heights from 0 to 1, deepest in the valleys."""
    levels = np.linspace(0, 1, 15)[1:-1].tolist()
    return Field(
        heights,
        name="contours",
        extent=window,
        limits=(0, 1),
        scale=theme.PALE,
        levels=levels,
        line=theme.CONTOUR,
        width=1.1,
        given=True,
    )


def growing_path(vertices: Array, shown: Vector, *, dots: float = 0.0, glide: bool = True, **style: Any) -> Lines:
    """A line with one vertex, and dot, for each step. Frame f draws it as far as step `shown[f]`."""
    count = len(vertices)
    drawn = np.arange(min(count, MOST_VERTICES))
    if count > MOST_VERTICES:
        drawn = np.unique(np.concatenate([drawn, shown, np.linspace(0, count - 1, MOST_VERTICES).astype(int)]))
    reveal = Frames(np.searchsorted(drawn, shown) + 1.0, glide=glide)
    return Lines(vertices[drawn], reveal=reveal, dots=dots if count <= MOST_DOTS else 0.0, **style)


def thinning_notes(steps: int) -> list[str]:
    note = f"After the first {MOST_VERTICES:,} steps, a path is drawn through a sample of its steps."
    return [note] if steps >= MOST_VERTICES else []
