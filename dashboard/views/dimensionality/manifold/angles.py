"""Pictures of one object: two angles explain all their pixels, and Isomap finds both."""

import numpy as np

from .....engine.arrays import Array
from .....engine.dimensionality.studies.ducks import SIDE, STRIDE, TILTS, TURNS, duck_map
from ....scene import (
    Axis,
    Changes,
    Code,
    Counter,
    Download,
    Frames,
    Gesture,
    Image,
    Lines,
    Metric,
    Plot,
    Points,
    Scene,
    marks,
    theme,
)
from ....scene.words import number
from ..shared.pictures import around, picture, squares
from .guide import ANGLES
from .maps import flat_map
from .settings import Settings


def two_angles(s: Settings) -> Scene:
    study = duck_map()
    angles, pictures, found, agreement = study.angles, study.pictures, study.places, study.agreement
    tour = _tour(round((s.turn - TURNS[0]) / STRIDE), round((s.tilt - TILTS[0]) / STRIDE))
    every_third = np.flatnonzero(np.all(angles % (3 * STRIDE) == 0, axis=1))
    lattice = found.reshape(len(TILTS), len(TURNS), 2)

    def move(drag: Gesture) -> Changes:
        turn, tilt = np.clip([drag.x, drag.y], angles[0], angles[-1]).round()
        return {"turn": turn, "tilt": tilt, "frame": 0}

    frames = marks.boxes(*around(angles[tour], 15).T)
    grid = [
        Image(squares(pictures[every_third], 1), extent=around(angles[every_third], 14.4), given=True, name="ducks"),
        Lines(Frames(frames, glide=True), colour=theme.ACCENT, closed=True, width=4, given=True),
        marks.handles(Frames(angles[tour, None], glide=True), move, size=11, name="handles"),
    ]
    sheet = [
        Lines(lattice[::3], colour=theme.BLUE, width=1.2, name="turns"),
        Lines(lattice[:, ::3].swapaxes(0, 1), colour=theme.ORANGE, width=1.2, name="tilts"),
        Points(Frames(found[tour, None], glide=True), colour=theme.ACCENT, size=14, edge=theme.PAPER, name="now"),
    ]
    x, y = (
        Axis(f"{name} (degrees)", (values[0] - 7.5, values[-1] + 7.5), ticks={at: number(at) for at in values[::3]})
        for name, values in (("turn", TURNS), ("tilt", TILTS))
    )
    changed = np.count_nonzero(np.diff(pictures[tour], axis=0), axis=1)
    places = [f"Turn {number(turn)}°, tilt {number(tilt)}°" for turn, tilt in angles[tour]]
    return Scene(
        [
            Plot("angles", "One duck, seen from two angles", grid, x=x, y=y, equal=True, on_click=move),
            picture("duck", f"{SIDE**2:,} pixels", Frames(squares(pictures[tour], 1)), (SIDE, SIDE), given=True),
            flat_map("map", "Isomap, from the pixels alone", sheet),
        ],
        [
            f"{places[0]}. Each picture is a point in {SIDE**2:,} dimensions, yet all of them lie on one sheet with "
            "two directions, which Isomap finds.",
            *(
                f"{place}: a step of {STRIDE}° in one angle changed {count} pixels, and is one step on Isomap's map."
                for place, count in zip(places[1:], changed, strict=True)
            ),
        ],
        results=study.results,
        guide=ANGLES,
        counter=Counter("Step", np.arange(len(tour))),
        seconds=0.12,
        hint="Drag the handle to turn and tilt the duck.",
        metrics=[
            Metric("Features", f"{SIDE**2:,}", "One for each pixel."),
            Metric("Intrinsic dimension", "2", "The number of causes: the turn and the tilt."),
            Metric(
                "Correlation of the map's x with turn",
                f"{agreement['turn']:.3f}",
                "The size of their rank correlation.",
            ),
            Metric(
                "Correlation of its y with tilt",
                f"{agreement['tilt']:.3f}",
                "The size of their rank correlation.",
                detail=True,
            ),
        ],
        notes=study.notes,
        formula=[rf"x = \text{{render}}(\text{{turn}}, \text{{tilt}}) \in \mathbb{{R}}^{{{SIDE**2}}}"],
        code=Code.of(duck_map),
        downloads=[Download("Angles and map", "duck.csv", study.table)],
    )


def _tour(column: int, line: int) -> Array:
    """Lattice points round a rectangle from this one, so that only one angle changes at a time."""
    across, up = (12 if column <= 12 else -12), (6 if line <= 6 else -6)
    moves = np.repeat(np.sign([across, up, -across, -up]) * [1, len(TURNS), 1, len(TURNS)], [12, 6, 12, 6])
    return np.cumsum([line * len(TURNS) + column, *moves])
