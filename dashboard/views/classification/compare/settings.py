"""The settings of the compare view."""

from .....engine.classification.models import MODELS
from .....engine.own.kinds import CLASSIFIER
from ...painting import PaintedSettings
from ...settings import Choice, Choices, Integer
from ...task import group_setting, split_setting
from ..shared.data import ProblemSettings

MEASURES = {"accuracy": "Accuracy", "balanced_accuracy": "Balanced accuracy"}


class Settings(PaintedSettings):
    goal = "classes"

    sample = ProblemSettings.sample.but()
    target = ProblemSettings.target.but(resets=("columns",))
    columns = ProblemSettings.columns.but(resets=())
    noise = PaintedSettings.noise.but(more=False, live=False)
    models = Choices(
        tuple(MODELS), "Models", "The models to compare, each at its default settings.",
        options={name: model.title for name, model in MODELS.items()}, more=True, takes=CLASSIFIER,
    )  # fmt: skip
    model = Choices(
        (), "Your models", "Models to enter beside those.",
        options={name: model.title for name, model in MODELS.items()}, fewest=0, takes=CLASSIFIER, more=True,
        when=lambda s: "model" in s.texts,
    )  # fmt: skip
    folds = Integer(5, "Folds, k", "The models are validated on this many folds of the examples.", range=(2, 10))
    measure = Choice(
        "accuracy", "Score", "Balanced accuracy is the mean recall, so a rare class counts as much as a common one.",
        options=MEASURES,
    )  # fmt: skip
    split = split_setting("stratified")
    group = group_setting()
    rows = Integer(
        5000, "Most rows", "A larger table is sampled down to this many rows.",
        range=(20, 100_000), log=True, more=True,
    )  # fmt: skip

    @property
    def contestants(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.model, *self.models]))
