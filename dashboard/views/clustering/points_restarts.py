"""Restarts of k-means side by side: the start decides where it ends."""

from dataclasses import replace

import numpy as np

from ....engine.clustering.kmeans import Assign, Move
from ....engine.clustering.starts import Attempt, optima, restart
from ....engine.errors import InputError, Remedy
from ...scene import Button, Code, Frames, Metric, Plot, Scene
from ...scene.words import counted, number
from . import half_steps, kmeans_marks, starting
from .points_settings import Settings
from .space import Space
from .steering import steer

_PANELS = 6


def scene(s: Settings, space: Space, best_run: Scene) -> Scene:
    attempts = starting.attempts_of(s, space)
    endings = optima(attempts)
    # The best and the worst endings are sure of a panel; then the other endings, then the first restarts.
    wanted = [endings[0], endings[-1], *endings, *attempts]
    numbers = sorted(list(dict.fromkeys(_number(attempts, attempt) for attempt in wanted))[:_PANELS])
    distance = starting.distance_of(s)
    runs = [[frame.step for frame in steer(space, [attempts[n - 1].start], [], distance)] for n in numbers]
    lowest = min(run[-1].inertia for run in runs if isinstance(run[-1], Assign))
    length = max(map(len, runs))

    def panel(place: int, steps: list[half_steps.Step]) -> Plot:
        titles = [
            f"Start {numbers[place]}" + (f": {number(step.inertia)}" if isinstance(step, Assign | Move) else "")
            for step in steps
        ]
        end = steps[-1]
        assert isinstance(end, Assign)
        excess = end.inertia / lowest - 1 if lowest else float(end.inertia > 0)
        titles[-1] += (
            ", the best" if excess < 1e-9 else f", stuck +{excess:.0%}" if excess >= 0.01 and lowest else ", stuck"
        )
        tracks = [
            *kmeans_marks.cells(space, steps, distance, small=True),
            space.dots(Frames(kmeans_marks.labels_by_frame(space, steps, distance)), small=True),
            *kmeans_marks.centres(*kmeans_marks.centre_paths(space, steps), small=True),
        ]
        opening = {"show": "steps", "attempt": numbers[place], "edits": None}
        return space.plot(f"start{place}", Frames(titles), tracks, small=True, on_click=lambda _: opening)

    def caption(frame: int) -> str:
        if frame == 0:
            return (
                f"{counted(len(runs), 'start')} of {len(attempts)}, on the same points. "
                f"Will they all end in the same place?"
            )
        if frame == length - 1 and len(endings) == 1:
            return (
                f"Every start ends at inertia {number(endings[0].end.inertia)}. "
                f"That is good evidence, but no proof, that it is the best."
            )
        if frame == length - 1:
            low, high = (number(ending.end.inertia) for ending in (endings[0], endings[-1]))
            return (
                f"All have converged, to {len(endings)} different endings with inertia from {low} to {high}. "
                f"Converged does not mean best, so we keep the lowest."
            )
        going = sum(len(run) - 1 > frame for run in runs)
        return (
            f"{'Assign' if frame % 2 else 'Move'} {(frame + 1) // 2}: "
            f"each title gives that run's inertia. {counted(going, 'run is', 'runs are')} still going."
        )

    names = [f"start{place}" for place in range(len(runs))]
    across = 3 if len(names) > 4 else 2 if len(names) > 3 else len(names)
    names += ["."] * (-len(names) % across)
    harder = Button.setting("Try random starts, k = 5", {"start": "random", "k": 5, "attempt": None, "edits": None})
    return replace(
        best_run,
        panels=[panel(place, steps) for place, steps in enumerate(runs)],
        captions=[caption(frame) for frame in range(length)],
        layout=[" ".join(names[first : first + across]) for first in range(0, len(names), across)],
        seconds=half_steps.pace(length),
        phases=[*(["Assign", "Move centres"] * length)[: length - 1], "Done"],
        hint="Click a panel to step through that run.",
        metrics=[Metric("Different endings", f"{len(endings)} in {counted(len(attempts), 'start')}")],
        buttons=[harder] * (len(endings) == 1 and s.k < 5 < len(space.points)),
        arithmetic=[
            "J = " + ", ".join(number(getattr(run[min(frame, len(run) - 1)], "inertia", np.nan)) for run in runs)
            if frame
            else "No point has a cluster yet."
            for frame in range(length)
        ],
        code=Code.of(restart, optima),
    )


def check(s: Settings) -> None:
    if s.method != "kmeans" or s.by_hand:
        changes = {"method": "kmeans", "start": "random", "centres": None, "show": "restarts"}
        raise InputError(
            "Restarts compare random starts of k-means.", Remedy("Use k-means from random starts", changes)
        )


def _number(attempts: list[Attempt], attempt: Attempt) -> int:
    return [each is attempt for each in attempts].index(True) + 1
