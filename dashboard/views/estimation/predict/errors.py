"""Where the winner goes wrong, on rows that it was validated on."""

import numpy as np
import pandas as pd

from .....engine.data.features import sample_rows
from .....engine.data.wording import quoted
from .....engine.estimation.studies.predict.outcome import Prediction
from .....engine.validation.scoring import confusion
from ....scene import Axis, Grid, Lines, Plot, Points, marks, theme
from ....scene.words import capitalised, number, short
from ...classification.shared.curves import confusion_panel
from ..shared.parts import MOST_DRAWN
from .words import in_sentence

MOST_LISTED, COLUMNS_LISTED = 10, 2


def formula(found: Prediction) -> list[str]:
    if found.plan.classes:
        return [r"\text{cell}(a, b) = \text{rows of class } a \text{ that were predicted as } b"]
    return [r"\text{residual}_i = y_i - \hat y_i"]


def _worst(found: Prediction) -> int:
    """How many rows are listed."""
    return min(int(np.count_nonzero(found.mistakes.truth != found.mistakes.predicted)), MOST_LISTED)


def errors_panel(found: Prediction) -> Plot:
    plan, (rows, truth, predicted, residuals) = found.plan, found.mistakes
    if plan.classes:
        counts = confusion(truth, predicted, plan.outputs)
        return confusion_panel("Confusion matrix of the validation sets", counts[None], plan.classes)
    drawn = np.union1d(sample_rows(len(rows), MOST_DRAWN).rows, np.arange(_worst(found)))
    dots = Points(
        marks.xy(predicted[drawn], residuals[drawn]), colour=theme.VALIDATION, size=0.8 * marks.dot_size(len(drawn)),
        opacity=np.where(drawn < _worst(found), 1, 0.45), link="row", ids=rows[drawn], name="residuals",
        hover={"row": rows[drawn] + 1, plan.target: truth[drawn]},
    )  # fmt: skip
    tracks = [Lines(marks.horizontal(0), colour=theme.MUTED), dots]
    x, y = Axis(f"predicted {plan.target}"), Axis("residual: true − predicted")
    return Plot("residuals", "Residuals of the validation sets", tracks, x=x, y=y)


def worst_panel(found: Prediction) -> Grid:
    """With each row's values in the most important columns."""
    rows, truth, predicted, _ = (part[: _worst(found)] for part in found.mistakes)
    columns = found.importances.columns[:COLUMNS_LISTED]
    values = found.named(truth), found.named(predicted), *(found.plan.table.frame[name].iloc[rows] for name in columns)
    cells = [[f"{row + 1:,}", *map(_cell, each)] for row, *each in zip(rows, *values, strict=True)]
    header = ["row", "true", "predicted", *(short(name, 12) for name in columns)]
    return Grid(
        "worst", "The rows it gets most wrong" if cells else "No row is wrong", header, cells, link="row", ids=rows
    )


def _cell(value: object) -> str:
    if isinstance(value, float):
        return "–" if np.isnan(value) else number(value)
    return "–" if value is pd.NaT else short(str(value).removesuffix(" 00:00:00"), 14)


def caption(found: Prediction) -> str:
    plan, (rows, truth, predicted, size) = found.plan, found.mistakes
    model = capitalised(in_sentence(found.race.winner))
    if not plan.classes:
        return (
            f"{model} is within {number(np.median(np.abs(size)), 3)} of the truth on half of the {len(rows):,} "
            f"validation rows. The worst is row {rows[0] + 1:,}: it predicts {number(predicted[0])}, "
            f"and the truth is {number(truth[0])}."
        )
    wrong = confusion(truth, predicted, plan.outputs) * (1 - np.eye(plan.outputs, dtype=int))
    if not wrong.any():
        return f"{model} gets all {len(rows):,} validation rows right."
    real, taken = (quoted(plan.classes[place]) for place in divmod(int(wrong.argmax()), plan.outputs))
    return (
        f"{model} gets {wrong.sum():,} of the {len(rows):,} validation rows wrong. "
        f"Its commonest mistake is to take {real} for {taken} ({wrong.max():,} of them)."
    )
