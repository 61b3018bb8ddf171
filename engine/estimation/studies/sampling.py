"""An estimator's distribution over samples from a known population."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...arrays import Matrix, Vector
from ...cache import cached
from ...once import cached_property
from ...progress import stage
from ..intervals import RECIPES
from ..sampling import POPULATIONS, Estimator, Population, Quality, bernoulli, draw_samples, measure

MOST_KEPT = 150  # values of each frame's sample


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
