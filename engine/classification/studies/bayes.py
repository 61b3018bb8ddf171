"""One query to naive Bayes on categories: count the rows, multiply the factors, normalise the scores."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Vector
from ...cache import cached
from ...data.table import Table
from ...data.targets import Labels
from ...errors import InputError, Remedy
from ...once import cached_property
from ...progress import stage
from ...run import Run, record
from ..bayes.categorical import MISSING, Counts, Evidence, posterior, weigh_evidence
from ..bayes.categories import Categories, categorise
from .question import Question, labels_of

MOST_COLUMNS, MOST_ROWS = 100, 40


@dataclass(frozen=True, eq=False)
class Reasoning:
    labels: Labels
    data: Categories
    used: list[int]  # the column behind each feature; copies come last
    query: list[int]  # one code a column
    run: Run[Evidence]
    smoothing: float
    without_copies: Vector | None  # the answer when every column counts once
    notes: list[str]

    @property
    def steps(self) -> list[Evidence]:
        return self.run.steps

    @cached_property
    def answer(self) -> Vector | None:
        return posterior(self.run.last.log_scores)

    @property
    def prediction(self) -> str | None:
        return None if self.answer is None else self.labels.classes[self.answer.argmax()]

    def name(self, feature: int) -> str:
        column = self.data.columns[self.used[feature]]
        return column if feature < len(self.query) else f"{column} (copy)"

    def condition(self, step: Evidence) -> str:
        if step.feature is None:
            return "prior"
        place = self.used[step.feature]
        value = self.data.values[place][self.query[place]]
        return f"{self.name(step.feature)} {'' if value.startswith(('≤ ', '> ')) else '= '}{value}"

    def results(self) -> dict[str, Any]:
        return {
            "features": [self.data.columns[place] for place in self.used],
            "classes": self.labels.classes,
            "query": self.data.spell(self.query),
            "factors": [step.matches / step.totals for step in self.steps],
            "scores": np.exp(self.run.last.log_scores),
            "probabilities": self.answer,
            "probabilities_without_copies": self.without_copies,
            "prediction": self.prediction,
        }

    def factors(self) -> pd.DataFrame:
        rows = [[self.condition(step), *(step.matches / step.totals)] for step in self.steps]
        rows.append(["score", *np.exp(self.run.last.log_scores)])
        rows += [] if self.answer is None else [["probability", *self.answer]]
        return pd.DataFrame(rows, columns=["factor", *self.labels.classes])


def reasoning(
    table: Table,
    question: Question,
    query: tuple[str, ...] = (),
    *,
    smoothing: float = 0.0,
    bands: int = 3,
    copies: tuple[str, ...] = (),
) -> Reasoning:
    """`copies` are columns to count again, as if they were new evidence. Only the counting is cached."""
    labels, data, counts, notes = _counted(table, question, bands)
    codes = data.read(query) if query else _closest_call(table, question, bands)
    if set(copies) - set(data.columns):
        raise InputError(
            "Only a column that is used as evidence can be duplicated.",
            Remedy(f"Duplicate {data.columns[0]}", {"duplicate": data.columns[0]}),
        )
    used = [*range(len(data.columns)), *map(data.columns.index, copies)]
    repeated = Counts(counts.classes, [counts.values[place] for place in used])
    run = record(weigh_evidence(repeated, [codes[place] for place in used], smoothing=smoothing), len(used))
    *_, once = weigh_evidence(counts, codes, smoothing=smoothing)
    return Reasoning(labels, data, used, codes, run, smoothing, posterior(once.log_scores), notes)


def shown_rows(labels: Labels) -> Vector:
    """Evenly spaced, as files are often sorted by class."""
    return labels.rows[:: math.ceil(len(labels.rows) / MOST_ROWS)]


@cached
@stage("Counting the examples")
def _counted(table: Table, question: Question, bands: int) -> tuple[Labels, Categories, Counts, list[str]]:
    labels = labels_of(table, question)
    names, left_out = question.task.features, question.task.notes
    if len(names) > MOST_COLUMNS:
        raise InputError(
            f"This view steps through at most {MOST_COLUMNS} columns, not {len(names):,}. Choose fewer.",
            Remedy("Use the first 6", {"columns": names[:6], "query": None}),
        )
    data = categorise(table, names, bands)
    notes = labels.notes + left_out + data.notes
    if (data.codes == MISSING).any():
        notes.append("Blank cells are left out of their own column's counts.")
    return labels, data, data.tally(labels.codes, len(labels.classes)), notes


@cached
def _closest_call(table: Table, question: Question, bands: int) -> list[int]:
    """Of the rows on show, the one that the counts are least sure about: the most worth watching."""
    labels, data, counts, _ = _counted(table, question, bands)

    def certainty(row: Vector) -> float:
        *_, last = weigh_evidence(counts, row.tolist(), smoothing=0)
        answer = posterior(last.log_scores)
        return (1.0 if answer is None else round(answer.max(), 9)) + np.count_nonzero(row == MISSING)

    return min(data.codes[shown_rows(labels)], key=certainty).tolist()
