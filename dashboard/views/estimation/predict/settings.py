"""The settings of the `predict` view."""

import hashlib
from typing import Any

from .....engine.data.task import Goal
from .....engine.estimation.studies.predict.contenders import BASELINE, contenders
from .....engine.estimation.studies.predict.race import Entry
from .....engine.own.kinds import PREDICTOR, goal_of
from .....engine.own.named import Own
from .....engine.validation.measures import MEASURES
from ....scene.words import capitalised
from ...settings import Auto, Choice, Choices, Integer, Names, showing
from ...sources import UPLOAD, DataSettings, source
from ...task import features_setting, group_setting, share_setting, split_setting, target_setting

_OURS = (*contenders(True), *contenders(False))
_OF_THE_TASK = ("measure", "model", "models", "feature")


def _measures(s: Any) -> dict[str, str]:
    return {key: capitalised(each.title) for key, each in MEASURES.items() if each.classes == s.table_task.classes}


def _models(s: Any) -> dict[str, str]:
    ours = {name: each.title for name, each in contenders(s.table_task.classes).items()}
    return ours | {own: f"{own} (yours)" for own in s.all_own}


def _rivals(s: Any) -> dict[str, str]:
    return {name: title for name, title in _models(s).items() if name != BASELINE}


class Settings(DataSettings):
    sample = source("diabetes", "penguins", "breast_cancer", "wine", "used_cars", "tips", "moons")
    show = Choice(
        "method", "Show", "How the model is chosen and tested, which columns it relies on, or where it goes wrong.",
        options={"method": "Method", "columns": "Columns", "errors": "Errors"}, subject=True,
    )  # fmt: skip
    target = target_setting(
        help="The column to predict: classes or a number.", resets=("task", "columns", *_OF_THE_TASK)
    )
    task = Auto(
        Choice(
            "classes", "Task", "Whether the target holds classes or a number. A rating from 1 to 5 could be either.",
            options={"classes": "Classification", "number": "Regression"}, more=True, of_data=True, resets=_OF_THE_TASK,
        )
    )  # fmt: skip
    columns = features_setting(resets=("feature",))
    test_share = share_setting(0.2, "The share of rows sealed as the test set.", range=(0.05, 0.5), slider=(0.05, 0.5))
    split = split_setting("shuffled")
    group = group_setting()
    # What these four offer follows from the task, so they are read after all that sets it.
    measure = Auto(
        Choice(
            "", "Score",
            "Of classes: accuracy, balanced_accuracy, f1, roc_area. Of a number: r_squared, rmse, mae. "
            "F1 is that of the rarer of two classes, or the mean over more.",
            options=_measures, of_data=True,
        )
    )  # fmt: skip
    model = Auto(
        Choice(
            "", "Pick", "The model to keep: the best on the folds, unless you pick.",
            options=_models, of_data=True, takes=PREDICTOR, reserved=_OURS,
        )
    )  # fmt: skip
    models = Auto(
        Choices(
            (),
            "Models",
            "The models that race the baseline.",
            options=_rivals,
            more=True,
            of_data=True,
            takes=PREDICTOR,
            reserved=_OURS,
        )
    )
    feature = Auto(
        Choice(
            "", "Feature", "The feature whose partial dependence is drawn: the most important, unless you pick.",
            options=lambda s: {name: name for name in s.table_task.features}, when=showing("columns"), of_data=True,
        )
    )  # fmt: skip
    folds = Integer(5, "Folds, k", "The training set is cross-validated in this many folds.", range=(2, 10), more=True)
    rows = Integer(
        5000, "Most rows in the race", "A larger training set is sampled for the race. The winner trains on all of it.",
        range=(20, 100_000), log=True, more=True,
    )  # fmt: skip
    looks = Names(
        (), "Looks", "The choices under which a test set was opened in the dashboard. A sample's name stands for any.",
        hidden=True, lasting=True,
    )  # fmt: skip

    @property
    def goal(self) -> Goal:  # pyright: ignore[reportIncompatibleVariableOverride]
        if self.task is None:
            return goal_of(self.all_own[0]) if self.own else "either"
        return "classes" if self.task == "classes" else "number"

    def own_in_use(self) -> list[Own]:
        return [own for own in self.all_own if own in (self.model, *self.racing)]

    @property
    def scored_by(self) -> str:
        return self.measure or next(iter(_measures(self)))

    @property
    def racing(self) -> list[str]:
        return [name for name in _rivals(self) if name in (self.models or [name])]

    def look(self, winner: Entry) -> str:
        """A mark for opening the test set now: one half names the data and its target, and the other every choice."""
        task = self.table_task
        data = self.table.name if self.sample == UPLOAD else self.table.digest, task.target
        split = task.scheme.name, task.scheme.group, self.test_share, self.seed, self.folds, self.rows
        choices = (
            self.table.digest,
            task.classes,
            task.features,
            split,
            self.scored_by,
            self.racing,
            winner.name,
            winner.value,
        )
        return "-".join(hashlib.sha256(repr(part).encode()).hexdigest()[:6] for part in (data, choices))

    def other_looks(self, look: str) -> list[str]:
        """Those at the same data under other choices."""
        return [each for each in self.looks if each != look and each.partition("-")[0] == look.partition("-")[0]]
