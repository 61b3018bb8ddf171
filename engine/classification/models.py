"""The nine classifiers, and one way to use any of them: `train("forest", rows, labels).predict(new_rows)`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array, Matrix, Vector
from ..cache import cached
from ..errors import InputError
from ..own.estimator import Fitted
from ..own.stages import Film
from ..progress import tracked
from ..run import Run
from ..validation.folds import hold_out
from ..validation.scoring import BRIER, HINGE, LOG_LOSS, PERCEPTRON_LOSS, Loss, confusion, winners
from . import training
from .wins import Wins, wins_of

_POINTS_AT_ONCE = 5000
_SCORES_AT_ONCE = 1_000_000
_INPUTS_AT_ONCE = 250_000


@dataclass(frozen=True)
class Model:
    title: str
    fit: Callable[..., training.Fit] | None  # None for the user's own, which takes no settings here
    loss: Loss
    probabilistic: bool = True  # its scores are probabilities
    scale: bool | None = None  # None where scaling changes the result; otherwise, how it is best given its rows
    most_rows: int | None = None  # beyond this it trains on a sample
    compiled: bool = False  # its first use on a new installation takes seconds
    steps_apart: bool = False  # scoring one step shares no work with scoring another

    @property
    def defaults(self) -> dict[str, Any]:
        return dict((self.fit and self.fit.__kwdefaults__) or {})


MODELS = {
    "perceptron": Model(
        "Perceptron", training.fit_perceptron, PERCEPTRON_LOSS, False, most_rows=5_000, steps_apart=True
    ),
    "logistic": Model("Logistic regression", training.fit_logistic, LOG_LOSS, steps_apart=True),
    "svm": Model("Support vector machine", training.fit_svm, HINGE, False, most_rows=12_000),
    "knn": Model("Nearest neighbours", training.fit_knn, BRIER, most_rows=100_000),
    "naive_bayes": Model("Naive Bayes", training.fit_naive_bayes, BRIER, scale=True, steps_apart=True),
    "tree": Model("Decision tree", training.fit_tree, BRIER, scale=False, compiled=True),
    "forest": Model("Random forest", training.fit_forest, BRIER, scale=False, most_rows=100_000, compiled=True),
    "boosting": Model(
        "Gradient boosting", training.fit_boosting, LOG_LOSS, scale=False, most_rows=30_000, compiled=True
    ),
    "network": Model("Neural network", training.fit_network, LOG_LOSS, steps_apart=True),
}


class Marks(NamedTuple):
    """How every kept step did on some rows."""

    counts: Array  # (steps, classes, classes): the confusion matrix
    loss: Vector  # (steps,): the mean over the rows
    final: Matrix  # (classes, rows): the last step's scores, if they were asked for


@dataclass(frozen=True, eq=False)
class Classifier:
    """A trained model, with the steps that were kept."""

    model: Model
    settings: Mapping[str, Any]
    classes: Vector  # the labels that it met, in the order of its scores
    used: Vector  # which of the given rows it trained on
    run: Run[Any]
    score: Callable[[Sequence[Any], Matrix], Array]
    notes: list[str]
    fitted: Fitted | None = None  # the user's own estimator
    film: Film | None = None  # and its stages

    def inputs(self, encoded: Matrix, rows: Vector) -> Array:
        """What to ask it about these rows of the `encoded` table. The user's own model reads the raw rows instead."""
        return rows if self.fitted else encoded[rows]

    def history(self, points: Matrix, steps: Sequence[Any] | None = None) -> Array:
        """(steps, classes, points): the scores at every kept step, or at the `steps` given."""
        parts = self.history_in_parts(points, steps)
        if (first := next(parts)).shape[-1] == len(points):
            return first
        scores, done = np.empty((*first.shape[:-1], len(points)), first.dtype), 0
        for part in chain([first], parts):
            scores[..., done : (done := done + part.shape[-1])] = part
        return scores

    def history_in_parts(self, points: Matrix, steps: Sequence[Any] | None = None) -> Iterator[Array]:
        """`history` for a few thousand points at a time, which bounds the memory that it takes."""
        steps = self.run.steps if steps is None else steps
        points = points if points.dtype == np.float32 or self.fitted else np.asarray(points, float)
        if not len(points):
            yield np.empty((len(steps), len(self.classes), 0))
        most = min(_SCORES_AT_ONCE // (len(steps) * len(self.classes)), _INPUTS_AT_ONCE // max(points[:1].size, 1))
        firsts = range(0, len(points), min(_POINTS_AT_ONCE, most + 1))
        score = np.errstate(over="ignore", invalid="ignore")(self.score)
        for first in tracked(firsts, len(firsts)) if len(firsts) > 1 else firsts:
            yield score(steps, points[first : first + firsts.step])

    def wins(self, points: Matrix, steps: Sequence[Any] | None = None) -> Wins:
        """Who wins in `history`, without ever holding all of it."""
        parts = list(map(wins_of, self.history_in_parts(points, steps)))
        return parts[0] if len(parts) == 1 else Wins._make(np.hstack(each) for each in zip(*parts, strict=True))

    def history_of(self, label: int, points: Matrix) -> Matrix:
        """(steps, points): one class's part of `history`."""
        return np.hstack([scores[:, label].copy() for scores in self.history_in_parts(points)])

    def scores(self, points: Matrix) -> Matrix:
        """(classes, points), from the finished model."""
        return self.history(points, [self.run.last])[0]

    def predict(self, points: Matrix) -> Vector:
        return self.classes[winners(self.scores(points))]

    def judge(self, points: Matrix, labels: Vector, *, final: bool = True) -> Marks:
        """Mark every kept step against `labels`, all of which it must have met in training."""
        steps, classes = len(self.run.steps), len(self.classes)
        counts, loss = np.zeros((steps, classes, classes), int), np.zeros(steps)
        codes, last, done = self.classes.searchsorted(labels), np.empty((classes, len(labels) * final)), 0
        for scores in self.history_in_parts(points):
            part = slice(done, done := done + scores.shape[-1])
            counts += confusion(codes[part], winners(scores), classes)
            loss += self.model.loss.of_rows(scores, codes[part]).sum(axis=-1)
            if final:
                last[:, part] = scores[-1]
            del scores  # before the next part is made
        return Marks(counts, loss / (len(labels) or np.nan), last)


def train(name: str, rows: Matrix, labels: Vector, *, seed: int = 0, frames: int = 1, **settings: Any) -> Classifier:
    """Train `MODELS[name]` on (rows, features), keeping at most `frames` of its steps, the last among them."""
    model = MODELS[name]
    classes, codes = np.unique(labels, return_inverse=True)
    if len(classes) < 2:
        raise InputError("The training rows hold only one class, and classifying needs two or more.")
    used, notes = np.arange(len(rows)), []
    if model.most_rows and len(rows) > model.most_rows:
        used = hold_out(len(rows), 1 - model.most_rows / len(rows), labels=codes, seed=seed).train
        notes = [f"{model.title}: trained on a random sample of {len(used):,} of the {len(rows):,} training rows."]
        rows, codes = rows[used], codes[used]
    settings = model.defaults | settings
    assert model.fit
    fit = model.fit(training.Job(np.asarray(rows, float), codes, len(classes), seed, frames), **settings)
    return Classifier(model, {**settings, **fit.chosen}, classes, used, fit.run, fit.score, notes)


@cached
def warm_up(name: str) -> None:
    """Run a model once on four rows, so that importing and compiling it are not counted as its fit time."""
    rows = np.arange(8.0).reshape(4, 2)
    train(name, rows, np.arange(4) % 2).predict(rows)
