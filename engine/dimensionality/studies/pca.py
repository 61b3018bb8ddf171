"""PCA of a table: projected onto its first components, or onto one axis that is turned by hand."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ...applying.trained import Components, Trained
from ...arrays import Matrix, Vector
from ...cache import cached
from ...data.export import with_columns
from ...data.wording import counted
from ...progress import stage
from ...run import Run, record
from ..covariance import Covariance, mean_and_covariance
from ..eigen import SMALL
from ..pca import PrincipalAxes, pca
from ..turning import TradeOff, direction_of, trade_off
from .measurements import Measurements

_FEW = 10  # the components found in a table that is both long and wide
_TURNING_STEPS = 25


@dataclass(frozen=True)
class PcaFit:
    data: Measurements
    scale: bool
    run: Run[Any]

    @property
    def axes(self) -> PrincipalAxes:
        return self.run.last

    @property
    def notes(self) -> list[str]:
        found, possible = len(self.axes.variances), min(self.data.rows.shape)
        if found < possible:
            return [*self.data.notes, f"Found the first {found} of {possible:,} components."]
        return self.data.notes

    @property
    def ruled_by_units(self) -> bool:
        """Whether PC1 is just the one column whose numbers spread the widest."""
        return bool(not self.scale and self.axes.components[0].max() > 0.99 and self.axes.ratios[0] > 0.9)

    @property
    def divisor(self) -> int:
        return len(self.data.rows) - (not self.scale)

    def covariance(self) -> Covariance:
        """Of the columns in their own units."""
        return mean_and_covariance(self.data.rows, self.divisor)[1]

    def needed_for(self, share: float) -> int | None:
        """How many components hold this share of the variance; None if those that were found do not."""
        enough = np.flatnonzero(self.axes.ratios.cumsum() >= share - 1e-12)
        return int(enough[0]) + 1 if len(enough) else None

    def results(self) -> dict[str, Any]:
        return {
            "columns": self.data.names,
            "scale": self.scale,
            "explained_variance_ratio": self.axes.ratios,
            "explained_variance": self.axes.variances,
            "divisor": "n" if self.scale else "n - 1",
            "components": self.axes.components,
            "mean": self.axes.mean,
            "components_for_90": self.needed_for(0.9),
            "components_for_95": self.needed_for(0.95),
        }

    def trained(self) -> Trained:
        encoder, width = self.data.encoder, len(self.data.names)
        rows = np.arange(encoder.table.rows)
        return Trained("PCA", encoder, rows, lambda x: self.axes.encode(x[:, :width]).T, Components())

    def scores(self) -> pd.DataFrame:
        placed = self.data.placed
        return with_columns(self.data.table, self._by_component(self.axes.encode(self.data.rows)), placed)

    def loadings(self) -> pd.DataFrame:
        return pd.DataFrame({"column": self.data.names}).join(self._by_component(self.axes.components.T))

    def _by_component(self, values: Matrix) -> pd.DataFrame:
        return pd.DataFrame(values, columns=[f"PC{place + 1}" for place in range(values.shape[1])])


@dataclass(frozen=True)
class Projection:
    fit: PcaFit
    keep: int
    kept: float  # the share of the variance
    lost: float  # the summed squared distance from the rows to their projections, over the variances' divisor
    notes: list[str]

    def results(self) -> dict[str, Any]:
        return {**self.fit.results(), "keep": self.keep, "variance_kept": self.kept, "reconstruction_error": self.lost}


@dataclass(frozen=True)
class TurnedAxis:
    fit: PcaFit
    points: Matrix  # (rows, 2) standardised, if that was asked for
    best: float  # the first component's direction, in degrees
    angles: Vector  # the shorter way from the user's angle to the best
    variances: TradeOff  # at each of those

    @property
    def notes(self) -> list[str]:
        return self.fit.notes

    def at(self, angles: Vector) -> TradeOff:
        return trade_off(self.points, angles, self.fit.divisor)

    def results(self) -> dict[str, Any]:
        return {
            **self.fit.results(),
            "best_angle": self.best,
            "variance_kept": self.variances.kept[0] / self.fit.axes.total_variance,
            "reconstruction_error": self.variances.lost[0],
        }


def projection(data: Measurements, *, scale: bool, keep: int | None = None) -> Projection:
    """Only the fit is cached: a copy for each `keep` would count the whole table against the cache again."""
    count = None if min(data.rows.shape) <= SMALL else max(keep or 0, _FEW)
    fit = PcaFit(data, scale, _recorded(data, count, scale))
    axes, found = fit.axes, len(fit.axes.variances)
    used = min(keep or min(2, len(data.names) - 1), found)
    lost = axes.total_variance - float(axes.variances[:used].sum())
    notes = [f"This table has only {counted(found, 'component')} to keep."] if used < (keep or 0) else []
    lost = lost if lost > 1e-14 * axes.total_variance else 0.0
    return Projection(fit, used, float(axes.ratios[:used].sum()), lost, [*fit.notes, *notes])


def turned_axis(data: Measurements, *, scale: bool, angle: float) -> TurnedAxis:
    """An axis through the first two columns, turned from `angle` to their first component."""
    fit = projection(data if len(data.names) == 2 else _first_two(data), scale=scale).fit
    points = fit.axes.prepare(fit.data.rows) if scale else fit.data.rows
    best = direction_of(*fit.axes.components[0])
    angles = angle + ((best - angle + 90) % 180 - 90) * np.linspace(0, 1, _TURNING_STEPS)
    return TurnedAxis(fit, points, best, angles, trade_off(points, angles, fit.divisor))


@cached
@stage("Finding the principal axes")
def _recorded(data: Measurements, count: int | None, scale: bool) -> Run[Any]:
    return record(pca(data.rows, count, scale=scale), 3)


@cached
def _first_two(data: Measurements) -> Measurements:
    notes = [*data.notes, f"Turning by hand uses the first 2 of the {len(data.names):,} columns."]
    return replace(data, names=data.names[:2], rows=data.rows[:, :2].copy(), columns=data.columns[:2], notes=notes)
