"""Two ways to make cross-validation lie, each beside the honest result."""

from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from ....arrays import Matrix, Vector
from ....cache import cached
from ....data.samples import load_sample
from ....data.table import Table
from ....data.targets import Labels, class_labels
from ....progress import stage, tracked
from ....validation.cross import Tested, cross_validate, mean_loss, mistakes
from ....validation.splitter import IN_ORDER, Splitter
from ...learners import FoldModels, logistic_models
from ...selection import best_columns, pure_noise, selection_scores

NOISE_ROWS, NOISE_TABLES, MOST_NOISE_FOLDS = 60, 10, 20


@dataclass(frozen=True)
class SortedFolds:
    """Each dictionary has the keys "in_order" and "stratified"."""

    labels: Labels
    runs: dict[str, list[Tested[FoldModels]]]

    @property
    def k(self) -> int:
        return len(self.runs["in_order"])

    @property
    def each(self) -> dict[str, Vector]:
        """The accuracy of each fold."""
        return {scheme: 1 - np.array([fold.losses.mean() for fold in run]) for scheme, run in self.runs.items()}

    @property
    def overall(self) -> dict[str, float]:
        return {scheme: 1 - float(mean_loss(run)[0]) for scheme, run in self.runs.items()}

    @property
    def familiar(self) -> list[bool]:
        """For each fold in file order, whether its model has seen any class that it is tested on."""
        codes = self.labels.codes
        return [bool(np.isin(codes[fold.rows], np.delete(codes, fold.rows)).any()) for fold in self.runs["in_order"]]

    def accuracy_table(self) -> dict[str, Any]:
        return {"fold": np.arange(self.k) + 1, **self.each}

    def results(self) -> dict[str, Any]:
        return {"k": self.k, "sorted_accuracy": self.overall["in_order"], "honest_accuracy": self.overall["stratified"]}


@cached
@stage("Validating each fold")
def sorted_folds(k: int, seed: int) -> SortedFolds:
    """Logistic regression on the iris file, which lists one species after another."""
    iris = cast(Table, load_sample("iris"))
    labels, k, runs = class_labels(iris), min(k, iris.rows), {}
    learn = logistic_models(iris, [name for name in iris.columns if name != labels.name], labels.codes, [None])
    for scheme, splitter in (("in_order", IN_ORDER), ("stratified", Splitter(strata=labels.codes))):
        tested = cross_validate(splitter.folds(labels.rows, k, seed), learn, labels.codes, mistakes)
        runs[scheme] = list(tracked(tested, k))
    return SortedFolds(labels, runs)


@dataclass(frozen=True)
class SelectionLeak:
    k: int
    accuracies: Matrix  # (tables, 2): selecting before the split, and after it

    @property
    def running(self) -> Matrix:
        return np.cumsum(self.accuracies, axis=0) / np.arange(1, len(self.accuracies) + 1)[:, None]

    def accuracy_table(self) -> dict[str, Any]:
        return {"peeking": self.accuracies[:, 0], "honest": self.accuracies[:, 1]}

    def results(self) -> dict[str, Any]:
        return {"k": self.k, "peeking_accuracy": self.running[-1, 0], "honest_accuracy": self.running[-1, 1]}


@cached
@stage("Validating on each table")
def selection_leak(columns: int, keep: int, k: int, seed: int) -> SelectionLeak:
    seeds = tracked(range(seed, seed + NOISE_TABLES), NOISE_TABLES)
    return SelectionLeak(k, np.array([selection_scores(NOISE_ROWS, columns, keep, k, each) for each in seeds]))


@cached
def selected_sums(columns: int, keep: int, seed: int) -> Matrix:
    """(rows, 2): one table's selected columns, each turned to rise with the label, added up in two halves."""
    x, labels = pure_noise(NOISE_ROWS, columns, seed)
    chosen = x[:, best_columns(x, labels, keep)]
    chosen = chosen * np.sign((labels - 0.5) @ chosen)
    return np.column_stack([chosen[:, ::2].sum(axis=1), chosen[:, 1::2].sum(axis=1)])
