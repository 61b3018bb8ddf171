"""The user's table with a model's answers added, for download."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from .....engine.arrays import Matrix, Vector
from .....engine.classification.problem import Problem
from .....engine.data.table import Table
from .....engine.validation.scoring import winners


def class_columns(problem: Problem, scores: Matrix, quantity: str) -> dict[str, Vector]:
    """The predicted class and each class's `quantity`, from (classes, rows) scores."""
    added = {"predicted": np.array(problem.classes, object)[winners(scores)]}
    return added | {f"{quantity} of {name}": values for name, values in zip(problem.classes, scores, strict=True)}


def prediction_table(table: Table, problem: Problem, added: Mapping[str, Vector]) -> pd.DataFrame:
    """Every row, unlabelled ones too. No column of the user's is overwritten."""
    part = np.full(table.rows, "unlabelled", object)
    part[problem.train], part[problem.test] = "training", "held out"
    frame = table.frame.copy()
    for name, values in {"set": part, **added}.items():
        while name in frame:
            name += " (model)"
        frame[name] = values
    return frame
