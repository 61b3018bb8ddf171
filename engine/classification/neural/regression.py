"""A number to predict, posed like a classification problem so that the same network and pictures serve both."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...arrays import Array, Vector
from ...data.encoder import Encoder, fit_encoder
from ...data.features import choose_columns
from ...data.table import Table
from ...data.targets import numeric_target
from ...validation.holdout import part_rows
from ..problem import Problem


class Quantity(NamedTuple):
    """The target, standardised on the training rows."""

    values: Vector  # for every row of the table; NaN where it is missing
    encoder: Encoder

    def in_units(self, values: Array) -> Array:
        return values * self.encoder.spread[0] + self.encoder.centre[0]


def pose_number(
    table: Table,
    target: str | None = None,
    columns: Sequence[str] = (),
    *,
    test_share: float = 0.25,
    split: str | None = None,
    group: str | None = None,
    seed: int = 0,
) -> tuple[Problem, Quantity]:
    """The problem's labels only say whether a row is above the mean, which is enough to pick telling axes."""
    wanted = numeric_target(table, target)
    chosen = choose_columns(table, columns, target=wanted.name, group=group)
    parts = part_rows(table, wanted.rows, chosen.names, wanted.name, test_share, split=split, group=group, seed=seed)
    encoder, scaler = (fit_encoder(table, names, parts.train, scale=True) for names in (chosen.names, [wanted.name]))
    values = scaler.from_units(wanted.values[:, None])[:, 0]
    labels = np.where(np.isnan(values), -1, values > 0)
    notes = [*wanted.notes, *chosen.notes, *encoder.notes, *parts.notes]
    rows = encoder.transform()
    problem = Problem(wanted.name, ["low", "high"], chosen.names, encoder, rows, labels, parts, notes)
    return problem, Quantity(values, scaler)
