"""The race over a function of two variables: on its contour map, and on its surface."""

from dataclasses import replace
from typing import Literal

import numpy as np

from .....engine.arrays import Array, Matrix
from .....engine.optimization.judgement import rounded_down
from .....engine.optimization.landscapes import Window, contains, corners, grid
from ....scene import Axis, Frames, Key, Lines, Plot, Points, Surface, Text, Track, marks, theme
from ....scene.words import number
from ..shared.terrain import axes_of, contours_of, landmark_tracks
from .replay import Replay

ARROW = 0.13  # of the window's width: the longest arrow
CROWD = 0.1  # of the window's width: this close to its destination, a path's name would be in the way
MOST_NAMED = 4  # more names than this crowd the map; the standings name them all
MESH = 48

Side = Literal["above right", "below right", "above left", "below left"]
_SIDES: dict[Side, tuple[int, int]] = {
    "above right": (1, 1),
    "below right": (1, -1),
    "above left": (-1, 1),
    "below left": (-1, -1),
}


def contour_plot(race: Replay, under: list[Track] | None = None, title: str = "") -> Plot:
    """`under` takes the place of the shaded contours, and leaves out the arrows."""
    terrain = race.terrain
    pointers, legend = ([], []) if under else arrows(race)
    beside_start = race.start + 0.008 * terrain.width * np.array([1, -1])
    tracks = [
        *(under or [contours_of(terrain)]),
        *_paths(race, [racer.trail.positions for racer in race.racers]),
        *landmark_tracks(terrain, terrain.visible.positions),
        *pointers,
        Text([beside_start], ["start"], place="below right", colour=theme.ACCENT, bold=True, given=True),
        marks.handles([race.start], race.move_start, name="start"),
    ]
    x, y = axes_of(terrain)
    return Plot("map", title or "Contours of f", tracks, x=x, y=y, equal=True, legend=legend, on_click=race.move_start)


def _paths(race: Replay, vertices: list[Matrix]) -> list[Track]:
    """A name rides on its path's tip. Where tips crowd, at the end, it moves back to a clearing beside the path."""
    lines: list[Track] = []
    names: list[Track] = []
    clearings = _clearings(race) if len(race.racers) <= MOST_NAMED else []
    for place, (racer, points) in enumerate(zip(race.racers, vertices, strict=True)):
        home = racer.trail.positions[-1] if racer.landmark is None else racer.landmark.positions[0]
        away = np.abs(racer.trail.positions[race.shown(racer)] - home).max(axis=1)
        arrived = np.maximum.accumulate(away[::-1])[::-1] < CROWD * race.terrain.width
        label = Frames([[racer.title], [""]], index=(arrived | (race.shown(racer) == 0)).astype(int))
        glide = points.shape[1] == 2  # between two steps, a straight line leaves the surface
        lines.append(race.path(racer, points, glide=glide, width=1.8, dots=4.5, label=label, link="racer", ids=[place]))
        if clearings:
            step, side = clearings[place]
            born = [int(np.argmax(arrived & (race.shown(racer) >= step)))]
            names.append(
                Text(points[[step]], [racer.title], colour=race.colour_of(racer), bold=True, place=side, born=born)
            )
    return lines + names


def _clearings(race: Replay) -> list[tuple[int, Side]]:
    """For each path, the step and the side at which its name is furthest from everything else that is drawn."""
    window, width = race.terrain.window, race.terrain.width
    paths = [_evenly_spaced(racer.trail.positions[race.shown(racer)], window) for racer in race.racers]
    dots = [racer.trail.positions[race.shown(racer)[frames]] for racer, frames in zip(race.racers, paths, strict=True)]
    landmarks = race.terrain.visible.positions[:20]
    words = [landmarks + width * np.array([across, -0.04]) for across in (-0.04, 0, 0.04)]
    taken = np.concatenate([*dots, landmarks, *words, [race.start + width * np.array([0.04, -0.03])]])
    found: list[tuple[int, Side]] = []
    for place, (racer, own) in enumerate(zip(race.racers, dots, strict=True)):
        half = width * np.array([0.0062 * len(racer.title), 0.014])
        centres = own[:, None] + np.array(list(_SIDES.values())) * (half + 0.009 * width)
        room = np.maximum(*(np.abs(centres[..., axis, None] - taken[:, axis]) - half[axis] for axis in (0, 1)))
        others = np.concatenate([own[[0, -1]], *dots[:place], *dots[place + 1 :]])
        alone = np.hypot(own[:, :1] - others[:, 0], own[:, 1:] - others[:, 1]).min(axis=1, keepdims=True)
        score = room.min(axis=-1).clip(max=0.008 * width) + 0.1 * alone - width * ~contains(window, centres)
        dot, side = np.unravel_index(score.argmax(), score.shape)
        found.append((int(race.shown(racer)[paths[place][dot]]), list(_SIDES)[side]))
        taken = np.concatenate([taken, centres[dot, side] + np.linspace([-1, 0], [1, 0], 4) * half])
    return found


def _evenly_spaced(positions: Matrix, window: Window) -> Array:
    """Which of a path's positions to keep, so that at most 40 spread along its part in view."""
    travelled = np.append(0, np.abs(np.diff(positions.clip(*corners(window)), axis=0)).sum(axis=1).cumsum())
    return np.unique(np.searchsorted(travelled, np.linspace(0, travelled[-1], 40)))


def arrows(race: Replay) -> tuple[list[Track], list[Key]]:
    """The parts of the followed racer's next move, enlarged together so that they can be seen."""
    racer = race.followed
    steps = [racer.trail.run.steps[step] for step in race.shown(racer).tolist()]
    here, gradient, direction = (np.nan_to_num(part, posinf=0, neginf=0) for part in np.swapaxes(steps, 0, 1))
    parts = {"uphill (∇f)" if racer.trail.plan.maximise else "downhill (−∇f)": -gradient}
    if racer.optimizer.has_velocity:
        parts["velocity kept"] = gradient - direction
    vectors = np.stack(list(parts.values()), axis=1)
    lengths = np.hypot(vectors[..., 0], vectors[..., 1])
    longest = lengths.max(axis=1).clip(1e-300)
    # A cube root keeps both the first steep steps and the last gentle ones on screen.
    drawn = ARROW * race.terrain.width * np.cbrt(longest / longest[:10].max()).clip(max=1.3)
    tips = here[:, None] + vectors / longest[:, None, None] * drawn[:, None, None]
    seen = (lengths / longest[:, None] * drawn[:, None] > 0.018 * race.terrain.width) * 1.0
    colours = (theme.INK, theme.ACCENT)
    tracks: list[Track] = [
        Lines(
            Frames(marks.segments(here[:, None], tips)),
            name="arrows",
            arrow=True,
            width=2.2,
            group=np.arange(len(parts)),
            palette=colours,
            opacity=Frames(seen),
        )
    ]
    if len(race.racers) == 1:
        # The two partial derivatives, as the sides of which the gradient is the diagonal.
        sides = np.stack([here, marks.xy(tips[:, 0, 0], here[:, 1]), tips[:, 0]], axis=1)
        tracks.append(Lines(Frames(sides), name="partials", dash="dot", width=1.3, opacity=Frames(seen[:, :1])))
    return tracks, [Key(name, colour, dash="solid") for name, colour in zip(parts, colours, strict=False)]


def surface_plot(race: Replay) -> Plot:
    terrain = race.terrain
    # True proportions, unless the walls are so tall that the valley would be a flat floor.
    relief = terrain.relief if terrain.relief.squeeze > 300 else terrain.relief._replace(squeeze=0.0)

    def lifted(points: Array) -> Array:
        heights = relief.height(terrain.formula.value(points))
        inside = contains(terrain.window, points) & (np.abs(heights - 0.5) < 0.6)
        return np.where(inside[..., None], np.concatenate([points, heights[..., None]], axis=-1), np.nan)

    tracks = [
        Surface(lifted(grid(terrain.window, MESH)).reshape(-1, MESH, 3), scale=theme.PALE, name="surface", given=True),
        *landmark_tracks(terrain, lifted(terrain.visible.positions), named=False),
        *_paths(race, [lifted(racer.trail.positions) for racer in race.racers]),
        Points(lifted(race.start[None]), colour=theme.ACCENT, size=11, edge=theme.PAPER, name="start", given=True),
    ]
    if relief.squeeze:
        decades = 10.0 ** (np.floor(np.log10(relief.high - relief.low)) - np.arange(3))
        levels = np.ceil(relief.low / decades) * decades + decades
    else:
        gap = rounded_down((relief.high - relief.low) / 2.5)
        levels = gap * np.arange(np.ceil(relief.low / gap - 1e-6), relief.high / gap)
    heights = relief.height(levels).tolist()
    ticks = {height: number(level) for height, level in zip(heights, levels, strict=True) if -1e-6 < height <= 1}
    x, y = axes_of(terrain)
    z = Axis("f, log scale" if relief.squeeze else "f", (0, 1), ticks=ticks)
    return Plot("surface", "The surface of f", tracks, x=x, y=y, z=z, camera=(20.0, 38.0))


def small_map(race: Replay, *, draggable: bool = True) -> Plot:
    """The contour map as a side panel, where there is no room for words."""
    plot = contour_plot(race, [contours_of(race.terrain)])
    tracks = [
        replace(track, label=None) if isinstance(track, Lines) else track
        for track in plot.tracks
        if not isinstance(track, Text)
    ]
    if not draggable:
        tracks[-1] = Points([race.start], size=10, edge=theme.PAPER, given=True)
    return replace(plot, name="inset", tracks=tracks)
