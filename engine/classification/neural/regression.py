"""A number to predict, posed like a classification problem so that the same network and pictures serve both."""

import numpy as np

from ...data.encoder import fit_encoder
from ...data.table import Table
from ...data.targets import numeric_target
from ...data.task import Task
from ...validation.holdout import part_rows
from ..problem import Problem, Quantity


def pose_number(table: Table, task: Task, test_share: float, seed: int = 0) -> Problem:
    """The problem's labels only say whether a row is above the mean, which is enough to pick telling axes."""
    wanted = numeric_target(table, task.target)
    parts = part_rows(table, task, wanted.rows, test_share, seed)
    encoder, scaler = (fit_encoder(table, names, parts.train, scale=True) for names in (task.features, [wanted.name]))
    values = scaler.from_units(wanted.values[:, None])[:, 0]
    labels = np.where(np.isnan(values), -1, values > 0)
    notes = [*wanted.notes, *task.notes, *encoder.notes, *parts.notes]
    rows, quantity = encoder.transform(), Quantity(values, scaler)
    return Problem(wanted.name, ["low", "high"], task.features, encoder, rows, labels, parts, notes, quantity)
