"""One confidence interval from each sample, and how often they hold the truth."""

from typing import Any

import numpy as np

from .....engine.data.wording import counted
from .....engine.estimation.intervals import RECIPES
from .....engine.estimation.sampling import draw_samples
from .....engine.run import counts_up_to
from ....scene import Axis, Code, Frames, Lines, Metric, Notice, Plot, Points, Scene, marks, theme
from ....scene.words import number, percent
from .drawn import scene_of, study_of
from .guide import INTERVALS
from .panels import population_panel
from .settings import Settings

MOST_INTERVALS = 60
INTERVAL_FORMULAS = {
    "mean": r"\bar x \pm t_{n-1} \, \frac{s}{\sqrt n}",
    "median": r"\text{from the } r \text{th smallest value to the } r \text{th largest}",
    "variance": r"\text{from } \frac{\sum (x_i - \bar x)^2}{\chi^2_{n-1} \text{, upper}} "
    r"\text{ to } \frac{\sum (x_i - \bar x)^2}{\chi^2_{n-1} \text{, lower}}",
    "rate": r"\frac{\hat p + z^2 / 2n \pm z \sqrt{\hat p (1 - \hat p) / n + z^2 / 4n^2}}{1 + z^2 / n}",
}


def intervals_scene(s: Settings) -> Scene:
    study = study_of(s, np.union1d(np.arange(1, min(MOST_INTERVALS, s.repeats) + 1), counts_up_to(s.repeats, 25)))
    counts, truth, caught, recipe = study.counts, study.truth, study.caught, RECIPES[s.estimator]
    coverage, ends = study.coverage, study.intervals[:MOST_INTERVALS]
    place = np.arange(len(ends))
    style: dict[str, Any] = {"group": 1 - caught[place], "palette": [theme.BLUE, theme.RED], "born": place}
    stack = [
        Lines(
            marks.segments(marks.xy(ends[:, 0], place), marks.xy(ends[:, 1], place)),
            width=3 - caught[place],
            name="intervals",
            **style,
        ),
        Points(marks.xy(study.estimates[place], place), size=6, name="estimates", **style),
        *marks.named_upright(truth, f"true {s.estimator}", theme.TRUTH, given=True, name="truth"),
    ]
    x = Axis(s.estimator, marks.padded([ends[:, 0].min(), np.quantile(ends[:, 1], 0.93), truth], 0.1))
    running = [
        *marks.named_level(100 * s.level, f"level {percent(s.level)}", name="level"),
        marks.growing(marks.xy(counts, 100 * coverage), colour=theme.ACCENT, width=2.5, name="coverage"),
    ]
    low = min(100 * s.level - 15, 100 * float(coverage[len(coverage) // 4 :].min()) - 5)
    why = {
        "median": f"all {s.n} values span the median only {percent(1 - 2 * 0.5**s.n, 2)} of the time",
        "rate": "counts are whole numbers, so the interval is only approximate",
    }.get(s.estimator, f"the {recipe.title} interval assumes a normal population")
    return scene_of(
        s,
        study,
        panels=[
            Plot(
                "intervals",
                f"The first {len(ends)} intervals",
                stack,
                x=x,
                y=Axis(range=(-1.5, len(ends) + 3), hidden=True),
            ),
            population_panel(s, study),
            Plot(
                "coverage",
                "Coverage so far",
                running,
                x=Axis("samples", (0.9, 1.1 * s.repeats), log=True),
                y=Axis("%", (low, 104)),
                timeline=counts,
            ),
        ],
        guide=INTERVALS,
        captions=[
            f"Sample {count:,} gives the {recipe.title} interval {number(lower, 3)} to {number(upper, 3)}, which "
            f"{'holds' if caught[count - 1] else 'misses'} the truth. {percent(share)} of "
            f"{counted(count, 'interval')} so far hold it."
            for count, (lower, upper), share in zip(counts.tolist(), study.intervals[counts - 1], coverage, strict=True)
        ],
        metrics=[
            Metric(
                "Coverage",
                Frames.of(percent, coverage),
                "The share of intervals that hold the truth.",
            ),
            Metric("Confidence level", percent(s.level), "The coverage that the method promises."),
        ],
        notices=[Notice(f"Coverage falls short of {percent(s.level)}: {why}.")] if study.falls_short else [],
        hint="The level describes the method over many samples, not any one interval.",
        code=Code.of(draw_samples, recipe.ends),
        formula=INTERVAL_FORMULAS[s.estimator],
    )
