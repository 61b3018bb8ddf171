"""The gradient of the logistic loss on every possible batch, beside the true one."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb
from typing import Any

import numpy as np

from ...arrays import Matrix, Vector
from ...cache import cached
from ...classification.logistic import likelihood_gradient
from ...data.encoder import fit_encoder
from ...data.features import complete_rows, sample_rows
from ...data.table import Table
from ...data.targets import class_labels
from ...data.task import Task
from ...errors import InputError
from ..batches import batches_per_epoch, possible_batches, scatter

MOST_ROWS = 300
MOST_BATCHES = 120


@dataclass(frozen=True)
class Examples:
    names: list[str]
    target: str
    classes: list[str]  # the names of 0 and 1
    rows: Vector
    inputs: Matrix  # two columns, and a 1 for the bias
    labels: Vector
    gradients: Matrix  # of each row's own loss
    notes: list[str]

    @property
    def far_from_origin(self) -> bool:
        """Then every row's gradient falls along one line."""
        points = self.inputs[:, :2]
        return len(points) >= 3 and bool(np.all(np.abs(points.mean(axis=0)) > 4 * points.std(axis=0)))


@dataclass(frozen=True)
class BatchGradients:
    data: Examples
    size: int
    batches: Matrix
    gradients: Matrix  # of each batch
    means: Matrix  # of the batches so far
    true: Vector
    scatters: Vector  # for batches of 1 row, 2 rows, and so on
    notes: list[str]

    @property
    def is_complete(self) -> bool:
        return len(self.batches) == comb(len(self.data.rows), self.size)

    @property
    def per_epoch(self) -> int:
        return batches_per_epoch(len(self.data.rows), self.size)

    @property
    def scatter(self) -> float:
        return float(self.scatters[self.size - 1])

    def results(self) -> dict[str, Any]:
        return {
            "true_gradient": self.true,
            "mean_gradient": self.means[-1],
            "scatter": self.scatter,
            "batches": len(self.batches),
            "iterations_per_epoch": self.per_epoch,
        }

    def each_batch(self) -> dict[str, Any]:
        members = [" ".join(map(str, sorted(rows))) for rows in (self.data.rows[self.batches] + 1).tolist()]
        return {"rows": members, **dict(zip(("w1", "w2", "b"), self.gradients.T, strict=True))}


@cached
def examples(table: Table, task: Task, *, scale: bool, weights: Sequence[float], seed: int) -> Examples:
    labels, usable = class_labels(table, task.target), task.features
    if len(usable) < 2:
        raise InputError("This view needs two columns of numbers, one for each axis of the gradient.")
    names = usable[:2]
    complete, gaps = complete_rows(table, names, labels.rows)
    if not len(complete):
        raise InputError("No row has a class and a value in both columns.")
    rows, sampled = sample_rows(complete, MOST_ROWS, seed)
    inputs = np.column_stack([fit_encoder(table, names, rows, scale=scale).transform(rows), np.ones(len(rows))])
    targets = (labels.codes[rows] == len(labels.classes) - 1).astype(float)
    at = np.array([weights])
    gradients = [likelihood_gradient(at, inputs[[row]], targets[[row], None])[0] for row in range(len(rows))]
    notes = [*task.guess, *labels.notes, *gaps, *sampled]
    if scale:
        notes.append("Both columns are standardised.")
    if len(usable) > 2:
        notes.append(f"Using the first 2 of {len(usable)} columns.")
    classes = labels.classes if len(labels.classes) == 2 else ["the rest", labels.classes[-1]]
    return Examples(names, labels.name, classes, rows, inputs, targets.astype(int), np.array(gradients), notes)


@cached
def batch_gradients(data: Examples, batch_size: int, seed: int = 0) -> BatchGradients:
    count = len(data.rows)
    size = min(batch_size, count)
    batches = possible_batches(count, size, MOST_BATCHES, np.random.default_rng(seed))
    gradients = data.gradients[batches].mean(axis=1)
    means = _tidy(gradients.cumsum(axis=0) / np.arange(1, len(batches) + 1)[:, None], data)
    true, scatters = _tidy(data.gradients.mean(axis=0), data), scatter(data.gradients, np.arange(1, count + 1))
    notes = [*data.notes, *([f"A batch cannot hold more than the {count:,} rows."] if batch_size > count else [])]
    return BatchGradients(data, size, batches, gradients, means, true, scatters, notes)


def _tidy(gradients: Matrix, data: Examples) -> Matrix:
    """A sum that cancels leaves 1e-17 where the answer is 0."""
    return np.where(np.abs(gradients) < 1e-13 * np.abs(data.gradients).max(axis=0), 0.0, gradients)
