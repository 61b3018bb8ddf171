"""The cross-validation that the `folds` view runs on a table."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import cast

import numpy as np

from ....engine.arrays import Vector
from ....engine.data.dependence import find_copies
from ....engine.data.encoder import Encoder, fit_encoder
from ....engine.data.features import choose_columns, sample_rows
from ....engine.data.table import Table
from ....engine.data.targets import Labels, class_labels, numeric_target
from ....engine.errors import InputError, Remedy
from ....engine.estimation import validation
from ....engine.estimation.regression import Penalty
from ....engine.estimation.studies.fit import degree_for, top_degree
from ....engine.estimation.validation import Learner, Trained
from ....engine.run import Run, record
from ....engine.validation.cross import Loss, Tested, cross_validate, mistakes, squared_error
from ....engine.validation.folds import Split, folds_for_classes
from ....engine.validation.splitter import Splitter, deciles, splitter_for
from ...scene import Button, Notice
from ...scene.words import counted
from ..held_out import copies_notices
from ..memo import known, remember
from ..sources import NO_COLUMN
from .folds_settings import Settings

MOST_ROW_FITS = 5_000_000  # rows times folds: beyond it, the rows are sampled
STRENGTHS = 10.0 ** np.arange(-8, 1.1, 0.5)
LOGISTIC_STRENGTHS = 10.0 ** np.arange(-5, 2)


@dataclass(frozen=True)
class Task:
    """What is predicted, from what, and what the folds must respect."""

    target: str
    y: Vector  # for every row of the table
    classes: list[str]  # empty for a numeric target
    rows: Vector
    columns: list[str]
    scheme: str
    group: str | None
    splitter: Splitter
    encoder: Encoder  # for names and drawing only: each fold fits its own
    notes: list[str]

    @property
    def loss(self) -> Loss:
        return mistakes if self.classes else squared_error

    @property
    def loss_name(self) -> str:
        return "error rate" if self.classes else "mean squared error"


@dataclass(frozen=True)
class Plan:
    """The folds and the models, before any is trained."""

    task: Task
    rows: Vector  # those that are cross-validated
    final: Vector  # those set aside to test the winner
    folds: list[Split]
    degree: int  # unless the degree is what varies
    varied: str  # "degree" or "strength"
    candidates: Vector
    learn: Learner
    learner_call: str  # Python that makes `learn`
    notes: list[str]
    notices: list[Notice]

    @property
    def slow(self) -> bool:
        """Whether training takes long enough that the folds should be shown first."""
        fits = len(self.folds) * (len(self.candidates) if self.task.classes else 1)
        return fits > (20 if self.task.classes else 100) or fits * len(self.rows) > 100_000


@dataclass(frozen=True)
class Study(Plan):
    run: Run[Tested[Trained]]
    key: Hashable

    def refitted(self) -> Trained:
        """The models trained on every cross-validated row."""
        return remember(self.key, lambda: self.learn(self.rows))


def studies(s: Settings) -> Iterator[Plan]:
    """The finished Study, after its bare Plan if there will be a wait."""
    task_key = (s.table.digest, s.target, s.columns, s.task, s.scheme, s.group, s.k, s.seed)
    key = (task_key, s.show, s.degree, s.penalty, s.strength, s.final_test)
    plan = remember(key, lambda: _plan(s, remember(task_key, lambda: _task(s))))

    def test_every_fold() -> Run[Tested[Trained]]:
        return record(cross_validate(plan.folds, plan.learn, plan.task.y, plan.task.loss), len(plan.folds))

    if plan.slow and not known(key, test_every_fold):
        yield plan
    yield Study(**vars(plan), run=remember(key, test_every_fold), key=key)


def _task(s: Settings) -> Task:
    table = s.table
    if s.classifies:
        name, y, classes, rows, notes = _labels(table, s.target_name)
    else:
        (name, y, rows, notes), classes = numeric_target(table, s.target_name), []
    rows, sampled = sample_rows(rows, MOST_ROW_FITS // (s.k or 5), s.seed)
    group = s.group if s.applies("group") else None
    if s.scheme == "grouped" and group is None:
        group = _likeliest_group(table, name, rows)
    columns, left_out = choose_columns(table, s.columns or (), target=name, group=group)
    strata = y if classes and s.scheme != "shuffled" else deciles(y) if s.scheme == "stratified" else None
    splitter = splitter_for(table, columns, name, s.scheme, group, strata)
    needed = splitter.scheme
    scheme = "stratified" if needed.name == "shuffled" and strata is not None else needed.name
    group = needed.group or NO_COLUMN if scheme == "grouped" else None
    encoder = fit_encoder(table, columns, rows, drop_first=not classes)
    notes = [*notes, *sampled, *left_out, *encoder.notes, *needed.notes]
    return Task(name, y, classes, rows, columns, scheme, group, splitter, encoder, notes)


def _labels(table: Table, target: str | None) -> Labels:
    try:
        return class_labels(table, target)
    except InputError as refusal:
        if target is None or table.kinds[target] != "number":
            raise
        raise InputError(str(refusal), Remedy("Predict it as a number", {"task": "number"})) from None


def _likeliest_group(table: Table, target: str, rows: Vector) -> str:
    """What someone who asks for grouped folds means: the subjects, else copies if there are many, else any labels."""
    labelled = [name for name, kind in table.kinds.items() if kind in ("category", "text") and name != target]
    copied = find_copies(table, [target], [(rows[::2], rows[1::2])]).glaring
    if table.subject and table.subject != target:
        return table.subject
    return labelled[0] if labelled and not copied else NO_COLUMN


def _plan(s: Settings, task: Task) -> Plan:
    rows, final, things = task.rows, task.rows[:0], "group" if task.scheme == "grouped" else "row"
    if task.splitter.units(rows) < 2:
        remedy = Remedy("Shuffle instead", {"scheme": "shuffled"}) if things == "group" else None
        raise InputError(f"Cross-validation needs at least 2 {things}s, and there is only 1.", remedy)
    if s.show == "choose" and s.final_test and len(rows) >= 10 and task.splitter.units(rows) >= 3:
        rows, final = task.splitter.folds(rows, min(5, task.splitter.units(rows)), s.seed)[-1]
    wanted, notes, notices = s.k or 5, [], []
    if s.k is None and task.classes and task.scheme == "stratified":
        wanted, notes = folds_for_classes(task.y[rows], wanted)
    k = min(wanted, task.splitter.units(rows))
    if k < wanted:
        text = f"{wanted:,} folds are more than the {counted(k, things)}, so each {things} is a fold of its own."
        notices.append(Notice(text, Button.setting(f"Use {k} folds", {"k": k})))
    folds = task.splitter.folds(rows, k, s.seed)
    copies = find_copies(s.table, [*task.columns, task.target], folds)
    notes += copies.notes
    notices += copies_notices(copies, task.scheme, key="scheme")
    choosing, smallest = s.show == "choose", min(len(fold.train) for fold in folds)
    degree = degree_for(s.degree, s.table, task.columns)
    if task.classes:
        varied, candidates = "strength", LOGISTIC_STRENGTHS if choosing else np.zeros(1)
        strengths = candidates.tolist() if choosing else [None]
        learn = validation.logistic_models(s.table, task.columns, task.y, strengths)
        call = f"logistic_models(data, {task.columns!r}, y, {strengths!r})"
    else:
        if choosing and s.penalty != "none":
            varied, candidates = "strength", STRENGTHS
            models = [(degree, strength) for strength in candidates.tolist()]
        else:
            varied = "degree"
            candidates = np.arange(top_degree(smallest, task.encoder, 1) + 1) if choosing else np.array([degree])
            models = [(each, s.strength) for each in candidates.tolist()]
        learn = validation.polynomials(s.table, task.columns, task.y, cast(Penalty, s.penalty), models)
        call = f"polynomials(data, {task.columns!r}, y, {s.penalty!r}, {models!r})"
        if not choosing and s.penalty == "none":
            notices += _unsupported(task, min(folds, key=lambda fold: len(fold.train)).train, degree)
    return Plan(task, rows, final, folds, degree, varied, candidates, learn, call, notes, notices)


def _unsupported(task: Task, rows: Vector, degree: int) -> list[Notice]:
    curved = int(task.encoder.numeric.sum())
    terms = 1 + curved * degree + (len(task.encoder.names) - curved if degree else 0)
    if terms <= len(rows):
        return []
    text = f"Degree {degree} has {terms} terms, too many for a fold's {counted(len(rows), 'row')}. Some are left out."
    return [Notice(text, Button.setting("Use ridge", {"penalty": "ridge"}))]
