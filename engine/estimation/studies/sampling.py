"""An estimator's distribution: over samples from a known population, or over resamples of one column."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...arrays import Matrix, Vector
from ...cache import cached
from ...data.table import Table
from ...once import cached_property
from ...progress import stage
from ...run import counts_up_to
from ..intervals import RECIPES, percentile
from ..sampling import (
    POPULATIONS,
    Estimator,
    Population,
    Quality,
    bernoulli,
    bootstrap,
    draw_samples,
    measure,
    standard_error,
)
from .inputs import Column, resampled_column

MOST_KEPT = 150  # values of each frame's sample
MOST_DRAWS = 100_000_000
FEWEST_REPEATS = 200


@dataclass(frozen=True)
class SamplingDistribution:
    population: Population
    truth: float
    theory: Quality
    level: float
    counts: Vector  # how many samples each frame has seen
    latest: Matrix  # each frame's latest sample, or its first values
    estimates: Vector
    intervals: Matrix

    @property
    def qualities(self) -> list[Quality]:
        """What the estimates show by each frame."""
        return [measure(self.estimates[:count], self.truth) for count in self.counts]

    @cached_property
    def caught(self) -> Vector:
        return (self.intervals[:, 0] <= self.truth) & (self.truth <= self.intervals[:, 1])

    @property
    def coverage(self) -> Vector:
        """The share of the intervals that hold the truth, by each frame."""
        return np.cumsum(self.caught)[self.counts - 1] / self.counts

    @property
    def falls_short(self) -> bool:
        """Whether the coverage lies further below the level than chance explains."""
        return self.level - self.coverage[-1] > 4 * np.sqrt(self.level * (1 - self.level) / len(self.estimates))

    def estimate_table(self) -> dict[str, Any]:
        return {"estimate": self.estimates, "lower": self.intervals[:, 0], "upper": self.intervals[:, 1]}

    def results(self) -> dict[str, Any]:
        return {
            "truth": self.truth,
            "simulated": measure(self.estimates, self.truth)._asdict(),
            "theory": self.theory._asdict(),
            "coverage": self.caught.mean(),
        }


@cached
@stage("Drawing samples")
def sampling_distribution(
    estimator: Estimator, size: int, counts: Vector, *, shape: str, sd: float, rate: float, level: float, seed: int
) -> SamplingDistribution:
    """Draw `counts[-1]` samples: for a rate, of 0s and 1s; otherwise from a population of this `shape` and `sd`."""
    population = bernoulli(rate) if estimator.statistic == "rate" else POPULATIONS[shape](sd)
    latest, estimates, intervals = [], [], []
    for batch in draw_samples(population, estimator, size, int(counts[-1]), seed):
        latest.append(batch.numbered(counts)[:, :MOST_KEPT])
        estimates.append(batch.estimates)
        intervals.append(RECIPES[estimator.statistic].ends(batch.samples, level))
    drawn = np.vstack(latest), np.hstack(estimates), np.vstack(intervals)
    return SamplingDistribution(
        population, estimator.truth(population), estimator.theory(population, size), level, counts, *drawn
    )


@dataclass(frozen=True)
class Resamples:
    column: Column
    estimate: float  # the data's own
    estimates: Vector
    counts: Vector  # how many resamples each frame has seen
    errors: list[float]  # the standard error by each frame
    edges: Vector
    piles: Matrix  # (frames, bins): the histogram of each frame's latest resample
    notes: list[str]


@dataclass(frozen=True)
class Bootstrap:
    resamples: Resamples
    intervals: Matrix  # (frames, 2)

    def estimate_table(self) -> dict[str, Any]:
        return {"estimate": self.resamples.estimates}

    @property
    def notes(self) -> list[str]:
        return self.resamples.notes

    def results(self) -> dict[str, Any]:
        spread = {"standard_error": self.resamples.errors[-1], "interval": self.intervals[-1]}
        return {"column": self.resamples.column.name, "estimate": self.resamples.estimate, **spread}


@cached
def bootstrapped(
    table: Table, column: str | None, label: str | None, estimator: Estimator, *, repeats: int, level: float, seed: int
) -> Bootstrap:
    drawn = _resamples(table, column, label, estimator, repeats, seed)
    intervals = np.array([percentile(drawn.estimates[:count], level) for count in drawn.counts])
    return Bootstrap(drawn, intervals)


@cached
@stage("Resampling")
def _resamples(
    table: Table, name: str | None, label: str | None, estimator: Estimator, wanted: int, seed: int
) -> Resamples:
    column = resampled_column(table, name, label, estimator.statistic)
    values, notes = column.values, column.notes
    if column.label is not None:
        estimator = replace(estimator, statistic="rate")
    repeats = min(wanted, max(MOST_DRAWS // len(values), FEWEST_REPEATS))
    if repeats < wanted:
        notes = [*notes, f"Drew {repeats:,} resamples, not {wanted:,}, because the column is long."]
    counts, edges, batches, piles = counts_up_to(repeats, 60), bin_edges(values, 24), [], []
    for batch in bootstrap(values, estimator, repeats, seed):
        batches.append(batch.estimates)
        piles += [np.histogram(sample, len(edges) - 1, (edges[0], edges[-1]))[0] for sample in batch.numbered(counts)]
    estimates, own = np.hstack(batches), float(estimator(values[None])[0])
    errors = [standard_error(estimates[:count]) for count in counts]
    return Resamples(column, own, estimates, counts, errors, edges, np.array(piles), notes)


def bin_edges(values: Vector, bins: int = 44) -> Vector:
    """Bins over all but the farthest values. Values on a lattice, such as rates, get whole lattice steps."""
    low, high = np.quantile(values, [0.001, 0.997], method="nearest")
    if high - low <= 1e-12 * abs(high):
        return low + (abs(low) or 1) * np.linspace(-0.105, 0.105, 22)
    gaps = np.diff(np.unique(values[:5000]))
    step = float(np.min(gaps, initial=high - low, where=gaps > 1e-9 * (high - low)))
    width = step * np.ceil((high - low) / bins / step)
    return low - step / 2 + width * np.arange(-1, (high - low + step) // width + 3)
