"""A density drawn with its points: a curve over one column, or a shaded map over two."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .....engine.arrays import Array, Matrix, Vector
from .....engine.cache import cached
from .....engine.data.features import sample_rows
from .....engine.data.wording import significant
from .....engine.estimation.density import on_grid
from .....engine.estimation.studies.density.fitting import DensityFit, Setup, scored
from ....scene import Axis, Field, Frames, Key, Lines, Plot, Points, Track, marks, theme
from ....scene.frames import Texts
from ..shared.parts import MOST_DRAWN


@cached
def heights_at(setup: Setup, setting: float) -> Array:
    """The density over the picture, in the data's own units."""
    axes = [
        (axis - centre) / spread for axis, centre, spread in zip(_grid(setup), setup.centre, setup.spread, strict=True)
    ]
    return on_grid(scored(setup, setting).model, axes) / setup.spread.prod()


def _ranges(setup: Setup) -> list[tuple[float, float]]:
    return [marks.padded(column, 0.12) for column in setup.data.values.T]


@cached
def _grid(setup: Setup) -> list[Vector]:
    ranges, blocky = _ranges(setup), setup.method == "histogram"
    if len(ranges) == 1:
        return [np.linspace(*ranges[0], 900 if blocky else 300)]
    return list(marks.cell_centres([*ranges[0], *ranges[1]], *((160, 120) if blocky else (80, 60))))


class Picture:
    def __init__(self, fit: DensityFit) -> None:
        self.data, setup = fit.setup.data, fit.setup
        self.flat, self.blocky = len(self.data.names) == 1, setup.method == "histogram"
        self.drawn, self.notes = sample_rows(len(self.data.rows), MOST_DRAWN, setup.seed, "Drawing")
        self.ranges, self.axes = _ranges(setup), _grid(setup)
        self.extent = [end for ends in self.ranges for end in ends]
        self.heights = heights_at(setup, fit.chosen.setting)
        self.peak = float(self.heights.max()) or 1.0

    def density(self, heights: Array, *, moving: bool = False) -> Track:
        if self.flat:
            outline = marks.xy(self.axes[0], heights.clip(max=4 * self.peak))
            ends = np.broadcast_to(marks.xy(self.axes[0][[-1, 0]], 0), (*outline.shape[:-2], 2, 2))
            outline = np.concatenate([outline, ends], axis=-2)
            return Lines(
                Frames(outline) if moving else outline, colour=theme.ACCENT, fill=0.15, width=2.5, name="density"
            )
        shade = np.sqrt(heights / self.peak)  # the square root keeps the thin outskirts visible
        return Field(
            Frames(shade) if moving else shade,
            extent=self.extent,
            limits=(0, 1.1),
            scale=theme.PALE[::-1],
            levels=() if self.blocky else (0.25, 0.5, 0.75),
            line=theme.MUTED,
            smooth=not self.blocky,
            name="density",
        )

    def place(self, values: Matrix, strip: int = 0) -> Matrix:
        """Where points are drawn. Those of one column lie in a strip under the curve, spread out to be seen."""
        if not self.flat:
            return values
        return marks.xy(values[:, 0], -self.peak * (0.05 + 0.17 * strip + 0.12 * marks.strip_heights(len(values))))

    def rows(self, places: Vector, strip: int = 0, **style: Any) -> Points:
        """These rows of the data."""
        data = self.data
        hover = {"row": data.rows[places] + 1} | dict(zip(data.names, data.values[places].T, strict=True))
        style = {
            "colour": theme.TRAINING,
            "size": 6 if len(self.drawn) < 800 else 4,
            "given": True,
            "name": "data",
            **style,
        }
        return Points(self.place(data.values[places], strip), link="row", ids=data.rows[places], hover=hover, **style)

    def panel(self, title: Texts, tracks: Sequence[Track], legend: Sequence[Key], strips: int = 1) -> Plot:
        names = self.data.names
        if self.flat:
            ticks = {float(tick): f"{tick:.3g}" for tick in significant(self.peak / 3, 1) * np.arange(7)}
            y = Axis("density", (-self.peak * (0.05 + 0.17 * strips), 1.5 * self.peak), ticks=ticks)
        else:
            y = Axis(names[1], self.ranges[1])
        return Plot("density", title, tracks, x=Axis(names[0], self.ranges[0]), y=y, legend=legend)
