"""Restarts of k-means side by side: the start decides where it ends."""

from dataclasses import replace

import numpy as np

from ....engine.arrays import Vector
from ....engine.clustering.starts import RESTART_ROWS, Attempt, optima, restart
from ....engine.errors import InputError, Remedy
from ...scene import Button, Code, Frames, Metric, Plot, Scene
from ...scene.frames import pace
from ...scene.words import counted, number
from . import half_steps, kmeans_marks, starting
from .half_steps import Step
from .points_settings import RESTARTS_SAMPLE, Settings
from .space import Space
from .steering import steer

_PANELS = 6
_ALIKE = 1.005  # endings this close in inertia look the same
_HARDER = Button.setting("Try random starts, k = 5", {"start": "random", "k": 5, "attempt": None, "edits": None})


def check(s: Settings) -> None:
    if s.method != "kmeans" or s.by_hand:
        changes = {"method": "kmeans", "start": "random", "centres": None, "show": "restarts"}
        raise InputError(
            "Restarts compare random starts of k-means.", Remedy("Use k-means from random starts", changes)
        )


def scene(s: Settings, space: Space, best_run: Scene) -> Scene:
    attempts = starting.attempts_of(s, space)
    endings = optima(attempts)
    # The best and the worst endings are sure of a panel; then the other endings, then the first restarts.
    wanted = [endings[0], endings[-1], *endings, *attempts]
    numbers = sorted(list(dict.fromkeys(_number(attempts, attempt) for attempt in wanted))[:_PANELS])
    runs = [
        [frame.step for frame in steer(space, [attempts[n - 1].start], [], starting.distance_of(s))] for n in numbers
    ]
    inertias = [half_steps.inertias(steps) for steps in runs]
    finals, length = np.array([each[-1] for each in inertias]), max(map(len, runs))
    different, tried = len(endings), len(attempts)
    if len(space.points) > RESTART_ROWS:  # the other restarts ran only on a sample, and stopped early
        different, tried = len({number(value) for value in finals}), len(runs)

    names = [f"start{place}" for place in range(len(runs))]
    panels = [
        _panel(s, space, name, n, steps, own, finals.min())
        for name, n, steps, own in zip(names, numbers, runs, inertias, strict=True)
    ]
    across = 2 if len(names) == 4 else min(len(names), 3)
    names += ["."] * (-len(names) % across)
    return replace(
        best_run,
        panels=panels,
        captions=[
            (
                f"{counted(len(runs), 'start')} of {len(attempts)}, on the same points. "
                f"Will they all end in the same place?"
            ),
            *(_progress(frame, runs) for frame in range(1, length - 1)),
            _verdict(different, finals),
        ],
        layout=[" ".join(names[first : first + across]) for first in range(0, len(names), across)],
        seconds=pace(length),
        phases=[*(["Assign", "Move centres"] * length)[: length - 1], ""],
        hint="Click a panel to step through that run.",
        metrics=[Metric("Different endings", f"{different} in {counted(tried, 'start')}")],
        buttons=[_HARDER] if finals.max() < _ALIKE * finals.min() and s.k < 5 < len(space.points) else [],
        arithmetic=["No point has a cluster yet."]
        + ["J = " + ", ".join(number(own[: frame + 1][-1]) for own in inertias) for frame in range(1, length)],
        code=Code.of(restart, optima),
    )


def _panel(
    s: Settings, space: Space, name: str, attempt: int, steps: list[Step], inertia: Vector, lowest: float
) -> Plot:
    titles = [f"Start {attempt}", *(f"Start {attempt}: {number(value)}" for value in inertia[1:])]
    if inertia[-1] <= lowest * (1 + 1e-9):
        titles[-1] += ", the best"
    elif lowest:
        titles[-1] += f", {number(100 * (inertia[-1] / lowest - 1), 2)}% worse"
    distance = starting.distance_of(s)
    tracks = [
        *kmeans_marks.cells(space, steps, distance, small=True),
        space.dots(Frames(kmeans_marks.labels_by_frame(space, steps, distance)), small=True),
        *kmeans_marks.centres(*kmeans_marks.centre_paths(space, steps), small=True, given=True),
    ]
    opening = {"show": "steps", "attempt": attempt, "edits": None}
    if s.sample == RESTARTS_SAMPLE:  # it may be only this picture's default
        opening = {"sample": s.sample, **opening}
    return space.plot(name, Frames(titles), tracks, small=True, on_click=lambda _: opening)


def _progress(frame: int, runs: list[list[Step]]) -> str:
    going = counted(sum(len(run) - 1 > frame for run in runs), "run is", "runs are")
    return (
        f"{'Assign' if frame % 2 else 'Move'} {(frame + 1) // 2}: "
        f"each title gives that run's inertia. {going} still going."
    )


def _verdict(different: int, finals: Vector) -> str:
    low, high = number(finals.min()), number(finals.max())
    if different == 1:
        return f"Every start ends at inertia {low}. That is good evidence, but no proof, that it is the best."
    if finals.max() < _ALIKE * finals.min():
        return f"They reach {different} endings of almost equal inertia, from {low} to {high}."
    return (
        f"They reach {different} different endings, with inertia from {low} to {high}. "
        f"Converged does not mean best, so we keep the lowest."
    )


def _number(attempts: list[Attempt], attempt: Attempt) -> int:
    return [each is attempt for each in attempts].index(True) + 1
