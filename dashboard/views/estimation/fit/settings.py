"""The settings of the `fit` view."""

from typing import Any

from .....engine.data.samples import SAMPLES
from .....engine.data.task import Goal
from ...painting import PaintedSettings
from ...settings import Choice, Flag
from ...sources import column, source
from ...task import features_setting, group_setting, share_setting, split_setting, target_setting
from ..shared.polynomial import DEGREE, PENALTY, STRENGTH

HIDDEN_IN_SAMPLE = {"weather": "sky"}


def _from_table(s: Any) -> bool:
    return s.window is None


def _generated_curve(s: Any) -> bool:
    sample = SAMPLES.get(s.sample)
    return sample is not None and sample.group == "Curves" and s.target in (None, sample.target)


def _may_hide(s: Any) -> bool:
    return _from_table(s) and (s.reveal or s.sample in HIDDEN_IN_SAMPLE or bool(s.columns or s.hidden))


class Settings(PaintedSettings):
    paints_classes = False

    sample = source("sine", "used_cars", "weather", "line", "tips", "diabetes", paintable=True)
    target = target_setting(
        "Predict", "The number to predict.", kinds=("number",), resets=("columns", "hidden"), when=_from_table
    )
    columns = features_setting(
        "Learn from", "The columns to predict it from. Labels are one-hot encoded.", when=_from_table
    )
    degree = DEGREE
    penalty = PENALTY
    strength = STRENGTH
    reveal = Flag(False, "Reveal the hidden variable", "Gives the model a column that it was denied.", when=_may_hide)
    truth = Flag(
        False, "Show the true rule", "The rule behind generated data. No model sees it.", when=_generated_curve
    )
    beside = Choice(
        "paths", "Lower panel", "What to show under the error.",
        options={"paths": "Weights", "residuals": "Residuals", "coefficients": "Table"},
    )  # fmt: skip
    timeline = Choice(
        "penalty", "Timeline", "What the timeline varies.",
        options={"penalty": "Penalty", "degree": "Degree"}, more=True, when=lambda s: s.penalty != "none",
    )  # fmt: skip
    test_share = share_setting(0.2, "The share of rows kept back for testing.", range=(0, 0.9))
    split = split_setting("shuffled")
    group = group_setting()
    hidden = column(
        "Hidden variable", "A column that the model gets only once it is revealed.", more=True, when=_from_table
    )

    @property
    def goal(self) -> Goal:
        return "number"
