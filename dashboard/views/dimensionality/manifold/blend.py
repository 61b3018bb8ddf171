"""Two ways between two pictures of one object: the straight one leaves the set of real pictures."""

import numpy as np

from .....engine.dimensionality.rendering import cross_fade
from .....engine.dimensionality.studies.ducks import SIDE, blend
from ....scene import Axis, Code, Counter, Download, Frames, Image, Key, Lines, Metric, Plot, Scene, marks, theme
from ....scene.words import number
from ..shared.pictures import around, picture, squares
from .guide import BLEND
from .maps import flat_map
from .settings import Settings


def blending(s: Settings) -> Scene:
    study = blend(s.gap, s.tilt)
    ducks, arc, shares, misses = study.real.pictures, study.real.arc, study.shares, study.misses
    turned, faded = study.ways
    ways, size = study.real.axes.encode(study.ways), 0.3 * np.abs(arc).max()
    travelled = np.linalg.norm(np.diff(arc, axis=0), axis=1).cumsum()
    spots = np.searchsorted(travelled, np.linspace(0, travelled[-1], 7))
    outward = arc[spots] - (arc[0] + arc[-1]) / 2
    outside = arc[spots] + 0.9 * size * outward / np.linalg.norm(outward, axis=1, keepdims=True)
    colours = {"group": [0, 1], "palette": (theme.GREEN, theme.RED)}
    tracks = [
        Lines(arc, colour=theme.MUTED, width=2, given=True, name="manifold"),
        Image(squares(ducks[spots], 1), extent=around(outside, size), given=True, name="ducks"),
        marks.growing(ways, width=4, name="ways", **colours),
    ]
    legend = [Key("rotation", theme.GREEN, dash="solid"), Key("cross-fade", theme.RED, dash="solid")]
    curves = [marks.growing(marks.xy(100 * shares, misses), width=3, name="distances", **colours)]
    captions = [
        f"{share:.0%} of the way: the rotation is a real picture of the duck. The cross-fade is "
        + (f"{number(miss, 2)} from the nearest real one." if miss else "one too, but only here at the end.")
        for share, miss in zip(shares, misses[1], strict=True)
    ]
    captions[0] = f"Two pictures, {s.gap // 2 * 2}° apart. Is the picture halfway between them a duck?"
    x, y = Axis("% of the way", (0, 100)), Axis("distance", (-0.3, max(1.1 * misses.max(), 7)))
    return Scene(
        [
            flat_map("map", "Every turn, on the principal plane", tracks, legend=legend),
            picture("turned", "Rotation", Frames(squares(turned, 1)), (SIDE, SIDE), edge=theme.GREEN),
            picture("faded", "Cross-fade", Frames(squares(faded, 1)), (SIDE, SIDE), edge=theme.RED),
            Plot("misses", "To the nearest real picture", curves, x=x, y=y, timeline=100 * shares, detail=True),
        ],
        captions,
        results=study.results,
        guide=BLEND,
        counter=Counter("Step", np.arange(len(shares))),
        layout=["map map map turned faded", "map map map misses misses"],
        seconds=0.12,
        focus=len(shares) // 2,
        hint="Bring the two pictures closer: over a small angle, the manifold is nearly straight.",
        metrics=[
            Metric(
                f"{name}: distance from the manifold",
                Frames.of(number, way, 2),
                "To the nearest real picture.",
            )
            for name, way in zip(("Rotation", "Cross-fade"), misses, strict=True)
        ],
        notes=study.notes,
        formula=[r"\text{cross-fade: } (1 - t)\,x(0) + t\,x(\theta), \quad \text{rotation: } x(t\,\theta)"],
        code=Code.of(blend, cross_fade),
        downloads=[Download("Distances", "blend.csv", study.table)],
    )
