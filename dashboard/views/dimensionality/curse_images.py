"""Real images are rare: random pixels never make one, and shuffling one's pixels destroys it."""

from typing import TYPE_CHECKING

import numpy as np

from ....engine.arrays import Array
from ....engine.dimensionality.curse import brightness, neighbour_correlation, random_images, shuffled
from ....engine.dimensionality.distances import distance_to_nearest
from ....engine.errors import InputError
from ...scene import Axis, Code, Download, Frames, Lines, Metric, Plot, Points, Scene, Text, marks, theme
from ...scene.words import number
from ..memo import remember
from .pictures import DIGITS_SCRIPT, digits, on_white, picture, sheet, squares

if TYPE_CHECKING:
    from .curse import Settings

_DRAWS, _ACROSS, _DOWN = 18, 8, 4
_AT_ONCE = _ACROSS * _DOWN
_KNOWN = 1200  # the digits that others are compared with
_PHOTO_SIDE, _PAIRS = 340, 1500
_SHARES = np.linspace(0, 1, 11)


def random_pixels(s: "Settings") -> Scene:
    count, pixels = _DRAWS * _AT_ONCE, digits()[0]
    kinds = {"real": pixels[_KNOWN : _KNOWN + count], "random": random_images(count, s.seed)}
    gaps = remember(s.seed, lambda: {name: distance_to_nearest(rows, pixels[:_KNOWN]) for name, rows in kinds.items()})
    sheets = {name: Frames(squares(rows).reshape(_DRAWS, _AT_ONCE, 8, 8)) for name, rows in kinds.items()}
    drawn = np.arange(1, _DRAWS + 1) * _AT_ONCE
    closest, loneliest = np.minimum.accumulate(gaps["random"]), np.maximum.accumulate(gaps["real"])

    edges, tracks = np.arange(0, 74, 1.5), []
    for (name, values), colour in zip(gaps.items(), (theme.BLUE, theme.RED), strict=True):
        heights = np.array([np.histogram(values[:so_far], edges)[0] for so_far in drawn])
        tracks += [
            Lines(Frames(marks.bars(edges[1:] - 0.75, heights, 1.35), glide=True), colour=colour, fill=0.8, width=0),
            Text([[np.quantile(values, 0.1 if name == "random" else 0.95), np.inf]], [name], colour=colour, bold=True,
                 place="below left" if name == "random" else "below right"),
        ]  # fmt: skip
    x, y = Axis("distance", (0, 72)), Axis("images")
    return Scene(
        [
            sheet("random", "Pixels drawn at random", sheets["random"], _ACROSS, _DOWN, given=True),
            sheet("real", "Digits written by people", sheets["real"], _ACROSS, _DOWN, given=True),
            Plot("gaps", f"Distance to the nearest of {_KNOWN:,} other digits", tracks, x=x, y=y),
        ],
        [
            f"After {so_far} draws, the luckiest random image is still {closest[so_far - 1]:.1f} from a digit, and "
            f"the oddest real one only {loneliest[so_far - 1]:.1f}. Digits fill a tiny corner of the space."
            for so_far in drawn
        ],
        results=lambda: {"closest_random": closest[-1], "farthest_real": loneliest[-1], "draws": count},
        layout=["random real"] * 4 + ["gaps gaps"] * 3,
        seconds=0.3,
        phases=["Draw again"] * (_DRAWS - 1) + [""],
        hint="Change the seed as often as you like: a digit will not turn up.",
        metrics=[
            Metric("Possible images", number(17.0**64, 2), "17 shades for each of 64 pixels."),
            Metric("Drawn", Frames([str(so_far) for so_far in drawn])),
            Metric("Closest random image", Frames([f"{closest[so_far - 1]:.1f}" for so_far in drawn])),
        ],
        formula=[r"17^{64} \approx 5.6 \times 10^{78} \text{ images}"],
        code=Code.of(random_images, distance_to_nearest),
        script=lambda: (
            "from mlscope.engine.dimensionality.curse import random_images\n"
            f"from mlscope.engine.dimensionality.distances import distance_to_nearest\n{DIGITS_SCRIPT}"
            f"gaps = distance_to_nearest(random_images({count}, seed={s.seed}), digits[:{_KNOWN}])\n"
            "results = {'closest_random': gaps.min()}\n"
        ),
        downloads=[Download.table("Distances", "distances.csv", lambda: gaps)],
    )  # fmt: skip


def shuffled_pixels(s: "Settings") -> Scene:
    pixels, notes = on_white(s.photo, _PHOTO_SIDE)
    if np.isnan(neighbour_correlation(brightness(pixels))):
        raise InputError("This photo is of one shade, or too narrow, so neighbouring pixels cannot be correlated.")
    frames, correlations, pairs = remember((s.photo.digest, s.seed), lambda: _shuffling(pixels, s.seed))
    shares = np.bincount(brightness(pixels).astype(int).ravel() // 8, minlength=32) * 300 / pixels.size
    histogram = [Lines(marks.bars(np.arange(4, 256, 8), shares, 7), colour=theme.MUTED, fill=0.8, width=0)]
    dots = [Points(Frames(pairs, glide=True), colour=theme.BLUE, size=3.5, opacity=0.5)]
    written = [number(round(value, 2)) for value in correlations]
    captions = [
        f"{share:.0%} shuffled: exactly the same pixel values, but a pixel's correlation with its neighbour is {text}."
        for share, text in zip(_SHARES, written, strict=True)
    ]
    captions[0] = (
        f"In the photo, a pixel's correlation with its neighbour is {written[0]}. Does the order of pixels matter?"
    )
    captions[-1] += " The picture was in their order."
    return Scene(
        [
            picture("photo", "The photo", pixels, pixels.shape, given=True),
            picture(
                "shuffled",
                Frames([f"{share:.0%} shuffled" for share in _SHARES]),
                Frames(frames),
                pixels.shape,
                smooth=False,
            ),
            Plot("values", "The values never change", histogram, x=Axis("brightness", (0, 256)), y=Axis("% of pixels")),
            Plot(
                "pairs",
                "Neighbours do",
                dots,
                x=Axis("a pixel's brightness", (0, 256)),
                y=Axis("the next", (0, 256)),
            ),
        ],
        captions,
        results=lambda: {"neighbour_correlation": correlations[0], "shuffled_correlation": correlations[-1]},
        layout=["photo shuffled"] * 3 + ["values pairs"] * 2,
        seconds=0.45,
        hint="Letters in a sentence and samples in a sound are the same: shuffle them, and the meaning goes.",
        metrics=[
            Metric(
                "Correlation with the next pixel", Frames(written), "In brightness, the mean of red, green and blue."
            )
        ],
        notes=[*notes, f"The correlation uses every pair of neighbours; the plot shows {pairs.shape[1]:,}."],
        formula=[r"r = \mathrm{corr}(x_{i,j}, \; x_{i,j+1})"],
        code=Code.of(shuffled, neighbour_correlation),
        script=lambda: (
            "from mlscope.engine.dimensionality.compression import opaque\n"
            "from mlscope.engine.dimensionality.curse import brightness, neighbour_correlation, shuffled\n\n"
            f"pixels = opaque(data.reduced({_PHOTO_SIDE}))\n"
            f"first, *_, last = shuffled(pixels, [step / 10 for step in range(11)], seed={s.seed})\n"
            "before, after = (neighbour_correlation(brightness(image)) for image in (first, last))\n"
            "results = {'neighbour_correlation': before, 'shuffled_correlation': after}\n"
        ),
        downloads=[
            Download.table(
                "Correlations",
                "shuffle.csv",
                lambda: {"shuffled": _SHARES, "correlation": correlations},
            )
        ],
    )


def _shuffling(pixels: Array, seed: int) -> tuple[Array, list[float], Array]:
    frames = np.array(list(shuffled(pixels, _SHARES, seed)))
    greys, (height, width) = brightness(frames), pixels.shape[:2]
    places = height * (width - 1)
    line, column = np.divmod(np.random.default_rng(seed).choice(places, min(_PAIRS, places), replace=False), width - 1)
    return (
        frames,
        [neighbour_correlation(grey) for grey in greys],
        marks.xy(greys[:, line, column], greys[:, line, column + 1]),
    )
