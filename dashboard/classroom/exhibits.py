"""Scenes made of the room's own replies: its table, and the race of its descents."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...engine.data.wording import counted
from ...engine.optimization.studies.crowd import Crowd, crowd_descent
from ...engine.optimization.terrain import terrain_of
from ..lessons.question import PLACE
from ..scene import Axis, Counter, Frames, Key, Lines, Plot, Points, Scene, Track, marks, theme
from ..scene.frames import pace
from ..scene.words import number
from ..views.optimization.descent.settings import DescentSettings
from ..views.optimization.shared.terrain import axes_of, contours_of, graph, landmark_tracks, where
from .poll import Poll
from .tables import class_table

CANVAS = [0.0, 10.0, 0.0, 10.0]
MOST_STEPS = 300


def exhibit(poll: Poll) -> Scene:
    """While the vote is open it holds no replies."""
    poll = replace(poll, rounds=[{}]) if poll.phase == "open" else poll
    return _race(poll) if poll.purpose == "race" else _scatter(poll)


def _scatter(poll: Poll) -> Scene:
    table, replies = class_table(poll), np.array(sorted(poll.replies.values()), dtype=float)
    names = [[], *poll.choices] if poll.kinds[0] == PLACE else poll.choices  # the choices of each column
    replies = replies.reshape(-1, len(names))
    x, y = (
        Axis(str(title), (-0.6, len(choices) - 0.4), ticks=dict(enumerate(choices))) if choices else Axis(str(title))
        for title, choices in zip(table.columns[:2], names, strict=False)
    )
    if poll.window:
        x, y = (replace(axis, range=marks.padded(CANVAS, 0.03)) for axis in (x, y))
    groups = names[-1]
    group = replies[:, -1].astype(int) if groups else None
    points = Points(replies[:, :2], group=group, colour=theme.BLUE, size=12, opacity=0.85, name="class")
    plot = Plot("class", "", [points] * bool(len(replies)), x=x, y=y, legend=marks.class_keys(groups))
    return Scene([plot], [""], results=dict)


def crowd_of(poll: Poll) -> Crowd:
    settings = DescentSettings(poll.texts)
    terrain, plan = terrain_of(settings.landscape.formula, settings.region), settings.plan(settings.followed)
    starts = np.array(list(poll.replies.values()), dtype=float).reshape(-1, 2)[:, : 1 if terrain.is_curve else 2]
    return crowd_descent(terrain, starts, replace(plan, steps=min(plan.steps, MOST_STEPS)))


def _race(poll: Poll) -> Scene:
    crowd = crowd_of(poll)
    terrain, (count, frames, _) = crowd.terrain, crowd.positions.shape
    landmarks, revealed = terrain.visible, poll.phase == "revealed"
    ground = graph(terrain, terrain.values, colour=theme.MUTED) if terrain.is_curve else contours_of(terrain)
    paths = marks.xy(crowd.positions[..., 0], crowd.values) if terrain.is_curve else crowd.positions
    tracks: list[Track] = [ground]
    legend, captions = [], [""]
    if count and revealed:
        ends = [end for end in np.unique(crowd.ends).tolist() if end >= 0]
        group = np.where(crowd.ends < 0, -1, np.searchsorted(ends, crowd.ends))
        reveal = Frames(np.arange(1, frames + 1))
        tracks.append(Lines(paths, group=group, reveal=reveal, width=1.4, opacity=0.8, name="paths"))
        legend = [
            Key(f"{np.sum(crowd.ends == end)} ended at {where(landmarks.positions[end], 3)}", theme.colour_of(place))
            for place, end in enumerate(ends[: len(theme.COLOURS)])
        ]
        captions = [
            f"{np.sum(crowd.arrivals <= step)} of {counted(count, 'descent')} have arrived." for step in range(frames)
        ]
    if revealed:
        places = marks.xy(landmarks.positions[:, 0], landmarks.values) if terrain.is_curve else landmarks.positions
        tracks += landmark_tracks(terrain, places, named=False)
    if count:
        tracks.append(Points(paths[:, 0], colour=theme.ACCENT, size=9, edge=theme.PAPER, name="starts"))
    x, y = axes_of(terrain)
    title = f"{crowd.plan.optimizer.title}, step size {number(crowd.plan.learning_rate)}"
    plot = Plot("race", title, tracks, x=x, y=y, equal=not terrain.is_curve, legend=legend)
    timing: dict[str, Any] = {"counter": Counter("Step", np.arange(len(captions))), "seconds": pace(frames, 8, 0.3)}
    return Scene([plot], captions, results=dict, **timing)


def race_outcomes(poll: Poll) -> dict[str, str]:
    crowd = crowd_of(poll)

    def outcome(place: int) -> str:
        end, steps, last = crowd.ends[place], crowd.arrivals[place], crowd.values[place, -1]
        if not np.isfinite(last):
            return "Your descent diverged, or left the function's domain."
        if end < 0:
            return f"Your descent had not settled after {counted(crowd.plan.steps, 'step')}, with f = {number(last)}."
        landmarks, ahead = crowd.terrain.visible, int(np.sum(crowd.arrivals < steps))
        return (
            f"Your descent reached the {landmarks.kinds[end]} at {where(landmarks.positions[end], 3)} in "
            f"{counted(int(steps), 'step')}. It came number {ahead + 1} of {len(crowd.ends)}."
        )

    return {device: outcome(place) for place, device in enumerate(poll.replies)}
