"""How each model is started and recorded. A function's keyword arguments are its model's settings and defaults.

Trees are imported when first asked for, because their compiler takes a while to load.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import repeat
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array, Matrix, Vector
from ..errors import InputError, Remedy
from ..run import Ending, Run, record, spaced
from . import linear, logistic, neighbours, perceptron, svm
from .bayes import gaussian
from .neural.history import record_training, signals_at
from .neural.training import Recipe, classifying, minibatches, suited_recipe
from .penalties import PENALTIES

# For runs whose length is not known beforehand: every early step, then steps 3% apart.
_WIDENING = frozenset([*range(100), *np.rint(100 * 1.03 ** np.arange(400)).astype(int).tolist()])


class Job(NamedTuple):
    rows: Matrix
    labels: Vector  # from 0 to classes - 1, each at least once; or numbers, if `classes` is 1
    classes: int
    seed: int
    frames: int  # the most steps to keep

    def kept(self, last: int) -> frozenset[int]:
        return spaced(last, self.frames) if self.frames > 1 else frozenset([last])

    def recorded(self, steps: Iterator[Any], budget: int, watch: Callable[[Any], Array] | None = None) -> Run[Any]:
        """For an algorithm that uses up its budget."""
        return record(steps, budget, keep=self.kept(budget), watch=watch)

    def recorded_to_end(self, steps: Iterator[Any], budget: int) -> Run[Any]:
        """For an algorithm that stops by itself."""
        run = record(steps, budget, keep=_WIDENING if self.frames > 1 else ())
        places = sorted(self.kept(len(run.steps) - 1))
        steps_kept, numbers, lines = ([part[place] for place in places] for part in (run.steps, run.numbers, run.lines))
        return replace(run, steps=steps_kept, numbers=numbers, lines=lines)


class Fit(NamedTuple):
    run: Run[Any]
    score: Callable[[Sequence[Any], Matrix], Array]  # from steps and points to (steps, classes, points)
    chosen: Mapping[str, Any] = MappingProxyType({})  # the values taken for settings left at None


def _sums(steps: Sequence[Any], points: Matrix) -> Array:
    return linear.weighted_sums(np.array([step.weights for step in steps]), points)


def _starting_weights(job: Job, weights: Sequence[float], bias: bool) -> Matrix:
    """Zeros, or the numbers given: for each unit, one a feature and then, optionally, the bias."""
    start = np.zeros((1 if job.classes == 2 else job.classes, job.rows.shape[1] + 1))
    if len(weights) not in (0, start.size, start.size - len(start)):
        each = ", for each class in turn" if len(start) > 1 else ""
        raise InputError(
            f"weights needs {start.size} numbers here, one for each feature and then the bias{each}; "
            f"it has {len(weights)}.",
            Remedy("Start from zero", {"weights": None}),
        )
    start[:, : len(weights) // len(start)] = np.reshape(weights, (len(start), -1))
    start[:, -1] *= bias
    return start


def fit_perceptron(
    job: Job, *, steps: int | None = None, bias: bool = True, weights: Sequence[float] = (), pocket: bool = True
) -> Fit:
    steps = 300 * job.classes if steps is None else steps
    order = perceptron_order(len(job.rows), job.seed)
    inputs, start = linear.with_constant(job.rows[order], bias), _starting_weights(job, weights, bias)
    inputs = np.asfortranarray(inputs)  # whose product with one unit's weights is a third quicker
    corrections = perceptron.perceptron(inputs, job.labels[order], start, corrections=steps, pocket=pocket)
    run = job.recorded_to_end(corrections, steps + 1)
    run = replace(run, ending=Ending.OUT_OF_STEPS) if run.numbers[-1] >= steps else run
    return Fit(run, lambda kept, points: linear.for_each_class(_sums(kept, points)), {"steps": steps})


def perceptron_order(rows: int, seed: int) -> Vector:
    """The order in which the perceptron goes round its rows: shuffled once, as files are often sorted by class."""
    return np.random.default_rng(seed).permutation(rows)


def fit_logistic(
    job: Job,
    *,
    optimizer: str = "adam",
    learning_rate: float = 0.1,
    steps: int = 200,
    batch_size: int = 4096,
    penalty: str = "l2",
    strength: float | None = None,
    bias: bool = True,
    weights: Sequence[float] = (),
) -> Fit:
    strength = 0.5 / len(job.rows) if strength is None else strength  # C = 1, as scikit-learn has it
    data = classifying(linear.with_constant(job.rows, bias), job.labels, job.classes)
    if batch_size < len(job.rows):
        batches = minibatches(data, batch_size, np.random.default_rng(job.seed))
    else:
        batches = repeat((np.asfortranarray(data.inputs), np.asfortranarray(data.targets)))
    updates = logistic.logistic_regression(
        batches,
        _starting_weights(job, weights, bias),
        optimizer=optimizer,
        learning_rate=learning_rate,
        penalty=PENALTIES[penalty],
        strength=strength,
    )
    run = job.recorded(updates, steps, watch=lambda update: update.weights)
    return Fit(run, lambda kept, points: linear.probabilities(_sums(kept, points)), {"strength": strength})


def fit_svm(job: Job, *, kernel: str = "gaussian", c: float = 1.0, gamma: float | None = None, degree: int = 3) -> Fit:
    gamma = gamma or svm.usual_gamma(job.rows)
    turns = svm.one_against_one(job.rows, job.labels, job.classes, svm.Kernel(kernel, gamma, degree), c)
    run = job.recorded_to_end(turns, 20_000 + 2 * len(job.rows) * (job.classes - 1))
    return Fit(run, svm.class_scores, {"gamma": gamma})


def fit_knn(job: Job, *, k: int = 5) -> Fit:
    polls = neighbours.widening(neighbours.Memory(job.rows, job.labels, job.classes))
    return Fit(job.recorded(polls, min(k, len(job.rows)) - 1), neighbours.vote_shares)


def fit_naive_bayes(job: Job, *, smoothing: float = 0.001) -> Fit:
    order, leaders = gaussian.arrival_order(job.labels, np.random.default_rng(job.seed))
    stops = [leaders + later for later in sorted(job.kept(len(order) - leaders))]
    bells = gaussian.naive_bayes(job.rows[order], job.labels[order], job.classes, stops, smoothing)
    return Fit(record(bells, len(stops)), gaussian.posteriors)


def fit_tree(job: Job, *, depth: int = 30, leaf_rows: int = 1, criterion: str = "gini", ties: str = "first") -> Fit:
    from .trees import tree

    rules = tree.Rules(depth, leaf_rows, 0, criterion == "entropy", ties == "last")
    splits = tree.decision_tree(job.rows, job.labels, job.classes, rules)
    run = job.recorded_to_end(splits, len(job.rows))
    grown = tree.trimmed(run.last.tree, run.last.size)
    return Fit(replace(run, steps=[split._replace(tree=grown) for split in run.steps]), tree.leaf_shares)


def fit_forest(job: Job, *, trees: int = 100, depth: int = 30, leaf_rows: int = 1, tries: int | None = None) -> Fit:
    from .trees import ensembles

    tries = min(tries or int(job.rows.shape[1] ** 0.5), job.rows.shape[1])
    rules = ensembles.Rules(depth, leaf_rows, tries, False, False)
    forests = ensembles.random_forest(job.rows, job.labels, job.classes, rules, job.seed)
    return Fit(job.recorded(forests, trees - 1), ensembles.mean_shares, {"tries": tries})


def fit_boosting(job: Job, *, trees: int = 100, depth: int = 3, leaf_rows: int = 1, shrinkage: float = 0.1) -> Fit:
    from .trees import ensembles

    rules = ensembles.Rules(depth, leaf_rows, 0, False, False)
    rounds = ensembles.gradient_boosting(job.rows, job.labels, job.classes, rules, shrinkage)
    return Fit(job.recorded(rounds, trees), ensembles.boosted_probabilities)


def fit_network(
    job: Job,
    *,
    hidden: Sequence[int] = Recipe.hidden,
    activation: str = Recipe.activation,
    optimizer: str = Recipe.optimizer,
    learning_rate: float = Recipe.learning_rate,
    steps: int | None = None,
    batch_size: int | None = None,
    penalty: str = Recipe.penalty,
    strength: float | None = None,
) -> Fit:
    usual = suited_recipe(len(job.rows), job.rows.shape[1])
    steps, batch_size = usual.updates if steps is None else steps, batch_size or usual.batch_size
    strength = usual.strength if strength is None else strength
    data = classifying(job.rows, job.labels, job.classes)
    recipe = Recipe(
        hidden=tuple(hidden), activation=activation, optimizer=optimizer, learning_rate=learning_rate,
        batch_size=batch_size, penalty=penalty, strength=strength, updates=steps, seed=job.seed,
    )  # fmt: skip
    network = recipe.network(data)

    def score(updates: Sequence[Any], points: Matrix) -> Array:
        # Earlier steps are only drawn, so they stay in single precision, in which tanh is five times quicker.
        moments = [each.parameters.astype(points.dtype) if each is run.last else each.parameters for each in updates]
        return linear.probabilities(signals_at(network, moments, points, -1))

    run = record_training(data, recipe, job.kept(steps))
    return Fit(run, score, {"steps": steps, "batch_size": batch_size, "strength": strength})
