"""Several classifiers cross-validated on the very same folds, with the time that each took."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...arrays import Matrix, Vector
from ...cache import cached
from ...data.table import Table
from ...progress import stage, tracked
from ...validation.cross import cross_validate, mistakes
from ...validation.folds import Split
from ...validation.holdout import Folds, deal_folds
from ...validation.scoring import accuracy, balanced_accuracy, confusion
from ..comparison import Contestants
from ..problem import Problem
from .plane import Framing, Plane, plane_of
from .question import Question, posed

_SCORERS = {"accuracy": accuracy, "balanced_accuracy": balanced_accuracy}
_QUICK_CELLS = 5000  # of the encoded table


class Outcome(NamedTuple):
    """What is kept of one model on one fold."""

    predicted: Vector
    at_cells: Matrix  # (classes, cells) scores over the picture
    fit_seconds: float
    predict_seconds: float
    notes: list[str]


@dataclass(frozen=True, eq=False)
class Contest:
    problem: Problem  # of the whole table: it names the classes and places the rows, and trains nothing
    plane: Plane
    models: tuple[str, ...]
    folds: Folds
    outcomes: list[list[Outcome]]  # by fold, then model; only of the folds that are done

    @property
    def tested(self) -> Vector:
        """Row numbers, fold by fold."""
        return np.concatenate([split.test for split in self.folds.splits])

    @property
    def notes(self) -> list[str]:
        sampled = [note for outcome in self.outcomes[0] for note in outcome.notes]
        return [*self.folds.notes, *sampled]

    @property
    def data_notes(self) -> list[str]:
        """What was done to the rows within each fold, and whether some repeat."""
        prepared = (
            note.replace("among the training rows", "among each fold's training rows") for note in self.problem.notes
        )
        return [*prepared, *self.folds.copies.notes]

    def scores(self, measure: str) -> Matrix:
        """(models, folds done)."""
        predicted = (np.array([each.predicted for each in outcomes]) for outcomes in self.outcomes)
        return np.array([self._score(measure, fold, each) for fold, each in enumerate(predicted)]).T

    def seconds(self, key: str) -> Matrix:
        return np.array([[getattr(each, key) for each in outcomes] for outcomes in self.outcomes]).T

    def baseline(self, measure: str) -> float:
        """The mean score of always answering each fold's commonest training class."""
        labels = self.problem.labels
        answers = (np.full(len(test), np.bincount(labels[train]).argmax()) for train, test in self.folds.splits)
        return float(np.mean([self._score(measure, fold, answer) for fold, answer in enumerate(answers)]))

    def leaders(self, scores: Vector) -> list[str]:
        """The models that share the best of `scores`, which holds one for each."""
        return [name for name, best in zip(self.models, np.isclose(scores, scores.max()), strict=True) if best]

    def results(self) -> dict[str, Any]:
        measured = self._measured()
        return {
            "features": self.problem.columns,
            "classes": self.problem.classes,
            "folds": len(self.folds.splits),
            "baseline_accuracy": self.baseline("accuracy"),
            "fold_accuracies": dict(zip(self.models, measured["accuracy"], strict=True)),
            **{key: dict(zip(self.models, values.mean(axis=1), strict=True)) for key, values in measured.items()},
        }

    def score_table(self) -> pd.DataFrame:
        done = len(self.outcomes)
        names = {"model": np.repeat(self.models, done), "fold": np.tile(np.arange(done) + 1, len(self.models))}
        return pd.DataFrame(names | {key: values.ravel() for key, values in self._measured().items()})

    def _measured(self) -> dict[str, Matrix]:
        times = {key: self.seconds(key) for key in ("fit_seconds", "predict_seconds")}
        return {key: self.scores(key) for key in _SCORERS} | times

    def _score(self, measure: str, fold: int, predicted: Matrix) -> Vector:
        truth = self.problem.labels[self.folds.splits[fold].test]
        return _SCORERS[measure](confusion(truth, predicted, len(self.problem.classes)))


def contest_in_stages(
    table: Table, question: Question, models: tuple[str, ...], framing: Framing, *, k: int = 5, most_rows: int = 5000
) -> Iterator[Contest]:
    """After the first fold that has to be trained, or after each if the table is large, and then after the last."""
    folds = _dealt(table, question.task, k, most_rows=most_rows, seed=question.seed)
    problem = posed(table, Question(question.task))
    plane = plane_of(problem, framing)
    jobs = [(problem, plane, models, split, question.seed) for split in folds.splits]
    outcomes = []
    for job in tracked(jobs, len(jobs)):
        slow = (not outcomes or problem.rows.size > _QUICK_CELLS) and not _outcomes.known(*job)
        outcomes = [*outcomes, _outcomes(*job)]
        if slow or len(outcomes) == len(jobs):
            yield Contest(problem, plane, models, folds, outcomes)


_dealt = cached(deal_folds)


@cached
@stage("Cross-validating each model")
def _outcomes(problem: Problem, plane: Plane, models: tuple[str, ...], split: Split, seed: int) -> list[Outcome]:
    learn = partial(Contestants, problem.encoder.table, problem.columns, problem.answers, models, seed)
    (tested,) = cross_validate([split], learn, problem.labels, mistakes)
    whole, fold = problem.encoder, tested.model
    # Each fold has its own scaling, and may lack the one-hot column of a rare label.
    in_units = dict(zip(whole.names, whole.to_units(plane.lift(plane.cells)).T, strict=True))
    absent = np.zeros(len(plane.cells))
    cells = fold.encoder.from_units(np.column_stack([in_units.get(name, absent) for name in fold.encoder.names]))
    outcomes = []
    for place, classifier in enumerate(fold.classifiers):
        scores = classifier.scores(cells.astype(np.float32))
        at_cells = np.full((len(problem.classes), len(cells)), scores.min(), np.float32)
        at_cells[classifier.classes] = scores
        seconds = fold.fit_seconds[place], fold.predict_seconds[place]
        outcomes.append(Outcome(tested.predictions[place], at_cells, *seconds, classifier.notes))
    return outcomes
