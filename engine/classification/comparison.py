"""Several classifiers trained on the very same rows, and timed."""

import time
from collections.abc import Sequence

import numpy as np

from ..arrays import Matrix, Vector
from ..data.encoder import fit_encoder
from ..data.table import Table
from ..progress import tracked
from .models import Classifier, train, warm_up


class Contestants:
    """Gaps are filled and columns scaled from these `rows` alone, so nothing about the held-out ones leaks in."""

    def __init__(
        self, table: Table, columns: Sequence[str], labels: Vector, models: Sequence[str], seed: int, rows: Vector
    ) -> None:
        self.encoder = fit_encoder(table, columns, rows, scale=True)
        self.classifiers: list[Classifier] = []
        self.fit_seconds: list[float] = []
        self.predict_seconds = [0.0] * len(models)  # of the last call of `predict`
        known = self.encode(rows)
        for name in tracked(models, len(models)):
            warm_up(name)
            start = time.perf_counter()
            self.classifiers.append(train(name, known, labels[rows], seed=seed))
            self.fit_seconds.append(time.perf_counter() - start)

    def encode(self, rows: Vector) -> Matrix:
        return self.encoder.transform(rows)

    def predict(self, inputs: Matrix) -> Matrix:
        """(models, rows)."""
        predicted = []
        for place, classifier in enumerate(self.classifiers):
            start = time.perf_counter()
            predicted.append(classifier.predict(inputs))
            self.predict_seconds[place] = time.perf_counter() - start
        return np.array(predicted)
