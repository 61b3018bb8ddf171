"""The folds of a table, and the models that will be tried on them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ....arrays import Vector
from ....cache import cached
from ....data.dependence import Copies, find_copies
from ....data.table import Table
from ....data.task import Task
from ....errors import InputError, Remedy
from ....own.estimator import Answers
from ....own.named import Own
from ....validation.folds import Split, folds_for_classes
from ...learners import Learner, logistic_models, own_model, polynomials
from ...regression import Penalty
from ..fit.polynomial import degree_for, top_degree
from .question import Question, fold_question

MOST_ROW_FITS = 5_000_000  # rows times folds: beyond it, the rows are sampled
STRENGTHS = 10.0 ** np.arange(-8, 1.1, 0.5)
LOGISTIC_STRENGTHS = 10.0 ** np.arange(-5, 2)


@dataclass(frozen=True)
class Plan:
    """The folds and the models, before any is trained."""

    question: Question
    rows: Vector  # those that are cross-validated
    final: Vector  # those set aside to test the winner
    folds: list[Split]
    degree: int  # unless the degree is what varies
    varied: str  # "degree" or "strength"
    candidates: Vector
    learn: Learner
    wanted: int  # the number of folds asked for, which there may be too few rows or groups to fill
    copies: Copies
    notes: list[str]
    model: Own | None  # the user's, in place of ours

    @property
    def terms(self) -> int:
        """How many a polynomial of this degree has."""
        numeric = self.question.encoder.numeric
        return 1 + int(numeric.sum() * self.degree + (~numeric).sum() * min(self.degree, 1))

    @property
    def slow(self) -> bool:
        """Whether training takes long enough that the folds should be shown first."""
        fits = len(self.folds) * (len(self.candidates) if self.question.classes else 1)
        return fits > (20 if self.question.classes else 100) or fits * len(self.rows) > 100_000

    def results(self) -> dict[str, Any]:
        return {"target": self.question.target, "k": len(self.folds), "scheme": self.question.scheme} | (
            {"model": self.model} if self.model else {}
        )


@cached
def plan_folds(
    table: Table,
    task: Task,
    *,
    model: Own | None = None,
    k: int | None = None,
    stratify: bool | None = None,
    choosing: bool = False,
    final_test: bool = True,
    degree: int | None = None,
    penalty: Penalty = "none",
    strength: float = 0.001,
    seed: int = 0,
) -> Plan:
    """One model, or with `choosing` a range of them, for which `final_test` sets a fifth of the rows aside."""
    wanted, notes = k or 5, []
    question = fold_question(table, task, stratify=stratify, most_rows=MOST_ROW_FITS // wanted, seed=seed)
    rows, final, things = question.rows, question.rows[:0], "group" if question.scheme == "grouped" else "row"
    if question.splitter.units(rows) < 2:
        remedy = Remedy("Shuffle instead", {"scheme": "shuffled"}) if things == "group" else None
        raise InputError(f"Cross-validation needs at least 2 {things}s, and there is only 1.", remedy)
    if choosing and final_test and len(rows) >= 10 and question.splitter.units(rows) >= 3:
        rows, final = question.splitter.folds(rows, min(5, question.splitter.units(rows)), seed)[-1]
    if k is None and question.classes and question.scheme == "stratified":
        wanted, notes = folds_for_classes(question.y[rows], wanted)
    folds = question.splitter.folds(rows, min(wanted, question.splitter.units(rows)), seed)
    copies = find_copies(table, task.features, task.target, folds)
    smallest = min(len(fold.train) for fold in folds)
    degree = degree_for(degree, table, question.columns)
    if model:
        varied, candidates = "degree", np.zeros(1)
        learn = own_model(model, question.encoder, Answers(question.target, question.y, len(question.classes)), seed)
    elif question.classes:
        varied, candidates = "strength", LOGISTIC_STRENGTHS if choosing else np.zeros(1)
        strengths = candidates.tolist() if choosing else [None]
        learn = logistic_models(table, question.columns, question.y, strengths)
    else:
        if choosing and penalty != "none":
            varied, candidates = "strength", STRENGTHS
            models = [(degree, strength) for strength in candidates.tolist()]
        else:
            varied = "degree"
            candidates = np.arange(top_degree(smallest, question.encoder, 1) + 1) if choosing else np.array([degree])
            models = [(each, strength) for each in candidates.tolist()]
        learn = polynomials(table, question.columns, question.y, penalty, models)
    unused = question.encoder.notes if model else []  # the user's model tells for itself how its columns are prepared
    notes = [*(note for note in question.notes if note not in unused), *notes, *copies.notes]
    return Plan(question, rows, final, folds, degree, varied, candidates, learn, wanted, copies, notes, model)
