"""An estimate is a random thing: draw samples and watch its distribution build up."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ....engine.arrays import Matrix, Vector
from ....engine.estimation.intervals import RECIPES
from ....engine.estimation.sampling import Estimator, Quality, draw_samples, measure
from ...scene import Axis, Code, Download, Frames, Grid, Lines, Metric, Notice, Plot, Points, Scene, Track, marks, theme
from ...scene.words import counted, number, percent
from ..view import View
from .parts import BIAS, counts_up_to, reference, split_error_panel
from .sampling_bootstrap import bootstrap_scene
from .sampling_panels import MOST_DOTS, pile_panel, sample_dots
from .sampling_settings import Settings

MOST_INTERVALS = 60
QUALITIES = ("average", "bias", "variance", "std. error", "MSE")
FORMULAS = {
    "mean": r"\hat\theta = \frac{1}{n} \sum_i x_i \qquad \text{SE} = \sigma / \sqrt{n}",
    "median": r"\hat\theta = \text{the middle value of the sorted sample}",
    "variance": r"\hat\theta = \frac{1}{DIVISOR} \sum_i (x_i - \bar x)^2",
    "rate": r"\hat\theta = \frac{1}{n} \sum_i x_i \qquad \text{SE} = \sqrt{\theta (1 - \theta) / n}",
}


@dataclass(frozen=True)
class Experiment:
    counts: Vector  # how many samples each frame has seen
    shown: Matrix  # each frame's latest sample, or its first values
    estimates: Vector
    intervals: Matrix
    truth: float

    @property
    def caught(self) -> Vector:
        return (self.intervals[:, 0] <= self.truth) & (self.truth <= self.intervals[:, 1])


INTERVAL_FORMULAS = {
    "mean": r"\bar x \pm t_{n-1} \, \frac{s}{\sqrt n}",
    "median": r"\text{from the } r \text{th smallest value to the } r \text{th largest}",
    "variance": r"\text{from } \frac{\sum (x_i - \bar x)^2}{\chi^2_{n-1} \text{, upper}} "
    r"\text{ to } \frac{\sum (x_i - \bar x)^2}{\chi^2_{n-1} \text{, lower}}",
    "rate": r"\frac{\hat p + z^2 / 2n \pm z \sqrt{\hat p (1 - \hat p) / n + z^2 / 4n^2}}{1 + z^2 / n}",
}


def build(s: Settings) -> Scene:
    if s.show == "bootstrap":
        return bootstrap_scene(s)
    experiment = _experiment(s)
    theory = s.recipe.theory(s.origin, s.n)
    picture = _estimates(s, experiment, theory) if s.show == "estimates" else _intervals(s, experiment)
    simulated = measure(experiment.estimates, experiment.truth)
    table = {"estimate": experiment.estimates, "lower": experiment.intervals[:, 0], "upper": experiment.intervals[:, 1]}
    return Scene(
        **picture,
        results=lambda: {
            "truth": experiment.truth,
            "simulated": simulated._asdict(),
            "theory": theory._asdict(),
            "coverage": experiment.caught.mean(),
        },
        seconds=0.1,
        notes=[f"Drawing {MOST_DOTS} of each sample's {s.n:,} values."] if s.n > MOST_DOTS else [],
        formula=[
            FORMULAS[s.estimator].replace("DIVISOR", s.divisor),
            INTERVAL_FORMULAS[s.estimator]
            if s.show == "intervals"
            else r"\text{bias} = E\hat\theta - \theta \qquad \text{variance} = E\hat\theta^2 - (E\hat\theta)^2"
            r" \qquad \text{MSE} = \text{bias}^2 + \text{variance}",
        ],
        script=lambda: _script(s),
        downloads=[Download.table("Estimates and intervals", "estimates.csv", lambda: table)],
    )


def _experiment(s: Settings) -> Experiment:
    counts = counts_up_to(s.repeats, 70)
    if s.show == "intervals":
        counts = np.union1d(np.arange(1, min(MOST_INTERVALS, s.repeats) + 1), counts_up_to(s.repeats, 25))
    shown, estimates, intervals = [], [], []
    for first, samples, batch in draw_samples(s.origin, s.recipe, s.n, s.repeats, s.seed):
        shown.append(samples[counts[(counts > first) & (counts <= first + len(batch))] - first - 1, :MOST_DOTS])
        estimates.append(batch)
        intervals.append(RECIPES[s.estimator].ends(samples, s.level))
    return Experiment(counts, np.vstack(shown), np.hstack(estimates), np.vstack(intervals), s.recipe.truth(s.origin))


def _population_panel(s: Settings, experiment: Experiment) -> Plot:
    population = s.origin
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
    tracks = [Lines(outline, colour=theme.TRUTH, fill=0.15, given=True), sample_dots(experiment.shown, 0.4 * peak)]
    return Plot(
        "sample", "The population, and the latest sample", tracks, x=x, y=Axis(range=(0, 1.1 * peak), hidden=True)
    )


def _estimates(s: Settings, experiment: Experiment, theory: Quality) -> dict[str, Any]:
    counts, estimates, truth = experiment.counts, experiment.estimates, experiment.truth
    so_far = [measure(estimates[:count], truth) for count in counts]
    average, bias, variance, spread, _ = np.transpose(so_far)
    reach = marks.segments(marks.xy(average - spread, 0.55), marks.xy(average + spread, 0.55))
    over: list[Track] = [
        *reference(truth, f"true {s.estimator}", theme.TRUTH, upright=True, given=True),
        Lines(Frames(reach, glide=True), colour=BIAS, width=3, dots=6, label="average ± 1 SE"),
        Lines(
            Frames(marks.segments(marks.xy(average, 0), marks.xy(average, 1.02)), glide=True), colour=BIAS, width=2.5
        ),
    ]
    name = f"sample variance, divisor {s.divisor}" if s.estimator == "variance" else f"sample {s.estimator}"
    parts = split_error_panel("MSE", "so far", (bias**2, variance), (theory.bias**2, theory.variance))
    exact = [number(round(value, 12), 4) for value in theory]
    rows = [
        [[label, number(value, 4), right] for label, value, right in zip(QUALITIES, quality, exact, strict=True)]
        for quality in so_far
    ]
    return {
        "panels": [
            pile_panel(f"One estimate from each sample of {s.n:,}", name, estimates, counts, over, truth),
            _population_panel(s, experiment),
            replace(parts, y=replace(parts.y, hidden=True)),  # the table beside it has the numbers
            Grid("table", "Against theory", ["", "so far", "theory"], Frames(rows)),
        ],
        "layout": ["pile " * 5 + "sample " * 5, "pile " * 5 + "parts " * 2 + "table " * 3],
        "captions": [
            f"Sample {count:,} gives the {s.estimator} {number(estimates[count - 1], 3)}; "
            f"the truth is {number(truth, 3)}. {_scatter_so_far(quality, count)}"
            for count, quality in zip(counts.tolist(), so_far, strict=True)
        ],
        "arithmetic": [
            f"MSE = ({number(each.bias)})² + {number(each.variance)} = {number(each.mse)}" for each in so_far
        ],
        "hint": "Four times the sample size halves the standard error of a mean.",
        "code": Code.of(draw_samples, Estimator.__call__, Estimator.theory),
    }


def _scatter_so_far(quality: Quality, count: int) -> str:
    if count == 1:
        return "Another sample would give another estimate."
    return (
        f"The estimates so far average {number(quality.expectation, 3)} and scatter by "
        f"{number(quality.standard_error, 3)}, the standard error (SE)."
    )


def _intervals(s: Settings, experiment: Experiment) -> dict[str, Any]:
    counts, truth, caught, recipe = experiment.counts, experiment.truth, experiment.caught, RECIPES[s.estimator]
    coverage = np.cumsum(caught)[counts - 1] / counts
    ends = experiment.intervals[:MOST_INTERVALS]
    place = np.arange(len(ends))
    style: dict[str, Any] = {"group": 1 - caught[place], "palette": [theme.BLUE, theme.RED], "born": place}
    stack = [
        Lines(
            marks.segments(marks.xy(ends[:, 0], place), marks.xy(ends[:, 1], place)), width=3 - caught[place], **style
        ),
        Points(marks.xy(experiment.estimates[place], place), size=6, **style),
        *reference(truth, f"true {s.estimator}", theme.TRUTH, upright=True, given=True),
    ]
    x = Axis(s.estimator, marks.padded([ends[:, 0].min(), np.quantile(ends[:, 1], 0.93), truth], 0.1))
    running = [
        *reference(100 * s.level, f"promised {percent(s.level)}", theme.MUTED, end=-1),
        marks.growing(marks.xy(counts, 100 * coverage), colour=theme.ACCENT, width=2.5),
    ]
    low = min(100 * s.level - 15, 100 * float(coverage[len(coverage) // 4 :].min()) - 5)
    short = s.level - coverage[-1] > 4 * np.sqrt(s.level * (1 - s.level) / s.repeats)
    why = {
        "median": f"all {s.n} values span the median only {percent(1 - 2 * 0.5**s.n, 2)} of the time",
        "rate": "counts are whole numbers, so the interval is only approximate",
    }.get(s.estimator, f"the {recipe.title} interval assumes a normal population")
    return {
        "panels": [
            Plot(
                "intervals",
                f"The first {len(ends)} intervals: the truth stays put",
                stack,
                x=x,
                y=Axis(range=(-1.5, len(ends) + 3), hidden=True),
            ),
            _population_panel(s, experiment),
            Plot(
                "coverage",
                "Coverage so far",
                running,
                x=Axis("samples", (0.9, 1.1 * s.repeats), log=True),
                y=Axis("%", (low, 104)),
                timeline=counts,
            ),
        ],
        "captions": [
            f"Sample {count:,} gives the {recipe.title} interval {number(lower, 3)} to {number(upper, 3)}, which "
            f"{'holds' if caught[count - 1] else 'misses'} the truth. {percent(share)} of "
            f"{counted(count, 'interval')} so far hold it."
            for count, (lower, upper), share in zip(
                counts.tolist(), experiment.intervals[counts - 1], coverage, strict=True
            )
        ],
        "metrics": [
            Metric(
                "Coverage",
                Frames([percent(share) for share in coverage]),
                "The share of intervals that hold the truth.",
            ),
            Metric("Promised", percent(s.level)),
        ],
        "notices": [Notice(f"Coverage falls short of {percent(s.level)}: {why}.")] if short else [],
        "hint": "The level describes the recipe over many samples, not any one interval.",
        "code": Code.of(draw_samples, recipe.ends),
    }


def _script(s: Settings) -> str:
    maker, argument = ("bernoulli", s.rate) if s.estimator == "rate" else (s.population, s.sd)
    return f"""import numpy as np

from mlscope.engine.estimation.sampling import Estimator, {maker}, draw_samples, measure

population, estimator = {maker}({argument!r}), {s.recipe!r}
draws = draw_samples(population, estimator, {s.n}, {s.repeats}, seed={s.seed})
estimates = np.concatenate([batch.estimates for batch in draws])
results = {{
    "simulated": measure(estimates, estimator.truth(population))._asdict(),
    "theory": estimator.theory(population, {s.n})._asdict(),
}}
"""


VIEW = View("Draw sample after sample, and watch an estimator's distribution build up.", Settings, build)
