"""Where the centres of the points view start: from restarts, or where the user puts them."""

from typing import cast

import numpy as np

from ....engine.arrays import Matrix, Vector
from ....engine.clustering.nearest import Distance, nearest
from ....engine.clustering.starts import RESTART_ROWS, Attempt, Start, best, restart
from ....engine.errors import InputError, Remedy
from ...scene import Changes, Gesture, Plot, Points, Scene, theme
from ...scene.words import counted, point
from ..memo import remember
from .grouping import Grouping, Outcome
from .points_settings import MOST_CLUSTERS, Settings
from .space import Space


def distance_of(s: Settings) -> Distance:
    return cast(Distance, s.distance) if s.applies("distance") else "euclidean"


def attempts_of(s: Settings, space: Space) -> list[Attempt]:
    k, restarts, seed, start, distance = s.k, s.restarts, s.seed, cast(Start, s.start), distance_of(s)
    return remember(
        (space.key, k, restarts, seed, start, distance),
        lambda: restart(space.points, k, restarts=restarts, seed=seed, start=start, distance=distance),
    )


def restart_call(s: Settings) -> str:
    """`attempts_of`, as a script writes it."""
    return (
        f"restart(points, {s.k}, restarts={s.restarts}, seed={s.seed}, start={s.start!r}, distance={distance_of(s)!r})"
    )


def restart_notes(s: Settings, space: Space) -> list[str]:
    sampled = not s.by_hand and len(space.points) > RESTART_ROWS
    return ["Starts are chosen on a sample of the rows; the run that is shown uses every row."] if sampled else []


def placed_centres(s: Settings, space: Space) -> Matrix:
    d = space.points.shape[1]
    if len(s.centres) % d or len(s.centres) > d * MOST_CLUSTERS:
        raise InputError(
            f"centres needs {counted(d, 'number')} for each of up to {MOST_CLUSTERS} centres, not {len(s.centres)}.",
            Remedy("Clear them", {"centres": None}),
        )
    return space.encoder.from_units(np.reshape(s.centres, (-1, d)))


def start_from(space: Space, centres: Matrix) -> Changes:
    """The settings that start a run from these centres, rounded to keep the link short."""
    spans = np.ptp(space.drawn, axis=0) * space.encoder.spread
    digits = 4 - np.ceil(np.log10(np.where(spans > 0, spans, 1e-4))).astype(int)
    units = space.encoder.to_units(centres[:MOST_CLUSTERS]).tolist()
    numbers = [round(value, int(places)) for row in units for value, places in zip(row, digits, strict=True)]
    return {"start": "hand", "centres": numbers, "edits": None, "attempt": None, "frame": 0}


def changed(space: Space, centres: Matrix, verb: str, centre: int, x: float, y: float) -> Matrix:
    """The centres after a "move", "add" or "remove" at a place on the plot."""
    if verb == "add":
        return np.vstack([centres, space.under(x, y)])
    if verb == "remove":
        return np.delete(centres, centre, axis=0)
    moved = centres.copy()
    moved[centre] = space.from_plot(np.array([x, y]), centres[centre])
    return moved


def waiting(s: Settings, space: Space) -> Outcome:
    """The bare points, until a first centre is placed."""

    def place(gesture: Gesture) -> Changes:
        return start_from(space, space.under(gesture.x, gesture.y)[None])

    plot = space.plot(
        "points", "Where should the centres start?", [space.dots(marker=markers(s, space))], on_click=place
    )
    caption = "Click the plot to place each starting centre, then step through the run."
    scene = Scene(
        [plot],
        [caption],
        results=lambda: {"centres": [], "inertia": None, "sizes": []},
        notes=["No centres are placed yet."],
    )
    return Outcome(scene, None)


def markers(s: Settings, space: Space) -> Vector | None:
    """Shapes for the known labels, if they are to show; otherwise a point's shape follows its cluster."""
    return space.truth.codes[space.rows].clip(0) if s.show_labels and space.truth else None


def beside(space: Space, k: int, seed: int) -> Plot:
    """A small picture of what k-means makes of the drawn points, to hold another method against."""
    k = min(max(k, 1), MOST_CLUSTERS)

    def fit() -> Grouping:
        centres = best(restart(space.points, k, seed=seed)).end.centres
        return Grouping(space, nearest(space.points, centres)[0], centres)

    return small_plot("kmeans", f"k-means, k = {k}", remember((space.key, k, seed), fit))


def small_plot(name: str, title: str, grouping: Grouping) -> Plot:
    space = grouping.space
    centres = Points(space.to_plot(grouping.centres), group=np.arange(len(grouping.centres)), size=11, edge=theme.INK)
    dots = space.dots(grouping.labels[space.rows], small=True, given=False)
    return space.plot(name, grouping.titled(title), [dots, centres], small=True)


def brief(centre: Vector) -> str:
    return point(centre, most=5)
