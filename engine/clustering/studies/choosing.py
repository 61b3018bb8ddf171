"""How many clusters? Three scores over k, each beside what data with no structure would score."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...arrays import Matrix, Vector
from ...cache import cached
from ...data.features import sample_rows
from ...data.wording import counted
from ...progress import stage, tracked
from ..choosing import SILHOUETTE_ROWS, score_each_k, structureless
from .grouping import Grouping, grouping_around
from .space import Space

MOST_ROWS = 10_000
_SCORES = ("inertia", "silhouette", "bic")
_CLEAR_LEAD = 0.1  # of silhouette over the reference; one draw of no structure can beat another by about 0.05


@dataclass(frozen=True, eq=False)
class ScoresOverK:
    """Each list and array begins at k = 1."""

    space: Space
    centres: list[Matrix]
    scores: dict[str, Vector]
    reference: dict[str, Vector]  # of as many points with no structure
    notes: list[str]

    @property
    def ks(self) -> Vector:
        return np.arange(1, len(self.centres) + 1)

    @property
    def best_silhouette_k(self) -> int:
        return int(np.nan_to_num(self.scores["silhouette"], nan=-2).argmax()) + 1

    @property
    def best_bic_k(self) -> int:
        return int(self.scores["bic"].argmin()) + 1

    def inertia_fall(self, k: int) -> float:
        """As a share of the inertia with one cluster fewer."""
        return float(1 - self.scores["inertia"][k - 1] / self.scores["inertia"][k - 2])

    def beats_reference(self, k: int) -> bool:
        return bool(self.scores["silhouette"][k - 1] - self.reference["silhouette"][k - 1] > _CLEAR_LEAD)

    def grouping(self, k: int) -> Grouping:
        return grouping_around(self.space, self.centres[k - 1])

    def table(self) -> dict[str, Any]:
        return {"k": self.ks, **self.scores, **{f"reference_{name}": each for name, each in self.reference.items()}}

    def results(self, k: int) -> dict[str, Any]:
        winners = {"best_silhouette_k": self.best_silhouette_k, "best_bic_k": self.best_bic_k}
        return {**self.table(), **winners, "shown": self.grouping(k).results()}


@cached
@stage("Clustering for every k")
def scores_over_k(space: Space, most: int = 8, restarts: int = 5, seed: int = 0) -> ScoresOverK:
    rows, notes = sample_rows(len(space.points), MOST_ROWS, purpose="Scoring")
    points = space.points[rows]
    ours, blank = (
        list(tracked(score_each_k(each, most, restarts=restarts, seed=seed), most))
        for each in tracked([points, structureless(points, seed)], 2)
    )
    if len(rows) > SILHOUETTE_ROWS:
        notes.append(f"The silhouette is measured on {SILHOUETTE_ROWS:,} of the rows.")
    if len(ours) < most:
        notes.append(f"The data has only {counted(len(ours), 'distinct point')}, so k stops there.")
    scores, reference = (
        {name: np.array([getattr(each, name) for each in sweep[: len(ours)]]) for name in _SCORES}
        for sweep in (ours, blank)
    )
    return ScoresOverK(space, [each.centres for each in ours], scores, reference, notes)
