"""The models that race, each with the one setting that is tuned if it leads."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ....arrays import Array, Matrix, Vector
from ....classification.models import MODELS, Classifier, train
from ....classification.svm import class_scores, solved_at_once
from ....data.encoder import Encoder, fit_encoder
from ....own.estimator import Answers, Fitted, fit_own
from ....own.named import Own
from ....progress import tracked
from ...regression import check_squarable, ridge
from ...regressors import Regressor, regress
from .plan import Plan

BASELINE = "baseline"
_MOST_KERNEL_ROWS = 4000  # whose kernel matrix takes 128 MB
NO_LIMIT = 30  # a depth that trees hardly reach

Outputs = Callable[[Matrix], Array]  # from inputs to (values of the setting, outputs, rows)
Model = Classifier | Regressor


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


def _fewer_neighbours(model: Model, ks: Sequence[int], x: Matrix) -> Array:
    last = model.run.last
    return model.history(x, [last._replace(k=min(k, last.k)) for k in ks])


def _fewer_rounds(model: Model, counts: Sequence[int], x: Matrix) -> Array:
    last = model.run.last
    return model.history(x, [last._replace(rounds=last.rounds[:count]) for count in counts])


def _shallower_trees(model: Model, depths: Sequence[int], x: Matrix) -> Array:
    """Of a lone tree, or of a forest."""
    from ....classification.trees.folding import unfolded  # their compiler takes a while to load
    from ....classification.trees.tree import at_depths

    last = model.run.last
    trees = last.trees if hasattr(last, "trees") else [last.tree]
    total = at_depths(unfolded(trees[0]), depths, x).astype(float)
    for tree in trees[1:]:
        total += at_depths(unfolded(tree), depths, x)
    return total / len(trees) + (model.centre if isinstance(model, Regressor) else 0)


_PENALTIES = (1000, 100, 10, 1, 0.1, 0.01)
_DEPTHS = (1, 2, 3, 5, 8, 12, NO_LIMIT)
_SHARED = {
    "knn": Contender(MODELS["knn"].title, Knob("k", "how many, k", 5, (50, 25, 15, 9, 5, 3, 1), _fewer_neighbours)),
    "tree": Contender(MODELS["tree"].title, Knob("depth", "greatest depth", 5, _DEPTHS, _shallower_trees)),
    "forest": Contender(MODELS["forest"].title, Knob("depth", "greatest depth", NO_LIMIT, _DEPTHS, _shallower_trees)),
    "boosting": Contender(
        MODELS["boosting"].title,
        Knob("trees", "rounds", 50, (5, 10, 20, 35, 50, 75, 100), _fewer_rounds),
        {"depth": 5, "shrinkage": 0.2},
    ),
}
FOR_NUMBERS = {
    BASELINE: Contender("Baseline"),
    "ridge": Contender("Ridge regression", Knob("penalty", "regularisation, λ", 1, _PENALTIES)),
    **_SHARED,
}
FOR_CLASSES = {
    BASELINE: Contender("Baseline"),
    # Nobody watches this fit, so it takes longer strides on larger batches, and ends nearer the optimum.
    "logistic": Contender(
        MODELS["logistic"].title, Knob("penalty", "regularisation, λ", 1, _PENALTIES),
        {"learning_rate": 0.3, "batch_size": 32_768},
    ),
    "naive_bayes": Contender(MODELS["naive_bayes"].title),
    **_SHARED,
    "svm": Contender(MODELS["svm"].title, Knob("c", "cost of a violation, C", 1, (0.1, 0.3, 1, 3, 10))),
    "network": Contender(MODELS["network"].title, Knob("hidden", "hidden units", 32, (2, 8, 32, 64))),
    "perceptron": Contender(MODELS["perceptron"].title),
}  # fmt: skip


def contenders(classes: bool) -> dict[str, Contender]:
    """By name. A tie goes to the earlier: the simpler, but for the perceptron, which depends on the order of rows."""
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
    """Fill, encode, standardise and train, all on these `rows` alone."""
    encoder, y = fit_encoder(plan.table, plan.task.features, rows, scale=True), plan.y[rows]
    knob, notes = contender_of(plan, name).knob, []

    def trained(value: Any) -> Model:
        settings = settings_of(plan, name, value, len(rows))
        model = (train if plan.classes else regress)(name, encoder.transform(rows), y, seed=plan.seed, **settings)
        notes.extend(model.notes)
        return model

    if name == BASELINE or y.min() == y.max():
        predict = _constant(np.unique_counts(y).counts / len(y) if plan.classes else y.mean(), len(values))
    elif isinstance(name, Own):
        return _own(plan, name, rows)
    elif name == "ridge":
        predict = _ridges(encoder.transform(rows), y, values)
    elif name == "svm" and len(rows) <= _MOST_KERNEL_ROWS:
        predict = partial(class_scores, solved_at_once(encoder.transform(rows), y, values))
    elif knob and knob.within and len(values) > 1:
        predict = partial(knob.within, trained(max(values)), values)
    else:
        predict = _stacked([trained(value) for value in tracked(values, len(values))])
    if plan.classes and len(met := np.unique(y)) < plan.outputs:
        predict = _for_every_class(predict, met, plan.outputs, 0.0 if gives_probabilities(name) else -np.inf)
    return Learned(encoder.transform, encoder.sources, predict, encoder, notes)


def _own(plan: Plan, own: Own, rows: Vector) -> Learned:
    """Its input says, for each raw cell, which row of the table it comes from. So columns shuffle as ours do."""
    answers = Answers(plan.target, plan.y, len(plan.classes))
    fitted = fit_own(own, plan.table, plan.task.features, rows, answers, seed=plan.seed)
    feed = fitted.trainer.feed

    def encode(rows: Vector) -> Matrix:
        return np.tile(rows[:, None], len(feed.columns))

    return Learned(encode, [*feed.columns], lambda x: fitted.scores(feed.mixed(x)), feed.encoder, fitted.notes, fitted)


def gives_probabilities(name: str) -> bool:
    return name not in MODELS or MODELS[name].probabilistic


def _stacked(models: Sequence[Model]) -> Outputs:
    return lambda x: np.concatenate([model.history(x) for model in models])


def _constant(outputs: Vector | float, values: int) -> Outputs:
    """The classes' shares, so that the commonest wins, or the mean."""
    return lambda x: np.tile(np.reshape(outputs, (-1, 1)), (values, 1, len(x)))


def _ridges(x: Matrix, y: Vector, penalties: Sequence[float]) -> Outputs:
    check_squarable(y, x)
    middle, mean = x.mean(axis=0), y.mean()
    weights = np.array([ridge(x - middle, y - mean, penalty) for penalty in penalties])
    return lambda new: (mean + weights @ (new - middle).T)[:, None]


def _for_every_class(predict: Outputs, met: Vector, classes: int, never: float) -> Outputs:
    """A class that the training rows lack gets a score that never wins."""

    def padded(x: Matrix) -> Array:
        known = predict(x)
        every = np.full((len(known), classes, len(x)), never)
        every[:, met] = known
        return every

    return padded
