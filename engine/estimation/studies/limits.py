"""Models approaching the Bayes error, and learners on every labelling of a cube."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...arrays import Matrix, Vector
from ...cache import cached
from ...errors import InputError, Remedy
from ...progress import stage
from ...run import Run, record
from ..limits import MODEL_NAMES, Classes, LearningStep, guesses, labellings, learning_steps, unseen_accuracy

SPAN = (-6.0, 6.0)
PLACES = np.linspace(*SPAN, 481)
LEARNERS = {"nearest": "1-NN", "zero": "Always 0", "majority": "Majority", "contrary": "Opposite of 1-NN"}
CORNER_NAMES = [f"{corner:03b}" for corner in range(8)]


@dataclass(frozen=True)
class Overlap:
    classes: Classes
    x: Vector
    labels: Vector
    run: Run[LearningStep]
    bayes_error: float

    def error_table(self) -> dict[str, Any]:
        errors = zip(MODEL_NAMES, self.run.stack("test_errors").T, strict=True)
        return {"size": self.run.stack("size")} | {f"{name} test error": values for name, values in errors}

    def results(self) -> dict[str, Any]:
        return {
            "bayes_error": self.bayes_error,
            "boundaries": self.classes.crossings(),
            "test_error": dict(zip(MODEL_NAMES, self.run.last.test_errors, strict=True)),
            "training_error": dict(zip(MODEL_NAMES, self.run.last.training_errors, strict=True)),
        }


@cached
@stage("Training each model")
def class_overlap(means: Sequence[float], sds: Sequence[float], share: float, size: int, seed: int) -> Overlap:
    """Two Gaussian classes, of which the second makes up this `share`, and models trained on up to `size` points."""
    classes = Classes(np.array(means, float), np.array(sds, float), np.array([1 - share, share]))
    sizes = np.unique(np.geomspace(4, size, 12).round().astype(int))
    x, labels = classes.draw(size, seed)
    run = record(learning_steps(classes, x, labels, sizes.tolist(), PLACES), len(sizes))
    return Overlap(classes, x, labels, run, classes.bayes_error())


@dataclass(frozen=True)
class NoFreeLunch:
    known: Vector  # the corners whose labels the learners see
    labels: Matrix  # (labellings, corners)
    guesses: dict[str, Matrix]  # by learner, shaped like `labels`
    scores: dict[str, Vector]  # by learner: its accuracy on the unseen corners of each labelling

    @property
    def averages(self) -> dict[str, Vector]:
        """Each learner's mean accuracy over the labellings so far."""
        return {learner: np.cumsum(each) / np.arange(1, len(each) + 1) for learner, each in self.scores.items()}

    def score_table(self) -> dict[str, Any]:
        return dict(zip(CORNER_NAMES, self.labels.T, strict=True)) | self.scores

    def results(self) -> dict[str, Any]:
        return {"mean_accuracy": {learner: each.mean() for learner, each in self.scores.items()}}


@cached
def no_free_lunch(corners: Sequence[str]) -> NoFreeLunch:
    known, labels = np.sort([CORNER_NAMES.index(name) for name in corners]), labellings()
    if len(known) == 8:
        remedy = Remedy("Train on four", {"known": None})
        raise InputError("All eight corners are for training, which leaves none to test.", remedy)
    said = {learner: guesses(learner, known, labels) for learner in LEARNERS}
    return NoFreeLunch(known, labels, said, {learner: unseen_accuracy(learner, known, labels) for learner in LEARNERS})
