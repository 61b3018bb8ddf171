"""A Gaussian mixture fitted to a table by EM, with k-means as its hard limit."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...applying.trained import Trained
from ...arrays import Matrix, Vector
from ...cache import cached
from ...progress import stage
from ...run import Ending, Run, record, spaced
from .. import mixture as gaussians
from ..kmeans import kmeans
from ..mixture import MOST_EM_STEPS, Covariance, Expect, Maximise
from ..starts import last_assignment
from .grouping import Grouping, grouping_around
from .kmeans import Starts, attempts_of
from .space import Space

_ROUNDS = 30  # each of these is kept; of the later ones, only some


@dataclass(frozen=True, eq=False)
class MixtureFit:
    run: Run[Expect | Maximise]
    covariance: Covariance
    floor: float
    thin: Vector  # the components that the floor holds up
    grouping: Grouping
    hard: Grouping  # by k-means
    notes: list[str]

    def trained(self) -> Trained:
        def predict(points: Matrix) -> Matrix:
            shares = gaussians.memberships(points, self.run.last.mixture).T
            return np.vstack([shares.argmax(axis=0), shares])

        return self.grouping.space.trained("Gaussian mixture", predict)

    def results(self) -> dict[str, Any]:
        space, last = self.grouping.space, self.run.last
        assert isinstance(last, Expect)
        end, spread = last.mixture, space.encoder.spread
        return {
            **self.grouping.results(),
            "weights": end.shares,
            "covariances": end.covariances * spread * spread[:, None],
            "variances": end.covariances.diagonal(0, 1, 2) * spread**2,
            "log_likelihood": last.log_likelihood,
            "bic": gaussians.bic(space.points, end, self.covariance),
            "converged": self.run.ending == Ending.CONVERGED,
        }


@cached
@stage("Fitting the Gaussians")
def mixture_fit(
    space: Space, starts: Starts, covariance: Covariance = "full", floor: float | None = None
) -> MixtureFit:
    points, floor = space.points, floor or gaussians.negligible_floor(space.points)
    if starts.centres:
        start = gaussians.mixture_from_centres(points, starts.placed(space), floor=floor)
    else:
        start = gaussians.likeliest_start(points, attempts_of(space, starts), covariance=covariance, floor=floor)
    rounds = {*range(_ROUNDS), *spaced(MOST_EM_STEPS // 2, _ROUNDS)}
    keep = {2 * round_ + half for round_ in rounds for half in (0, 1)}
    run = record(gaussians.em(points, start, covariance=covariance, floor=floor), MOST_EM_STEPS, keep=keep)
    end, notes = run.last.mixture, starts.notes(space)
    if run.ending != Ending.CONVERGED:
        notes.append("EM was stopped before it settled.")
    thin = np.flatnonzero(np.linalg.eigvalsh(end.covariances)[:, 0] < floor * 1.001)
    # From the mixture's own means, so that the two groupings share their numbers.
    hard = grouping_around(space, last_assignment(kmeans(points, end.means, tolerance=1e-3)).centres)
    grouping = Grouping(space, gaussians.likeliest(points, end), end.means)
    return MixtureFit(run, covariance, floor, thin, grouping, hard, notes)
