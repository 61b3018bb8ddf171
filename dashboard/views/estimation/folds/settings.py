"""The settings of the `folds` view."""

from typing import Any

from .....engine.data.task import Goal
from .....engine.errors import InputError
from .....engine.own.kinds import PREDICTOR, goal_of
from ...settings import Auto, Choice, Flag, Integer, showing
from ...sources import DataSettings, source
from ...task import features_setting, group_setting, target_setting
from ..shared.polynomial import DEGREE, PENALTY, STRENGTH

SCHEMES = {"shuffled": "At random", "stratified": "Stratified", "grouped": "In groups", "in_order": "In order"}


_with_data = showing("folds", "choose")


def _numeric(s: Any) -> bool:
    try:
        return _with_data(s) and not s.own_in_use() and not s.table_task.classes
    except InputError:
        return False


class Settings(DataSettings):
    show = Choice(
        "folds", "Show", "Cross-validation, its use in choosing a model, and two common mistakes.", subject=True,
        options={
            "folds": "Fold by fold", "choose": "Choose a model",
            "sorted": "Mistake: sorted examples", "selection": "Mistake: data leakage",
        },
    )  # fmt: skip
    sample = source("sine", "used_cars", "iris", "penguins", "tips", "diabetes", when=_with_data)
    # With fewer rows than this, chance rather than the model decides which degree wins.
    size = DataSettings.size.inner.but(default=100)
    target = target_setting("Numbers get a polynomial; classes get logistic regression.",
        when=_with_data, resets=("columns", "task"),
    )  # fmt: skip
    model = Choice(
        "usual", "Model", "The model that is tested.",
        options={"usual": "Polynomial or logistic"}, takes=PREDICTOR, when=lambda s: bool(s.own),
    )  # fmt: skip
    k = Auto(
        Integer(5, "Folds, k", "How many parts the examples are cut into.", range=(2, 1000), slider=(2, 20), live=True)
    )
    scheme = Auto(
        Choice(
            "shuffled", "Split", "Stratified keeps the target's mix in every fold. In groups, a group stays in one.",
            options=SCHEMES, when=_with_data, of_data=True, part="split",
        )
    )  # fmt: skip
    group = group_setting(when=lambda s: _with_data(s) and s.scheme in (None, "grouped"))
    penalty = PENALTY.but(when=_numeric, help="Ridge or lasso. With one, its strength is what gets chosen.")
    degree = DEGREE.but(when=lambda s: _numeric(s) and (s.show == "folds" or s.penalty != "none"))
    strength = STRENGTH.but(when=lambda s: _numeric(s) and s.show == "folds" and s.penalty != "none")
    final_test = Flag(True, "Keep a test set", "Sets a fifth aside, to test the winner once.", when=showing("choose"))
    columns = features_setting("The columns to predict it from.", more=True, when=_with_data)
    task = Auto(
        Choice(
            "number", "The target is", "Whether whole numbers are amounts or the names of classes.",
            options={"number": "A number", "classes": "Classes"}, more=True, of_data=True, when=_with_data,
        )
    )  # fmt: skip
    noise_columns = Integer(
        2000, "Noise features", "How many to choose from.", range=(50, 10_000), log=True, when=showing("selection")
    )
    keep = Integer(20, "Features kept", "How many the F-test selects.", range=(1, 50), when=showing("selection"))

    @property
    def goal(self) -> Goal:  # pyright: ignore[reportIncompatibleVariableOverride]
        return "classes" if self.task == "classes" else "number" if self.task else goal_of(self.model)

    def asked(self, part: str) -> Any:
        """Saying what the target is does not make it another column."""
        return super().asked(part) or (self.table.target if part == "target" and self.task else None)
