"""The bootstrap: a standard error and an interval from one column, with no population to draw from."""

from dataclasses import replace

import numpy as np

from .....engine.estimation.intervals import percentile
from .....engine.estimation.sampling import bootstrap, standard_error
from .....engine.estimation.studies.bootstrap import bootstrapped
from ....scene import Axis, Code, Counter, Download, Frames, Lines, Metric, Plot, Scene, marks, theme
from ....scene.words import estimate, number
from ..shared.parts import BIAS
from .guide import BOOTSTRAP
from .panels import pile_panel
from .settings import Settings


def bootstrap_scene(s: Settings) -> Scene:
    study = bootstrapped(s.table, s.column, s.label, s.recipe, repeats=s.repeats, level=s.level, seed=s.seed)
    drawn, ends = study.resamples, study.intervals
    (name, values, label, _), edges, piles = drawn.column, drawn.edges, drawn.piles
    own, estimates, counts, errors = drawn.estimate, drawn.estimates, drawn.counts, drawn.errors
    what = f"{s.estimator} of {name}" if label is None else f"rate of {name} = {label}"
    over = [
        Lines(Frames(marks.boxes(ends[:, 0], ends[:, 1], 0, 1.04)), colour=BIAS, fill=0.1, width=1.5, name="interval"),
        *marks.named_upright(own, "the data's own estimate", theme.INK, given=True, name="estimate"),
    ]
    resampled = [
        Lines(Frames(marks.histogram(edges, piles)), colour=theme.TRAINING, fill=0.5, width=0, name="resample"),
        Lines(marks.histogram(edges, np.histogram(values, edges)[0]), closed=True, width=1.2, given=True, name="data"),
    ]
    x = Axis(name, ticks=None if label is None else {0: "other", 1: label})
    level = f"{number(100 * s.level, 3)}%"
    dated = label is None and s.table.kinds[name] == "date" and s.estimator != "variance"

    def written(value: float) -> str:
        return _moment(value, errors[-1]) if dated else estimate(value, errors[-1])

    def scatter(error: float) -> str:
        return number(error, 3) + " days" * dated

    spans = [f"{written(low)} to {written(high)}" for low, high in ends]
    pile = pile_panel(f"One estimate from each resample; the box holds {level}", what, estimates, counts, over, own)
    return Scene(
        [
            replace(pile, x=replace(pile.x, date=dated)),
            Plot("sample", "The data (outline) and the latest resample", resampled, x=x, y=Axis("examples")),
        ],
        [
            f"Resample {count:,} draws {len(values):,} values from the data, with replacement, and gives "
            f"{written(float(estimates[count - 1]))}."
            + (f" The estimates so far scatter by {scatter(error)}." if count > 1 else "")
            for count, error in zip(counts.tolist(), errors, strict=True)
        ],
        results=study.results,
        guide=BOOTSTRAP,
        counter=Counter("Resample", counts),
        seconds=0.1,
        hint="The truth is unknown here, so bias and coverage cannot be shown.",
        metrics=[
            Metric("Estimate", written(own), "From the data itself, with no resampling."),
            Metric(
                "Standard error",
                Frames(["–", *(scatter(error) for error in errors[1:])]),
                "The standard deviation of the resampled estimates.",
            ),
            Metric(f"{level} interval", Frames(["–", *spans[1:]]), "The middle part of the resampled estimates."),
        ],
        notes=study.notes,
        chosen={"column": name} | ({} if label is None else {"label": label}),
        formula=[r"\text{SE} = \sqrt{\frac{1}{B - 1} \sum_b (\hat\theta_b - \bar\theta)^2}"],
        code=Code.of(bootstrap, standard_error, percentile),
        downloads=[Download.table("Resampled estimates", "bootstrap.csv", study.estimate_table)],
    )


def _moment(days: float, error: float) -> str:
    """Days since 1970 as a date, with the time if the standard `error` is under a day."""
    unit, in_a_day = ("s", 86_400) if 0 < error < 1 else ("D", 1)
    return str(np.datetime64(round(days * in_a_day), unit)).replace("T", " ")
