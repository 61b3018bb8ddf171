"""The settings of the boundary view. Which model takes which, and their defaults, come from the engine."""

from collections.abc import Callable, Container, Mapping
from dataclasses import replace
from typing import Any

from .....engine.classification.models import MODELS, Model
from .....engine.classification.own import model_named
from .....engine.classification.problem import Problem
from .....engine.classification.studies.boundary import Learner
from .....engine.classification.studies.plane import Framing
from .....engine.classification.studies.question import posed
from .....engine.data.samples import TWO_CLASSES
from .....engine.data.targets import class_labels
from .....engine.once import cached_property
from .....engine.own.kinds import CLASSIFIER
from ...painting import PaintedSettings
from ...settings import Auto, Choice, Flag, Integer, Number, Numbers
from ..shared.data import ProblemSettings
from ..shared.descent import ACTIVATION, BATCH_SIZE, HIDDEN, LEARNING_RATE, OPTIMIZER, PENALTY, STRENGTH, layer_sizes

REPORTS = {"insides": "How the model works", "confusion": "Confusion matrix", "roc": "ROC curve"}
# Until the user picks some data, each model opens on a sample that it can learn.
_SAMPLES = {"logistic": "two_blobs", "perceptron": "six_points", "naive_bayes": "blobs"}
_DEFAULTS = {key: value for model in reversed(MODELS.values()) for key, value in model.defaults.items()}
_PER_MODEL = ("steps", "learning_rate", "batch_size", "strength", "depth", "weights", "learn", "threshold")


def _by_hand(s: "BoundarySettings") -> bool:
    return "weights" in s.kind.defaults and not s.learn


def _takes(key: str, also: Callable[[Any], bool] = lambda _: True) -> dict[str, Any]:
    """Flags for a setting that applies to the models that have an argument of its name."""
    return {"when": lambda s: key in s.kind.defaults and also(s)}


def _trains_with(key: str, also: Callable[[Any], bool] = lambda _: True) -> dict[str, Any]:
    return _takes(key, lambda s: not _by_hand(s) and also(s))


def _sets_prevalence(s: "BoundarySettings") -> bool:
    """Its control comes with the measures that it moves, and stays once it is set."""
    return s.sample in TWO_CLASSES and (s.report != "insides" or s.prevalence is not None)


def _classes(s: "BoundarySettings") -> dict[str, str]:
    return {name: name for name in class_labels(s.table, s.table_task.target).classes}


class _Threshold(Number):
    def control(self, settings: Any) -> dict[str, Any]:
        """A score that is no probability has either sign."""
        signed = {"span": (-3, 3)} if not model_named(settings.model).probabilistic else {}
        return super().control(settings) | signed


class _Prevalence(PaintedSettings):
    """A base of its own, so that it is read before any setting that looks at the table."""

    prevalence = Auto(
        Number(
            0.5, "Share of class B", "Make a class rare, and see accuracy part ways with precision and recall.",
            range=(0.01, 0.99), live=True, of_data=True, when=_sets_prevalence,
        )
    )  # fmt: skip

    @property
    def drawing(self) -> dict[str, Any]:
        return super().drawing | ({"prevalence": self.prevalence} if self.applies("prevalence") else {})


class BoundarySettings(ProblemSettings, _Prevalence):
    target = ProblemSettings.target.but(resets=("columns", "x", "y", "query", "weights", "positive"))
    columns = ProblemSettings.columns.but(resets=("x", "y", "query", "weights"))
    picture = ProblemSettings.picture.but(resets=("query",))
    x = ProblemSettings.x.but(resets=("query",))
    y = ProblemSettings.y.but(resets=("query",))
    model = Choice(
        "logistic", "Model", "The kind of classifier.",
        options={name: model.title for name, model in MODELS.items()}, subject=True, resets=_PER_MODEL,
        takes=CLASSIFIER,
    )  # fmt: skip

    # fmt: off
    learn = Flag(
        True, "Train the weights", "When off, the weights stay as you set them.",
        of_data=True, more=True, **_takes("weights")
    )
    weights = Numbers(
        (), "Starting weights", "One for each feature as the model sees it, then the bias; for each class if there "
        "are more than two. Empty means zeros.", range=(-1e12, 1e12), of_data=True, more=True, **_takes("weights"),
    )
    optimizer = OPTIMIZER.but(default=_DEFAULTS["optimizer"], **_trains_with("optimizer"))
    learning_rate = Auto(LEARNING_RATE.but(**_trains_with("learning_rate")))
    steps = Auto(Integer(
        200, "Steps", "The most steps, or corrections of a mistake.",
        range=(0, 20_000), slider=(1, 10_000), log=True, **_trains_with("steps"),
    ))
    bias = Flag(True, "Bias term", "Without it, the boundary passes through the origin.", more=True, **_takes("bias"))
    pocket = Flag(
        True, "Pocket algorithm", "If mistakes remain at the end, go back to the weights that made the fewest.",
        more=True, **_trains_with("pocket"),
    )
    batch_size = BATCH_SIZE.but(**_trains_with("batch_size"))
    penalty = PENALTY.but(default=_DEFAULTS["penalty"], **_trains_with("penalty"))
    strength = STRENGTH.but(**_trains_with("strength", lambda s: s.penalty != "none"))
    sized = Flag(
        False, "Size by loss", "Draw each point as large as its negative log-likelihood.",
        more=True, when=lambda s: s.model == "logistic",
    )
    kernel = Choice(
        _DEFAULTS["kernel"], "Kernel", "How the similarity of two examples is measured.",
        options={"linear": "Linear", "polynomial": "Polynomial", "gaussian": "Gaussian"}, **_takes("kernel"),
    )
    c = Number(
        _DEFAULTS["c"], "Cost of a violation, C", "A large C allows few points inside the margin.",
        range=(1e-4, 1e6), slider=(0.01, 1000), log=True, live=True, **_takes("c"),
    )
    gamma = Auto(Number(
        0.5, "Kernel sharpness, γ", "For the Gaussian kernel, 1/(2σ²). Unless set, 1/(features × variance).",
        range=(1e-9, 1e4), slider=(0.01, 100), log=True, live=True, **_takes("gamma", lambda s: s.kernel != "linear"),
    ))
    degree = Integer(
        _DEFAULTS["degree"], "Degree", "The power in the kernel (γ a·b + 1)^degree.",
        range=(1, 8), live=True, **_takes("degree", lambda s: s.kernel == "polynomial"),
    )
    k = Integer(
        _DEFAULTS["k"], "Neighbours, k", "How many of the nearest training examples vote.",
        range=(1, 200), slider=(1, 50), live=True, **_takes("k"),
    )
    smoothing = Number(
        _DEFAULTS["smoothing"], "Variance smoothing", "This share of a column's variance is added to each class's.",
        range=(1e-12, 10), slider=(1e-6, 1), log=True, live=True, **_takes("smoothing"),
    )
    trees = Integer(
        _DEFAULTS["trees"], "Trees", "How many trees to grow; in boosting, for each class beyond two.",
        range=(1, 500), log=True, live=True, **_takes("trees"),
    )
    depth = Auto(Integer(
        3, "Maximum depth", "The most questions on the way to a leaf.",
        range=(1, 200), slider=(1, 30), log=True, live=True, **_takes("depth"),
    ))
    leaf_rows = Integer(
        _DEFAULTS["leaf_rows"], "Fewest examples in a leaf", "Larger leaves give a simpler tree.",
        range=(1, 10_000), slider=(1, 100), log=True, live=True, more=True, **_takes("leaf_rows"),
    )
    criterion = Choice(
        _DEFAULTS["criterion"], "Impurity", "What each split lowers.",
        options={"gini": "Gini", "entropy": "Entropy"}, **_takes("criterion"),
    )
    ties = Choice(
        _DEFAULTS["ties"], "Ties go to", "The column that wins when splits are equally good.",
        options={"first": "First column", "last": "Last column"}, more=True, **_takes("ties"),
    )
    tries = Auto(Integer(
        1, "Features for each split", "How many random ones it may look at. Unless set, the square root of all.",
        range=(1, 1000), slider=(1, 30), more=True, **_takes("tries"),
    ))
    shrinkage = Number(
        _DEFAULTS["shrinkage"], "Shrinkage, ν", "The learning rate: how much of each tree is added.",
        range=(0.001, 1), log=True, live=True, **_takes("shrinkage"),
    )
    hidden = HIDDEN.but(default=_DEFAULTS["hidden"], **_takes("hidden"))
    activation = ACTIVATION.but(
        default=_DEFAULTS["activation"], more=True, **_takes("activation", lambda s: any(s.hidden))
    )
    scale = Auto(Flag(
        True, "Standardise", "Give each number column mean 0 and deviation 1 on the training set. Unless set, it is "
        "on, except for worked examples, weights that you type and models without a bias.",
        more=True, of_data=True, resets=("weights",), when=lambda s: s.kind.scale is None,
    ))
    report = Choice("insides", "Side panel", "How the model works, or how well it does.", options=REPORTS)
    positive = Auto(Choice(
        "", "Positive class", "The class to detect among all the others.",
        options=_classes, of_data=True, when=lambda s: s.report == "roc",
    ))
    threshold = Auto(_Threshold(
        0.5, "Threshold", "Above it, an example is called positive. Unless set, probability 0.5 or score 0.",
        range=(-1e12, 1e12), slider=(0, 1), live=True, of_data=True, when=lambda s: s.report == "roc",
    ))
    query = Numbers(
        (), "Query", "A place in the picture to ask the model about, as x,y.",
        count=(0, 2), per=2, more=True, of_data=True,
    )
    # fmt: on

    def implied(self, texts: Mapping[str, str]) -> Mapping[str, str]:
        return {"sample": _SAMPLES.get(texts.get("model", "logistic").strip().casefold(), "moons")}

    def held_by(self, moved: Container[str]) -> Mapping[str, str]:
        """A link to a model implies its sample, but whoever changes the model wants to compare on the same data."""
        return self.implied(self.texts) if "model" in moved else {}

    def is_under_more(self, key: str) -> bool:
        """Beside a ROC curve, the controls of training make way for those of the threshold."""
        return super().is_under_more(key) or (self.report == "roc" and key in self.kind.defaults)

    @property
    def kind(self) -> Model:
        return model_named(self.model)

    @cached_property
    def problem(self) -> Problem:
        return posed(self.table, self.question, scale=self.scaled)

    @property
    def learner(self) -> Learner:
        return Learner(self.model, self.options, self.scaled, self.seed)

    @property
    def framing(self) -> Framing:
        picture = self.picture or ("slice" if self.model == "tree" else None)  # its rectangles show only in a slice
        return replace(super().framing, picture=picture, origin=self.pinned_to_origin)

    @property
    def pinned_to_origin(self) -> bool:
        return self.applies("bias") and not self.bias

    @property
    def scaled(self) -> bool:
        if self.kind.scale is not None:
            return self.kind.scale
        in_own_units = self.worked or self.pinned_to_origin or (self.applies("weights") and bool(self.weights))
        return not in_own_units if self.scale is None else self.scale

    @property
    def options(self) -> dict[str, Any]:
        """The model's own settings, as `train` takes them."""
        options = {key: self[key] for key in self.kind.defaults if self.applies(key) and self[key] is not None}
        if "hidden" in options:
            options["hidden"] = layer_sizes(self.hidden)
        if _by_hand(self):
            options["steps"] = 0
            if "penalty" in self.kind.defaults:
                options["penalty"] = "none"
        return options
