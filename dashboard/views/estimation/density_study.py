"""The settings of the `density` view, and the densities that they fit."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ....engine.arrays import Array, Matrix, Vector
from ....engine.data.features import sample_rows
from ....engine.errors import InputError, Remedy
from ....engine.estimation.density import Scored, fit_density, grain_of, score_each
from ....engine.run import Run, record
from ....engine.validation.folds import Split
from ....engine.validation.holdout import Parts, part_rows
from ..held_out import asked_split, group_setting, split_setting
from ..memo import remember
from ..settings import Auto, Choice, Integer, Number
from ..sources import DataSettings, columns, source
from .columns import Values, complete_values, number_columns

MOST_FITTED = {"histogram": 1_000_000, "kernel": 2000, "mixture": 10_000}
MOST_SCORED = {"histogram": 50_000, "kernel": 500, "mixture": 10_000}
WIDEST = 3  # bandwidth, in standard deviations
USUAL_COLUMNS = ("bill_length_mm", "flipper_length_mm")


class Settings(DataSettings):
    show = Choice(
        "fit", "Show", "Fit a density, or use it to draw new points, flag anomalies or fill in hidden values.",
        options={"fit": "Fit", "draw": "Draw", "anomalies": "Anomalies", "impute": "Impute"}, subject=True,
    )  # fmt: skip
    sample = source("penguins", "moons", "blobs", "iris", "tips")
    columns = columns("Columns", "One or two columns of numbers.", kinds=("number",))
    method = Choice(
        "kernel", "Method", "Count in bins, put a bump on every point, or fit a few Gaussians.",
        options={"histogram": "Histogram", "kernel": "Kernel", "mixture": "Mixture"}, resets=("bandwidth",),
    )  # fmt: skip
    bandwidth = Auto(
        Number(
            0.3, "Bandwidth",
            "The width of a bin or bump, in standard deviations. By default, the best on held-out rows.",
            range=(0.01, WIDEST), log=True, live=True, when=lambda s: s.method != "mixture",
        )
    )  # fmt: skip
    components = Auto(
        Integer(
            3, "Gaussians", "How many to fit. By default, the best on held-out rows.",
            range=(1, 12), live=True, when=lambda s: s.method == "mixture",
        )
    )  # fmt: skip
    draws = Integer(300, "New points", "How many to draw.", range=(10, 5000), log=True, when=lambda s: s.show == "draw")
    cutoff = Number(
        0.03, "Share flagged", "The share of rows, from the least likely up, that count as anomalies.",
        range=(0, 0.25), live=True, when=lambda s: s.show == "anomalies",
    )  # fmt: skip
    hide = Number(
        0.25, "Share hidden", "The share of rows whose second value is hidden.",
        range=(0.05, 0.6), when=lambda s: s.show == "impute",
    )  # fmt: skip
    test_share = Number(
        0.25, "Held-out share", "The share of rows that judge the density.", range=(0.05, 0.8), more=True
    )
    split = split_setting("shuffled")
    group = group_setting()


@dataclass(frozen=True)
class Study:
    """Densities are fitted to standardised points, so that one bandwidth suits both columns."""

    data: Values
    hidden: Vector  # places in `data` that no density has seen, kept for imputing
    parts: Parts  # in rows of the table
    split: Split  # the same as places in `data`, after sampling
    centre: Vector
    spread: Vector
    grain: float
    settings: Vector  # the bandwidths, or numbers of Gaussians, to try
    notes: list[str]

    @cached_property
    def points(self) -> Matrix:
        return self.standard(self.data.values)

    @cached_property
    def box(self) -> Matrix:
        return np.array([self.points.min(axis=0), self.points.max(axis=0)])

    @property
    def log_unit(self) -> float:
        """Subtract this from a log density of standardised points to get one in the data's own units."""
        return float(np.log(self.spread).sum())

    def standard(self, values: Array) -> Array:
        return (values - self.centre) / self.spread

    def in_units(self, points: Array) -> Array:
        return points * self.spread + self.centre


def study_of(s: Settings) -> tuple[Study, Run[Scored]]:
    names = _names(s)
    hide = s.hide if s.show == "impute" else 0.0
    key = (s.table.digest, tuple(names), s.method, hide, s.test_share, *asked_split(s).values(), s.seed)
    study = remember(key, lambda: _prepare(s, complete_values(s.table, names, fewest=6), hide))
    return study, remember(key, lambda: scored(s, study, study.settings))


def scored(s: Settings, study: Study, settings: Vector) -> Run[Scored]:
    """A density for each of these settings, with its likelihood on training and held-out rows."""
    training, held_out = study.points[study.split.train], study.points[study.split.test]
    models = (
        (float(each), fit_density(s.method, training, each, study.box, grain=study.grain, seed=s.seed))
        for each in settings
    )
    some = [points[sample_rows(len(points), MOST_SCORED[s.method], s.seed).rows] for points in (training, held_out)]
    return record(score_each(models, *some), len(settings))


def _names(s: Settings) -> list[str]:
    names = list(s.columns or number_columns(s.table, USUAL_COLUMNS)[: 1 if s.show == "fit" else 2])
    if len(names) > 2:
        message = f"A density can be drawn for one or two columns, not {len(names)}."
        raise InputError(message, Remedy("Use the last two", {"columns": names[-2:]}))
    if s.show == "impute" and len(names) < 2:
        message = "Imputing needs two columns of numbers: one that is known, then one to hide and fill in."
        raise InputError(message, Remedy("Choose for me", {"columns": None}) if s.columns else None)
    return names


def _prepare(s: Settings, data: Values, hide: float) -> Study:
    def part(rows: Vector, share: float, seed: int) -> tuple[Parts, Vector, Vector]:
        parts = part_rows(s.table, rows, data.names, None, share, labels=None, seed=seed, **asked_split(s))
        return parts, np.searchsorted(data.rows, parts.train), np.searchsorted(data.rows, parts.test)

    _, visible, hidden = part(data.rows, hide, s.seed + 1)
    parts, train, test = part(data.rows[visible], s.test_share, s.seed)
    if not len(test):
        raise InputError(
            "These rows are all one group, so none can be held out.", Remedy("Shuffle them", {"split": "shuffled"})
        )
    train, notes = sample_rows(train, MOST_FITTED[s.method], s.seed, "Fitting to")
    if max(len(train), len(test)) > MOST_SCORED[s.method]:
        notes.append(f"Each likelihood is measured on at most {MOST_SCORED[s.method]:,} rows.")
    spread = data.values[train].std(axis=0)
    spread = np.where(spread > 1e-4 * np.ptp(data.values, axis=0), spread, data.values.std(axis=0))
    grain = grain_of(data.values[visible[:5000]] / spread)
    # On rounded values, spikes at the repeated ones would score ever higher, held out or not.
    narrowest = {"kernel": max(0.02, grain / 2), "histogram": max(0.05, grain), "mixture": 0}[s.method]
    if narrowest > 0.05:
        notes.append("The values are rounded, so bandwidths finer than the rounding are not tried.")
    settings = np.geomspace(narrowest, max(2, 2 * narrowest), 21) if narrowest else np.arange(1, min(8, len(train)) + 1)
    centre = data.values[train].mean(axis=0)
    return Study(data, hidden, parts, Split(train, test), centre, spread, grain, settings, [*parts.notes, *notes])
