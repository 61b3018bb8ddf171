"""The classifiers' neighbours and trees, predicting numbers: `regress("forest", rows, y).predict(new_rows)`.

A number is one output where classes are several, so the very same generators grow the tree and the forest.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ..arrays import Array, Matrix, Vector
from ..classification import neighbours, training
from ..classification.models import MODELS
from ..classification.training import Fit, Job
from ..data.encoder import Encoder
from ..data.features import sample_rows
from ..own.estimator import Answers, fit_own
from ..own.named import Own
from ..own.stages import Film, film_of
from ..progress import blocks
from ..run import Run
from .regression import check_squarable

_POINTS_AT_ONCE = 5000


def fit_knn(job: Job, *, k: int = 5) -> Fit:
    return training.fit_knn(job, k=k)._replace(score=neighbours.neighbour_means)


def fit_forest(
    job: Job, *, trees: int = 100, depth: int = 30, leaf_rows: int | None = None, tries: int | None = None
) -> Fit:
    """Each split sees a third of the features, as Breiman advises for numbers.

    Numbers seldom tie, so a tree would give every row a leaf. On a large table, larger leaves bound its memory.
    """
    tries, leaf_rows = tries or -(-job.rows.shape[1] // 3), leaf_rows or len(job.rows) // 10_000 + 1
    fit = training.fit_forest(job, trees=trees, depth=depth, leaf_rows=leaf_rows, tries=tries)
    return fit._replace(chosen={**fit.chosen, "leaf_rows": leaf_rows})


def fit_boosting(job: Job, *, trees: int = 100, depth: int = 3, leaf_rows: int = 1, shrinkage: float = 0.1) -> Fit:
    from ..classification.trees import ensembles  # its compiler takes a while to load

    rules = ensembles.Rules(depth, leaf_rows, 0, False, False)
    rounds = ensembles.residual_boosting(job.rows, job.labels, rules, shrinkage)
    return Fit(job.recorded(rounds, trees), ensembles.boosted_sums)


REGRESSORS: dict[str, Callable[..., Fit]] = {
    "knn": fit_knn,
    "tree": training.fit_tree,
    "forest": fit_forest,
    "boosting": fit_boosting,
}


def defaults_of(name: str) -> dict[str, Any]:
    return dict(REGRESSORS[name].__kwdefaults__ or {})


@dataclass(frozen=True, eq=False)
class Regressor:
    """A trained model, with the steps that were kept."""

    settings: Mapping[str, Any]
    centre: float  # taken from the targets before training, or sums of squares would lose the digits of 1e9 + y
    run: Run[Any]
    score: Callable[[Sequence[Any], Matrix], Array]
    notes: list[str]
    film: Film | None = None  # the stages of the user's own estimator

    def inputs(self, encoder: Encoder, rows: Vector) -> Array:
        """What to ask it about these rows of the table. The user's own model reads the raw rows instead."""
        return rows if self.film else encoder.transform(rows)

    def history(self, points: Matrix, steps: Sequence[Any] | None = None) -> Array:
        """(steps, 1, points): the predictions at every kept step, or at the `steps` given."""
        steps, points = self.run.steps if steps is None else steps, np.asarray(points, None if self.film else float)
        parts = [self.score(steps, points[rows]) for rows in blocks(len(points), _POINTS_AT_ONCE)]
        return self.centre + np.concatenate([np.empty((len(steps), 1, 0)), *parts], axis=-1)

    def predict(self, points: Matrix) -> Vector:
        return self.history(points, [self.run.last])[0, 0]


def regress(name: str, rows: Matrix, y: Vector, *, seed: int = 0, frames: int = 1, **settings: Any) -> Regressor:
    """Train `REGRESSORS[name]` on (rows, features), keeping at most `frames` of its steps, the last among them."""
    check_squarable(y, rows)
    model, fit = MODELS[name], REGRESSORS[name]
    used, notes = sample_rows(len(rows), model.most_rows or len(rows), seed, f"{model.title}: trained on")
    centre, settings = float(np.median(y)), defaults_of(name) | settings
    fitted = fit(Job(np.asarray(rows[used], float), y[used] - centre, 1, seed, frames), **settings)
    return Regressor({**settings, **fitted.chosen}, centre, fitted.run, fitted.score, notes)


def regress_own(own: Own, encoder: Encoder, answers: Answers, rows: Vector, *, seed: int = 0) -> Regressor:
    """It is asked about the table's rows by their numbers, and about other places in the space of `encoder`."""
    film = film_of(fit_own(own, encoder.table, encoder.columns, rows, answers, seed=seed))
    return Regressor({}, 0.0, film.run, partial(film.fitted.scores_at, encoder), film.notes, film)
