"""Cross-validation on a table: each row tested once, and a model chosen by it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ....arrays import Matrix, Vector
from ....cache import cached
from ....data.export import with_columns
from ....once import cached_property
from ....progress import stage
from ....run import Run, record
from ....validation.cross import Tested, cross_validate
from ....validation.scoring import accuracy, balanced_accuracy, confusion, majority_accuracy
from ...learners import FoldModels
from .plan import Plan


@dataclass(frozen=True)
class CrossValidation:
    plan: Plan
    run: Run[Tested[FoldModels]]

    @property
    def notes(self) -> list[str]:
        return [*self.plan.notes, *self.run.steps[0].model.notes]

    @cached_property
    def each(self) -> Matrix:
        """(folds, candidates): the mean loss of each fold."""
        return np.array([fold.losses.mean(axis=1) for fold in self.run.steps])

    @cached_property
    def running(self) -> Matrix:
        """(folds, candidates): the mean loss of the rows tested so far."""
        totals = np.cumsum([fold.losses.sum(axis=1) for fold in self.run.steps], axis=0)
        return totals / np.cumsum([len(fold.rows) for fold in self.run.steps])[:, None]

    def class_scores(self, candidate: int = 0) -> dict[str, Any]:
        """An error rate says little about a rare class, so it comes with these."""
        y, classes = self.plan.question.y, len(self.plan.question.classes)
        counts = np.sum([confusion(y[fold.rows], fold.predictions[candidate], classes) for fold in self.run.steps], 0)
        right = sum(majority_accuracy(y[train], y[test]) * len(test) for train, test in self.plan.folds)
        return {
            "accuracy": accuracy(counts),
            "balanced_accuracy": balanced_accuracy(counts),
            "baseline_accuracy": right / len(self.plan.rows),
            "confusion": counts,
        }

    def row_table(self) -> pd.DataFrame:
        question, tested = self.plan.question, self.run.steps
        rows, predicted = np.hstack([fold.rows for fold in tested]), np.hstack([fold.predictions[0] for fold in tested])
        named = (lambda codes: np.array(question.classes)[codes]) if question.classes else np.asarray
        ours = {
            "fold": np.repeat(np.arange(len(tested)) + 1, [len(fold.rows) for fold in tested]),
            "actual": named(question.y[rows]),
            "predicted": named(predicted),
            "loss": np.hstack([fold.losses[0] for fold in tested]),
        }
        return with_columns(question.encoder.table, ours, rows)

    def results(self) -> dict[str, Any]:
        losses = {"losses": self.running[-1], "loss": self.running[-1, 0], "fold_losses": self.each[:, 0].tolist()}
        return self.plan.results() | losses | (self.class_scores() if self.plan.question.classes else {})


@cached
@stage("Testing on each fold")
def cross_validation(plan: Plan) -> CrossValidation:
    tested = cross_validate(plan.folds, plan.learn, plan.question.y, plan.question.loss)
    return CrossValidation(plan, record(tested, len(plan.folds)))


@cached
@stage("Training on all the folds")
def refitted(plan: Plan) -> FoldModels:
    """The models trained on every cross-validated row."""
    return plan.learn(plan.rows)


@dataclass(frozen=True)
class ModelChoice:
    validation: CrossValidation
    leaders: Vector  # the best candidate so far, after each fold
    test_loss: float  # the winner's, on the rows set aside; NaN if there are none

    @property
    def notes(self) -> list[str]:
        return self.validation.notes

    @property
    def best(self) -> int:
        return int(self.leaders[-1])

    def score_table(self) -> dict[str, Any]:
        plan = self.validation.plan
        return {plan.varied: plan.candidates, "loss": self.validation.running[-1]}

    def results(self) -> dict[str, Any]:
        plan = self.validation.plan
        return {
            **plan.results(),
            "candidates": plan.candidates,
            "losses": self.validation.running[-1],
            f"best_{plan.varied}": plan.candidates[self.best],
            "test_loss": self.test_loss,
        }


@cached
def model_choice(plan: Plan) -> ModelChoice:
    """Of equally good models the simplest leads: the lowest degree, or the strongest penalty."""
    validation, question, test_loss = cross_validation(plan), plan.question, np.nan
    least = np.nanmin(validation.running, axis=1, keepdims=True)
    tied = validation.running <= least + 1e-20 * np.var(question.y[plan.rows])
    leaders = tied.argmax(axis=1) if plan.varied == "degree" else tied.shape[1] - 1 - tied[:, ::-1].argmax(axis=1)
    if len(plan.final):
        model = refitted(plan)
        losses = question.loss(model.predict(model.encode(plan.final)), question.y[plan.final])
        test_loss = float(losses[leaders[-1]].mean())
    return ModelChoice(validation, leaders, test_loss)
