"""What every clustering method ends with, and what is told about it: numbers, profiles and agreement."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Matrix, Vector
from ...cache import cached
from ...data.export import with_columns
from ...once import cached_property
from ..nearest import cluster_sums, nearest
from .space import Space


@dataclass(frozen=True, eq=False)
class Grouping:
    space: Space
    labels: Vector  # for every row, from 0; -1 is noise
    fitted: Matrix | None = None  # the method's own centres, if it has any
    cost: float | None = None  # and its own inertia

    @cached_property
    def sizes(self) -> Vector:
        return np.bincount(self.labels + 1, minlength=1 + (0 if self.fitted is None else len(self.fitted)))[1:]

    @cached_property
    def means(self) -> Matrix:
        """NaN for a cluster without members."""
        points, inside = self.space.points, (self.labels >= 0).astype(float)
        anchors = np.tile(points[0], (max(len(self.sizes), 1), 1))
        sums = cluster_sums(points, inside, self.labels.clip(0), anchors)[: len(self.sizes)]
        return points[0] + sums / np.where(self.sizes > 0, self.sizes, np.nan)[:, None]

    @property
    def centres(self) -> Matrix:
        return self.means if self.fitted is None else self.fitted

    @cached_property
    def squares(self) -> Matrix:
        """(k, d): each cluster's summed squared deviations from its mean."""
        inside = self.labels >= 0
        labels = self.labels[inside]
        sums = [
            np.bincount(labels, (column[inside] - mean[labels]) ** 2, len(self.sizes))
            for column, mean in zip(self.space.points.T, self.means.T, strict=True)
        ]
        return np.stack(sums, axis=1)

    @property
    def inertia(self) -> float:
        if self.cost is not None:
            return self.cost
        return float(self.squares.sum() + self.sizes @ (np.nan_to_num(self.means - self.centres) ** 2).sum(axis=1))

    @cached_property
    def ari(self) -> float | None:
        if self.space.truth is None:
            return None
        from sklearn.metrics import adjusted_rand_score

        known = self.space.truth.codes >= 0
        return float(adjusted_rand_score(self.space.truth.codes[known], self.labels[known]))

    def results(self) -> dict[str, Any]:
        encoder = self.space.encoder
        found = {"centres": encoder.to_units(self.centres), "inertia": self.inertia, "sizes": self.sizes}
        return {"columns": encoder.names, "scale": self.space.scaled, **found, "ari": self.ari}

    def profile(self) -> tuple[Matrix, Matrix]:
        """Each cluster's mean and standard deviation (divisor n), in the user's units."""
        deviations = np.sqrt(self.squares / self.sizes.clip(1)[:, None]) * self.space.encoder.spread
        return self.space.encoder.to_units(self.means), deviations

    def standing_out(self) -> Matrix:
        """(k, d): how many of each column's standard deviations a cluster's mean lies from the overall mean."""
        spread = self.space.points.std(axis=0)
        return (self.means - self.space.points.mean(axis=0)) / np.where(spread > 0, spread, 1)

    def rows_by_label(self, cluster: int) -> Vector:
        """How many of a cluster's rows have each known label."""
        truth = self.space.truth
        assert truth
        return np.bincount(truth.codes[self.labels == cluster] + 1, minlength=len(truth.names) + 1)[1:]

    def labelled_table(self) -> pd.DataFrame:
        return with_columns(
            self.space.table, {"cluster": np.where(self.labels < 0, -1, self.labels + 1)}, self.space.rows
        )

    def profile_table(self) -> pd.DataFrame:
        (means, deviations), names = self.profile(), self.space.encoder.names
        table: dict[str, Any] = {"cluster": np.arange(1, len(self.sizes) + 1), "rows": self.sizes}
        for name, mean, deviation in zip(names, means.T, deviations.T, strict=True):
            table |= {f"mean of {name}": mean, f"deviation of {name}": deviation}
        return pd.DataFrame(table)


@cached
def grouping_around(space: Space, centres: Matrix) -> Grouping:
    """Every row with its nearest centre."""
    return Grouping(space, nearest(space.points, centres)[0], centres)
