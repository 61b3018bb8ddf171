"""The errands of the "Predict new rows" dialog: its form, its answers and its file."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_float_dtype

from ...engine.applying.applied import Applied, apply
from ...engine.applying.flags import written
from ...engine.applying.trained import Classes, Components, Number, Trained
from ...engine.data.export import to_csv
from ...engine.data.table import Table
from ...engine.data.wording import clipped, counted, quoted
from ...engine.errors import InputError
from ...engine.validation.measures import MEASURES
from ..scene import Scene
from ..scene.files import model_of
from ..scene.words import number
from ..views.estimation.predict import words
from .workspace import Workspace

_SHOWN_ROWS, _SHOWN_FLAGGED, _SHOWN_COLUMNS, _SHOWN_ANSWERS = 50, 50, 30, 6
_MOST_FIELDS, _MOST_SUGGESTED = 100, 200


def predict_new_rows(
    message: Mapping[str, Any], scene: Scene, workspace: Workspace
) -> tuple[dict[str, Any], bytes | None]:
    """`row` is one typed row, and `file` names the upload. With neither, the answer is the form."""
    model = model_of(scene)
    if "row" in message:
        typed = pd.DataFrame([{str(name): str(text) for name, text in message["row"]}])
        return _one_row(apply(model, Table.from_frame(typed, "your row"))), None
    if "file" not in message:
        return _form(model), None
    held = workspace.new_rows
    if held is None or held.name != message["file"]:
        raise InputError(f"{message['file']} is no longer loaded. Choose it again.")
    applied = apply(model, held.data)  # pyright: ignore[reportArgumentType]
    if message.get("download"):
        return {"name": f"{PurePath(held.name).stem}-predicted.csv"}, to_csv(applied.table)
    return _many_rows(applied), None


def _form(model: Trained) -> dict[str, Any]:
    """It opens on a typical row: each column's median or commonest label."""

    def field(column: str) -> dict[str, Any]:
        if not model.table.is_numeric(column):
            labels = model.labels_seen(column)[:_MOST_SUGGESTED]
            return {"name": column, "value": next(iter(labels), ""), "labels": labels}
        if not len(seen := np.sort(model.numbers_seen(column))):
            return {"name": column, "value": ""}
        low, middle, high = (written(model.table, column, seen[place]) for place in (0, len(seen) // 2, -1))
        return {"name": column, "value": middle, "range": f"{low} to {high}"}

    aim = f" to predict {quoted(model.gives.target)}" if isinstance(model.gives, Classes | Number) else ""
    return {
        "about": f"{model.title}, trained on {counted(len(model.rows), 'row')} of {model.table.name}{aim}.",
        "fields": [field(column) for column in model.columns] if len(model.columns) <= _MOST_FIELDS else [],
    }


def _one_row(applied: Applied) -> dict[str, Any]:
    answers, gives = [(name, values[0]) for name, values in applied.columns.items() if len(values)], applied.model.gives
    if not isinstance(gives, Components):
        answers[1:] = sorted(answers[1:], key=lambda probability: -probability[1])
    titles = {"prediction": f"Predicted {gives.target}"} if isinstance(gives, Classes | Number) else {}
    shown = [[titles.get(name, name), _said(name, value)] for name, value in answers[:_SHOWN_ANSWERS]]
    return {"answers": shown, "warning": applied.flags[0], "notes": [*applied.new.notes, *applied.model.notes]}


def _many_rows(applied: Applied) -> dict[str, Any]:
    """The first rows and the first flagged ones, with the answers in front, where they are seen."""
    table, score, theirs = applied.table, applied.score, applied.table.shape[1] - applied.added
    rows = np.union1d(np.arange(min(len(table), _SHOWN_ROWS)), applied.flagged_places[:_SHOWN_FLAGGED])
    ours = [*range(theirs, theirs + min(len(applied.columns), _SHOWN_ANSWERS))]
    shown = table.iloc[rows, [*ours, *range(min(theirs, _SHOWN_COLUMNS))]]
    cells = [
        [_said(str(name), value) for value in column.astype(object).where(column.notna(), "")]
        if is_float_dtype(column)
        else [clipped(text, 60) for text in column.astype("str").fillna("")]
        for name, column in shown.items()
    ]
    summary = f"Answered {counted(len(applied.rows), 'row')} of {applied.new.name}."
    if score:
        title, judged = MEASURES[score.measure].title, counted(score.rows, "row")
        summary += f" On the {judged} with a known target, the {title} is {words.written(score.value, score.measure)}."
    return {
        "summary": summary,
        "header": [str(name) for name in shown.columns],
        "ours": len(ours),
        "rows": [[int(row) + 1, *texts] for row, *texts in zip(rows, *cells, strict=True)],
        "warnings": table.iloc[rows, -1].fillna("").tolist() if applied.flagged else [],
        "flagged": applied.flagged,
        "notes": applied.notes
        + [f"Showing {len(rows):,} of the {len(table):,} rows. The download has them all."] * (len(rows) < len(table)),
    }


def _said(name: str, value: Any) -> str:
    if not isinstance(value, float | np.floating):
        return str(value)
    return f"{value:.1%}" if name.startswith("probability of") else number(float(value), 4)
