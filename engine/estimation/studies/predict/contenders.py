"""The models that race, each with the one setting that is tuned if it leads."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ....arrays import Array, Matrix, Vector
from ....classification.models import MODELS, Classifier, train
from ....data.encoder import Encoder, fit_encoder
from ....own.estimator import Answers, Fitted, fit_own
from ....own.named import Own
from ...regression import check_squarable, ridge
from ...regressors import Regressor, regress
from .plan import Plan

BASELINE = "baseline"
NO_LIMIT = 30  # a depth that trees hardly reach

Outputs = Callable[[Matrix], Array]  # from inputs to (values of the setting, outputs, rows)
Trained = Classifier | Regressor


class Knob(NamedTuple):
    """A model's main setting."""

    key: str
    title: str
    usual: float
    values: tuple[float, ...]  # the simplest model first
    # Where the model of the largest value contains all the others, how to read them from it.
    within: Callable[[Any, Sequence[Any], Matrix], Array] | None = None


@dataclass(frozen=True)
class Contender:
    title: str
    knob: Knob | None = None
    fixed: Mapping[str, Any] = field(default_factory=dict)


def _fewer_neighbours(model: Trained, ks: Sequence[int], x: Matrix) -> Array:
    last = model.run.last
    return model.history(x, [last._replace(k=min(k, last.k)) for k in ks])


def _fewer_rounds(model: Trained, counts: Sequence[int], x: Matrix) -> Array:
    last = model.run.last
    return model.history(x, [last._replace(rounds=last.rounds[:count]) for count in counts])


def _shallower_tree(model: Trained, depths: Sequence[int], x: Matrix) -> Array:
    last = model.run.last
    return model.history(x, [last._replace(size=last.tree.depth.searchsorted(depth, "right")) for depth in depths])


def _shallower_forest(model: Trained, depths: Sequence[int], x: Matrix) -> Array:
    from ....classification.trees.tree import pruned  # its compiler takes a while to load

    last = model.run.last
    forests = (last._replace(trees=tuple(pruned(tree, depth) for tree in last.trees)) for depth in depths)
    return np.concatenate([model.history(x, [forest]) for forest in forests])


_PENALTIES = (1000, 100, 10, 1, 0.1, 0.01)
_DEPTHS = (1, 2, 3, 5, 8, 12, NO_LIMIT)
_SHARED = {
    "knn": Contender(MODELS["knn"].title, Knob("k", "neighbours, k", 5, (50, 25, 15, 9, 5, 3, 1), _fewer_neighbours)),
    "tree": Contender(MODELS["tree"].title, Knob("depth", "greatest depth", 5, _DEPTHS, _shallower_tree)),
    "forest": Contender(MODELS["forest"].title, Knob("depth", "greatest depth", NO_LIMIT, _DEPTHS, _shallower_forest)),
    "boosting": Contender(
        MODELS["boosting"].title, Knob("trees", "rounds", 100, (5, 10, 25, 50, 100, 200), _fewer_rounds), {"depth": 5}
    ),
}
FOR_NUMBERS = {
    BASELINE: Contender("Baseline"),
    "ridge": Contender("Ridge regression", Knob("penalty", "regularisation, λ", 1, _PENALTIES)),
    **_SHARED,
}
FOR_CLASSES = {
    BASELINE: Contender("Baseline"),
    "naive_bayes": Contender(MODELS["naive_bayes"].title),
    "perceptron": Contender(MODELS["perceptron"].title),
    # Nobody watches this fit, so it takes longer strides on larger batches, and ends nearer the optimum.
    "logistic": Contender(
        MODELS["logistic"].title, Knob("penalty", "regularisation, λ", 1, _PENALTIES),
        {"learning_rate": 0.3, "batch_size": 32_768},
    ),
    **_SHARED,
    "svm": Contender(MODELS["svm"].title, Knob("c", "cost of a violation, C", 1, (0.1, 0.3, 1, 3, 10))),
    "network": Contender(MODELS["network"].title, Knob("hidden", "hidden units", 32, (2, 8, 32, 64))),
}  # fmt: skip


def contenders(classes: bool) -> dict[str, Contender]:
    """By name, the simplest first."""
    return FOR_CLASSES if classes else FOR_NUMBERS


def contender_of(plan: Plan, name: str) -> Contender:
    return Contender(name) if isinstance(name, Own) else contenders(bool(plan.classes))[name]


def settings_of(plan: Plan, name: str, value: float | None, rows: int) -> dict[str, Any]:
    """What `train` or `regress` is given, for this value of the main setting and this many training rows."""
    contender = contender_of(plan, name)
    settings = {**contender.fixed, **({contender.knob.key: value} if contender.knob else {})}
    match name:
        case "boosting":
            settings["leaf_rows"] = min(rows // 25 + 1, 20)
        case "logistic":  # λ weighs Σw² / 2 against the sum of the losses, so it is scikit-learn's 1 / C
            settings["strength"] = settings.pop("penalty") / (2 * rows)
        case "network":
            settings["hidden"] = (value,)
    return settings


@dataclass(frozen=True, eq=False)
class Learned:
    """A model at one or more values of its main setting, with all that was learned to prepare its inputs."""

    encode: Callable[[Vector], Matrix]  # from row numbers to inputs
    sources: list[str]  # the table's column behind each input
    predict: Outputs
    encoder: Encoder
    notes: list[str]
    fitted: Fitted | None = None  # the user's own estimator


def learn(plan: Plan, name: str, values: Sequence[Any], rows: Vector) -> Learned:
    """Fill, encode, standardise and train, all on these `rows` alone. Several `values` need a knob with `within`."""
    encoder, y = fit_encoder(plan.table, plan.task.features, rows, scale=True), plan.y[rows]
    knob, notes = contender_of(plan, name).knob, []
    if name == BASELINE or y.min() == y.max():
        predict = _constant(np.bincount(y, minlength=plan.outputs) / len(y) if plan.classes else y.mean(), len(values))
    elif isinstance(name, Own):
        return _own(plan, name, rows)
    elif name == "ridge":
        predict = _ridge(encoder.transform(rows), y, values[0])
    else:
        settings = settings_of(plan, name, max(values), len(rows))
        model = (train if plan.classes else regress)(name, encoder.transform(rows), y, seed=plan.seed, **settings)
        read = partial(knob.within, model, values) if knob and knob.within and len(values) > 1 else model.history
        predict, notes = _for_every_class(read, model, plan.outputs), model.notes
    return Learned(encoder.transform, encoder.sources, predict, encoder, notes)


def _own(plan: Plan, own: Own, rows: Vector) -> Learned:
    """Its input says, for each raw cell, which row of the table it comes from. So columns shuffle as ours do."""
    answers = Answers(plan.target, plan.y, len(plan.classes))
    fitted = fit_own(own, plan.table, plan.task.features, rows, answers, seed=plan.seed)
    feed = fitted.trainer.feed

    def encode(rows: Vector) -> Matrix:
        return np.tile(rows[:, None], len(feed.columns))

    return Learned(encode, [*feed.columns], lambda x: fitted.scores(feed.mixed(x)), feed.encoder, fitted.notes, fitted)


def _constant(outputs: Vector | float, values: int) -> Outputs:
    """The classes' shares, so that the commonest wins, or the mean."""
    return lambda x: np.tile(np.reshape(outputs, (-1, 1)), (values, 1, len(x)))


def _ridge(x: Matrix, y: Vector, penalty: float) -> Outputs:
    check_squarable(y, x)
    middle, mean = x.mean(axis=0), y.mean()
    weights = ridge(x - middle, y - mean, penalty)
    return lambda new: (mean + (new - middle) @ weights)[None, None]


def _for_every_class(read: Outputs, model: Trained, outputs: int) -> Outputs:
    """A class that the training rows lack gets a score that never wins."""

    def predict(x: Matrix) -> Array:
        known = read(x)
        if isinstance(model, Regressor) or len(model.classes) == outputs:
            return known
        every = np.full((len(known), outputs, len(x)), 0.0 if model.model.probabilistic else -np.inf)
        every[:, model.classes] = known
        return every

    return predict
