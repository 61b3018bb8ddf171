"""The two pictures that simulation and the bootstrap share: one sample, and the pile of estimates."""

from collections.abc import Sequence

import numpy as np

from ....engine.arrays import Matrix, Vector
from ...scene import Axis, Frames, Lines, Plot, Points, Track, marks, theme
from .parts import growing_histogram, strip_heights

MOST_DOTS = 150


def sample_dots(samples: Matrix, height: float) -> Points:
    """Each frame's sample as a strip of dots, spread upwards so that equal values can be counted."""
    rise = height * (0.1 + 0.8 * strip_heights(samples.shape[1]))
    size = 10 if samples.shape[1] < 30 else 6
    return Points(Frames(marks.xy(samples, rise)), colour=theme.TRAINING, size=size, opacity=0.75, edge=theme.PAPER)


def bin_edges(values: Vector, bins: int = 44) -> Vector:
    """Bins over all but the farthest values. Values on a lattice, such as rates, get whole lattice steps."""
    low, high = np.quantile(values, [0.001, 0.997], method="nearest")
    if high - low <= 1e-12 * abs(high):
        return low + (abs(low) or 1) * np.linspace(-0.105, 0.105, 22)
    gaps = np.diff(np.unique(values[:5000]))
    step = float(np.min(gaps, initial=high - low, where=gaps > 1e-9 * (high - low)))
    width = step * np.ceil((high - low) / bins / step)
    return low - step / 2 + width * np.arange(-1, (high - low + step) // width + 3)


def pile_panel(title: str, name: str, estimates: Vector, counts: Vector, over: Sequence[Track], at: float) -> Plot:
    """The estimates so far, with the latest marked. The axis always reaches the value `at`."""
    edges = bin_edges(estimates)
    piles = growing_histogram(estimates, counts, edges)
    # Early piles are drawn against a floor of 12, so that single estimates land as blocks and the axis holds still.
    heights = piles / np.maximum(piles.max(axis=1, keepdims=True), min(12, piles.max()) or 1)
    bars = marks.bars((edges[1:] + edges[:-1]) / 2, heights, 0.92 * np.diff(edges))
    tracks = [
        Lines(Frames(bars, glide=True), colour=theme.SKY, fill=0.75, width=0),
        *over,
        Points(
            Frames(marks.xy(estimates[counts - 1], 0.025)[:, None]), colour=theme.ACCENT, marker=theme.TRIANGLE, size=15
        ),
    ]
    x = Axis(name, marks.padded([edges[0], edges[-1], at], 0.03))
    return Plot("pile", title, tracks, x=x, y=Axis("how often", (0, 1.15), ticks={}))
