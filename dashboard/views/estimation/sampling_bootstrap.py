"""The bootstrap: a standard error and an interval from one column, with no population to draw from."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ....engine.arrays import Matrix, Vector
from ....engine.data.wording import listed, quoted
from ....engine.errors import InputError, Remedy
from ....engine.estimation.intervals import percentile
from ....engine.estimation.sampling import bootstrap
from ...scene import Axis, Code, Download, Frames, Lines, Metric, Plot, Scene, marks, theme
from ...scene.words import number
from ..memo import remember
from .columns import complete_values, number_columns
from .parts import BIAS, counts_up_to, reference
from .sampling_panels import bin_edges, pile_panel
from .sampling_settings import Settings

MOST_DRAWS = 100_000_000
FEWEST_REPEATS = 200


class Column(NamedTuple):
    name: str
    values: Vector
    label: str | None  # the label that counts as 1, for a rate
    notes: list[str]


def bootstrap_scene(s: Settings) -> Scene:
    name, values, label, notes = _column(s)
    estimator = s.recipe if label is None else replace(s.recipe, statistic="rate")
    what = f"{estimator.statistic} of {name}" if label is None else f"rate of {name} = {label}"
    repeats = min(s.repeats, max(MOST_DRAWS // max(len(values), 1), FEWEST_REPEATS))
    if repeats < s.repeats:
        notes = [*notes, f"Drew {repeats:,} resamples, not {s.repeats:,}, because the column is long."]
    counts = counts_up_to(repeats, 60)

    def resample() -> tuple[Vector, Vector, Matrix]:
        edges, estimates, piles = bin_edges(values, 24), [], []
        for first, samples, batch in bootstrap(values, estimator, repeats, s.seed):
            estimates.append(batch)
            shown = counts[(counts > first) & (counts <= first + len(batch))] - first - 1
            piles += [np.histogram(sample, len(edges) - 1, (edges[0], edges[-1]))[0] for sample in samples[shown]]
        return edges, np.hstack(estimates), np.array(piles)

    edges, estimates, piles = remember((s.table.digest, name, label, estimator, repeats, s.seed), resample)
    estimate = float(estimator(values[None])[0])
    errors = [float(estimates[:count].std(ddof=1)) if count > 1 else np.nan for count in counts]
    ends = np.array([percentile(estimates[:count], s.level) for count in counts])
    over = [
        Lines(Frames(marks.boxes(ends[:, 0], ends[:, 1], 0, 1.04), glide=True), colour=BIAS, fill=0.1, width=1.5),
        *reference(estimate, "the data's own estimate", theme.INK, upright=True, given=True),
    ]
    centres, widths = (edges[1:] + edges[:-1]) / 2, 0.92 * np.diff(edges)
    resampled = [
        Lines(Frames(marks.bars(centres, piles, widths), glide=True), colour=theme.TRAINING, fill=0.5, width=0),
        Lines(marks.bars(centres, np.histogram(values, edges)[0], widths), closed=True, width=1.2, given=True),
    ]
    x = Axis(name, ticks=None if label is None else {0: "other", 1: label})
    level = f"{number(100 * s.level, 3)}%"
    spans = [f"{number(low)} to {number(high)}" for low, high in ends]
    return Scene(
        [
            pile_panel(
                f"One estimate from each resample; the box holds {level}",
                what,
                estimates,
                counts,
                over,
                estimate,
            ),
            Plot("sample", "The data (outline) and the latest resample", resampled, x=x, y=Axis("rows")),
        ],
        [
            f"Resample {count:,} draws {len(values):,} values from the data, with replacement, and gives "
            f"{number(estimates[count - 1])}."
            + (f" The estimates so far scatter by {number(error, 3)}." if count > 1 else "")
            for count, error in zip(counts.tolist(), errors, strict=True)
        ],
        results=lambda: {"column": name, "estimate": estimate, "standard_error": errors[-1], "interval": ends[-1]},
        seconds=0.1,
        hint="The truth is unknown here, so bias and coverage cannot be shown.",
        metrics=[
            Metric("Estimate", number(estimate)),
            Metric("Standard error", Frames(["–", *(number(error, 3) for error in errors[1:])])),
            Metric(
                f"{level} interval",
                Frames(["–", *spans[1:]]),
                "The middle part of the resampled estimates.",
            ),
        ],
        notes=notes,
        chosen={"column": name} | ({} if label is None else {"label": label}),
        formula=[r"\text{SE} = \sqrt{\frac{1}{B - 1} \sum_b (\hat\theta_b - \bar\theta)^2}"],
        code=Code.of(bootstrap, percentile),
        script=lambda: _script(name, label, f"{estimator!r}, {repeats}, seed={s.seed}"),
        downloads=[Download.table("Resampled estimates", "bootstrap.csv", lambda: {"estimate": estimates})],
    )


def _column(s: Settings) -> Column:
    table = s.table
    labelled = [name for name, kind in table.kinds.items() if kind == "category"]
    wants_labels = labelled and (s.estimator == "rate" or "number" not in table.kinds.values())
    name = s.column or (labelled if wants_labels else number_columns(table))[0]
    numeric = table.kinds[name] in ("number", "date")
    if numeric and s.estimator != "rate":
        found = complete_values(table, [name], varying=False)
        if table.kinds[name] == "date":
            found.notes.append(f"{quoted(name)} is counted in days since 1 January 1970.")
        return Column(name, found.values[:, 0], None, found.notes)
    codes, labels = table.levels(name)
    present = codes[codes >= 0]
    if len(present) < 2:
        raise InputError(f"The bootstrap needs at least 2 values, but {quoted(name)} has {len(present)}.")
    label = s.label or ("1" if sorted(labels) == ["0", "1"] else labels[np.bincount(present).argmax()])
    if label not in labels:
        message = f"{quoted(name)} has no label {quoted(label)}. It has {listed(labels)}."
        raise InputError(message, Remedy("Use the commonest", {"label": None}))
    notes = []
    if s.estimator != "rate":
        notes.append(f"{quoted(name)} holds labels, so the estimate is the rate of {quoted(label)}.")
    if len(present) < len(codes):
        notes.append(f"Left out the rows with no value for {quoted(name)}.")
    return Column(name, (present == labels.index(label)).astype(float), label, notes)


def _script(name: str, label: str | None, arguments: str) -> str:
    values = (
        f"values = data.numbers({name!r})\nvalues = values[~np.isnan(values)]"
        if label is None
        else f"codes, labels = data.levels({name!r})\nvalues = 1.0 * (codes[codes >= 0] == labels.index({label!r}))"
    )
    return f"""import numpy as np

from mlscope.engine.estimation.sampling import Estimator, bootstrap

{values}
draws = bootstrap(values, {arguments})
results = {{"standard_error": np.concatenate([batch.estimates for batch in draws]).std(ddof=1)}}
"""
