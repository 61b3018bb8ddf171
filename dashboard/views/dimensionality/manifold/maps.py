"""What the pictures of PCA's, Isomap's and t-SNE's maps have in common."""

from typing import Any

import numpy as np

from .....engine.arrays import Array, Matrix, Vector
from .....engine.cache import cached
from .....engine.data.pixels import are_pixels, pixel_columns, square_side
from .....engine.data.table import Table
from .....engine.dimensionality.studies.maps import IsomapFit, MapComparison, TsneFit, compare_maps, map_rows, tsne_fit
from .....engine.own.kinds import takes_as_is
from ....scene import Download, Image, Lines, Plot, Text, Track, marks
from ....scene.words import percent
from ...sources import NO_COLUMN
from ..shared.pictures import squares
from ..shared.rows import looks, measured, standardises
from .settings import Settings

_QUICK_WORK = 4e8  # rows² × iterations


class Maps:
    """The rows that these settings map, and how they look."""

    def __init__(self, s: Settings) -> None:
        self.s, self.data = s, measured(s)
        self.scale = bool(s.scale) if takes_as_is(s.show) else standardises(s, self.data)
        self.mapped = map_rows(self.data, scale=self.scale, most=s.rows, seed=s.seed)
        self.drawn, self.rows, self.plane = self.mapped.drawn, self.mapped.rows, self.mapped.plane
        self.count = len(self.drawn)
        self.looks = looks(s, self.drawn, self.data.columns)
        self.along = "" if self.looks.column == NO_COLUMN else self.looks.column
        self.images = _images(s.table, self.drawn)
        self._tsne_arguments = self.mapped, s.perplexity, s.steps, s.start, s.seed

    def tsne(self) -> TsneFit:
        return tsne_fit(*self._tsne_arguments)

    @property
    def tsne_is_slow(self) -> bool:
        """Whether the wait for the whole run deserves an early picture."""
        return self.count**2 * self.s.steps > _QUICK_WORK and not tsne_fit.known(*self._tsne_arguments)

    def compared(self, *fits: IsomapFit | TsneFit) -> MapComparison:
        return compare_maps(self.data, self.mapped, *fits, along=self.along)

    def chosen(self) -> dict[str, object]:
        return {"columns": self.data.columns, "scale": self.scale, "colour": self.looks.column}

    def group_names(self, points: Matrix, frame: int = 0) -> list[Text]:
        """From this frame on, each colour's name in the middle of its points."""
        if "group" not in self.looks.style:
            return []
        group = self.looks.style["group"]
        present = np.unique(group[group >= 0])
        middles = np.array([np.median(points[group == each], axis=0) for each in present]).reshape(-1, 2)
        names = [self.looks.legend[each].label for each in present]
        return [Text(middles, names, size=1.4, bold=True, born=[frame] * len(names), name="labels")]

    def pca_panel(self, *extra: Track, **clicking: Any) -> Plot:
        title = f"PCA: {percent(self.mapped.axes.ratios.sum(), 0)} of the variance"
        if len(self.data.names) == 2:  # two components would change nothing
            title = "PCA: turned, and flattened to a line"
            heights = self.plane[:, 1].min() - np.ptp(self.plane[:, 0]) * np.array([0.08, 0.2])
            colours = {name: value for name, value in self.looks.style.items() if name in ("colour", "group", "rgb")}
            extra = (*extra, Lines(marks.xy(self.plane[:, :1], heights), width=0.5, **colours))
        return flat_map("pca", title, [self.looks.small(self.plane, **clicking), *extra])

    def hovered_panel(self, images: Array) -> Plot:
        """The image of the row under the pointer, in any panel; until then, the first row's."""
        frame = (0, 1, 0, 1)
        tracks = [
            Image(images[0], extent=frame, smooth=False, opacity=0.15),
            Text([[0.5, 0.5]], ["Hover over or\ntap a point"]),
            Image(
                images, extent=np.tile(frame, (self.count, 1)), smooth=False,
                link="row", ids=self.drawn, only_hovered=True,
            ),
        ]  # fmt: skip
        return marks.board("image", "The example as an image", tracks, frame, detail=True)


@cached
def _images(table: Table, drawn: Vector) -> Array | None:
    """Each drawn row as a grey picture, if the table's columns are the pixels of one."""
    names = pixel_columns(table)
    if not are_pixels(names) or not square_side(len(names)):
        return None
    pixels = np.nan_to_num(np.column_stack([table.numbers(name)[drawn] for name in names]))
    return squares(pixels - pixels.min(), float(np.ptp(pixels)) or 1)


def download(study: MapComparison) -> Download:
    return Download("Places on the maps", "maps.csv", study.table)


def flat_map(name: str, title: Any, tracks: list[Any], **more: Any) -> Plot:
    """A map's coordinates have no names or units, so its axes are not drawn."""
    return Plot(name, title, tracks, x=marks.HIDDEN, y=marks.HIDDEN, equal=True, **more)
