"""What a study offers when it has a model that can answer for new rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Matrix, Vector
from ..data.encoder import Encoder
from ..data.table import Table
from ..own.estimator import Fitted


class Classes(NamedTuple):
    """The outputs are one score for each class."""

    target: str
    names: Sequence[str]
    probabilities: bool
    measure: str = "accuracy"
    positive: int | None = None  # the class whose F1 counts


class Number(NamedTuple):
    """The one output is the prediction."""

    target: str
    measure: str = "r_squared"


class Clusters(NamedTuple):
    """The first output is the cluster, from 0, or -1 for noise. Any others are each cluster's probability."""


class Components(NamedTuple):
    """The outputs are the scores on the principal components."""


@dataclass(frozen=True, eq=False)
class Trained:
    title: str
    encoder: Encoder  # fitted on the training rows; it holds their table
    rows: Vector  # of that table: those that the model learned from
    predict: Callable[[Any], Matrix]  # from inputs to (outputs, rows)
    gives: Classes | Number | Clusters | Components
    own: Fitted | None = None  # the user's estimator, whose inputs are the raw rows rather than the encoded ones
    notes: Sequence[str] = ()
    sealed: Vector | None = None  # rows of that table that nobody may see scored yet

    @property
    def table(self) -> Table:
        return self.encoder.table

    @property
    def columns(self) -> list[str]:
        """Those that a new row must have."""
        return list(self.own.trainer.feed.columns) if self.own else self.encoder.columns

    def outputs(self, new: Table, rows: Vector) -> Matrix:
        """(outputs, rows), for a table that `read_new_rows` has read."""
        return self.predict(self.own.trainer.feed.rows(rows, new) if self.own else self.encoder.transform(rows, new))

    def labels_seen(self, column: str) -> list[str]:
        """The training rows' labels, the commonest first."""
        codes, names = self.table.levels(column)
        counts = np.bincount(codes[self.rows] + 1, minlength=len(names) + 1)[1:]
        return [names[code] for code in np.argsort(-counts, kind="stable") if counts[code]]

    def numbers_seen(self, column: str) -> Vector:
        """The training rows' numbers, without gaps. Dates count days."""
        values = self.table.unchecked_numbers(column)[self.rows]
        return values[~np.isnan(values)]
