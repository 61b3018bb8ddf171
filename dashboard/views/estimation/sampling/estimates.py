"""One estimate from each sample piles up, beside what theory expects."""

from dataclasses import replace

import numpy as np

from .....engine.estimation.sampling import Estimator, Quality, draw_samples, measure, quality_of
from .....engine.run import counts_up_to
from ....scene import Code, Frames, Grid, Lines, Metric, Scene, Track, marks, theme
from ....scene.words import number
from ..shared.parts import BIAS, split_error_panel
from .drawn import scene_of, study_of
from .guide import ESTIMATES
from .panels import pile_panel, population_panel
from .settings import Settings

QUALITIES = ("average", "bias", "variance", "std. error", "MSE")


def estimates_scene(s: Settings) -> Scene:
    study = study_of(s, counts_up_to(s.repeats, 70))
    counts, estimates, truth = study.counts, study.estimates, study.truth
    so_far, theory = study.qualities, study.theory
    average, bias, variance, spread, _ = np.transpose(so_far)
    reach = marks.segments(marks.xy(average - spread, 0.55), marks.xy(average + spread, 0.55))
    over: list[Track] = [
        *marks.named_upright(truth, f"true {s.estimator}", theme.TRUTH, given=True, name="truth"),
        Lines(Frames(reach), colour=BIAS, width=3, dots=6, label="average ± 1 SE", name="error"),
        Lines(
            Frames(marks.segments(marks.xy(average, 0), marks.xy(average, 1.02))),
            colour=BIAS,
            width=2.5,
            name="average",
        ),
    ]
    name = f"sample variance, divisor {s.divisor}" if s.estimator == "variance" else f"sample {s.estimator}"
    parts = split_error_panel("MSE", "so far", (bias**2, variance), (theory.bias**2, theory.variance))
    exact = [number(round(value, 12), 4) for value in theory]
    rows = [
        [[label, number(value, 4), right] for label, value, right in zip(QUALITIES, quality, exact, strict=True)]
        for quality in so_far
    ]
    return scene_of(
        s,
        study,
        panels=[
            pile_panel(f"One estimate from each sample of {s.n:,}", name, estimates, counts, over, truth),
            population_panel(s, study),
            replace(parts, y=replace(parts.y, hidden=True), detail=True),  # the table beside it has the numbers
            Grid("table", "Against theory", ["", "so far", "theory"], Frames(rows), detail=True),
        ],
        layout=["pile " * 5 + "sample " * 5, "pile " * 5 + "parts " * 2 + "table " * 3],
        simple_layout=["pile pile pile sample sample"],
        guide=ESTIMATES,
        metrics=[
            Metric(
                name, Frames(["–", *(number(value, 3) for value in values[1:])]), f"{meaning} In theory it is {right}."
            )
            for name, values, right, meaning in (
                ("Average estimate", average, exact[0], "The mean of the estimates so far."),
                ("Bias", bias, exact[1], "The average estimate minus the truth."),
                ("Standard error", spread, exact[3], "The standard deviation of the estimates."),
            )
        ],
        captions=[
            f"Sample {count:,} gives the {s.estimator} {number(estimates[count - 1], 3)}; "
            f"the truth is {number(truth, 3)}. {_scatter_so_far(quality, count)}"
            for count, quality in zip(counts.tolist(), so_far, strict=True)
        ],
        arithmetic=[f"MSE = ({number(each.bias)})² + {number(each.variance)} = {number(each.mse)}" for each in so_far],
        hint="Four times the sample size halves the standard error of a mean.",
        code=Code.of(draw_samples, Estimator.__call__, measure, quality_of),
        formula=r"\text{bias} = E\hat\theta - \theta \qquad \text{variance} = E\hat\theta^2 - (E\hat\theta)^2"
        r" \qquad \text{MSE} = \text{bias}^2 + \text{variance}",
    )


def _scatter_so_far(quality: Quality, count: int) -> str:
    if count == 1:
        return "Another sample would give another estimate."
    return (
        f"The estimates so far average {number(quality.expectation, 3)} and scatter by "
        f"{number(quality.standard_error, 3)}, the standard error (SE)."
    )
