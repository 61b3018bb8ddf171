"""What the two pictures of samples from a known population share."""

from typing import Any

from .....engine.arrays import Vector
from .....engine.estimation.studies.sampling import MOST_KEPT, SamplingDistribution, sampling_distribution
from ....scene import Counter, Download, Scene
from .settings import Settings

FORMULAS = {
    "mean": r"\hat\theta = \frac{1}{n} \sum_i x_i \qquad \text{SE} = \sigma / \sqrt{n}",
    "median": r"\hat\theta = \text{the middle value of the sorted sample}",
    "variance": r"\hat\theta = \frac{1}{DIVISOR} \sum_i (x_i - \bar x)^2",
    "rate": r"\hat\theta = \frac{1}{n} \sum_i x_i \qquad \text{SE} = \sqrt{\theta (1 - \theta) / n}",
}


def study_of(s: Settings, counts: Vector) -> SamplingDistribution:
    return sampling_distribution(
        s.recipe, s.n, counts, shape=s.population, sd=s.sd, rate=s.rate, level=s.level, seed=s.seed
    )


def scene_of(s: Settings, study: SamplingDistribution, *, formula: str, **picture: Any) -> Scene:
    return Scene(
        **picture,
        results=study.results,
        counter=Counter("Sample", study.counts),
        seconds=0.1,
        notes=[f"Drawing {MOST_KEPT} of each sample's {s.n:,} values."] if s.n > MOST_KEPT else [],
        formula=[FORMULAS[s.estimator].replace("DIVISOR", s.divisor), formula],
        downloads=[Download.table("Estimates and intervals", "estimates.csv", study.estimate_table)],
    )
