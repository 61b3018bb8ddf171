"""The user's own transformer as a map of a table's rows."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Array, Matrix
from ...cache import cached
from ...data.targets import class_labels, numeric_target
from ...data.task import Task
from ...errors import InputError
from ...own.estimator import Answers, Stage, fit_own
from ...own.kinds import needs_target
from ...own.named import Own
from ...own.stages import Film, film_of
from .maps import MapRows
from .measurements import Measurements


@dataclass(frozen=True, eq=False)
class OwnMap:
    film: Film
    places: Array  # (stages, rows, 2); the last is the transformer's own output
    notes: list[str]


@cached
def own_map(data: Measurements, mapped: MapRows, task: Task, own: Own, *, scale: bool, seed: int = 0) -> OwnMap:
    answers = _answers(data, mapped, task, own) if needs_target(own.thing) else None
    fitted = fit_own(own, data.table, data.columns, mapped.drawn, answers, verb="fit_transform", scale=scale, seed=seed)
    output = np.asarray(fitted.final.output)
    if output.ndim != 2 or len(output) != len(mapped.drawn) or output.dtype.kind not in "biuf" or not output.size:
        raise InputError(f"{own} must give a row of numbers for each of the {len(mapped.drawn):,} rows.")
    if not np.isfinite(output).all():
        raise InputError(f"{own} placed some rows at NaN or at infinity.")
    final, film = _plane(output), film_of(fitted)
    earlier = [_aligned(stage, final, np.searchsorted(mapped.drawn, stage.rows)) for stage in film.run.steps[:-1]]
    notes = [*film.notes, "Earlier frames are turned, mirrored and scaled to lie as the last one does."]
    notes += [f"{own} gives {output.shape[1]:,} columns; the map shows the first two."] * (output.shape[1] > 2)
    notes += [f"{own} learns from the target as well."] * bool(answers)
    return OwnMap(film, np.array([*earlier, final]), notes)


def _answers(data: Measurements, mapped: MapRows, task: Task, own: Own) -> Answers:
    if task.target:
        known = class_labels(data.table, task.target) if task.classes else numeric_target(data.table, task.target)
        if np.isin(mapped.drawn, known.rows).all():
            return Answers(known.name, known[1], len(getattr(known, "classes", ())))
    raise InputError(f"{own} learns from a target. Name one that has a value in every row.")


def _plane(output: Matrix) -> Matrix:
    return np.column_stack([output.astype(float), np.zeros(len(output))])[:, :2]


def _aligned(stage: Stage, final: Matrix, rows: Array) -> Matrix:
    """A map's direction and size are arbitrary, so each is laid over the final one (Procrustes)."""
    own, goal = _plane(np.asarray(stage.output)), final[rows]
    own, middle = own - own.mean(axis=0), goal.mean(axis=0)
    left, _, right = np.linalg.svd(own.T @ (goal - middle))
    places = final.copy()
    places[rows] = middle + own @ left @ right * np.linalg.norm(goal - middle) / (np.linalg.norm(own) or 1)
    return places
