"""One classifier, trained and measured step by step, and asked about one place in its picture."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ...applying.trained import Classes, Trained
from ...arrays import Array, Matrix, Vector
from ...cache import cached
from ...data.features import sample_rows
from ...errors import InputError, Remedy
from ...once import cached_property
from ...optimization.judgement import blows_up
from ...own.named import Own
from ...progress import stage
from ...run import Ending, Run
from ...validation.scoring import accuracy, balanced_accuracy, recalls, winners
from ..models import Classifier, Marks, train, warm_up
from ..own import model_named, train_own
from ..problem import Problem
from ..wins import Wins
from .findings import FINDINGS, progress_of
from .plane import Framing, Plane, plane_of
from .rows import class_columns, drawn_rows, prediction_table
from .threshold import Sweep, sweep

_MOST_TRAINING_ROWS_JUDGED = 10_000
_QUICK_CELLS = 20_000  # of the encoded table


@dataclass(frozen=True)
class Learner:
    """A model before training."""

    model: str
    options: Mapping[str, Any] = field(default_factory=dict)  # its own settings, as `train` takes them
    scaled: bool = True  # whether it is given standardised rows
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Training:
    classifier: Classifier
    used: Vector  # the row numbers that it learned from
    measured: Vector  # those of them that were marked
    marks: Marks
    held_out: Marks
    drawn: Vector  # row numbers
    predicted: Array  # (steps, drawn)
    winning_scores: Array  # (steps, drawn)
    notes: list[str]


@dataclass(frozen=True, eq=False)
class Boundary:
    problem: Problem
    plane: Plane
    learner: Learner
    training: Training
    asked_query: tuple[float, ...] = ()
    asked_positive: str | None = None
    asked_threshold: float | None = None

    @cached_property
    def unasked(self) -> "Boundary":
        """Without what the user drags: the argument for cached work that does not depend on it."""
        return replace(self, asked_query=(), asked_positive=None, asked_threshold=None)

    @property
    def classifier(self) -> Classifier:
        return self.training.classifier

    @property
    def run(self) -> Run[Any]:
        return self.classifier.run

    @property
    def progress(self) -> Vector:
        film = self.classifier.film
        return film.counts if film else progress_of(self.learner.model, self.run)

    @property
    def diverged_after(self) -> int | None:
        """The last sound step of a run that blew up, or the last step of one that is blowing up slowly."""
        slowly = "learning_rate" in self.classifier.settings and blows_up(self.training.marks.loss, noisy=True)
        return self.run.numbers[-1] if slowly or self.run.ending.failed else None

    @property
    def notes(self) -> list[str]:
        # The user's own model tells for itself how its columns were prepared.
        unused = self.problem.encoder.notes if self.classifier.fitted else []
        return [*(note for note in self.problem.notes if note not in unused), *self.training.notes]

    @cached_property
    def cells(self) -> Matrix:
        """The model's input at each cell of the picture."""
        points = self.plane.lift(self.plane.cells)
        # Standardised numbers fit single precision, unless they are raised to a power.
        return points.astype(np.float32) if self.learner.scaled and "degree" not in self.learner.options else points

    def cell_wins(self, steps: slice) -> Wins:
        """Where the steps share work, all are scored at once, and kept."""
        if self.classifier.model.steps_apart:
            return self.classifier.wins(self.cells, self.run.steps[steps])
        return _cell_wins(self.unasked).during(steps)

    def cell_scores(self, label: int, steps: slice) -> Matrix:
        """(steps, cells), for one class."""
        return _cell_scores(self.unasked, label)[steps]

    @cached_property
    def drawn_scores(self) -> Array:
        """(steps, classes, drawn)."""
        return self.classifier.history(self.classifier.inputs(self.problem.rows, self.training.drawn))

    @property
    def contradicted(self) -> int:
        """How many of the drawn rows the model answers otherwise than the picture beneath them suggests."""
        return 0 if self.plane.kind == "whole" else _contradicted(self.unasked)

    @cached_property
    def query(self) -> Vector:
        """The place asked about: the user's, or else halfway between the middles of the two largest classes."""
        if self.asked_query:
            if np.any(np.abs(self.plane.inside(*self.asked_query) - self.asked_query) > 1e6 * self.plane.spans):
                message = "The query lies over a million times the picture's size away from the data."
                raise InputError(message, Remedy("Bring the query back", {"query": None}))
            return np.array(self.asked_query)
        labels, places = self.problem.labels[self.training.used], self.plane.places[self.training.used]
        largest = np.argsort(-np.bincount(labels), kind="stable")[:2]
        first, second = (np.median(places[labels == label], axis=0) for label in largest)
        return self.plane.inside(*(0.45 * first + 0.55 * second))

    @cached_property
    def query_point(self) -> Vector:
        """The query as the model sees it."""
        return self.plane.lift(self.query[None])[0]

    @cached_property
    def query_scores(self) -> Array:
        """(steps, classes)."""
        return self.classifier.history(self.query_point[None])[..., 0]

    @cached_property
    def neighbours(self) -> tuple[Vector, Vector]:
        """For nearest neighbours: the distances to the rows that vote at the query, and their row numbers."""
        distances, nearest = self.run.last.memory.nearest(self.query_point[None], self.run.last.k)
        return distances[0], self.training.used[nearest[0]]

    @property
    def judged(self) -> tuple[str, Marks]:
        """The test set's marks, or the training set's if there is none; and their name."""
        return ("test", self.training.held_out) if len(self.problem.test) else ("training", self.training.marks)

    @property
    def positive(self) -> int:
        """The class to detect: the user's, or the second of two, or the rarest of more."""
        if self.asked_positive:
            return self.problem.classes.index(self.asked_positive)
        sizes = self.judged[1].counts[0].sum(axis=1)
        return 1 if len(sizes) == 2 else int(np.flatnonzero(sizes == sizes[sizes > 0].min())[-1])

    @property
    def threshold(self) -> float:
        usual = 0.5 if self.classifier.model.probabilistic else 0.0
        return usual if self.asked_threshold is None else self.asked_threshold

    @property
    def curves(self) -> Sweep:
        """ROC and precision-recall curves at every step."""
        return _curves(self.problem, self.training, self.positive)

    def results(self) -> dict[str, Any]:
        """Of the finished model."""
        problem, model, marks, held_out = self.problem, self.learner.model, self.training.marks, self.training.held_out
        truth = problem.labels[_judged_rows(problem, self.training)] == self.positive
        last = sweep(self.judged[1].final[None, self.positive], truth)
        rates, counts = last.at(self.threshold), held_out.counts[-1]
        can_settle = model == "svm" or "steps" in self.classifier.settings
        ending = self.run.ending if self.diverged_after is None else Ending.DIVERGED
        return {
            "model": model,
            "target": problem.target,
            "features": problem.columns,
            "encoded_features": problem.encoder.names,
            "classes": problem.classes,
            "train_rows": len(problem.train),
            "test_rows": len(problem.test),
            "status": ending.value if can_settle else "finished",
            "train_accuracy": accuracy(marks.counts[-1]),
            "test_accuracy": accuracy(counts),
            "baseline_accuracy": problem.baseline,
            "balanced_accuracy": balanced_accuracy(counts),
            "recalls": recalls(counts),
            "confusion": counts,
            "loss": self.classifier.model.loss.title,
            "train_loss": marks.loss[-1],
            "test_loss": held_out.loss[-1],
            "positive": problem.classes[self.positive],
            "threshold": self.threshold,
            "precision": rates.precision[0],
            "recall": rates.recall[0],
            "roc_area": last.areas[0],
            "average_precision": last.precisions[0],
            "query": self.query,
            "query_scores": self.query_scores[-1],
            "query_class": problem.classes[self.query_scores[-1].argmax()],
            "picture": self.plane.kind,
            "steps": self.progress[-1],
            **(FINDINGS[model](self.run, problem.encoder) if model in FINDINGS else {}),
            **({"neighbours": self.neighbours[1] + 1} if model == "knn" else {}),
            **(self.classifier.film.results() if self.classifier.film else {}),
            "contradicted": self.contradicted,
        }

    def trained(self) -> Trained:
        problem, model, own = self.problem, self.classifier.model, self.classifier.fitted
        predict = (lambda inputs: own.scores(inputs)[0]) if own else self.classifier.scores
        gives = Classes(problem.target, problem.classes, model.probabilistic)
        notes = ["Each row gets its likeliest class, whatever the threshold."] * (self.asked_threshold is not None)
        return Trained(model.title, problem.encoder, self.training.used, predict, gives, own, notes)

    def predictions(self) -> pd.DataFrame:
        quantity = "probability" if self.classifier.model.probabilistic else "score"
        scores = self.classifier.scores(self.classifier.inputs(self.problem.rows, np.arange(len(self.problem.rows))))
        return prediction_table(self.problem, class_columns(self.problem, scores, quantity))


def boundary(
    problem: Problem,
    learner: Learner,
    framing: Framing,
    query: tuple[float, ...] = (),
    positive: str | None = None,
    threshold: float | None = None,
) -> Boundary:
    """Only its parts are cached, so dragging the query or the threshold trains nothing and stores nothing."""
    plane = plane_of(problem, framing)
    return Boundary(problem, plane, learner, trained(problem, learner), query, positive, threshold)


def takes_a_while(problem: Problem, learner: Learner) -> bool:
    """Whether there is a large model still to be trained, or its code still to be compiled."""
    must_compile = model_named(learner.model).compiled and not warm_up.known(learner.model)
    return (must_compile or problem.rows.size > _QUICK_CELLS) and not trained.known(problem, learner)


@cached
@stage("Training the model")
def trained(problem: Problem, learner: Learner) -> Training:
    kind, seed = model_named(learner.model), learner.seed
    if not learner.scaled and kind.scale is None and np.abs(problem.rows).max() > 1e15:
        message = "The data holds numbers beyond 10¹⁵, too large for this model to take as they are."
        raise InputError(message, Remedy("Standardise", {"scale": True}))
    if kind.compiled:
        warm_up(learner.model)
    frames = int(np.clip(1200 // len(problem.classes), 12, 60))
    if isinstance(learner.model, Own):
        classifier = train_own(learner.model, problem.encoder, problem.answers, problem.train, seed=seed, frames=frames)
    else:
        classifier = train(learner.model, *problem.training, seed=seed, frames=frames, **learner.options)
    inputs = partial(classifier.inputs, problem.rows)
    used, purpose = problem.train[classifier.used], "The training loss and accuracy are measured on"
    measured, drawn = sample_rows(used, _MOST_TRAINING_ROWS_JUDGED, seed, purpose), drawn_rows(problem, seed)
    marks = classifier.judge(inputs(measured.rows), problem.labels[measured.rows], final=not len(problem.test))
    held_out = classifier.judge(inputs(problem.test), problem.labels[problem.test])
    predicted, scores, _ = classifier.wins(inputs(drawn.rows))
    notes = [*classifier.notes, *measured.notes, *drawn.notes]
    return Training(classifier, used, measured.rows, marks, held_out, drawn.rows, predicted, scores, notes)


@cached
@stage("Drawing the decision regions")
def _cell_wins(study: Boundary) -> Wins:
    return study.classifier.wins(study.cells)


@cached
@stage("Drawing the decision regions")
def _cell_scores(study: Boundary, label: int) -> Matrix:
    return study.classifier.history_of(label, study.cells)


@cached
@stage("Drawing the decision regions")
def _contradicted(study: Boundary) -> int:
    beneath = study.classifier.scores(study.plane.lift(study.plane.places[study.training.drawn]))
    return int(np.count_nonzero(winners(beneath) != study.training.predicted[-1]))


@cached
@stage("Trying every threshold")
def _curves(problem: Problem, training: Training, positive: int) -> Sweep:
    rows = _judged_rows(problem, training)
    inputs = training.classifier.inputs(problem.rows, rows)
    return sweep(training.classifier.history_of(positive, inputs), problem.labels[rows] == positive)


def _judged_rows(problem: Problem, training: Training) -> Vector:
    return problem.test if len(problem.test) else training.measured
