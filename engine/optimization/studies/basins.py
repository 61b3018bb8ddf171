"""Where an optimizer ends up, from every start in a region."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...arrays import Matrix, Vector
from ...cache import cached
from ...progress import stage
from ..descent import Plan
from ..landscapes import grid
from ..surveys import MOST_STEPS, survey
from ..terrain import NEAR, Terrain


@dataclass(frozen=True)
class Basins:
    fates: Vector  # of each basin: the number of a landmark, then one for "still moving" and one for "failed"
    shares: Vector  # of the starts, in each basin
    cells: Matrix  # each start's basin, or -1 outside the domain
    settled: float  # the share that ended next to a landmark
    budget: int
    notes: list[str]

    @property
    def largest_first(self) -> Vector:
        return np.argsort(-self.shares, kind="stable")

    def results(self, names: Sequence[str]) -> dict[str, Any]:
        """`names` words each fate."""
        ranked = zip(self.fates[self.largest_first].tolist(), self.shares[self.largest_first], strict=True)
        return {"basins": [{"ends_at": names[fate], "share": share} for fate, share in ranked]}


@cached
@stage("Descending from every start")
def basins(terrain: Terrain, plan: Plan, columns: int) -> Basins:
    starts, moving, budget = grid(terrain.window, columns), len(terrain.landmarks.values), min(plan.steps, MOST_STEPS)
    outcomes = survey(terrain.formula, starts, plan.learning_rate, plan, budget)
    nearest = terrain.landmarks.nearest(outcomes.ends, NEAR * terrain.width)
    outside = ~terrain.formula.is_smooth_at(starts)
    ends = np.select([outside, outcomes.failed, nearest < 0], [-1, moving + 1, moving], nearest)
    fates, counts = np.unique(ends[~outside], return_counts=True)
    shares = counts / max(counts.sum(), 1)
    cells = np.where(outside, -1, np.searchsorted(fates, ends)).reshape(-1, columns)
    notes = [f"The basin map follows each start for {MOST_STEPS:,} steps only."] if budget < plan.steps else []
    return Basins(fates, shares, cells, float(shares[fates < moving].sum()), budget, notes)
