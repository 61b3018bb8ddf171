"""Regression by neighbours or trees, with the error after each step of its training."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ....applying.trained import Number, Trained
from ....arrays import Array, Matrix, Vector
from ....cache import cached
from ....classification.own import model_named
from ....data.encoder import Encoder, fit_encoder
from ....data.table import Table
from ....data.task import Task
from ....own.estimator import Answers
from ....own.named import Own
from ....progress import blocks, stage
from ...regressors import Regressor, regress, regress_own
from .shared import FitColumns, Fits, fit_columns, fit_rows

FRAMES = 60
_ROWS_AT_ONCE = 5000


@dataclass(frozen=True)
class ModelFit(Fits):
    model: str
    regressor: Regressor
    columns: FitColumns

    @property
    def places(self) -> Vector:
        """Each frame's number of neighbours, splits, trees or rounds."""
        if self.regressor.film:
            return self.regressor.film.counts
        return np.array(self.regressor.run.numbers) + (self.model in ("knn", "forest"))

    @property
    def best(self) -> int | None:
        return int(self.held_out.argmin()) if len(self.split.test) else None

    @property
    def notes(self) -> list[str]:
        unused = self.encoder.notes if self.regressor.film else []  # the user's model tells of its own preparation
        return [*self.columns.notes, *(note for note in super().notes if note not in unused), *self.regressor.notes]

    def inputs(self, rows: Vector) -> Array:
        return self.regressor.inputs(self.encoder, rows)

    def predictions(self, x: Matrix) -> Matrix:
        """(frames, rows), for rows that `encoder` has encoded."""
        return self.regressor.history(x)[:, 0]

    def predict(self, x: Matrix) -> Vector:
        return self.regressor.predict(x)

    def trained(self) -> Trained:
        own, title = self.regressor.film.fitted if self.regressor.film else None, model_named(self.model).title
        predict = own.predict if own else self.predict
        return Trained(title, self.encoder, self.split.train, lambda x: predict(x)[None], Number(self.target.name), own)

    def results(self) -> dict[str, Any]:
        sweep = {"steps": self.places, "training_error": self.training, "test_error": self.held_out}
        return {
            "target": self.target.name,
            "model": self.model,
            "features": list(dict.fromkeys(self.encoder.sources)),
            **self.scores(-1),
            **(self.regressor.film.results() if self.regressor.film else {"sweep": sweep}),
        }


@cached
@stage("Training")
def model_fit(
    table: Table,
    task: Task,
    model: str,
    settings: Mapping[str, Any],
    *,
    hidden: str | None = None,
    reveal: bool = False,
    test_share: float = 0.2,
    seed: int = 0,
) -> ModelFit:
    """On the same training and test sets as `polynomial_fit`. Neighbours get standardised numbers."""
    chosen = fit_columns(table, task, hidden, reveal)
    parts, y = fit_rows(table, task, chosen.used, test_share, seed).parts, chosen.target.values
    encoder = fit_encoder(table, chosen.used, parts.train, scale=model == "knn")
    if isinstance(model, Own):
        regressor = regress_own(model, encoder, Answers(chosen.target.name, y, 0), parts.train, seed=seed)
    else:
        regressor = regress(model, encoder.transform(parts.train), y[parts.train], seed=seed, frames=FRAMES, **settings)
    training, held_out = (_errors(regressor, encoder, y, rows) for rows in (parts.train, parts.test))
    return ModelFit(chosen.target, parts, encoder, training, held_out, model, regressor, chosen)


def _errors(regressor: Regressor, encoder: Encoder, y: Vector, rows: Vector) -> Vector:
    """The mean squared error at each kept step; NaN if there are no rows."""
    total = np.zeros(len(regressor.run.steps))
    for part in blocks(len(rows), _ROWS_AT_ONCE):
        block = rows[part]
        total += np.square(regressor.history(regressor.inputs(encoder, block))[:, 0] - y[block]).sum(axis=1)
    return total / (len(rows) or np.nan)
