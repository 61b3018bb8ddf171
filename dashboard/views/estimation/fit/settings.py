"""The settings of the `fit` view."""

from collections.abc import Callable, Mapping
from typing import Any

from .....engine.classification.models import MODELS
from .....engine.data.samples import SAMPLES
from .....engine.estimation.regressors import REGRESSORS, defaults_of
from .....engine.own.kinds import REGRESSOR
from ...classification.boundary.settings import BoundarySettings
from ...painting import PaintedSettings
from ...settings import Auto, Choice, Flag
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


def _polynomial(s: Any) -> bool:
    return s.model == "polynomial"


def _takes(key: str) -> Callable[[Any], bool]:
    return lambda s: s.model in REGRESSORS and key in defaults_of(s.model)


class Settings(PaintedSettings):
    goal = "number"
    paints_classes = False

    sample = source("sine", "used_cars", "weather", "line", "tips", "diabetes", paintable=True)
    target = target_setting("The number to predict.", kinds=("number",), resets=("columns", "hidden"), when=_from_table)
    columns = features_setting(
        "The columns to predict it from. Labels are one-hot encoded.", more=True, when=_from_table
    )
    model = Choice(
        "polynomial", "Model", "The kind of regression.", subject=True, resets=("depth", "leaf_rows"), takes=REGRESSOR,
        options={"polynomial": "Polynomial"} | {name: MODELS[name].title for name in REGRESSORS},
    )  # fmt: skip
    degree = DEGREE.but(when=_polynomial)
    penalty = PENALTY.but(when=_polynomial)
    strength = STRENGTH
    k = BoundarySettings.k.but(help="How many of the nearest training examples are averaged.", when=_takes("k"))
    trees = BoundarySettings.trees.but(help="How many trees to grow.", when=_takes("trees"))
    depth = BoundarySettings.depth.but(when=_takes("depth"))
    leaf_rows = Auto(BoundarySettings.leaf_rows.but(when=_takes("leaf_rows")))
    shrinkage = BoundarySettings.shrinkage.but(when=_takes("shrinkage"))
    tries = BoundarySettings.tries.but(
        help="How many random features a split may look at. Unless set, a third of all.", when=_takes("tries")
    )
    reveal = Flag(False, "Reveal the hidden variable", "Gives the model a column that it was denied.", when=_may_hide)
    truth = Flag(
        False,
        "Show the true rule",
        "The rule behind generated data. No model sees it.",
        more=True,
        when=_generated_curve,
    )
    beside = Choice(
        "residuals", "Side panel", "What to show under the error.",
        options={"residuals": "Residuals", "paths": "Weights", "coefficients": "Table"}, when=_polynomial,
    )  # fmt: skip
    timeline = Choice(
        "penalty", "Timeline", "What the timeline varies.",
        options={"penalty": "Strength, λ", "degree": "Degree"}, more=True, when=STRENGTH.when,
    )  # fmt: skip
    test_share = share_setting(0.2, range=(0, 0.9))
    split = split_setting("shuffled")
    group = group_setting()
    hidden = column(
        "Hidden variable", "A column that the model gets only once it is revealed.", more=True, when=_from_table
    )

    def implied(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        """Regularisation is about the weights."""
        return {} if texts.get("penalty", "none") == "none" else {"beside": "paths"}

    @property
    def hidden_column(self) -> str | None:
        return self.hidden or (None if self.columns else HIDDEN_IN_SAMPLE.get(self.sample))

    @property
    def model_settings(self) -> dict[str, Any]:
        """Those that the user has a say in, for a model other than the polynomial."""
        known = defaults_of(self.model) if self.model in REGRESSORS else ()
        return {key: self[key] for key in known if key in self.declared and self[key] is not None}
