"""A density drawn with its points: a curve over one column, or a shaded map over two."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ....engine.arrays import Array, Matrix, Vector
from ....engine.data.features import sample_rows
from ....engine.data.wording import significant
from ....engine.estimation.density import Density, Histogram, on_grid
from ...scene import Axis, Field, Frames, Key, Lines, Plot, Points, Track, marks, theme
from ...scene.frames import Texts
from .density_study import Study
from .parts import MOST_DRAWN, strip_heights


class Picture:
    def __init__(self, study: Study, chosen: Density, seed: int) -> None:
        self.study, self.flat = study, len(study.data.names) == 1
        self.drawn, self.notes = sample_rows(len(study.points), MOST_DRAWN, seed, "Drawing")
        self.ranges = [marks.padded(column, 0.12) for column in study.data.values.T]
        self.extent = [end for ends in self.ranges for end in ends]
        self.blocky = isinstance(chosen, Histogram)
        if self.flat:
            self.axes = [np.linspace(*self.ranges[0], 900 if self.blocky else 300)]
        else:
            self.axes = list(marks.cell_centres(self.extent, *((160, 120) if self.blocky else (80, 60))))
        self.peak = float(self.heights(chosen).max()) or 1.0

    def heights(self, model: Density) -> Array:
        """The density over the picture, in the data's own units."""
        study = self.study
        axes = [
            (axis - centre) / spread for axis, centre, spread in zip(self.axes, study.centre, study.spread, strict=True)
        ]
        return on_grid(model, axes) / study.spread.prod()

    def density(self, heights: Array, *, moving: bool = False) -> Track:
        if self.flat:
            outline = marks.xy(self.axes[0], heights.clip(max=4 * self.peak))
            ends = np.broadcast_to(marks.xy(self.axes[0][[-1, 0]], 0), (*outline.shape[:-2], 2, 2))
            outline = np.concatenate([outline, ends], axis=-2)
            return Lines(
                Frames(outline, glide=not self.blocky) if moving else outline, colour=theme.ACCENT, fill=0.15, width=2.5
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
        )

    def place(self, values: Matrix, strip: int = 0) -> Matrix:
        """Where points are drawn. Those of one column lie in a strip under the curve, spread out to be seen."""
        if not self.flat:
            return values
        return marks.xy(values[:, 0], -self.peak * (0.05 + 0.17 * strip + 0.12 * strip_heights(len(values))))

    def rows(self, places: Vector, strip: int = 0, **style: Any) -> Points:
        """These rows of the data."""
        data = self.study.data
        hover = {"row": data.rows[places] + 1} | dict(zip(data.names, data.values[places].T, strict=True))
        style = {"colour": theme.TRAINING, "size": 6 if len(self.drawn) < 800 else 4, "given": True, **style}
        return Points(self.place(data.values[places], strip), link="row", ids=data.rows[places], hover=hover, **style)

    def panel(self, title: Texts, tracks: Sequence[Track], legend: Sequence[Key], strips: int = 1) -> Plot:
        names = self.study.data.names
        if self.flat:
            ticks = {float(tick): f"{tick:.3g}" for tick in significant(self.peak / 3, 1) * np.arange(7)}
            y = Axis("density", (-self.peak * (0.05 + 0.17 * strips), 1.5 * self.peak), ticks=ticks)
        else:
            y = Axis(names[1], self.ranges[1])
        return Plot("density", title, tracks, x=Axis(names[0], self.ranges[0]), y=y, legend=legend)
