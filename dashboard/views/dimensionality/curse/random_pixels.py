"""Real images are rare: random pixels never make one."""

import numpy as np

from .....engine.dimensionality.curse import random_images
from .....engine.dimensionality.distances import distance_to_nearest
from .....engine.dimensionality.studies.rare_images import KNOWN_DIGITS, rarity
from ....scene import Axis, Code, Counter, Download, Frames, Lines, Metric, Plot, Scene, Text, marks, theme
from ....scene.words import number
from ..shared.pictures import sheet, squares
from .guide import RANDOM
from .settings import Settings

_DRAWS, _ACROSS, _DOWN = 18, 8, 4
_AT_ONCE = _ACROSS * _DOWN


def random_pixels(s: Settings) -> Scene:
    study = rarity(_DRAWS * _AT_ONCE, s.seed)
    gaps = study.gaps
    sheets = {name: Frames(squares(rows).reshape(_DRAWS, _AT_ONCE, 8, 8)) for name, rows in study.images.items()}
    drawn = np.arange(1, _DRAWS + 1) * _AT_ONCE
    closest, loneliest = study.records(drawn)

    edges, tracks = np.arange(0, 74, 1.5), []
    for (name, values), colour in zip(gaps.items(), (theme.BLUE, theme.RED), strict=True):
        heights = np.array([np.histogram(values[:so_far], edges)[0] for so_far in drawn])
        tracks += [
            Lines(Frames(marks.histogram(edges, heights)), colour=colour, fill=0.8, width=0, name=name),
            Text([[np.quantile(values, 0.1 if name == "random" else 0.95), np.inf]], [name], colour=colour, bold=True,
                 place="below left" if name == "random" else "below right", name=name),
        ]  # fmt: skip
    x, y = Axis("distance", (0, 72)), Axis("images")
    return Scene(
        [
            sheet("random", "Pixels drawn at random", sheets["random"], _ACROSS, _DOWN, given=True),
            sheet("real", "Digits written by people", sheets["real"], _ACROSS, _DOWN, given=True),
            Plot("gaps", f"Distance to the nearest of {KNOWN_DIGITS:,} other digits", tracks, x=x, y=y),
        ],
        [
            f"After {so_far} draws, the luckiest random image is still {random:.1f} from a digit, and "
            f"the oddest real one only {real:.1f}. Digits fill a tiny corner of the space."
            for so_far, random, real in zip(drawn, closest, loneliest, strict=True)
        ],
        results=study.results,
        guide=RANDOM,
        counter=Counter("Image", drawn),
        layout=["random real"] * 4 + ["gaps gaps"] * 3,
        seconds=0.3,
        phases=["Draw again"] * (_DRAWS - 1) + [""],
        hint="Change the seed as often as you like: a digit will not turn up.",
        metrics=[
            Metric("Possible images", number(17.0**64, 2), "17 shades for each of 64 pixels."),
            Metric(
                "Closest random image", Frames([f"{gap:.1f}" for gap in closest]), "Its distance to the nearest digit."
            ),
        ],
        formula=[r"17^{64} \approx 5.6 \times 10^{78} \text{ images}"],
        code=Code.of(random_images, distance_to_nearest),
        downloads=[Download("Distances", "distances.csv", study.table)],
    )
