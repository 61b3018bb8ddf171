"""The two pictures that simulation and the bootstrap share: one sample, and the pile of estimates."""

from collections.abc import Sequence

import numpy as np

from .....engine.arrays import Matrix, Vector
from .....engine.estimation.studies.bootstrap import bin_edges
from .....engine.estimation.studies.sampling import SamplingDistribution
from ....scene import Axis, Frames, Lines, Plot, Points, Track, marks, theme
from ..shared.parts import growing_histogram
from .settings import Settings


def sample_dots(samples: Matrix, height: float) -> Points:
    """Each frame's sample as a strip of dots, spread upwards so that equal values can be counted."""
    rise = height * (0.1 + 0.8 * marks.strip_heights(samples.shape[1]))
    size = 10 if samples.shape[1] < 30 else 6
    return Points(
        Frames(marks.xy(samples, rise)), colour=theme.TRAINING, size=size, opacity=0.75, edge=theme.PAPER, name="sample"
    )


def pile_panel(title: str, name: str, estimates: Vector, counts: Vector, over: Sequence[Track], at: float) -> Plot:
    """The estimates so far, with the latest marked. The axis always reaches the value `at`."""
    edges = bin_edges(estimates)
    piles = growing_histogram(estimates, counts, edges)
    # Early piles are drawn against a floor of 12, so that single estimates land as blocks and the axis holds still.
    heights = piles / np.maximum(piles.max(axis=1, keepdims=True), min(12, piles.max()) or 1)
    tracks = [
        Lines(Frames(marks.histogram(edges, heights)), colour=theme.SKY, fill=0.75, width=0, name="estimates"),
        *over,
        Points(
            Frames(marks.xy(estimates[counts - 1], 0.025)[:, None]),
            colour=theme.ACCENT,
            marker=theme.TRIANGLE,
            size=15,
            name="latest",
        ),
    ]
    x = Axis(name, marks.padded([edges[0], edges[-1], at], 0.03))
    return Plot("pile", title, tracks, x=x, y=Axis("how often", (0, 1.15), ticks={}))


def population_panel(s: Settings, study: SamplingDistribution) -> Plot:
    population = study.population
    if s.estimator == "rate":
        x, span = Axis("value", (-0.6, 1.6), ticks={0: "0", 1: "1"}), np.array([0.0, 1.0])
        heights = population.density(span)
        outline = marks.bars(span, heights, 0.5)
    else:
        x = Axis("value", marks.padded(population.quantile(np.array([0.001, 0.997])), 0.1))
        span = np.linspace(*(x.range or (0, 1)), 300)
        heights = population.density(span)
        outline = marks.band(span, 0, heights)
    peak = float(heights.max())
    tracks = [
        Lines(outline, colour=theme.TRUTH, fill=0.15, given=True, name="population"),
        sample_dots(study.latest, 0.4 * peak),
    ]
    return Plot(
        "sample", "The population, and the latest sample", tracks, x=x, y=Axis(range=(0, 1.1 * peak), hidden=True)
    )
