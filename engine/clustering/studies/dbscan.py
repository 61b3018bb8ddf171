"""DBSCAN on a table, with the curve that suggests its radius."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...arrays import Vector
from ...cache import cached
from ...data.features import Rows, sample_rows
from ...neighbours import any_within
from ...progress import stage
from ...run import Run, record
from ..dbscan import NOISE, Found, Grow, core_distances, dbscan, labels_of, suggest_radius
from .grouping import Grouping
from .space import Space

# Neighbour searches slow down sharply with more columns.
MOST_ROWS, MOST_WIDE_ROWS = 200_000, 10_000


@dataclass(frozen=True, eq=False)
class DbscanFit:
    run: Run[Found | Grow]
    radius: float
    curve: Vector  # the radii at which the points become core points, sorted
    core: Vector  # for every row of the table
    reached: Vector  # the step at which each row joined a cluster
    grouping: Grouping
    notes: list[str]

    @property
    def noise(self) -> int:
        return int(np.count_nonzero(self.grouping.labels == NOISE))

    def results(self) -> dict[str, Any]:
        found = {"radius": self.radius, "noise": self.noise, "core_points": int(self.core.sum())}
        return {**self.grouping.results(), **found}


@cached
@stage("Growing clusters with DBSCAN")
def dbscan_fit(space: Space, min_points: int = 5, radius: float | None = None) -> DbscanFit:
    count, (rows, sampled), curve = len(space.points), _counted_rows(space), _curve(space, min_points)
    points = space.points[rows]
    radius = radius or suggest_radius(points, min_points, curve)
    run = record(dbscan(points, radius=radius, min_points=min_points), len(rows))
    labels, core, reached = np.full(count, NOISE), np.zeros(count, bool), np.zeros(count, int)
    labels[rows] = labels_of(run.steps, len(rows))
    for place, step in enumerate(run.steps):
        if isinstance(step, Grow):
            reached[rows[step.joined]] = place
        else:
            core[rows] = step.core
    if sampled and core.any():
        others, cores = np.setdiff1d(np.arange(count), rows, assume_unique=True), np.flatnonzero(core)
        which = any_within(space.points, space.points[cores], radius)[others]
        joining, joined = others[which >= 0], cores[which[which >= 0]]
        labels[joining], reached[joining] = labels[joined], reached[joined]
    notes = [*sampled, "Each other row joins a core point within the radius, or is noise."] if sampled else []
    return DbscanFit(run, radius, curve, core, reached, Grouping(space, labels), notes)


@cached
def _curve(space: Space, min_points: int) -> Vector:
    return core_distances(space.points[_counted_rows(space).rows], min_points)


def _counted_rows(space: Space) -> Rows:
    count, d = space.points.shape
    return sample_rows(count, MOST_ROWS if d <= 3 else MOST_WIDE_ROWS, purpose="DBSCAN counts neighbours in")
