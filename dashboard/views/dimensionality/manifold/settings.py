"""The settings of the manifold view."""

from collections.abc import Mapping

from .....engine.errors import InputError
from .....engine.own.kinds import TRANSFORMER
from ...settings import Choice, Integer, Number, Numbers, showing
from ...sources import DataSettings, source
from ..shared.rows import COLOUR, COLUMNS, MOST_DRAWN, SCALE, TARGET, measured

_SHOWS = {
    "isomap": "Isomap",
    "tsne": "t-SNE",
    "all": "All three maps",
    "angles": "Many pixels, two causes",
    "blend": "Rotation or cross-fade",
}


def _maps(s: "Settings") -> bool:
    return s.show not in ("angles", "blend")


class Settings(DataSettings):
    goal = "nothing"

    sample = source("swiss_roll", "string", "s_curve", "digits", "wine", "blobs", when=_maps)
    seed = DataSettings.seed.but(when=_maps)
    show = Choice(
        "isomap", "Show", "A way to map the data, or pictures of one object.",
        options=_SHOWS, subject=True, takes=TRANSFORMER, also="method", reserved=["pca"],
    )  # fmt: skip
    neighbours = Integer(
        8, "Neighbours", "How many of its nearest neighbours Isomap links each example to.",
        range=(1, 100), log=True, live=True, when=showing("isomap", "all"),
    )  # fmt: skip
    perplexity = Number(
        30, "Perplexity", "Roughly how many neighbours t-SNE tries to keep beside each example.",
        range=(1, 500), slider=(2, 100), log=True, when=showing("tsne", "all"),
    )  # fmt: skip
    steps = Integer(
        1000, "Steps", "How long t-SNE runs.", range=(1, 2000), slider=(250, 2000), when=showing("tsne", "all")
    )  # fmt: skip
    start = Choice(
        "pca", "Start", "Where t-SNE's points begin.",
        options={"pca": "From PCA", "random": "At random"}, more=True, when=showing("tsne", "all"),
    )  # fmt: skip
    zoom = Number(
        6, "Magnifier", "How far the magnifier zooms in on the middle of the path.",
        range=(1, 50), log=True, live=True, when=lambda s: s.show == "isomap" and _is_flat(s),
    )  # fmt: skip
    columns = COLUMNS.but(when=_maps)
    colour = COLOUR.but(when=_maps)
    target = TARGET.but(when=_maps)
    scale = SCALE.but(when=_maps, more=True)
    rows = Integer(
        2000, "Most rows", "A longer table is sampled: the work grows with the square of the rows.",
        range=(10, MOST_DRAWN), log=True, more=True, when=_maps,
    )  # fmt: skip
    ends = Numbers(
        (), "Path ends", "The two rows that the shortest path joins, counted from 1. At first, the farthest apart.",
        per=2, count=(0, 2), range=(1, 1e9), hidden=True, of_data=True, when=showing("isomap"),
    )  # fmt: skip
    turn = Number(
        -45, "Turn", "How far the duck is turned, in degrees.", range=(-60, 60), live=True, when=showing("angles")
    )  # fmt: skip
    tilt = Number(
        15, "Tilt", "From how high the duck is seen, in degrees.",
        range=(-30, 30), live=True, when=showing("angles", "blend"),
    )  # fmt: skip
    gap = Integer(
        150, "Angle between them", "How many degrees of turn lie between the two pictures.",
        range=(4, 180), live=True, when=showing("blend"),
    )  # fmt: skip

    def implied(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        return {"sample": "digits"} if texts.get("show") == "tsne" else {}


def _is_flat(s: Settings) -> bool:
    try:
        return len(measured(s).names) == 2
    except InputError:
        return False
