"""A polynomial fit, judged among its simpler and suppler neighbours."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ....applying.trained import Number, Trained
from ....arrays import Matrix, Vector
from ....cache import cached
from ....data.encoder import Encoder
from ....data.table import Table
from ....data.task import Task
from ....once import cached_property
from ....progress import stage
from ....run import Run, record
from ...regression import (
    FitStep,
    Penalty,
    Problem,
    by_degree,
    by_strength,
    coefficients,
    digits_needed,
    mean_squared_errors,
    pose,
    predict,
    standard_errors,
    training_errors,
)
from .shared import FitColumns, FitRows, Fits, fit_columns, fit_rows

USUAL_TOP_DEGREE = 12
FLOAT_DIGITS = 14  # that a file can be trusted to carry


class Written(NamedTuple):
    """A polynomial as it is printed or downloaded."""

    terms: list[str]
    coefficients: Vector
    standard_errors: Vector
    digits: int  # the significant digits of each coefficient that reproduce the fit


@dataclass(frozen=True)
class Sweep(Fits):
    """Polynomials, over degrees or over strengths of the penalty."""

    problem: Problem
    run: Run[FitStep]
    over_penalty: bool

    def predictions(self, x: Matrix) -> Matrix:
        """(frames, rows), for rows that `encoder` has encoded."""
        return predict(self.problem.powers, self.weights, x)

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

    def written(self, frame: int, most_digits: int) -> Written:
        """In plain powers if that many digits can reproduce the fit; otherwise in powers such as (year − 1990)."""
        problem, fit, powers = self.problem, self.run.steps[frame], self.problem.powers
        if digits_needed(problem, fit, powers) > most_digits:
            powers = powers.shifted
        names = powers.names(self.encoder.names)
        return Written(
            [names[term] for term in powers.reading_order(fit.degree)],
            coefficients(problem, fit, powers),
            standard_errors(problem, fit, powers),
            int(min(digits_needed(problem, fit, powers), 17)),
        )


@dataclass(frozen=True)
class PolynomialFit:
    sweep: Sweep
    frame: int  # the fit that was asked for
    columns: FitColumns
    error_before: float | None  # the training error without the hidden column, once that is revealed

    @property
    def degree(self) -> int:
        return self.sweep.run.steps[self.frame].degree

    @property
    def notes(self) -> list[str]:
        return [*self.columns.notes, *self.sweep.notes]

    @property
    def redundant(self) -> Vector:
        """The terms up to this degree that the others already determine."""
        problem = self.sweep.problem
        return np.setdiff1d(np.flatnonzero(problem.powers.power <= self.degree), problem.independent)

    def predict(self, x: Matrix) -> Vector:
        """Predictions for rows that `sweep.encoder` has encoded."""
        return predict(self.sweep.problem.powers, self.sweep.weights[self.frame], x)

    def trained(self) -> Trained:
        sweep, title = self.sweep, f"Polynomial of degree {self.degree}"
        return Trained(
            title, sweep.encoder, sweep.split.train, lambda x: self.predict(x)[None], Number(sweep.target.name)
        )

    def coefficient_table(self) -> dict[str, Any]:
        terms, values, errors, _ = self.sweep.written(self.frame, FLOAT_DIGITS)
        return {"term": terms, "coefficient": values, "standard_error": errors}

    def prediction_table(self) -> pd.DataFrame:
        return self.sweep.prediction_table(self.predict)

    def results(self) -> dict[str, Any]:
        sweep, frame, table = self.sweep, self.frame, self.coefficient_table()
        return {
            "target": sweep.target.name,
            "model": "polynomial",
            "degree": self.degree,
            "terms": table["term"],
            "coefficients": table["coefficient"],
            "standard_errors": table["standard_error"],
            **sweep.scores(frame),
            "verdict": sweep.verdict(frame),
            f"best_{sweep.swept}": None if sweep.best is None else sweep.places[sweep.best],
            "sweep": {sweep.swept: sweep.places, "training_error": sweep.training, "test_error": sweep.held_out},
        }


@cached
def polynomial_fit(
    table: Table,
    task: Task,
    *,
    degree: int | None = None,
    penalty: Penalty = "none",
    strength: float = 0.001,
    over_penalty: bool = False,
    hidden: str | None = None,
    reveal: bool = False,
    test_share: float = 0.2,
    seed: int = 0,
) -> PolynomialFit:
    """The sweep runs over degrees, or with `over_penalty` over strengths. `hidden` is used only with `reveal`."""
    chosen = fit_columns(table, task, hidden, reveal)
    degree = degree_for(degree, table, chosen.known)

    def sweep_with(names: list[str]) -> Sweep:
        rows = fit_rows(table, task, names, test_share, seed)
        top = degree if over_penalty else top_degree(len(rows.parts.train), rows.encoder, degree)
        return _sweep(rows, top, penalty, strength, over_penalty)

    sweep = sweep_with(chosen.used)
    frame = int(np.searchsorted(sweep.places, strength if over_penalty else degree))
    before = float(sweep_with(chosen.known).training[: frame + 1][-1]) if chosen.used != chosen.known else None
    return PolynomialFit(sweep, frame, chosen, before)


@cached
@stage("Fitting each curve")
def _sweep(rows: FitRows, top: int, penalty: Penalty, strength: float, over_penalty: bool) -> Sweep:
    problem, test = _problem(rows, top), rows.parts.test
    if over_penalty:
        strengths = _penalty_strengths(strength)
        run = record(by_strength(problem, top, penalty, strengths), len(strengths))
    else:
        run = record(by_degree(problem, penalty, strength), top)
    weights = run.stack("weights")
    training = training_errors(problem, weights)
    held_out = mean_squared_errors(problem.powers, weights, rows.encoder.transform(test), rows.target.values[test])
    return Sweep(rows.target, rows.parts, rows.encoder, training, held_out, problem, run, over_penalty)


@cached
def _problem(rows: FitRows, top: int) -> Problem:
    train = rows.parts.train
    return pose(rows.encoder.transform(train), rows.target.values[train], top, ~rows.encoder.numeric)


def top_degree(rows: int, encoder: Encoder, degree: int) -> int:
    """How far a sweep goes: past the chosen degree while the rows can support it and it stays quick."""
    curved = int(encoder.numeric.sum())
    terms = min(rows - 1, 120, int(np.sqrt(1e8 / rows))) - (len(encoder.names) - curved)
    return max(degree, min(USUAL_TOP_DEGREE, terms // curved) if curved else 1, 1)


def degree_for(asked: int | None, table: Table, columns: list[str]) -> int:
    """Unasked, several columns get a plane: cubes of real measurements fly off at the first extreme row."""
    curved = sum(map(table.is_numeric, columns))
    return (3 if curved == 1 else 1) if asked is None else asked


def _penalty_strengths(chosen: float, count: int = 37) -> Vector:
    """Values of λ from next to nothing to overwhelming, with `chosen` in place of the nearest."""
    strengths = np.geomspace(1e-8, 10, count)
    strengths[np.abs(np.log(strengths / chosen)).argmin()] = chosen
    return strengths
