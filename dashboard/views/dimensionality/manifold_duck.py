"""Pictures of one object: two angles explain all their pixels, and the straight way between two leaves the set."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ....engine.arrays import Array, Matrix
from ....engine.dimensionality.distances import distance_to_nearest, rank_correlation
from ....engine.dimensionality.isomap import Unrolled, isomap
from ....engine.dimensionality.pca import PrincipalAxes, fit_pca
from ....engine.dimensionality.rendering import angle_grid, cross_fade, render
from ...scene import (
    Axis,
    Changes,
    Code,
    Download,
    Frames,
    Gesture,
    Image,
    Key,
    Lines,
    Metric,
    Plot,
    Points,
    Scene,
    marks,
    theme,
)
from ...scene.words import number
from ..memo import remember
from .manifold_maps import flat_map
from .pictures import around, picture, squares

if TYPE_CHECKING:
    from .manifold import Settings

_SIDE, _STRIDE, _NEIGHBOURS = 40, 5, 8
_TURNS, _TILTS = np.arange(-60.0, 61, _STRIDE), np.arange(-30.0, 31, _STRIDE)
_IMPORTS = "import numpy as np\n\nfrom mlscope.engine.dimensionality.rendering import "
_BLEND_FRAMES = 31


def two_angles(s: "Settings") -> Scene:
    angles = angle_grid(_TURNS, _TILTS)
    pictures, found = remember("lattice", lambda: _mapped(angles))
    tour = _tour(round((s.turn - _TURNS[0]) / _STRIDE), round((s.tilt - _TILTS[0]) / _STRIDE))
    every_third = np.flatnonzero(np.all(angles % (3 * _STRIDE) == 0, axis=1))
    lattice = found.reshape(len(_TILTS), len(_TURNS), 2)
    agreement = {name: rank_correlation(found[:, axis], angles[:, axis]) for axis, name in enumerate(("turn", "tilt"))}

    def move(drag: Gesture) -> Changes:
        turn, tilt = np.clip([drag.x, drag.y], angles[0], angles[-1]).round()
        return {"turn": turn, "tilt": tilt, "frame": 0}

    frames = marks.boxes(*around(angles[tour], 15).T)
    grid = [
        Image(squares(pictures[every_third], 1), extent=around(angles[every_third], 14.4), given=True),
        Lines(Frames(frames, glide=True), colour=theme.ACCENT, closed=True, width=4, given=True),
        marks.handles(Frames(angles[tour, None], glide=True), move, size=11),
    ]
    sheet = [
        Lines(lattice[::3], colour=theme.BLUE, width=1.2),
        Lines(lattice[:, ::3].swapaxes(0, 1), colour=theme.ORANGE, width=1.2),
        Points(Frames(found[tour, None], glide=True), colour=theme.ACCENT, size=14, edge=theme.PAPER),
    ]
    x, y = (
        Axis(f"{name} (degrees)", (values[0] - 7.5, values[-1] + 7.5), ticks={at: number(at) for at in values[::3]})
        for name, values in (("turn", _TURNS), ("tilt", _TILTS))
    )
    changed = np.count_nonzero(np.diff(pictures[tour], axis=0), axis=1)
    places = [f"Turn {number(turn)}°, tilt {number(tilt)}°" for turn, tilt in angles[tour]]
    return Scene(
        [
            Plot("angles", "One duck, seen from two angles", grid, x=x, y=y, equal=True, on_click=move),
            picture("duck", f"{_SIDE**2:,} pixels", Frames(squares(pictures[tour], 1)), (_SIDE, _SIDE), given=True),
            flat_map("map", "Isomap, from the pixels alone", sheet),
        ],
        [
            f"{places[0]}. Each picture is a point in {_SIDE**2:,} dimensions, yet all of them lie on one sheet with "
            "two directions, which Isomap finds.",
            *(
                f"{place}: a step of {_STRIDE}° in one angle changed {count} pixels, and is one step on Isomap's map."
                for place, count in zip(places[1:], changed, strict=True)
            ),
        ],
        results=lambda: {"pixels": _SIDE**2, "pictures": len(angles), "rank_correlation": agreement},
        seconds=0.12,
        hint="Drag the handle to turn and tilt the duck.",
        metrics=[
            Metric("Pixels", f"{_SIDE**2:,}"),
            Metric("Causes", "2"),
            Metric("Map's x with turn", f"{agreement['turn']:.3f}", "The size of their rank correlation."),
            Metric("Map's y with tilt", f"{agreement['tilt']:.3f}", "The size of their rank correlation."),
        ],
        notes=[f"Isomap sees {len(angles)} pictures, {_STRIDE}° apart, with {_NEIGHBOURS} neighbours, and no angles."],
        formula=[rf"x = \text{{render}}(\text{{turn}}, \text{{tilt}}) \in \mathbb{{R}}^{{{_SIDE**2}}}"],
        code=Code.of(isomap, render),
        script=lambda: (
            f"{_IMPORTS}angle_grid, render\n"
            "from mlscope.engine.dimensionality.distances import rank_correlation\n"
            "from mlscope.engine.dimensionality.isomap import isomap\n\n"
            f"turn, tilt = angle_grid(np.arange(-60.0, 61, {_STRIDE}), np.arange(-30.0, 31, {_STRIDE})).T\n"
            f"*_, unrolled = isomap(render(turn, tilt, {_SIDE}), {_NEIGHBOURS})\nx, y = unrolled.points.T\n"
            "results = {'rank_correlation': {'turn': rank_correlation(x, turn), 'tilt': rank_correlation(y, tilt)}}\n"
        ),
        downloads=[
            Download(
                "Angles and map", "duck.csv",
                lambda: pd.DataFrame(np.hstack([angles, found]), columns=["turn", "tilt", "isomap_1", "isomap_2"]),
            )
        ],
    )  # fmt: skip


def _mapped(angles: Matrix) -> tuple[Matrix, Matrix]:
    pictures = render(angles[:, 0], angles[:, 1], _SIDE)
    *_, unrolled = isomap(pictures, _NEIGHBOURS)
    assert isinstance(unrolled, Unrolled)
    return pictures, unrolled.points * np.sign(np.sum(unrolled.points * angles, axis=0))


def _tour(column: int, line: int) -> Array:
    """Lattice points round a rectangle from this one, so that only one angle changes at a time."""
    across, up = (12 if column <= 12 else -12), (6 if line <= 6 else -6)
    moves = np.repeat(np.sign([across, up, -across, -up]) * [1, len(_TURNS), 1, len(_TURNS)], [12, 6, 12, 6])
    return np.cumsum([line * len(_TURNS) + column, *moves])


def blending(s: "Settings") -> Scene:
    tilt, half = _STRIDE * round(s.tilt / _STRIDE), s.gap // 2
    ducks, axes, arc = remember(tilt, lambda: _side_to_side(tilt))
    shares = np.linspace(0, 1, _BLEND_FRAMES)
    turns = np.round(90 + half * (2 * shares - 1)).astype(int)  # places among the ducks, which begin at −90°
    turned, faded = ducks[turns], cross_fade(ducks[turns[0]], ducks[turns[-1]], shares)
    misses = np.array([distance_to_nearest(way, ducks) for way in (turned, faded)])

    ways, size = np.array([arc[turns], axes.encode(faded)]), 0.3 * np.abs(arc).max()
    travelled = np.linalg.norm(np.diff(arc, axis=0), axis=1).cumsum()
    spots = np.searchsorted(travelled, np.linspace(0, travelled[-1], 7))
    outward = arc[spots] - (arc[0] + arc[-1]) / 2
    outside = arc[spots] + 0.9 * size * outward / np.linalg.norm(outward, axis=1, keepdims=True)
    colours = {"group": [0, 1], "palette": (theme.GREEN, theme.RED)}
    tracks = [
        Lines(arc, colour=theme.MUTED, width=2, given=True),
        Image(squares(ducks[spots], 1), extent=around(outside, size), given=True),
        marks.growing(ways, width=4, **colours),
    ]
    legend = [Key("rotation", theme.GREEN, dash="solid"), Key("cross-fade", theme.RED, dash="solid")]
    curves = [marks.growing(marks.xy(100 * shares, misses), width=3, **colours)]
    captions = [
        f"{share:.0%} of the way: the rotation is a real picture of the duck. The cross-fade is "
        + (f"{number(miss, 2)} from the nearest real one." if miss else "one too, but only here at the end.")
        for share, miss in zip(shares, misses[1], strict=True)
    ]
    captions[0] = f"Two pictures, {2 * half}° apart. Is the picture halfway between them a duck?"
    x, y = Axis("% of the way", (0, 100)), Axis("distance", (-0.3, max(1.1 * misses.max(), 7)))
    return Scene(
        [
            flat_map("map", "Every turn, on the principal plane", tracks, legend=legend),
            picture("turned", "Rotation", Frames(squares(turned, 1)), (_SIDE, _SIDE), edge=theme.GREEN),
            picture("faded", "Cross-fade", Frames(squares(faded, 1)), (_SIDE, _SIDE), edge=theme.RED),
            Plot("misses", "To the nearest real picture", curves, x=x, y=y, timeline=100 * shares),
        ],
        captions,
        results=lambda: {"rotation_distance": misses[0].max(), "cross_fade_distance": misses[1].max()},
        layout=["map map map turned faded", "map map map misses misses"],
        seconds=0.12,
        focus=_BLEND_FRAMES // 2,
        hint="Bring the two pictures closer: over a small angle, the manifold is nearly straight.",
        metrics=[
            Metric(f"{name}: off the manifold by", Frames([number(miss, 2) for miss in way]))
            for name, way in zip(("Rotation", "Cross-fade"), misses, strict=True)
        ],
        notes=[f"The real pictures are every whole turn from −90° to 90°, at a tilt of {tilt}°."],
        formula=[r"\text{cross-fade: } (1 - t)\,x(0) + t\,x(\theta), \quad \text{rotation: } x(t\,\theta)"],
        code=Code.of(cross_fade, distance_to_nearest, render),
        script=lambda: (
            f"{_IMPORTS}cross_fade, render\n"
            "from mlscope.engine.dimensionality.distances import distance_to_nearest\n\n"
            f"ducks = render(np.arange(-90.0, 91), np.full(181, {tilt}), {_SIDE})\n"
            f"faded = cross_fade(ducks[{turns[0]}], ducks[{turns[-1]}], np.linspace(0, 1, {_BLEND_FRAMES}))\n"
            "results = {'cross_fade_distance': distance_to_nearest(faded, ducks).max()}\n"
        ),
        downloads=[
            Download.table(
                "Distances", "blend.csv",
                lambda: {"share": shares, "rotation": misses[0], "cross_fade": misses[1]},
            )
        ],
    )  # fmt: skip


def _side_to_side(tilt: float) -> tuple[Matrix, PrincipalAxes, Matrix]:
    ducks = render(np.arange(-90.0, 91), np.full(181, tilt), _SIDE)
    axes = fit_pca(ducks, 2)
    return ducks, axes, axes.encode(ducks)
