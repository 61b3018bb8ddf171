"""Which of a table's rows are followed during training, and all of them with a model's answers added."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ...arrays import Matrix, Vector
from ...data.export import with_columns
from ...data.features import Rows, sample_rows
from ...validation.scoring import winners
from ..problem import Problem

MOST_DRAWN = 3000


def drawn_rows(problem: Problem, seed: int) -> Rows:
    """The rows that get a dot. Where there are too many, the training rows get at least half of the dots."""
    rest = np.setdiff1d(np.arange(len(problem.rows)), problem.train, assume_unique=True)
    train = sample_rows(problem.train, MOST_DRAWN - min(len(rest), MOST_DRAWN // 4), seed).rows
    others = sample_rows(rest, min(MOST_DRAWN - len(train), max(MOST_DRAWN // 4, len(train))), seed).rows
    rows = np.sort(np.concatenate([train, others]))
    sampled = [f"Drawing a random sample of {len(rows):,} of the {len(problem.rows):,} rows."]
    return Rows(rows, sampled if len(rows) < len(problem.rows) else [])


def class_columns(problem: Problem, scores: Matrix, quantity: str) -> dict[str, Vector]:
    """The predicted class and each class's `quantity`, from (classes, rows) scores."""
    added = {"predicted": np.array(problem.classes, object)[winners(scores)]}
    return added | {f"{quantity} of {name}": values for name, values in zip(problem.classes, scores, strict=True)}


def prediction_table(problem: Problem, added: Mapping[str, Vector]) -> pd.DataFrame:
    """Every row, unlabelled ones too. No column of the user's is overwritten."""
    table = problem.encoder.table
    part = np.full(table.rows, "unlabelled", object)
    part[problem.train], part[problem.test] = "training", "test"
    return with_columns(table, {"set": part, **added})
