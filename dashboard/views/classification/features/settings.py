"""The settings of the features view, whose pictures each open on their own data until the user picks some."""

from collections.abc import Mapping

from .....engine.classification.lifting import FEATURES
from .....engine.classification.studies.question import Question
from .....engine.data.features import USUAL_KINDS
from .....engine.data.roles import Kind
from .....engine.data.task import Goal
from ...settings import Auto, Choice, Choices, Flag, Integer, Names, Number, showing
from ...sources import DataSettings, column, columns_of, source
from ...task import features_setting, target_setting

# Each picture's title and the sample that it opens on.
PICTURES = {
    "lift": ("Feature map", "circles"),
    "learned": ("Hand-made or learned features", "xor"),
    "encoding": ("One-hot or integer codes", "colours"),
    "kinds": ("Kinds of feature", "penguins"),
    "example": ("Dataset, example, feature", "digits"),
    "task": ("Classification or regression", "used_cars"),
}
_NEW_FEATURES = {name: feature.label for name, feature in FEATURES.items() if name not in ("x1", "x2")}


class Settings(DataSettings):
    show = Choice(
        "lift", "Show", "Which idea about features to look at.",
        options={name: title for name, (title, _) in PICTURES.items()}, subject=True,
        resets=("size", "noise", "target", "columns", "column", "order", "cut", "row", "as_category"),
    )  # fmt: skip
    sample = source("circles", "xor", "xor_corners", "moons", "colours", "penguins", "digits", "used_cars")
    target = target_setting(more=True, resets=("columns", "column", "order", "cut"))
    columns = features_setting(
        "The two number columns to start from.", kinds=("number",), more=True, when=showing("lift", "learned")
    )
    column = column("Feature", "The one column to learn from.", when=showing("encoding", "task"), resets=("order",))
    feature = Auto(
        Choice(
            "product", "Hand-made feature", "The new feature, computed from the two standardised columns.",
            options=_NEW_FEATURES, when=showing("lift", "learned"), of_data=True,
        )
    )  # fmt: skip
    units = Integer(
        8, "Hidden units", "How many features the network may learn.", range=(1, 16), live=True, when=showing("learned")
    )
    retry = Flag(False, "Try 20 starts", "Count the random starts that end with no mistake.", when=showing("learned"))
    order = Auto(
        Names((), "Order of codes", "The labels, from code 0 upwards.", when=showing("encoding"), of_data=True)
    )  # fmt: skip
    as_category = Choices(
        (), "Treat as categories", "Number columns whose values are really labels, such as a postcode.",
        options=columns_of(("number",)), fewest=0, when=showing("kinds"), of_data=True,
    )  # fmt: skip
    row = Integer(
        1, "Example (row)", "The example to look at; the first is 1.",
        range=(1, 10_000_000), slider=(1, 100), live=True, when=showing("example"), of_data=True,
    )  # fmt: skip
    cut = Auto(
        Number(
            0.0, "Cut", "The value of the target that parts the two classes.",
            range=(-1e100, 1e100), hidden=True, when=showing("task"), of_data=True,
        )
    )  # fmt: skip

    def implied(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        _, sample = PICTURES.get(texts.get("show", "").strip().casefold(), PICTURES["lift"])
        return {"sample": sample}

    @property
    def goal(self) -> Goal:  # pyright: ignore[reportIncompatibleVariableOverride]
        return "number" if self.show == "task" else "classes"

    @property
    def learns_from(self) -> tuple[Kind, ...]:  # pyright: ignore[reportIncompatibleVariableOverride]
        return ("category",) if self.show == "encoding" else USUAL_KINDS if self.show == "kinds" else ("number",)

    @property
    def question(self) -> Question:
        return Question(self.table_task, seed=self.seed)
