"""An estimator's distribution over resamples of one column."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Matrix, Vector
from ...cache import cached
from ...data.table import Table
from ...data.wording import listed, quoted
from ...errors import InputError, Remedy
from ...progress import stage
from ...run import counts_up_to
from ..intervals import percentile
from ..sampling import (
    Estimator,
    bootstrap,
    standard_error,
)
from .inputs import complete_values, number_columns

MOST_DRAWS = 100_000_000
FEWEST_REPEATS = 200


class Observed(NamedTuple):
    name: str
    values: Vector
    label: str | None  # the label that counts as 1, for a rate
    notes: list[str]


@dataclass(frozen=True)
class Resamples:
    column: Observed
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
    column = _column(table, name, label, estimator.statistic)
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


def _column(table: Table, column: str | None, label: str | None, statistic: str) -> Observed:
    """A column's numbers, or for labels and rates 1 where it holds `label` and 0 elsewhere."""
    labelled = [name for name, kind in table.kinds.items() if kind == "category"]
    wants_labels = labelled and (statistic == "rate" or "number" not in table.kinds.values())
    name = column or (labelled if wants_labels else number_columns(table))[0]
    if table.is_numeric(name) and statistic != "rate":
        found = complete_values(table, [name], varying=False)
        if table.kinds[name] == "date":
            found.notes.append(f"{quoted(name)} is counted in days since 1 January 1970.")
        return Observed(name, found.values[:, 0], None, found.notes)
    codes, labels = table.levels(name)
    present = codes[codes >= 0]
    if len(present) < 2:
        raise InputError(f"The bootstrap needs at least 2 values, but {quoted(name)} has {len(present)}.")
    label = label or ("1" if sorted(labels) == ["0", "1"] else labels[np.bincount(present).argmax()])
    if label not in labels:
        message = f"{quoted(name)} has no label {quoted(label)}. It has {listed(labels)}."
        raise InputError(message, Remedy("Use the commonest", {"label": None}))
    notes = []
    if statistic != "rate":
        notes.append(f"{quoted(name)} holds labels, so the estimate is the rate of {quoted(label)}.")
    if len(present) < len(codes):
        notes.append(f"Left out the rows with no value for {quoted(name)}.")
    return Observed(name, (present == labels.index(label)).astype(float), label, notes)
