"""A picture lies in the order of its pixels: shuffling them destroys it."""

import numpy as np

from .....engine.arrays import Array
from .....engine.cache import cached
from .....engine.dimensionality.curse import brightness, neighbour_correlation, shuffled
from .....engine.dimensionality.studies.rare_images import Shuffling, shuffling
from ....scene import Axis, Code, Counter, Download, Frames, Lines, Metric, Plot, Points, Scene, marks, theme
from ....scene.words import number
from ..shared.pictures import picture
from .guide import SHUFFLE
from .settings import Settings

_PAIRS = 1500


def shuffled_pixels(s: Settings) -> Scene:
    study = shuffling(s.photo, s.seed)
    pixels, pairs = study.images[0], _neighbours(study, s.seed)
    shares = np.bincount(brightness(pixels).astype(int).ravel() // 8, minlength=32) * 300 / pixels.size
    histogram = [
        Lines(marks.bars(np.arange(4, 256, 8), shares, 7), colour=theme.MUTED, fill=0.8, width=0, name="values")
    ]
    dots = [Points(Frames(pairs), colour=theme.BLUE, size=3.5, opacity=0.5, name="pairs")]
    written = [number(round(value, 2)) for value in study.correlations]
    captions = [
        f"{share:.0%} shuffled: exactly the same pixel values, but a pixel's correlation with its neighbour is {text}."
        for share, text in zip(study.shares, written, strict=True)
    ]
    captions[0] = (
        f"In the photo, a pixel's correlation with its neighbour is {written[0]}. Does the order of pixels matter?"
    )
    captions[-1] += " Their order was what made the picture."
    return Scene(
        [
            picture("photo", "The photo", pixels, pixels.shape, given=True),
            picture(
                "shuffled",
                Frames([f"{share:.0%} shuffled" for share in study.shares]),
                Frames(study.images),
                pixels.shape,
                smooth=False,
            ),
            Plot(
                "values",
                "The pixel values never change",
                histogram,
                x=Axis("brightness", (0, 256)),
                y=Axis("% of pixels"),
                detail=True,
            ),
            Plot(
                "pairs",
                "Each pixel against its neighbour",
                dots,
                x=Axis("a pixel's brightness", (0, 256)),
                y=Axis("its neighbour's", (0, 256)),
            ),
        ],
        captions,
        results=study.results,
        guide=SHUFFLE,
        counter=Counter("Step", np.arange(len(captions))),
        layout=["photo shuffled"] * 3 + ["values pairs"] * 2,
        simple_layout=["shuffled shuffled photo", "shuffled shuffled pairs"],
        seconds=0.45,
        hint="Letters in a sentence and samples in a sound are the same: shuffle them, and the meaning goes.",
        metrics=[
            Metric(
                "Correlation with the next pixel", Frames(written), "In brightness, the mean of red, green and blue."
            )
        ],
        notes=[
            *s.photo.notes,
            *study.notes,
            f"The correlation uses every pair of neighbours; the plot shows {pairs.shape[1]:,}.",
        ],
        formula=[r"r = \mathrm{corr}(x_{i,j}, \; x_{i,j+1})"],
        code=Code.of(shuffled, neighbour_correlation),
        downloads=[Download("Correlations", "shuffle.csv", study.table)],
    )


@cached
def _neighbours(study: Shuffling, seed: int) -> Array:
    """The brightness at the same few places of each image, and just to their right."""
    height, width = study.images.shape[1:3]
    places = height * (width - 1)
    line, column = np.divmod(np.random.default_rng(seed).choice(places, min(_PAIRS, places), replace=False), width - 1)
    return marks.xy(brightness(study.images[:, line, column]), brightness(study.images[:, line, column + 1]))
