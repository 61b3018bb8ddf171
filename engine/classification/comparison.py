"""Several classifiers trained on the very same rows, and timed."""

import time
from collections.abc import Sequence

import numpy as np

from ..arrays import Matrix, Vector
from ..data.encoder import fit_encoder
from ..data.table import Table
from ..own.estimator import Answers
from ..own.named import Own
from ..progress import tracked
from .models import Classifier, train, warm_up
from .own import train_own


class Contestants:
    """Gaps are filled and columns scaled from these `rows` alone, so nothing about the held-out ones leaks in."""

    def __init__(
        self, table: Table, columns: Sequence[str], answers: Answers, models: Sequence[str], seed: int, rows: Vector
    ) -> None:
        self.encoder = fit_encoder(table, columns, rows, scale=True)
        self.classifiers: list[Classifier] = []
        self.fit_seconds: list[float] = []
        self.predict_seconds = [0.0] * len(models)  # of the last call of `predict`
        known = self.encoder.transform(rows)
        for name in tracked(models, len(models)):
            if isinstance(name, Own):
                self.classifiers.append(own := train_own(name, self.encoder, answers, rows, seed=seed))
                self.fit_seconds.append(own.fitted.seconds if own.fitted else 0.0)
                continue
            warm_up(name)
            start = time.perf_counter()
            self.classifiers.append(train(name, known, answers.y[rows], seed=seed))
            self.fit_seconds.append(time.perf_counter() - start)
            self.classifiers[-1].predict(known[:1])  # untimed, as a first answer may import a library

    def encode(self, rows: Vector) -> Vector:
        """They stay row numbers, as the user's own models read the raw rows."""
        return rows

    def predict(self, rows: Vector) -> Matrix:
        """(models, rows)."""
        predicted, inputs = [], self.encoder.transform(rows)
        for place, classifier in enumerate(self.classifiers):
            start = time.perf_counter()
            predicted.append(classifier.predict(rows if classifier.fitted else inputs))
            self.predict_seconds[place] = time.perf_counter() - start
        return np.array(predicted)
