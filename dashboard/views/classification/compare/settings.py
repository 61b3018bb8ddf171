"""The settings of the compare view, and the cross-validation that they ask for."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from .....engine.arrays import Matrix, Vector
from .....engine.classification.comparison import Contestants
from .....engine.classification.models import MODELS
from .....engine.classification.problem import pose
from .....engine.data.features import choose_columns
from .....engine.data.targets import class_labels
from .....engine.progress import tracked
from .....engine.validation.cross import Tested, cross_validate, mistakes
from .....engine.validation.holdout import deal_folds
from .....engine.validation.scoring import accuracy, balanced_accuracy, confusion
from ...held_out import asked_split, chosen_split, group_setting, split_setting
from ...memo import known, remember
from ...painting import PaintedSettings
from ...settings import Choice, Choices, Integer
from ..shared.data import ProblemSettings
from ..shared.plane import plane_of

MEASURES = {"accuracy": "Accuracy", "balanced_accuracy": "Balanced accuracy"}
_SCORERS = {"accuracy": accuracy, "balanced_accuracy": balanced_accuracy}


class Settings(PaintedSettings):
    sample = ProblemSettings.sample.but()
    target = ProblemSettings.target.but(resets=("columns",))
    columns = ProblemSettings.columns.but(resets=())
    noise = PaintedSettings.noise.but(more=False, live=False)
    models = Choices(
        tuple(MODELS), "Models", "The models to compare, each at its default settings.",
        options={name: model.title for name, model in MODELS.items()}, more=True,
    )  # fmt: skip
    folds = Integer(5, "Folds, k", "Each row is tested once, in one of this many folds.", range=(2, 10))
    measure = Choice(
        "accuracy", "Score", "Balanced accuracy is the mean recall, so a rare class counts as much as a common one.",
        options=MEASURES,
    )  # fmt: skip
    split = split_setting("stratified")
    group = group_setting()
    rows = Integer(
        5000, "Most rows", "A larger table is sampled down to this many rows.",
        range=(20, 100_000), log=True, more=True,
    )  # fmt: skip


class Outcome(NamedTuple):
    """What is kept of one model on one fold."""

    predicted: Vector
    at_cells: Matrix  # (classes, cells) scores over the picture
    fit_seconds: float
    predict_seconds: float
    notes: list[str]


class Contest:
    def __init__(self, s: Settings) -> None:
        self.s, self.asked = s, asked_split(s)
        labels = class_labels(s.table, s.target)
        names, self._notes = choose_columns(s.table, s.columns or (), target=labels.name, group=self.asked["group"])
        self.key = (s.table.digest, labels.name, tuple(names), s.folds, *self.asked.values(), s.rows, s.seed, s.window)
        self.problem = remember(self.key[:3], lambda: pose(s.table, labels.name, names, test_share=0))
        self.plane = plane_of(self.problem, None, None, None, window=s.window, brushes=s.brushes)
        self.folds, self.scheme, self.copies, dealing = deal_folds(
            s.table, labels, s.folds, columns=names, most_rows=s.rows, seed=s.seed, **self.asked
        )
        self._notes += dealing
        self.tested = np.concatenate([fold.test for fold in self.folds])
        self.outcomes: list[list[Outcome]] = []  # by fold, then model

    def run(self) -> Iterator[int]:
        """Work through the folds. Yields how many are done when there is something worth showing."""
        slow = not known(*self._fold(len(self.folds) - 1))
        for number in tracked(range(len(self.folds)), len(self.folds)):
            self.outcomes.append(remember(*self._fold(number)))
            if number == len(self.folds) - 1 or (number == 0 and slow):
                yield number + 1

    def _fold(self, number: int) -> tuple[Hashable, Callable[[], list[Outcome]]]:
        s, problem = self.s, self.problem
        learn = partial(Contestants, s.table, problem.columns, problem.labels, s.models, s.seed)
        tested = cross_validate([self.folds[number]], learn, problem.labels, mistakes)
        return (self.key, s.models, number), lambda: self._outcomes(next(tested))

    def _outcomes(self, tested: Tested[Contestants]) -> list[Outcome]:
        models = tested.model
        # Each fold has its own scaling, and may lack the one-hot column of a rare label.
        whole = self.problem.encoder
        in_units = dict(zip(whole.names, whole.to_units(self.plane.lift(self.plane.cells)).T, strict=True))
        absent = np.zeros(len(self.plane.cells))
        cells = models.encoder.from_units(
            np.column_stack([in_units.get(name, absent) for name in models.encoder.names])
        )
        outcomes = []
        for place, classifier in enumerate(models.classifiers):
            scores = classifier.scores(cells.astype(np.float32))
            at_cells = np.full((len(self.problem.classes), len(cells)), scores.min(), np.float32)
            at_cells[classifier.classes] = scores
            seconds = models.fit_seconds[place], models.predict_seconds[place]
            outcomes.append(Outcome(tested.predictions[place], at_cells, *seconds, classifier.notes))
        return outcomes

    def _score(self, measure: str, fold: int, predicted: Matrix) -> Vector:
        truth = self.problem.labels[self.folds[fold].test]
        return _SCORERS[measure](confusion(truth, predicted, len(self.problem.classes)))

    def scores(self, measure: str) -> Matrix:
        """(models, folds done)."""
        predicted = (np.array([each.predicted for each in outcomes]) for outcomes in self.outcomes)
        return np.array([self._score(measure, fold, each) for fold, each in enumerate(predicted)]).T

    def seconds(self, key: str) -> Matrix:
        return np.array([[getattr(each, key) for each in outcomes] for outcomes in self.outcomes]).T

    def baseline(self, measure: str) -> float:
        """The mean score of always answering each fold's commonest training class."""
        answers = (np.full(len(test), np.bincount(self.problem.labels[train]).argmax()) for train, test in self.folds)
        return float(np.mean([self._score(measure, fold, answer) for fold, answer in enumerate(answers)]))

    @property
    def notes(self) -> list[str]:
        notes = [*self._notes, *(note for each in self.outcomes[0] for note in each.notes), self.plane.note]
        notes += [
            note.replace("among the training rows", "among each fold's training rows") for note in self.problem.notes
        ]
        return [note for note in [*notes, *self.copies.notes] if note]

    @property
    def chosen(self) -> dict[str, object]:
        return {"target": self.problem.target, "columns": self.problem.columns, **chosen_split(self.scheme)}
