"""The components as pictures, and the error that each one removes."""

import math

import numpy as np

from .....engine.arrays import Vector
from .....engine.dimensionality.studies.compression import Compressor
from ....scene import Axis, Frames, Image, Lines, Plot, Points, marks, theme
from ..shared.pictures import around
from .pictures import tiles_of

_MOST_TILES = 64


def components_panel(fit: Compressor, counts: list[int], kept: int) -> Plot:
    shown = min(kept, _MOST_TILES)
    across = max(math.ceil(math.sqrt(shown)), 2)
    down, along = np.divmod(np.arange(shown), across)
    born = marks.arrivals(counts, shown)
    tiles = Image(
        tiles_of(fit, shown), extent=around(marks.xy(along, -down), 0.9), smooth=False, born=born, name="components",
        hover={"component": np.arange(1, shown + 1), "% of variance": 100 * fit.axes.ratios[:shown]},
    )  # fmt: skip
    title = Frames(["Components" if count <= shown else f"First {shown} components" for count in counts])
    return marks.board("parts", title, [tiles], (-0.5, across - 0.5, 0.5 - across, 0.5))


def errors_panel(errors: Vector, counts: list[int], noise: float) -> Plot:
    reach = counts[-1]
    curve = marks.xy(np.arange(reach + 1), errors[: reach + 1])
    tracks: list[Lines | Points] = [Lines(curve, colour=theme.INK, name="error")]
    if noise:
        tracks.append(
            Lines(
                marks.xy([0, 0.6 * reach], noise), colour=theme.MUTED, dash="dash", label="noisy picture", name="noise"
            )
        )
    tracks.append(Points(Frames(curve[counts, None]), colour=theme.ACCENT, size=12, edge=theme.PAPER))
    steep = errors[0] > 10 * errors[: reach + 1].min() > 0
    y = Axis("MSE", log=True) if steep else Axis("MSE", (0, 1.08 * max(errors[0], noise)))
    return Plot(
        "errors", "Reconstruction error", tracks,
        x=Axis("components", (0, reach)), y=y,
        on_click=lambda click: {"components": click.whole_x(1, reach)},
    )  # fmt: skip
