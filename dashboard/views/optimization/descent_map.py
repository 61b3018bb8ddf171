"""The race over a function of two variables: on its contour map, and on its surface."""

from dataclasses import replace

import numpy as np

from ....engine.arrays import Array, Matrix
from ....engine.optimization.landscapes import contains, grid
from ...scene import Axis, Frames, Lines, Plot, Points, Surface, Text, Track, marks, theme
from ...scene.words import number
from .race import Race

ARROW = 0.13  # of the window's width: the longest arrow
MESH = 48


def contour_plot(race: Race, under: list[Track] | None = None, title: str = "") -> Plot:
    """`under` takes the place of the shaded contours."""
    terrain = race.terrain
    tracks = [
        *(under or [terrain.contours]),
        *terrain.landmark_tracks(terrain.visible.positions),
        *_paths(race, [racer.trail.positions for racer in race.racers]),
        *([] if under else arrows(race)),
        marks.handles([race.start], race.move_start),
        Text([race.start], ["start"], place="below right", colour=theme.ACCENT, bold=True, given=True),
    ]
    x, y = terrain.axes
    return Plot("map", title or "Contours of f", tracks, x=x, y=y, equal=True, on_click=race.move_start)


def _paths(race: Race, vertices: list[Matrix]) -> list[Track]:
    return [
        racer.path(points, width=1.8, dots=4.5, label=[racer.title], link="racer", ids=[place])
        for place, (racer, points) in enumerate(zip(race.racers, vertices, strict=True))
    ]


def arrows(race: Race) -> list[Track]:
    """The parts of the followed racer's next move, enlarged together so that they can be seen."""
    racer = race.followed
    steps = [racer.trail.run.steps[step] for step in racer.shown.tolist()]
    here, gradient, direction = (np.nan_to_num(part, posinf=0, neginf=0) for part in np.swapaxes(steps, 0, 1))
    parts = {"gradient" if racer.trail.plan.maximise else "−gradient": -gradient}
    if racer.optimizer.has_velocity:
        parts["momentum"] = gradient - direction
    vectors = np.stack(list(parts.values()), axis=1)
    lengths = np.hypot(vectors[..., 0], vectors[..., 1])
    longest = lengths.max(axis=1).clip(1e-300)
    # A cube root keeps both the first steep steps and the last gentle ones on screen.
    drawn = ARROW * race.terrain.width * np.cbrt(longest / longest[:10].max()).clip(max=1.3)
    tips = here[:, None] + vectors / longest[:, None, None] * drawn[:, None, None]
    seen = (lengths / longest[:, None] * drawn[:, None] > 0.018 * race.terrain.width) * 1.0
    tracks: list[Track] = [
        Lines(
            Frames(marks.segments(here[:, None], tips), glide=True),
            arrow=True,
            width=2.2,
            group=np.arange(len(parts)),
            palette=(theme.INK, theme.PINK),
            label=list(parts),
            opacity=Frames(seen, glide=True),
        )
    ]
    if len(race.racers) == 1:
        # The two partial derivatives, as the sides of which the gradient is the diagonal.
        sides = np.stack([here, marks.xy(tips[:, 0, 0], here[:, 1]), tips[:, 0]], axis=1)
        tracks.append(Lines(Frames(sides, glide=True), dash="dot", width=1.3, opacity=Frames(seen[:, :1], glide=True)))
    return tracks


def surface_plot(race: Race) -> Plot:
    terrain = race.terrain
    # True proportions, unless the walls are so tall that the valley would be a flat floor.
    relief = terrain.relief if terrain.relief.squeeze > 100 else terrain.relief._replace(squeeze=0.0)

    def lifted(points: Array) -> Array:
        heights = relief.height(terrain.formula.value(points))
        inside = contains(terrain.window, points) & (np.abs(heights - 0.5) < 0.6)
        return np.where(inside[..., None], np.concatenate([points, heights[..., None]], axis=-1), np.nan)

    tracks = [
        Surface(lifted(grid(terrain.window, MESH)).reshape(-1, MESH, 3), scale=theme.PALE, given=True),
        *terrain.landmark_tracks(lifted(terrain.visible.positions), named=False),
        *_paths(race, [lifted(racer.trail.positions) for racer in race.racers]),
        Points(lifted(race.start[None]), colour=theme.ACCENT, size=11, edge=theme.PAPER, given=True),
    ]
    levels = np.linspace(0, 1, 5)
    values = relief.value(levels)
    values = np.where(np.abs(values) < 1e-3 * np.abs(np.diff(values)).min(), 0, values)
    ticks = {float(level): number(value, 2) for level, value in zip(levels, values, strict=True)}
    x, y = terrain.axes
    z = Axis("f, log scale" if relief.squeeze else "f", (0, 1), ticks=ticks)
    return Plot("surface", "The surface of f", tracks, x=x, y=y, z=z, camera=(20.0, 38.0))


def small_map(race: Race, *, draggable: bool = True) -> Plot:
    """The contour map as a side panel, where there is no room for words."""
    plot = contour_plot(race, [race.terrain.contours])
    tracks = [
        replace(track, label=None) if isinstance(track, Lines) else track
        for track in plot.tracks
        if not isinstance(track, Text)
    ]
    if not draggable:
        tracks[-1] = Points([race.start], size=10, edge=theme.PAPER, given=True)
    return replace(plot, name="inset", tracks=tracks)
