"""The whole experiment as one value: its results, its tables, and the model to use on new rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ....applying.trained import Classes, Number, Trained
from ....arrays import Vector
from ....data.export import with_columns
from ....once import cached_property
from ....validation.measures import answers
from .contenders import Learned, gives_probabilities, settings_of
from .exam import Exam, final_model, open_test
from .insight import Dependence, Importances, Mistakes, dependence, importances, mistakes_of
from .plan import Plan
from .race import Race, race_in_stages


@dataclass(frozen=True, eq=False)
class Prediction:
    """All but `race` and `exam` need a finished race, and are worked out when first asked for."""

    race: Race
    exam: Exam | None = None  # while it is None, nothing here depends on the test set

    @property
    def plan(self) -> Plan:
        return self.race.plan

    @property
    def notes(self) -> list[str]:
        return [*self.plan.notes, *(self.exam.notes if self.exam else [])]

    def with_test(self) -> "Prediction":
        winner = self.race.winner
        return Prediction(self.race, open_test(self.plan, self.race.measure, winner.name, winner.value))

    @cached_property
    def model(self) -> Learned:
        """The winner, trained on the whole training set, with its encoder."""
        return final_model(self.plan, self.race.winner.name, self.race.winner.value)

    def trained(self) -> Trained:
        plan, model, winner, measure = self.plan, self.model, self.race.winner, self.race.measure
        own = model.fitted
        probabilities = own.method == "predict_proba" if own else gives_probabilities(winner.name)
        classes = Classes(plan.target, plan.classes, probabilities, measure, plan.positive)
        gives, predict = classes if plan.classes else Number(plan.target, measure), own.scores if own else model.predict
        title, sealed = winner.contender.title, None if self.exam else plan.parts.test
        return Trained(title, model.encoder, plan.parts.train, lambda x: predict(x)[0], gives, own, sealed=sealed)

    @cached_property
    def importances(self) -> Importances:
        return importances(self.plan, self.race.measure, self.race.winner.name, self.race.winner.value)

    def dependence(self, column: str) -> Dependence:
        return dependence(self.plan, self.race.winner.name, self.race.winner.value, column)

    @cached_property
    def mistakes(self) -> Mistakes:
        return mistakes_of(self.plan, self.race.winner)

    def named(self, predicted: Vector) -> Vector:
        """Class numbers as their labels; numbers as they are."""
        return np.array(self.plan.classes, object)[predicted] if self.plan.classes else predicted

    def results(self) -> dict[str, Any]:
        plan, race, exam, winner = self.plan, self.race, self.exam, self.race.winner
        return {
            "task": "classes" if plan.classes else "number",
            "target": plan.target,
            "features": plan.task.features,
            **({"classes": plan.classes} if plan.classes else {}),
            "measure": race.measure,
            "training_rows": len(plan.parts.train),
            "test_rows": len(plan.parts.test),
            "folds": len(plan.folds),
            "model": winner.name,
            "model_settings": settings_of(plan, winner.name, winner.value, len(plan.parts.train)),
            "candidates": self._candidates(),
            "beats_baseline": race.beats_baseline,
            "validation_score": winner.score,
            "test_score": exam and exam.score,
            "test_interval": exam and exam.interval,
            "baseline_score": exam and exam.baseline,
            "importances": dict(zip(self.importances.columns, self.importances.means, strict=True)),
        }

    def _candidates(self) -> list[dict[str, Any]]:
        race = self.race
        return [
            {
                "model": entry.name,
                "score": entry.score,
                "setting": {entry.contender.knob.key: entry.value} if entry.contender.knob else {},
                "fold_scores": entry.folds,
                "within_noise_of_best": race.level_with_best(entry),
            }
            for entry in race.ranked(race.standing())
        ]

    def prediction_table(self) -> pd.DataFrame:
        """The user's rows, each predicted by a model that was not trained on it. Sealed rows get no prediction."""
        plan, test = self.plan, self.plan.parts.test
        predicted = np.full(plan.table.rows, None if plan.classes else np.nan)
        part = np.full(plan.table.rows, "no target", object)
        part[plan.parts.train], part[plan.validated], part[test] = "training", "validation", "test"
        predicted[plan.validated] = self.named(answers(self.race.winner.outputs))
        if self.exam:
            predicted[test] = self.named(answers(self.exam.outputs))
        if len(blank := np.flatnonzero(part == "no target")):
            predicted[blank] = self.named(answers(self.model.predict(self.model.encode(blank))[0]))
        return with_columns(plan.table, {"prediction": predicted, "set": part})

    def score_table(self) -> pd.DataFrame:
        """Every model and setting that was tried, fold by fold."""
        tuned = {curve[0].name: curve for curve in self.race.curves}
        return pd.DataFrame(
            {"model": entry.name, "setting": entry.contender.knob and entry.contender.knob.key, "value": entry.value}
            | {"training_score": entry.training, "validation_score": entry.score}
            | {f"fold_{fold}": score for fold, score in enumerate(entry.folds, 1)}
            for usual in self.race.usual
            for entry in tuned.get(usual.name, [usual])
        )

    def importance_table(self) -> pd.DataFrame:
        found = self.importances
        return pd.DataFrame({"column": found.columns, "importance": found.means, "standard_deviation": found.spreads})


def prediction_in_stages(
    plan: Plan, measure: str, models: Sequence[str], asked: str | None = None
) -> Iterator[Prediction]:
    """Race, tune and pick on the folds. The test set stays sealed until the last value's `with_test` is called."""
    return map(Prediction, race_in_stages(plan, measure, models, asked))
