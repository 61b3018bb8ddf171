"""Densities of many widths, chosen by cross-validation within the training set and then scored on the test set."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ....arrays import Array, Matrix, Vector
from ....cache import cached
from ....data.features import sample_rows
from ....data.table import Table
from ....data.task import Task
from ....errors import InputError, Remedy
from ....once import cached_property
from ....progress import stage, tracked
from ....validation.folds import Split
from ....validation.holdout import Parts, part_rows
from ....validation.splitter import Splitter, splitter_for
from ...density import Density, Scored, fit_density, grain_of, score
from ..inputs import Values, complete_values, number_columns

MOST_FITTED = {"histogram": 1_000_000, "kernel": 2000, "mixture": 10_000}
MOST_SCORED = {"histogram": 50_000, "kernel": 500, "mixture": 10_000}
FOLDS = 4
ENOUGH_VALIDATED = 500  # rows: a large training set needs only its first folds
AS_GOOD = 0.03  # nats a row


@dataclass(frozen=True)
class Setup:
    """Densities are fitted to standardised points, so that one bandwidth suits both columns."""

    method: str
    seed: int
    data: Values
    hidden: Vector  # places in `data` that no density has seen, kept for imputing
    parts: Parts  # in rows of the table
    split: Split  # the same as places in `data`, after sampling
    folds: list[Split]  # of the training set, as places too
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

    def fitted(self, places: Vector, setting: float) -> Density:
        return fit_density(self.method, self.points[places], setting, self.box, grain=self.grain, seed=self.seed)

    @cached_property
    def judges(self) -> list[Matrix]:
        """The training points and the held-out points on which likelihoods are measured."""
        return [self.points[sample_rows(part, MOST_SCORED[self.method], self.seed).rows] for part in self.split]

    @property
    def log_unit(self) -> float:
        """Subtract this from a log density of standardised points to get one in the data's own units."""
        return float(np.log(self.spread).sum())

    def standard(self, values: Array) -> Array:
        return (values - self.centre) / self.spread

    def in_units(self, points: Array) -> Array:
        return points * self.spread + self.centre


@dataclass(frozen=True)
class DensityFit:
    setup: Setup
    best: float  # the setting with the highest validation score
    chosen: Scored

    @property
    def notes(self) -> list[str]:
        return self.setup.notes

    @property
    def varied(self) -> str:
        return "components" if self.setup.method == "mixture" else "bandwidth"

    @property
    def setting(self) -> float:
        return int(self.chosen.setting) if self.setup.method == "mixture" else self.chosen.setting

    def results(self) -> dict[str, Any]:
        return {
            "columns": self.setup.data.names,
            self.varied: self.setting,
            f"best_{self.varied}": self.best if self.varied == "bandwidth" else int(self.best),
            "training_log_likelihood": self.chosen.training - self.setup.log_unit,
            "validation_log_likelihood": validated(self.setup, self.chosen.setting) - self.setup.log_unit,
            "held_out_log_likelihood": self.chosen.held_out - self.setup.log_unit,
        }


@cached
@stage("Scoring each density")
def density_fit(
    table: Table,
    task: Task,
    columns: Sequence[str] = (),
    *,
    usual_columns: int = 1,
    method: str = "kernel",
    setting: float | None = None,
    hide: float = 0.0,
    test_share: float = 0.25,
    seed: int = 0,
) -> DensityFit:
    """`setting` is the bandwidth or number of Gaussians, by default the best. `hide` keeps rows back for imputing."""
    names = _columns(table, columns, usual_columns, imputing=hide > 0)
    setup = _setup(table, task, names, method, hide, test_share, seed)
    scores = [validated(setup, float(each)) for each in tracked(setup.settings, len(setup.settings))]
    best = float(setup.settings[np.argmax(scores)])
    return DensityFit(setup, best, scored(setup, best if setting is None else float(setting)))


@cached
def validated(setup: Setup, setting: float) -> float:
    """The mean log-likelihood of training rows, each under a density that was fitted without its fold."""
    logs = [setup.fitted(train, setting).log_density(setup.points[test]) for train, test in setup.folds]
    return float(np.concatenate(logs).mean())


@cached
def scored(setup: Setup, setting: float) -> Scored:
    return score(setting, setup.fitted(setup.split.train, setting), *setup.judges)


@dataclass(frozen=True)
class DensitySweep:
    """The chosen density among those tried, by rising setting. Likelihoods are in the data's own units."""

    fit: DensityFit
    settings: Vector
    training: Vector
    validation: Vector
    held_out: Vector

    @property
    def best(self) -> int:
        return int(self.validation.argmax())

    @property
    def frame(self) -> int:
        return int(np.searchsorted(self.settings, self.fit.chosen.setting))

    def verdict(self, frame: int) -> str:
        if self.validation[frame] > self.validation[self.best] - AS_GOOD:
            return "good fit"
        return "overfitting" if (frame < self.best) == (self.fit.varied == "bandwidth") else "underfitting"

    def likelihood_table(self) -> dict[str, Any]:
        return {
            "setting": self.settings,
            "training": self.training,
            "validation": self.validation,
            "test": self.held_out,
        }

    def results(self) -> dict[str, Any]:
        sweep = {"held_out" if name == "test" else name: values for name, values in self.likelihood_table().items()}
        return {**self.fit.results(), "sweep": sweep}


@cached
@stage("Scoring each density")
def density_sweep(fit: DensityFit) -> DensitySweep:
    setup, settings = fit.setup, np.union1d(fit.setup.settings, fit.chosen.setting)
    steps = [scored(setup, setting) for setting in tracked(settings.tolist(), len(settings))]
    scores = [(step.training, validated(setup, step.setting), step.held_out) for step in steps]
    return DensitySweep(fit, settings, *np.transpose(scores) - setup.log_unit)


@cached
def _setup(
    table: Table, task: Task, names: Sequence[str], method: str, hide: float, test_share: float, seed: int
) -> Setup:
    data = complete_values(table, names, fewest=6)
    hiding = part_rows(table, task, data.rows, hide, seed + 1)
    parts = part_rows(table, task, hiding.train, test_share, seed)
    if not len(parts.test):
        remedy = Remedy("Shuffle them", {"split": "shuffled"})
        raise InputError("These rows are all one group, so none can be held out.", remedy)
    hidden, train, test = (np.searchsorted(data.rows, rows) for rows in (hiding.test, parts.train, parts.test))
    train, notes = sample_rows(train, MOST_FITTED[method], seed, "Fitting to")
    if max(len(train), len(test)) > MOST_SCORED[method]:
        notes.append(f"Each likelihood is measured on at most {MOST_SCORED[method]:,} rows.")
    spread = data.values[train].std(axis=0)
    spread = np.where(spread > 1e-4 * np.ptp(data.values, axis=0), spread, data.values.std(axis=0))
    grain = grain_of(data.values[train[:5000]] / spread)
    # On rounded values, spikes at the repeated ones would score ever higher, held out or not.
    narrowest = {"kernel": max(0.02, grain / 2), "histogram": max(0.05, grain), "mixture": 0}[method]
    if narrowest > 0.05:
        notes.append("The values are rounded, so bandwidths finer than the rounding are not tried.")
    settings = np.geomspace(narrowest, max(2, 2 * narrowest), 21) if narrowest else np.arange(1, min(8, len(train)) + 1)
    centre = data.values[train].mean(axis=0)
    notes = [*data.notes, *parts.notes, *notes]
    folds = _folds(splitter_for(table, task), data.rows, train, seed)
    return Setup(method, seed, data, hidden, parts, Split(train, test), folds, centre, spread, grain, settings, notes)


def _folds(splitter: Splitter, rows: Vector, train: Vector, seed: int) -> list[Split]:
    """Folds of the `train` places among `rows`. They keep groups together if there are two or more."""
    if len(train) < 2:
        raise InputError("The training set needs at least 2 rows.", Remedy("Hold out fewer", {"test_share": None}))
    splitter = splitter if splitter.units(rows[train]) > 1 else Splitter()
    folds = splitter.folds(rows[train], min(FOLDS, splitter.units(rows[train])), seed)
    needed = np.searchsorted(np.cumsum([len(fold.test) for fold in folds]), ENOUGH_VALIDATED) + 1
    return [Split(*(np.searchsorted(rows, part) for part in fold)) for fold in folds[:needed]]


def _columns(table: Table, columns: Sequence[str], usual: int, *, imputing: bool) -> list[str]:
    """The columns asked for, or else the `usual` number of them."""
    names = list(columns or number_columns(table, ("bill_length_mm", "flipper_length_mm"))[:usual])
    if len(names) > 2:
        message = f"A density can be drawn for one or two columns, not {len(names)}."
        raise InputError(message, Remedy("Use the last two", {"columns": names[-2:]}))
    if imputing and len(names) < 2:
        message = "Imputing needs two columns of numbers: one that is known, then one to hide and fill in."
        raise InputError(message, Remedy("Choose for me", {"columns": None}) if columns else None)
    return names
