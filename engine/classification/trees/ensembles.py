"""Many trees as one model: the random forest averages them, and gradient boosting adds them up."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...arrays import Array, Matrix, Vector
from ...progress import checkpoint
from ..linear import probabilities, unit_targets
from .folding import Folded, add_leaf_values, folded, leaf_values
from .splitting import Rules, Tree
from .tree import full_grown, leaves, sorted_examples, whole_tree


class Forest(NamedTuple):
    trees: tuple[Tree | Folded, ...]


def random_forest(rows: Matrix, labels: Vector, classes: int, rules: Rules, seed: int) -> Iterator[Forest]:
    """Grow each tree on its own draw of the rows, and let each split see only some features (Breiman)."""
    rng = np.random.default_rng(seed)
    examples, order = sorted_examples(rows, labels, classes)
    trees: tuple[Tree | Folded, ...] = ()
    while True:
        times_drawn = np.bincount(rng.integers(len(rows), size=len(rows)), minlength=len(rows))
        bootstrap = examples._replace(weights=times_drawn.astype(float))
        trees += (folded(*full_grown(bootstrap, order, classes, rules, rng)),)
        yield Forest(trees)


def mean_shares(forests: Sequence[Forest], points: Matrix) -> Array:
    """(forests, classes, points): the class shares in each point's leaf, averaged over the trees."""
    exact = np.ascontiguousarray(points, float)
    total, counted = leaf_values(forests[0].trees[0], exact, points.dtype), 1
    means = np.empty((len(forests), *total.shape), points.dtype)
    for mean, (trees,) in zip(means, forests, strict=True):
        for tree in trees[counted:]:
            add_leaf_values(total, tree, exact)
        checkpoint()
        counted = len(trees)
        np.divide(total, counted, out=mean)
    return means


class Boosted(NamedTuple):
    start: Vector  # (units,) the scores before any tree: the log odds of the classes, or the mean of the numbers
    rounds: tuple[tuple[Tree, ...], ...]  # in each round, one tree for each unit


def gradient_boosting(rows: Matrix, labels: Vector, classes: int, rules: Rules, shrinkage: float) -> Iterator[Boosted]:
    """Fit each small tree to what the model still gets wrong, y − p, and add a little of it (Friedman).

    A leaf's value is one Newton step on the negative log-likelihood of its rows.
    """
    examples, order = sorted_examples(rows, labels, 1, binned=True)
    targets, rng = unit_targets(labels, classes), np.random.default_rng(0)
    shares = targets.mean(axis=1)
    model = Boosted(np.log(shares / (1 - shares) if classes == 2 else shares), ())
    scores = np.repeat(model.start[:, None], len(rows), axis=1)
    rate = shrinkage if classes == 2 else shrinkage * (classes - 1) / classes
    while True:
        yield model
        trees = []
        for score, target, p in zip(scores, targets, probabilities(scores)[-len(targets) :], strict=True):
            residuals = target - p
            tree = whole_tree(examples._replace(targets=residuals), order, 1, rules, rng)
            leaf, nodes = leaves(tree, rows), len(tree.child)
            slope, curvature = np.bincount(leaf, residuals, nodes), np.bincount(leaf, p * (1 - p), nodes)
            tree.values[:, 0] = rate * slope / np.maximum(curvature, 1e-12)
            score += tree.values[:, 0].take(leaf)
            trees.append(tree)
        model = Boosted(model.start, (*model.rounds, tuple(trees)))


def residual_boosting(rows: Matrix, y: Vector, rules: Rules, shrinkage: float) -> Iterator[Boosted]:
    """Gradient boosting for numbers: start from the mean, fit a small tree to the residuals, and add a little of it."""
    examples, order = sorted_examples(rows, y, 1, binned=True)
    model, rng = Boosted(y.mean(keepdims=True), ()), np.random.default_rng(0)
    residuals = y - y.mean()
    while True:
        yield model
        tree = whole_tree(examples._replace(targets=residuals), order, 1, rules, rng)
        tree.values[:] *= shrinkage
        residuals = residuals - tree.values[:, 0].take(leaves(tree, rows))
        model = Boosted(model.start, (*model.rounds, (tree,)))


def boosted_probabilities(models: Sequence[Boosted], points: Matrix) -> Array:
    """(models, classes, points): the softmax of the boosted sums."""
    return probabilities(boosted_sums(models, points))


def boosted_sums(models: Sequence[Boosted], points: Matrix) -> Array:
    """(models, units, points): the starting scores plus every tree's value."""
    exact = np.ascontiguousarray(points, float)
    sums = np.empty((len(models), len(models[0].start), len(points)), points.dtype)
    scores, counted = np.repeat(models[0].start[:, None], len(points), axis=1), 0
    for place, model in enumerate(models):
        for trees in model.rounds[counted:]:
            for score, tree in zip(scores, trees, strict=True):
                score += tree.values[:, 0].take(leaves(tree, exact))
        sums[place], counted = scores, len(model.rounds)
    return sums
