"""Agglomerative clustering of a table: the whole tree of merges, and one cut through it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...arrays import Vector
from ...cache import cached
from ...data.features import sample_rows
from ...neighbours import nearest_row
from ...progress import stage
from ...run import Run, record
from ..agglomerative import Merge, agglomerate, cut
from .grouping import Grouping
from .plane import MOST_DRAWN
from .space import Space
from .steering import MOST_CLUSTERS

MOST_ROWS = MOST_DRAWN  # so the rows that are merged are the rows that are drawn


@dataclass(frozen=True, eq=False)
class MergeTree:
    run: Run[Merge]
    heights: Vector
    stand_ins: Vector  # for every row of the table, the merged point whose cluster it takes
    notes: list[str]

    @property
    def levels(self) -> Vector:
        """The height after 0, 1, … merges, and then one a little above them all."""
        return np.concatenate([[0], self.heights, [1.12 * self.heights.max(initial=0) or 1]])

    def clusters_at(self, height: float) -> int:
        return 1 + int(np.count_nonzero(self.heights > height))


@dataclass(frozen=True, eq=False)
class TreeCut:
    tree: MergeTree
    k: int
    height: float
    grouping: Grouping

    def results(self) -> dict[str, Any]:
        return {**self.grouping.results(), "cut": self.height, "heights": self.tree.heights[::-1][:MOST_CLUSTERS]}


@cached
@stage("Merging the nearest clusters")
def merge_tree(space: Space, linkage: str) -> MergeTree:
    rows, sampled = sample_rows(len(space.points), MOST_ROWS, purpose="Merging")
    points = space.points[rows]
    run = record(agglomerate(points, linkage), len(rows))
    if not sampled:
        return MergeTree(run, run.stack("height"), rows, [])
    notes = [*sampled, "Each other row joins the cluster of its nearest merged row."]
    return MergeTree(run, run.stack("height"), nearest_row(space.points, points)[0], notes)


def tree_cut(space: Space, linkage: str = "ward", k: int = 3, height: float | None = None) -> TreeCut:
    """The tree cut at `height`, or else midway between the merges that leave k clusters."""
    tree = merge_tree(space, linkage)
    if height is None:
        k = min(k, tree.clusters_at(0))
        height = float(tree.levels[-k - 1] + tree.levels[-k]) / 2
    else:
        k, height = tree.clusters_at(height), min(height, float(tree.levels[-1]))
    return TreeCut(tree, k, height, _grouping(space, tree, k))


@cached
def _grouping(space: Space, tree: MergeTree, k: int) -> Grouping:
    return Grouping(space, cut(tree.run.steps, k)[tree.stand_ins])
