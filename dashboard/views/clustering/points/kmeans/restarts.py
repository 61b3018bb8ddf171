"""Restarts of k-means side by side: the start decides where it ends."""

from dataclasses import replace

import numpy as np

from ......engine.arrays import Vector
from ......engine.clustering.studies.kmeans import RestartComparison, restart_comparison
from ......engine.clustering.studies.steering import Step, inertias
from ......engine.data.wording import counted
from ......engine.errors import InputError, Remedy
from .....scene import Button, Counter, Frames, Metric, Plot, Scene
from .....scene.frames import pace
from .....scene.words import number
from ...shared.canvas import Canvas
from .. import guides
from ..settings import RESTARTS_SAMPLE, Settings
from .panels import cells, centre_paths, centre_tracks, labels_by_frame

_HARDER = Button.setting("Try random starts, k = 5", {"start": "random", "k": 5, "attempt": None, "edits": None})


def check(s: Settings) -> None:
    if s.method != "kmeans" or s.by_hand:
        changes = {"method": "kmeans", "start": "random", "centres": None, "show": "restarts"}
        raise InputError(
            "Restarts compare random starts of k-means.", Remedy("Use k-means from random starts", changes)
        )


def scene(s: Settings, canvas: Canvas, best_run: Scene) -> Scene:
    found = restart_comparison(canvas.space, s.starts)
    runs, length = found.runs, max(map(len, found.runs))
    curves = [inertias(steps) for steps in runs]

    names = [f"start{place}" for place in range(len(runs))]
    panels = [
        _panel(s, canvas, name, n, steps, own, found.finals.min())
        for name, n, steps, own in zip(names, found.numbers, runs, curves, strict=True)
    ]
    # Without the details: the best run, the worst, and the first, which always stays.
    best, worst = (int(pick([own[-1] for own in curves])) for pick in (np.argmin, np.argmax))
    kept = sorted(list(dict.fromkeys([0, best, worst, *range(len(runs))]))[:3])
    panels = [replace(panel, detail=place not in kept) for place, panel in enumerate(panels)]
    across = 2 if len(names) == 4 else min(len(names), 3)
    names += ["."] * (-len(names) % across)
    return replace(
        best_run,
        panels=panels,
        guide=guides.RESTARTS,
        counter=Counter("Iteration", (np.arange(length) + 1) // 2),
        captions=[
            (
                f"k-means runs from {counted(s.restarts, 'start')} on the same points. "
                f"Will they all end in the same place?"
            ),
            *(_progress(frame, runs) for frame in range(1, length - 1)),
            _verdict(found),
        ],
        layout=[" ".join(names[first : first + across]) for first in range(0, len(names), across)],
        simple_layout=[" ".join(names[place] for place in kept)],
        seconds=pace(length),
        phases=[*(["Assign", "Move centroids"] * length)[: length - 1], ""],
        hint="Click a panel to step through that run.",
        metrics=[
            Metric(
                "Local minima",
                f"{found.different} in {counted(found.tried, 'start')}",
                "How many different clusterings the starts end in.",
            )
        ],
        buttons=[_HARDER] if found.alike and s.k < 5 < len(canvas.space.points) else [],
        arithmetic=["No point has a cluster yet."]
        + ["J = " + ", ".join(number(own[: frame + 1][-1]) for own in curves) for frame in range(1, length)],
        code=best_run.code and replace(best_run.code, lit=()),
    )


def _panel(
    s: Settings, canvas: Canvas, name: str, attempt: int, steps: list[Step], inertia: Vector, lowest: float
) -> Plot:
    titles = [f"Start {attempt}", *(f"Start {attempt}: inertia {number(value)}" for value in inertia[1:])]
    if inertia[-1] <= lowest * (1 + 1e-9):
        titles[-1] += ", the best"
    elif lowest:
        titles[-1] += f", {number(100 * (inertia[-1] / lowest - 1), 2)}% worse"
    distance = s.starts.distance
    tracks = [
        *cells(canvas, steps, distance, small=True),
        canvas.dots(Frames(labels_by_frame(canvas, steps, distance)), small=True),
        *centre_tracks(*centre_paths(canvas, steps), small=True, given=True),
    ]
    opening = {"show": "steps", "attempt": attempt, "edits": None}
    if s.sample == RESTARTS_SAMPLE:  # it may be only this picture's default
        opening = {"sample": s.sample, **opening}
    return canvas.plot(name, Frames(titles), tracks, small=True, on_click=lambda _: opening)


def _progress(frame: int, runs: list[list[Step]]) -> str:
    going = counted(sum(len(run) - 1 > frame for run in runs), "run is", "runs are")
    return (
        f"{'Assign' if frame % 2 else 'Move'} {(frame + 1) // 2}: "
        f"each title gives that run's inertia. {going} still going."
    )


def _verdict(found: RestartComparison) -> str:
    different, low, high = found.different, number(found.finals.min()), number(found.finals.max())
    if different == 1:
        return f"Every start ends at inertia {low}. That is good evidence, but no proof, that it is the best."
    if found.alike:
        return f"They reach {different} local minima of almost equal inertia, from {low} to {high}."
    return (
        f"They reach {different} different local minima, with inertia from {low} to {high}. "
        f"Converged does not mean best, so we keep the lowest."
    )
