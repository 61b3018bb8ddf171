"""The fits behind the `fit` view: one for each frame, with their errors."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np

from ....engine.arrays import Matrix, Vector
from ....engine.data.encoder import Encoder, fit_encoder
from ....engine.data.table import Table
from ....engine.data.targets import Target
from ....engine.estimation.regression import (
    FitStep,
    Penalty,
    Problem,
    by_degree,
    by_strength,
    mean_squared_errors,
    pose,
    training_errors,
)
from ....engine.run import Run, record
from ....engine.validation.holdout import Parts, part_rows
from ..memo import remember
from .parts import penalty_strengths

USUAL_TOP_DEGREE = 12


@dataclass(frozen=True)
class Study:
    target: Target
    split: Parts
    encoder: Encoder
    problem: Problem
    run: Run[FitStep]
    over_penalty: bool
    training: Vector  # each frame's mean squared error
    held_out: Vector

    @cached_property
    def weights(self) -> Matrix:
        return self.run.stack("weights")

    @property
    def swept(self) -> str:
        """The setting that the timeline varies."""
        return "strength" if self.over_penalty else "degree"

    @cached_property
    def places(self) -> Vector:
        """Each frame's degree or penalty."""
        return self.run.stack(self.swept)

    @cached_property
    def best(self) -> int | None:
        """The frame with the least held-out error, the simpler model winning a tie."""
        if not np.isfinite(self.held_out).any():
            return None
        tied = np.flatnonzero(self.held_out <= np.nanmin(self.held_out) + self.rounding)
        return int(tied[-1 if self.over_penalty else 0])

    @cached_property
    def rounding(self) -> float:
        """Errors below this are the arithmetic's, not the model's."""
        return 1e-20 * float(self.problem.spreads[-1]) ** 2

    @cached_property
    def to_beat(self) -> float:
        """The held-out error at which R² is 0. On a constant there is nothing to beat."""
        variance = float(self.target.values[self.split.test].var())
        return variance if variance > self.rounding else np.inf

    def verdict(self, frame: int) -> str:
        best = self.best
        if best is None:
            return "untested"
        # A mean of m squared errors has a relative standard error of about √(2/m): smaller gaps may be luck.
        margin = max(0.1, np.sqrt(2 / len(self.split.test)))
        error = self.held_out[frame] - self.rounding
        if error <= (1 + margin) * self.held_out[best]:
            return "good fit" if error < self.to_beat else "poor fit"
        simpler = self.held_out[frame + 1 :] if self.over_penalty else self.held_out[:frame]
        return "underfitting" if np.all(error <= (1 + margin) * simpler) else "overfitting"


def top_degree(rows: int, encoder: Encoder, degree: int) -> int:
    """How far a sweep goes: past the chosen degree while the rows can support it and it stays quick."""
    curved = int(encoder.numeric.sum())
    terms = min(rows - 1, 120, int(np.sqrt(1e8 / rows))) - (len(encoder.names) - curved)
    return max(degree, min(USUAL_TOP_DEGREE, terms // curved) if curved else 1, 1)


def study_of(
    table: Table,
    target: Target,
    columns: list[str],
    *,
    degree: int,
    penalty: str,
    strength: float,
    over_penalty: bool,
    test_share: float,
    split: str | None,
    group: str | None,
    seed: int,
) -> Study:
    def prepare() -> tuple[Parts, Encoder]:
        parts = part_rows(table, target.rows, columns, target.name, test_share, split=split, group=group, seed=seed)
        return parts, fit_encoder(table, columns, parts.train, drop_first=True)

    data = (table.digest, target.name, tuple(columns), test_share, split, group, seed)
    parts, encoder = remember(data, prepare)
    top = degree if over_penalty else top_degree(len(parts.train), encoder, degree)
    y = target.values
    problem = remember((data, top), lambda: pose(encoder.transform(parts.train), y[parts.train], top, ~encoder.numeric))

    def sweep() -> tuple[Run[FitStep], Vector, Vector]:
        kind = cast(Penalty, penalty)
        if over_penalty:
            strengths = penalty_strengths(strength)
            run = record(by_strength(problem, degree, kind, strengths), len(strengths))
        else:
            run = record(by_degree(problem, kind, strength), top)
        weights = run.stack("weights")
        held_out = mean_squared_errors(problem.powers, weights, encoder.transform(parts.test), y[parts.test])
        return run, training_errors(problem, weights), held_out

    run, training, held_out = remember((data, top, penalty, strength, over_penalty), sweep)
    return Study(target, parts, encoder, problem, run, over_penalty, training, held_out)
