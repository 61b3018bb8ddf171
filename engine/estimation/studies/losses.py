"""Least squares and logistic loss as likelihoods: both are best at the same slope."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...arrays import Vector
from ...cache import cached
from ...data.features import sample_rows
from ...data.table import Table
from ...data.targets import Labels, class_labels, numeric_target
from ...data.task import Task
from ...data.wording import quoted
from ...errors import InputError
from ...progress import stage
from ...run import Run, record
from ..losses import Guess, line_guesses, logistic_guesses, residual_sd, separable
from .inputs import Values, complete_values

MOST_USED = 50_000


@dataclass(frozen=True)
class SlopeSweep:
    column: str
    target: str
    x: Vector
    y: Vector
    run: Run[Guess]
    notes: list[str]

    @property
    def likeliest(self) -> int:
        return int(self.run.stack("log_likelihood").argmax())

    @property
    def least_loss(self) -> int:
        return int(self.run.stack("loss").argmin())

    def loss_table(self) -> dict[str, Any]:
        return {field: self.run.stack(field) for field in ("slope", "log_likelihood", "loss")}

    def results(self) -> dict[str, Any]:
        best = self.run.steps[self.likeliest]
        return {
            "slope": best.slope,
            "intercept": best.intercept,
            "least_loss_slope": self.run.steps[self.least_loss].slope,
            "loss": best.loss,
            "negative_log_likelihood": -best.log_likelihood,
        }


@dataclass(frozen=True)
class LineSweep(SlopeSweep):
    sd: float  # of y round the best line


@dataclass(frozen=True)
class LogisticSweep(SlopeSweep):
    positive: str  # the class that counts as 1


@cached
def line_sweep(table: Table, task: Task) -> LineSweep:
    data = _line_columns(table, task)
    (column, target), (x, y) = data.names, data.values.T
    return LineSweep(column, target, x, y, record(line_guesses(x, y), 100), data.notes, residual_sd(x, y))


@cached
@stage("Trying each slope")
def logistic_sweep(table: Table, task: Task, seed: int) -> LogisticSweep:
    data, labels = _logistic_columns(table, task)
    name, last = data.names[0], len(labels.classes) - 1
    rows, sampled = sample_rows(np.intersect1d(data.rows, labels.rows, assume_unique=True), MOST_USED, seed)
    x, y = table.numbers(name)[rows], (labels.codes[rows] == last).astype(int)
    if len(x) < 2 or not np.ptp(x) or not np.ptp(y):
        raise InputError(f"The rows that have both {quoted(name)} and {quoted(labels.name)} must vary in each.")
    notes = [*data.notes, *sampled, *labels.notes]
    if last > 1:
        notes.append(f"{quoted(labels.classes[last])} is set against all other classes.")
    if separable(x, y):
        notes.append("The classes are separable, so a steeper slope is always likelier and no best one exists.")
    return LogisticSweep(name, labels.name, x, y, record(logistic_guesses(x, y), 100), notes, labels.classes[last])


def _line_columns(table: Table, task: Task) -> Values:
    """An input and a numeric target."""
    target = numeric_target(table, task.target).name
    data = complete_values(table, [_input(task, "flipper_length_mm"), target], fewest=3)
    return data._replace(notes=[*task.guess, *data.notes])


def _logistic_columns(table: Table, task: Task) -> tuple[Values, Labels]:
    data = complete_values(table, [_input(task, "body_mass_g")])
    return data._replace(notes=[*task.guess, *data.notes]), class_labels(table, task.target)


def _input(task: Task, usual: str) -> str:
    return usual if usual in task.features else task.features[0]
