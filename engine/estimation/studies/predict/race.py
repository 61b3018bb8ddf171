"""Every model is cross-validated on the same folds, the leaders are tuned there, and the best is picked."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ....arrays import Array, Matrix, Vector
from ....cache import cached
from ....data.features import sample_rows
from ....errors import InputError, Remedy
from ....once import cached_property
from ....progress import stage, tracked
from ....validation.cross import cross_validate
from ....validation.inspection import Score
from ....validation.measures import MEASURES, f1
from ....validation.noise import fold_noise, signal
from .contenders import BASELINE, Contender, contender_of, learn
from .plan import Plan

LEADERS = 3
_TRAINING_ROWS_SCORED = 250  # in each fold
# Over pure noise, cross-validation spreads `signal` by about √2, and the best of many models is taken.
_BEYOND_LUCK = 4.0


class Trial(NamedTuple):
    """One model's outputs on one fold: (values of its setting, outputs, rows)."""

    validation: Array
    training: Array
    training_rows: Vector


@cached
def _trials(plan: Plan, name: str, values: tuple[Any, ...]) -> list[Trial]:
    """They hold no score, so that another way of scoring trains nothing."""
    trials, learner = [], partial(learn, plan, name, values)
    turns = cross_validate(plan.folds, learner, plan.y, lambda outputs, _: outputs)
    for fold, tested in zip(tracked(plan.folds, len(plan.folds)), turns, strict=True):
        rows = sample_rows(fold.train, _TRAINING_ROWS_SCORED, plan.seed).rows
        trials.append(Trial(tested.predictions, tested.model.predict(tested.model.encode(rows)), rows))
    return trials


def scorer(plan: Plan, measure: str) -> Score:
    return partial(f1, positive=plan.positive) if measure == "f1" else MEASURES[measure].of


@dataclass(frozen=True, eq=False)
class Entry:
    """One model, at one value of its main setting."""

    name: str
    contender: Contender
    value: Any
    folds: Vector  # its score on each validation fold
    training: float  # its mean score on the rows that trained it
    outputs: Matrix  # (outputs, rows) for `plan.validated`, each from a model that had not seen the row

    @property
    def score(self) -> float:
        return mean_of(self.folds)


def mean_of(scores: Vector) -> float:
    """Of the folds that could be scored."""
    known = scores[np.isfinite(scores)]
    return float(known.mean()) if len(known) else np.nan


@cached
def _entries(plan: Plan, measure: str, name: str, values: tuple[Any, ...]) -> list[Entry]:
    contender, score, y = contender_of(plan, name), scorer(plan, measure), plan.y
    trials, entries = _trials(plan, name, values), []
    for place, value in enumerate(values):
        folds = [score(trial.validation[place], y[fold.test]) for trial, fold in zip(trials, plan.folds, strict=True)]
        training = mean_of(np.array([score(trial.training[place], y[trial.training_rows]) for trial in trials]))
        outputs = np.hstack([trial.validation[place] for trial in trials])
        entries.append(Entry(name, contender, value, np.array(folds), training, outputs))
    return entries


@dataclass(frozen=True, eq=False)
class Race:
    """As far as it has got. Nothing here has seen the test set."""

    plan: Plan
    measure: str
    names: tuple[str, ...]  # all that race, the baseline first
    asked: str | None = None  # the model that the user picks, whatever the scores
    usual: tuple[Entry, ...] = ()  # each model at its usual setting
    curves: tuple[Sequence[Entry], ...] = ()  # each leader at every value of its main setting

    def title_of(self, name: str) -> str:
        return contender_of(self.plan, name).title

    def best_of(self, entries: Sequence[Entry]) -> Entry:
        """A tie goes to the first, which is the simplest."""
        return self.ranked(entries)[0]

    def ranked(self, entries: Sequence[Entry]) -> list[Entry]:
        sign = MEASURES[self.measure].sign
        return sorted(
            entries, key=lambda entry: -sign * np.nan_to_num(float(f"{entry.score:.12g}"), nan=-sign * np.inf)
        )

    @property
    def raced(self) -> bool:
        return len(self.usual) == len(self.names)

    @cached_property
    def leaders(self) -> list[Entry]:
        """The best few that have a setting to tune; one that the user picks is always among them."""
        tunable = [entry for entry in self.ranked(self.usual) if entry.contender.knob]
        return sorted(tunable, key=lambda entry: entry.name != self.asked)[:LEADERS] if self.raced else []

    @property
    def finished(self) -> bool:
        return self.raced and len(self.curves) == len(self.leaders)

    def standing(self, tuned: int | None = None) -> list[Entry]:
        """Each model at its best, once this many leaders have been tuned: by default, all."""
        better = {curve[0].name: self.best_of(curve) for curve in self.curves[:tuned]}
        return [better.get(entry.name, entry) for entry in self.usual]

    @property
    def baseline(self) -> Entry:
        return self.usual[0]

    @cached_property
    def best(self) -> Entry:
        return self.best_of(self.standing())

    def noise(self, entry: Entry) -> float:
        """How large a gap between this model and the best one the folds' noise could explain."""
        return fold_noise(entry.folds, self.best.folds)

    def level_with_best(self, entry: Entry) -> bool:
        return abs(entry.score - self.best.score) <= self.noise(entry) + 1e-12 * abs(self.best.score)

    @cached_property
    def learned(self) -> bool:
        """Whether the best model's predictions follow the target more closely than luck would make them."""
        plan, rows = self.plan, self.plan.validated
        if plan.classes:
            outputs, truth = self.best.outputs, plan.y[rows] == np.arange(plan.outputs)[:, None]
        else:  # by rank, so that one wild value neither hides a pattern nor makes one
            outputs, truth = (pd.Series(each).rank().to_numpy()[None] for each in (self.best.outputs[0], plan.y[rows]))
        units = len(rows) if plan.groups is None else len(np.unique(plan.groups[rows]))
        return signal(outputs, truth, [len(fold.test) for fold in plan.folds], units) > _BEYOND_LUCK

    @property
    def beats_baseline(self) -> bool:
        return not self.level_with_best(self.baseline) and self.learned

    @cached_property
    def winner(self) -> Entry:
        asked = (entry for entry in self.standing() if entry.name == self.asked)
        return next(asked, self.best if self.learned else self.baseline)


def race_in_stages(plan: Plan, measure: str, models: Sequence[str], asked: str | None = None) -> Iterator[Race]:
    """The race before each piece of training that is still to be done, and last the finished one."""
    race = Race(plan, measure, tuple(dict.fromkeys([BASELINE, *models, *filter(None, [asked])])), asked)

    def entries(name: str, values: tuple[Any, ...], doing: str) -> Generator[Race, None, list[Entry]]:
        if name != BASELINE and not _entries.known(plan, measure, name, values):
            yield race
        with stage(f"{doing}: {race.title_of(name)}"):
            return _entries(plan, measure, name, values)

    tried: dict[str, list[Entry]] = {}
    for name in race.names:
        knob = contender_of(plan, name).knob
        # Where one model contains those of all the other values, their scores come free.
        values = (None,) if knob is None else knob.values if knob.within else (knob.usual,)
        tried[name] = yield from entries(name, values, "Cross-validating")
        race = replace(race, usual=(*race.usual, tried[name][values.index(knob and knob.usual)]))
        _check_defined(race)
    for leader in race.leaders:
        values = leader.contender.knob.values if leader.contender.knob else ()
        curve = {entry.value: entry for entry in tried[leader.name]}
        if others := tuple(value for value in values if value not in curve):
            curve |= {entry.value: entry for entry in (yield from entries(leader.name, others, "Tuning"))}
        race = replace(race, curves=(*race.curves, [curve[value] for value in values]))
    yield race


def _check_defined(race: Race) -> None:
    if np.isnan(race.baseline.score):
        other = "accuracy" if race.plan.classes else "rmse"
        raise InputError(
            f"The {MEASURES[race.measure].title} is undefined here: no validation fold holds different answers.",
            Remedy(f"Score by {MEASURES[other].title}", {"measure": other}),
        )
