"""The user's own clusterer on a table."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...applying.trained import Trained
from ...arrays import Matrix, Vector
from ...cache import cached
from ...errors import InputError
from ...own.estimator import Stage, fit_own
from ...own.failures import blaming
from ...own.named import Own
from ...own.stages import Film, film_of
from ..dbscan import NOISE
from .grouping import Grouping
from .space import Space

UNSEEN = -2  # the label of a row that a stage was not given


@dataclass(frozen=True, eq=False)
class OwnClusters:
    film: Film
    labels: Matrix  # (stages, points)
    grouping: Grouping

    @property
    def found(self) -> list[int]:
        """How many clusters each stage has."""
        return [len(np.unique(labels[labels >= 0])) for labels in self.labels]

    @property
    def noise(self) -> Vector:
        return np.count_nonzero(self.labels == NOISE, axis=1)

    def trained(self) -> Trained:
        fitted, own = self.film.fitted, self.film.fitted.trainer.own
        if not hasattr(fitted.final.model, "predict"):
            raise InputError(f"{own} has no predict method, so it cannot place new rows.")
        said = np.asarray(fitted.final.output)

        def predict(inputs: Any) -> Matrix:
            with blaming(f"{own} failed in predict"):
                labels = np.ravel(fitted.final.model.predict(inputs))
            return _renumbered(labels, said)[None]

        return self.grouping.space.trained(own, predict, fitted)

    def results(self) -> dict[str, Any]:
        found = {"method": self.film.fitted.trainer.own, "noise": self.noise[-1], **self.film.results()}
        return {**self.grouping.results(), **found}


@cached
def own_clusters(space: Space, own: Own, seed: int = 0) -> OwnClusters:
    fitted = fit_own(own, space.table, space.columns, space.rows, verb="fit_predict", scale=space.scaled, seed=seed)
    final, film = _labels(own, space, fitted.final), film_of(fitted)
    earlier = [_matched(_labels(own, space, stage), final) for stage in film.run.steps[:-1]]
    return OwnClusters(film, np.array([*earlier, final]), Grouping(space, final))


def _labels(own: Own, space: Space, stage: Stage) -> Vector:
    said, labels = np.asarray(stage.output), np.full(len(space.rows), UNSEEN)
    if said.shape != stage.rows.shape or said.dtype.kind not in "biuf" or np.any(said % 1):
        raise InputError(f"{own} must give one whole number for each of the {len(stage.rows):,} rows from fit_predict.")
    labels[np.searchsorted(space.rows, stage.rows)] = _renumbered(said, said)
    return labels


def _renumbered(labels: Vector, said: Vector) -> Vector:
    """Counted from 0 in the order of the labels that the model `said`. A negative label, or a new one, is noise."""
    clusters = np.unique(said[said >= 0])
    return np.where(np.isin(labels, clusters), np.searchsorted(clusters, labels), NOISE)


def _matched(labels: Vector, final: Vector) -> Vector:
    """Each fit numbers its clusters afresh. Renumber them after the final ones that they overlap most."""
    from scipy.optimize import linear_sum_assignment

    count, both = max(labels.max(), final.max()) + 1, (labels >= 0) & (final >= 0)
    if not 0 < count <= 200:
        return labels
    overlap = np.bincount(labels[both] * count + final[both], minlength=count**2).reshape(count, count)
    return np.where(labels < 0, labels, linear_sum_assignment(overlap, maximize=True)[1][labels.clip(0)])
