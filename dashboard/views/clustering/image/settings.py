"""The settings of the photo view."""

from typing import cast

from .....engine.clustering.photo.colours import ColourSpace
from .....engine.clustering.starts import Start
from .....engine.clustering.studies.photo import MOST_COLOURS, ColourStarts, Repainting, cloud_of, repainting
from ...settings import Auto, Choice, Flag, Integer, Number, Numbers, showing
from ...sources import DataSettings, source, title_of


class Settings(DataSettings):
    sample = source("china", "coffee", "astronaut", "chelsea", "rocket", "camera", kinds=("photo",))
    show = Choice(
        "steps", "Show", "One run of k-means, the result for every k, or k-means beside SLIC's regions.",
        options={"steps": "Steps", "sweep": "Every k", "slic": "Superpixels"}, subject=True,
    )  # fmt: skip
    k = Integer(
        8, "Colours, k", "How many colours the photo is repainted with.",
        range=(1, MOST_COLOURS), log=True, live=True, resets=("isolate",),
    )  # fmt: skip
    space = Choice(
        "lab", "Colour space", "Where distance is measured. In Lab, equal distances look about equally different.",
        options={"rgb": "RGB", "lab": "Lab"},
    )  # fmt: skip
    position = Number(
        0.0, "Position weight", "At 1, opposite edges of the photo are as far apart as black is from white.",
        range=(0, 10), slider=(0, 3), live=True,
    )  # fmt: skip
    outlines = Flag(False, "Outlines", "Draw the borders between clusters.")
    regions = Integer(
        150, "SLIC regions", "About how many regions SLIC looks for.",
        range=(2, 1000), log=True, when=showing("slic"),
    )  # fmt: skip
    compactness = Number(
        10.0, "SLIC compactness", "Higher gives squarer regions; lower follows the colours more closely.",
        range=(0.1, 100), slider=(1, 100), log=True, more=True, when=showing("slic"),
    )  # fmt: skip
    cloud = Choice(
        "3d", "Colour cloud", "All three colour axes, or the plane along which the colours vary most.",
        options={"3d": "3D", "2d": "2D"}, more=True, when=showing("steps"),
    )  # fmt: skip
    start = Choice(
        "kmeans++", "Initialisation", "k-means++ prefers colours far from those it has; random takes any pixels.",
        options={"kmeans++": "k-means++", "random": "Random"}, more=True,
    )  # fmt: skip
    restarts = Auto(Integer(3, "Restarts", "Runs from different starts; the best is shown.", range=(1, 20), more=True))
    shuffle = Flag(False, "Shuffle the pixels", "Scatter the pixels: the same colours, but no objects.", more=True)
    wipe = Number(
        0.3, "Wipe", "The share of the width, from the left, that shows the original.",
        range=(0, 1), hidden=True, when=lambda s: s.show != "slic",
    )  # fmt: skip
    isolate = Integer(
        0, "Isolate", "Show only this cluster, counted from 1; 0 shows all.",
        range=(0, MOST_COLOURS), hidden=True, of_data=True, when=showing("steps"),
    )  # fmt: skip
    picks = Numbers(
        (), "Picks", "Pixels whose colours start the first centroids, as column,row,column,row from the top left.",
        per=2, count=(0, 2 * MOST_COLOURS), range=(0, 1e6), hidden=True, of_data=True,
    )  # fmt: skip

    @property
    def title(self) -> str:
        return title_of(self.photo)

    def picked(self, k: int) -> list[tuple[int, int]]:
        return [(int(x), int(y)) for x, y in zip(self.picks[::2], self.picks[1::2], strict=True)][:k]

    def repainted(self) -> Repainting:
        cloud = cloud_of(self.photo, cast(ColourSpace, self.space), self.position, self.shuffle, self.seed)
        picks = tuple(self.picked(MOST_COLOURS))
        return repainting(cloud, ColourStarts(self.k, self.restarts, self.seed, cast(Start, self.start), picks))
