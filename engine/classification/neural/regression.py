"""A number to predict, posed like a classification problem so that the same network and pictures serve both."""

from collections.abc import Sequence

import numpy as np

from ...data.encoder import fit_encoder
from ...data.features import choose_columns
from ...data.table import Table
from ...data.targets import numeric_target
from ...validation.holdout import part_rows
from ..problem import Problem, Quantity


def pose_number(
    table: Table,
    target: str | None = None,
    columns: Sequence[str] = (),
    *,
    test_share: float = 0.25,
    split: str | None = None,
    group: str | None = None,
    seed: int = 0,
) -> Problem:
    """The problem's labels only say whether a row is above the mean, which is enough to pick telling axes."""
    wanted = numeric_target(table, target)
    chosen = choose_columns(table, columns, target=wanted.name, group=group)
    parts = part_rows(table, wanted.rows, chosen.names, wanted.name, test_share, split=split, group=group, seed=seed)
    encoder, scaler = (fit_encoder(table, names, parts.train, scale=True) for names in (chosen.names, [wanted.name]))
    values = scaler.from_units(wanted.values[:, None])[:, 0]
    labels = np.where(np.isnan(values), -1, values > 0)
    notes = [*wanted.notes, *chosen.notes, *encoder.notes, *parts.notes]
    rows, quantity = encoder.transform(), Quantity(values, scaler)
    return Problem(wanted.name, ["low", "high"], chosen.names, encoder, rows, labels, parts, notes, quantity)
