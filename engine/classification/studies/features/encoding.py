"""Logistic regression on one column of labels, written as integer codes and as one-hot columns."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ....arrays import Vector
from ....cache import cached
from ....data.features import sample_rows
from ....data.table import Table
from ....data.wording import listed
from ....errors import InputError, Remedy
from ...lifting import best_threshold_count, one_against_rest
from ...models import Classifier, train
from ..question import Question, labels_of
from .lift import FITS

MOST_LABELS, MOST_ROWS, STEPS = 8, 4000, 250


@dataclass(frozen=True, eq=False)
class Encodings:
    column: str
    names: list[str]  # by code
    codes: Vector
    truth: Vector  # 0 or 1
    classes: list[str]
    target: str
    on_codes: Classifier
    on_one_hot: Classifier
    notes: list[str]

    @property
    def shares(self) -> Vector:
        """The share of each label's rows that are in the second class."""
        return np.bincount(self.codes, self.truth) / np.bincount(self.codes)

    def results(self) -> dict[str, Any]:
        one_hot = np.eye(len(self.names), dtype=int)
        by_code = self.on_codes.scores(np.arange(len(self.names))[:, None])[1]
        by_column = self.on_one_hot.scores(one_hot)[1]
        right = [int(((chances[self.codes] > 0.5) == self.truth).sum()) for chances in (by_code, by_column)]
        return {
            "labels": self.names,
            "rows": len(self.truth),
            "right_with_codes": right[0],
            "right_with_best_threshold": best_threshold_count(self.codes, self.truth),
            "right_with_one_hot": right[1],
            "probabilities_with_codes": by_code,
            "probabilities_with_one_hot": by_column,
            "one_hot": one_hot,
            "one_hot_distance": np.linalg.norm(one_hot[0] - one_hot[1]),
        }

    def code_table(self) -> pd.DataFrame:
        one_hot = np.eye(len(self.names), dtype=int)
        cells = [[name, str(code), *map(str, one_hot[code])] for code, name in enumerate(self.names)]
        return pd.DataFrame(cells, columns=[self.column, "code", *(f"is {name}" for name in self.names)])


@cached
def encodings(table: Table, question: Question, order: tuple[str, ...] = ()) -> Encodings:
    """`order` lists the labels from code 0 upwards. Unless given, it is the order of appearance."""
    labels = labels_of(table, question)
    column = max(question.task.features, key=lambda name: len(table.levels(name).names) > 2)
    codes, names = table.levels(column)
    sizes = np.bincount(codes[labels.rows] + 1, minlength=len(names) + 1)[1:]
    common = np.sort(np.argsort(-sizes, kind="stable")[: min(MOST_LABELS, np.count_nonzero(sizes))])
    drawn = sample_rows(labels.rows[np.isin(codes[labels.rows], common)], MOST_ROWS, question.seed)
    present = [names[code] for code in np.unique(codes[drawn.rows])]
    if len(present) < 2:
        raise InputError(f"“{column}” needs two or more labels to be encoded. Choose another input.")
    ordered = list(order or present)
    if sorted(ordered) != sorted(present):
        raise InputError(
            f"The order must name each of {listed(present, MOST_LABELS)} once.",
            Remedy("Use the order of appearance", {"order": None}),
        )
    recode = np.zeros(len(names), int)
    recode[[names.index(name) for name in ordered]] = range(len(ordered))
    codes = recode[codes[drawn.rows]]
    truth, classes, merged = one_against_rest(labels.codes[drawn.rows], labels.classes)
    notes = [*labels.notes, *drawn.notes, *merged]
    if left_out := len(labels.rows) - sizes[common].sum():
        notes.append(f"Left out {left_out:,} rows whose “{column}” is blank or not among its {MOST_LABELS} commonest.")
    on_codes = train("logistic", codes[:, None], truth, steps=STEPS)
    on_one_hot = train("logistic", np.eye(len(ordered))[codes], truth, steps=STEPS)
    return Encodings(column, ordered, codes, truth, classes, labels.name, on_codes, on_one_hot, [*notes, FITS])
