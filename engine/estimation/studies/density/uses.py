"""What a fitted density is good for: new points, anomalies and missing values."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ....arrays import Matrix, Vector
from ....cache import cached
from ....data.export import with_columns
from ....once import cached_property
from ....progress import stage
from ...density import typicality
from .fitting import DensityFit


@dataclass(frozen=True)
class NewPoints:
    fit: DensityFit
    made: Matrix  # in the data's own units

    def point_table(self) -> dict[str, Any]:
        return dict(zip(self.fit.setup.data.names, self.made.T, strict=True))

    def results(self) -> dict[str, Any]:
        real = self.fit.setup.data.values
        return {**self.fit.results(), "generated_mean": self.made.mean(axis=0), "real_mean": real.mean(axis=0)}


@cached
def new_points(fit: DensityFit, count: int) -> NewPoints:
    return NewPoints(fit, fit.setup.in_units(fit.chosen.model.draw(count, np.random.default_rng(fit.setup.seed))))


@dataclass(frozen=True)
class Anomalies:
    """One cut-off a frame, flagging from none to a quarter of the rows."""

    fit: DensityFit
    scores: Vector  # each row's log density
    order: Vector  # the least likely row first
    shares: Vector  # what each frame is meant to flag
    cuts: Vector
    counts: Vector  # what it does flag: a cut-off is a density, so rows that tie are flagged together
    frame: int  # the cut-off that was asked for

    @cached_property
    def inside(self) -> Vector:
        """How many flagged rows lie above each cut-off once their own bump or count is put back."""
        setup, flagged = self.fit.setup, self.order[: self.counts[-1]]
        fitted = np.isin(flagged, setup.split.train) & (setup.method != "mixture")
        whole = self.fit.chosen.model.log_density(setup.points[flagged]) - setup.log_unit if len(flagged) else []
        return np.count_nonzero(fitted & (self.scores[flagged] <= self.cuts[:, None]) & (self.cuts[:, None] < whole), 1)

    def score_table(self) -> pd.DataFrame:
        data, flagged = self.fit.setup.data, self.scores <= self.cuts[self.frame]
        return with_columns(data.table, {"log_density": self.scores, "anomaly": flagged}, data.rows)

    def results(self) -> dict[str, Any]:
        flagged = self.fit.setup.data.rows[self.order[: self.counts[self.frame]]]
        return {**self.fit.results(), "anomalies": flagged + 1, "cutoff_log_density": self.cuts[self.frame]}


@cached
def anomalies(fit: DensityFit, share: float) -> Anomalies:
    scores, order = _ranking(fit)
    ranked, wanted = scores[order], round(share * len(order))
    steps = np.union1d(np.linspace(0, 0.25 * len(order), 26).round().astype(int), wanted)
    cuts = np.append(ranked[0] - 1, ranked)[steps]
    counts, frame = np.searchsorted(ranked, cuts, side="right"), int(np.searchsorted(steps, wanted))
    return Anomalies(fit, scores, order, (steps / len(order)).clip(max=0.25), cuts, counts, frame)


@cached
@stage("Scoring each example")
def _ranking(fit: DensityFit) -> tuple[Vector, Vector]:
    scores = typicality(fit.chosen.model, fit.setup.points, fit.setup.split.train) - fit.setup.log_unit
    return scores, np.argsort(scores, kind="stable")


@dataclass(frozen=True)
class Imputation:
    """The second column of the hidden rows: as it really is, and as filled in two ways."""

    fit: DensityFit
    true: Vector
    filled: dict[str, Vector]  # by the "mean" and by the "density"

    @property
    def errors(self) -> dict[str, float]:
        return {way: float(np.sqrt(np.mean((values - self.true) ** 2))) for way, values in self.filled.items()}

    @property
    def spreads(self) -> dict[str, float]:
        return {"true": float(self.true.std()), "mean": 0.0, "density": float(self.filled["density"].std())}

    def filled_table(self) -> pd.DataFrame:
        data = self.fit.setup.data
        return with_columns(data.table, {"true": self.true, **self.filled}, data.rows[self.fit.setup.hidden])

    def results(self) -> dict[str, Any]:
        errors = {f"{way}_rmse": error for way, error in self.errors.items()}
        return {**self.fit.results(), **errors, "spreads": self.spreads}


@cached
@stage("Filling in the hidden values")
def imputation(fit: DensityFit) -> Imputation:
    values, hidden = fit.setup.data.values, fit.setup.hidden
    known, true = values[hidden].T
    by_mean = np.full(len(true), np.delete(values[:, 1], hidden).mean())
    return Imputation(fit, true, {"mean": by_mean, "density": conditional_mean(fit, known)})


def conditional_mean(fit: DensityFit, first: Vector) -> Vector:
    """The second column expected at these values of the first, in the data's own units."""
    centre, spread = fit.setup.centre, fit.setup.spread
    return fit.chosen.model.impute((first - centre[0]) / spread[0]) * spread[1] + centre[1]
