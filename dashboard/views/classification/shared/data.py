"""The settings that turn a table into a classification problem, and say how it is pictured."""

from .....engine.classification.problem import Problem
from .....engine.classification.studies.plane import Framing, Plane
from .....engine.classification.studies.question import Question
from .....engine.data.samples import SAMPLES
from .....engine.errors import InputError
from ...held_out import asked_split, chosen_split, group_setting, split_setting
from ...painting import PaintedSettings
from ...settings import Auto, Choice, Number
from ...sources import PAINTED, column, columns, source

PICTURES = {"slice": "Slice", "projection": "Projection"}


def _wide(s: "ProblemSettings") -> bool:
    """Whether there may be more columns to learn from than a picture has axes."""
    try:
        return len(s.columns or s.table.columns[1:]) > 2
    except InputError:
        return False


def _sliced(s: "ProblemSettings") -> bool:
    return _wide(s) and s.picture != "projection"


def _has_own_columns(s: "ProblemSettings") -> bool:
    return s.sample != PAINTED and not (s.sample in SAMPLES and SAMPLES[s.sample].target == "class")


class ProblemSettings(PaintedSettings):
    sample = source(
        "moons", "blobs", "circles", "xor", "spirals", "penguins", "iris", "wine", "breast_cancer", "digits",
        "six_points", "small_tree", paintable=True,
    )  # fmt: skip
    target = column(
        "Predict", "The column that holds the classes.", when=_has_own_columns, resets=("columns", "x", "y")
    )
    columns = columns(
        "Learn from",
        "The columns that the model sees: all that are usable, unless you pick.",
        more=True,
        resets=("x", "y"),
    )
    test_share = Auto(
        Number(
            0.25, "Held-out share", "The share of rows kept from training, to test on: 0.25, or 0 for worked examples "
            "and painted points.", range=(0, 0.99), slider=(0, 0.9), more=True, of_data=True,
        )
    )  # fmt: skip
    split = split_setting("stratified")
    group = group_setting()
    picture = Auto(
        Choice(
            "slice", "Picture", "How a model of more than two columns is drawn flat. Unless set, a slice, or a "
            "projection of more than 15 columns.", options=PICTURES, more=True, when=_wide, subject=True, of_data=True,
        )
    )  # fmt: skip
    x = column("Across", "The column on the horizontal axis.", when=_sliced, more=True, subject=True)
    y = column("Up", "The column on the vertical axis.", when=_sliced, more=True, subject=True)

    @property
    def share_held_out(self) -> float:
        usual = 0.0 if self.worked or self.sample == PAINTED else 0.25
        return usual if self.test_share is None else self.test_share

    @property
    def question(self) -> Question:
        return Question(self.target, self.columns or (), self.share_held_out, **asked_split(self), seed=self.seed)

    @property
    def framing(self) -> Framing:
        return Framing(self.picture, self.x, self.y, self.window, self.brushes)

    def chosen_for(self, problem: Problem, plane: Plane) -> dict[str, object]:
        """The values taken for the automatic settings here, for `Scene.chosen`."""
        axes = dict(zip("xy", plane.columns, strict=False)) | ({} if plane.kind == "whole" else {"picture": plane.kind})
        posed = {"target": problem.target, "columns": problem.columns, "test_share": self.share_held_out}
        return {**posed, **chosen_split(problem.parts.scheme), **axes}
