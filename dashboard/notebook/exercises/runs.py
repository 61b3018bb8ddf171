"""Pictures of the exercises whose function is called again and again."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ....engine.arrays import Array
from ....engine.exercises.answers import written
from ....engine.exercises.checking import Attempt, Trial
from ....engine.exercises.exercise import Arguments
from ...scene import theme
from ...scene.frames import Frames
from ...scene.marks import cell_centres, class_keys, growing, padded, segments, xy
from ...scene.panels import Axis, Grid, Panel, Plot
from ...scene.tracks import Field, Lines, Points, Track
from .shared import BROAD, KEYS, REFERENCE, YOURS, cloud_plot, drawable, flat, heading


def descent(trial: Trial) -> list[Panel]:
    reference, yours = _histories(trial, lambda state: state["x"])
    loss, size = trial.case.loss, reference.shape[1]
    assert loss
    # A run that flies off is followed only so far, or the reference would shrink to a dot.
    reach = 1.5 * np.ptp(reference, axis=0).max()
    near = np.logical_and.accumulate((np.abs(yours - reference[0]) < reach).all(axis=1))
    seen = flat(np.vstack([reference, yours[near]]))
    yours[near.sum() + 1 :] = np.nan
    across, up = ((low - reach / 8, high + reach / 8) for low, high in zip(seen.min(0), seen.max(0), strict=True))
    ground: Sequence[Track] = []
    if size == 1:
        line = np.linspace(*across, 100)[:, None]
        curve, reference, yours = (xy(path[:, 0], [*map(loss, path)]) for path in (line, reference, yours))
        ground, up = [Lines(curve)], padded(curve[:, 1])
    elif size == 2:
        ground = [_contours(loss, across, up)]
    tracks = [
        *ground,
        growing(flat(reference), width=BROAD, **REFERENCE),
        growing(drawable(flat(yours)), dots=6, **YOURS),
    ]
    title = heading(trial) + " (the first 2 are shown)" * (size > 2)
    x, y = Axis("x[0]", across), Axis("x[1]" if size > 1 else "loss", up)
    return [Plot("picture", title, tracks, x=x, y=y, equal=size > 1, legend=KEYS), _table(trial, "x after each step")]


def line(trial: Trial) -> list[Panel]:
    x, y = trial.case.arguments["x"], trial.case.arguments["y"]
    ends = np.array(padded(x, 0.15))
    reference, yours = _histories(trial, lambda state: xy(ends, state["a"] * ends + state["b"]))
    tracks = [*_moving_lines(reference, yours), Points(xy(x, y), size=10)]
    axes: dict[str, Any] = {"x": Axis("x", padded(x, 0.15)), "y": Axis("y", padded(np.append(y, reference[..., 1])))}
    plot = Plot("picture", f"{heading(trial)}: descent by each gradient", tracks, legend=KEYS, **axes)
    return [plot, _table(trial, "The slopes along a and b", "slope_a", "slope_b")]


def logistic(trial: Trial) -> list[Panel]:
    points, labels = trial.case.arguments["points"], trial.case.arguments["labels"]

    def boundary(state: Arguments) -> Array:
        """Further features are held at their means."""
        normal, middle = flat(state["weights"]), points.mean(axis=0)
        foot = flat(middle) - normal * (middle @ state["weights"] + state["bias"]) / (normal @ normal)
        along = 50 * normal[::-1] * [1, -1] / np.linalg.norm(normal)
        return segments(foot - along, foot + along)

    tracks = [*_moving_lines(*_histories(trial, boundary)), Points(flat(points), group=labels, size=11)]
    plot = cloud_plot(trial, tracks, [*KEYS, *class_keys(["Label 0", "Label 1"])])
    return [plot, _table(trial, "The slopes along the weights and the bias", "weight_slopes", "bias_slope")]


def kmeans(trial: Trial) -> list[Panel]:
    reference, yours = _histories(trial, lambda state: flat(state["centres"]))
    tracks = [
        Points(flat(trial.case.arguments["points"]), colour=theme.BLUE, opacity=0.6),
        growing(reference.swapaxes(0, 1), width=BROAD, **REFERENCE),
        Points(Frames(reference, glide=True), size=26, colour=theme.MUTED, opacity=0.45),
        growing(yours.swapaxes(0, 1), dots=6, **YOURS),
        Points(Frames(yours, glide=True), size=13, colour=theme.ACCENT),
    ]
    step = trial.yours.fault.step if trial.yours.fault else trial.case.steps - 1
    right = trial.reference.answers[step]["centres"]
    mine = trial.yours.answers[step]["centres"] if step < len(trial.yours.answers) else None
    rows = [[str(k), "" if mine is None else written(mine[k]), written(centre)] for k, centre in enumerate(right)]
    table = Grid("numbers", f"The centres after step {step + 1}", ["Centre", "Yours", "Reference"], rows)
    return [cloud_plot(trial, tracks), table]


def _histories(trial: Trial, shape: Callable[[Arguments], Array]) -> tuple[Array, Array]:
    """The reference's shape at every frame, and the student's, which stays put if that run ended early."""
    frames = np.arange(trial.case.steps + 1)
    reference, yours = (np.array([*map(shape, run.states)]) for run in (trial.reference, trial.yours))
    return reference, drawable(yours[frames.clip(max=len(yours) - 1)])


def _moving_lines(reference: Array, yours: Array) -> list[Track]:
    return [Lines(Frames(reference), width=BROAD, **REFERENCE), Lines(Frames(yours), **YOURS)]


def _contours(loss: Callable[[Array], float], across: tuple[float, float], up: tuple[float, float]) -> Field:
    # Equal axes widen one of the ranges, so the contours reach well beyond both.
    half = max(np.ptp(across), np.ptp(up))
    across, up = ((np.mean(ends) - half, np.mean(ends) + half) for ends in (across, up))
    columns, rows = cell_centres((*across, *up), 70, 70)
    heights = np.sqrt([[loss(np.array([x, y])) for x in columns] for y in rows])
    levels = np.linspace(0, heights.max(), 20)[1:].tolist()
    return Field(heights, extent=(*across, *up), limits=(0, levels[-1]), scale=(), levels=levels, line=theme.FAINT)


def _table(trial: Trial, title: str, *parts: str) -> Grid:
    def column(run: Attempt) -> list[str]:
        texts = [written(np.hstack([answer[part] for part in parts or ["x"]]), 3) for answer in run.answers]
        return texts + [""] * (trial.case.steps - len(texts))

    steps = np.arange(trial.case.steps)
    rows = [*zip(map(str, steps + 1), column(trial.yours), column(trial.reference), strict=True)]
    parted = steps == (trial.yours.fault.step if trial.yours.fault else -1)
    return Grid("numbers", title, ["Step", "Yours", "Reference"], rows, lit=parted)
