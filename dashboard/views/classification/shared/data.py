"""The settings that turn a table into a classification problem, and say how it is pictured."""

from .....engine.classification.studies.plane import Framing, Plane
from .....engine.classification.studies.question import Question
from .....engine.data.samples import SAMPLES
from .....engine.errors import InputError
from ...painting import PaintedSettings
from ...settings import Auto, Choice
from ...sources import PAINTED, column, source
from ...task import features_setting, group_setting, share_setting, split_setting, target_setting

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
    goal = "classes"

    sample = source(
        "moons", "two_blobs", "blobs", "circles", "xor", "spirals", "penguins", "iris", "wine", "breast_cancer",
        "digits", "six_points", "small_tree", paintable=True,
    )  # fmt: skip
    target = target_setting("The column that holds the classes.", when=_has_own_columns, resets=("columns", "x", "y"))
    columns = features_setting(more=True, resets=("x", "y"))
    test_share = Auto(
        share_setting(
            0.25, "The share of examples in the test set: 0.25, or 0 for worked examples and painted points.",
            of_data=True,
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
    x = column("Horizontal axis", "The column on the horizontal axis.", when=_sliced, more=True, subject=True)
    y = column("Vertical axis", "The column on the vertical axis.", when=_sliced, more=True, subject=True)

    @property
    def share_held_out(self) -> float:
        usual = 0.0 if self.worked or self.sample == PAINTED else 0.25
        return usual if self.test_share is None else self.test_share

    @property
    def question(self) -> Question:
        return Question(self.table_task, self.share_held_out, self.seed)

    @property
    def framing(self) -> Framing:
        return Framing(self.picture, self.x, self.y, self.window, self.brushes)

    def chosen_for(self, plane: Plane) -> dict[str, object]:
        """The values taken for the automatic settings here, for `Scene.chosen`."""
        axes = dict(zip("xy", plane.columns, strict=False)) | ({} if plane.kind == "whole" else {"picture": plane.kind})
        return {"test_share": self.share_held_out, **axes}
