"""What every clustering method ends with, and what is told about it: numbers, profiles, agreement and files."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ....engine.arrays import Matrix, Vector
from ....engine.clustering.nearest import mean_offsets
from ...scene import Download, Metric, Notice, Scene
from ...scene.words import counted, number
from .space import Space

ARI_HELP = "Adjusted Rand index against the known labels: 1 is the same grouping, 0 is no better than chance."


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
        means = (anchors + mean_offsets(points, inside, self.labels.clip(0), anchors))[: len(self.sizes)]
        return np.where(self.sizes[:, None] > 0, means, np.nan)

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

    def numbers(self) -> dict[str, Any]:
        encoder = self.space.encoder
        found = {"centres": encoder.to_units(self.centres), "inertia": self.inertia, "sizes": self.sizes}
        return {"columns": encoder.names, "scale": self.space.scaled, **found, "ari": self.ari}

    def metrics(self) -> list[Metric]:
        return [] if self.ari is None else [Metric("Final ARI", f"{self.ari:.3f}".replace("-", "−"), ARI_HELP)]

    def titled(self, name: str) -> str:
        return name if self.ari is None else f"{name}: ARI {number(round(self.ari, 2))}"

    def downloads(self) -> list[Download]:
        return [
            Download("Table with clusters", "clusters.csv", self._table),
            Download("Cluster profiles", "profiles.csv", self._profiles),
        ]

    def profile(self) -> tuple[Matrix, Matrix]:
        """Each cluster's mean and standard deviation (divisor n), in the user's units."""
        deviations = np.sqrt(self.squares / self.sizes.clip(1)[:, None]) * self.space.encoder.spread
        return self.space.encoder.to_units(self.means), deviations

    def _table(self) -> pd.DataFrame:
        frame = self.space.table.frame
        taken = {name.casefold() for name in self.space.table.columns}
        names = ["cluster", *(f"cluster_{n + 2}" for n in range(len(taken)))]
        name = next(name for name in names if name not in taken)
        return pd.concat([frame, pd.Series(np.where(self.labels < 0, -1, self.labels + 1), name=name)], axis=1)

    def _profiles(self) -> pd.DataFrame:
        (means, deviations), names = self.profile(), self.space.encoder.names
        table: dict[str, Any] = {"cluster": np.arange(1, len(self.sizes) + 1), "rows": self.sizes}
        for name, mean, deviation in zip(names, means.T, deviations.T, strict=True):
            table |= {f"mean of {name}": mean, f"deviation of {name}": deviation}
        return pd.DataFrame(table)


@dataclass(frozen=True)
class Outcome:
    """A method's scene of steps, with only its own results, and the grouping that it ends with."""

    scene: Scene
    grouping: Grouping | None  # None while there is nothing to cluster around


def too_few(found: int, asked: int) -> list[Notice]:
    if found >= asked:
        return []
    return [
        Notice(
            f"The data has only {counted(found, 'distinct point')}, "
            f"so it gets {counted(found, 'cluster')}, not {asked}."
        )
    ]
