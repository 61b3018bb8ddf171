"""The decision tree (CART): ask about one feature at a time, until each region holds one class."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...arrays import Array, Matrix, Vector
from .splitting import Bins, Examples, Growth, Rules, Tree, descend, grow, plant

_MOST_BINS = 32  # of one feature


class Grown(NamedTuple):
    """The tree when it had `size` nodes, just after `node` was split. The first step has node -1."""

    tree: Tree
    size: int
    node: int


def decision_tree(rows: Matrix, labels: Vector, classes: int, rules: Rules) -> Iterator[Grown]:
    """Split every mixed leaf in turn, level by level, where the two sides come out purest."""
    growth, examples, rng = seedling(rows, labels, classes, rules)
    yield Grown(growth.tree, 1, -1)
    while (node := grow(growth, examples, rules, 1, rng)) >= 0:
        yield Grown(growth.tree, int(growth.progress[1]), node)


def seedling(rows: Matrix, labels: Vector, classes: int, rules: Rules) -> tuple[Growth, Examples, np.random.Generator]:
    """A tree of one leaf, and what it grows from. A lone tree looks at every feature, so it draws no random number."""
    examples, order = sorted_examples(rows, labels, classes)
    return plant(examples, order, classes, rules.depth), examples, np.random.default_rng(0)


def sorted_examples(rows: Matrix, y: Vector, outputs: int, binned: bool = False) -> tuple[Examples, Matrix]:
    """Every row with weight 1, and the rows in order of each feature: the only sorting that is ever done.

    There is one output for each class. With a single output, y holds numbers, and a leaf's value is their mean.
    Such trees may be `binned`, if the weights are to stay 1.
    """
    columns, ones = np.array(rows.T, float, order="C"), np.ones(len(rows))
    slots, targets = (y, ones) if outputs > 1 else (np.zeros(len(rows)), np.array(y, float))
    bins = _bins(columns, _MOST_BINS if binned else 0)
    return Examples(columns, slots.astype(np.uint32), targets, ones, bins), columns.argsort(axis=1).astype(np.uint32)


def _bins(columns: Matrix, most: int) -> Bins:
    """For the features that have at most `most` different values."""
    distinct = [np.unique(column) if most else column for column in columns]
    distinct = [values if len(values) <= most else values[:0] for values in distinct]
    firsts = np.cumsum([0, *map(len, distinct)])
    few = np.flatnonzero(np.diff(firsts))
    ranks = np.zeros((columns.shape[1], len(few)), np.uint32)
    for place, feature in enumerate(few):
        ranks[:, place] = distinct[feature].searchsorted(columns[feature])
    starts = np.append(0, np.count_nonzero(ranks, axis=1).cumsum())
    return Bins(firsts, np.concatenate(distinct), starts, (ranks + firsts[few].astype(np.uint32))[ranks > 0])


def whole_tree(examples: Examples, order: Matrix, outputs: int, rules: Rules, rng: np.random.Generator) -> Tree:
    return trimmed(*full_grown(examples, order, outputs, rules, rng))


def full_grown(
    examples: Examples, order: Matrix, outputs: int, rules: Rules, rng: np.random.Generator
) -> tuple[Tree, int]:
    """A tree with room to spare, and its number of nodes."""
    growth = plant(examples, order, outputs, rules.depth)
    grow(growth, examples, rules, -1, rng)
    return growth.tree, int(growth.progress[1])


def trimmed(tree: Tree, size: int) -> Tree:
    """The first `size` nodes, without the room that was kept for more."""
    return Tree._make(part[:size].copy() for part in tree)


def leaves(tree: Tree, points: Matrix) -> Vector:
    """The leaf that each point ends in."""
    return descend(tree, len(tree.child), np.ascontiguousarray(points, float), np.zeros(len(points), np.uintp))


def leaf_shares(splits: Sequence[Grown], points: Matrix) -> Array:
    """(splits, classes, points): the share of each class among the training rows in each point's leaf."""
    tree = splits[0].tree
    shares = tree.values[: splits[-1].size].T.astype(points.dtype, order="C")
    exact, nodes = np.ascontiguousarray(points, float), np.zeros(len(points), np.uintp)
    return np.array([shares.take(descend(tree, split.size, exact, nodes), axis=1) for split in splits])


def at_depths(tree: Tree, depths: Sequence[int], points: Matrix) -> Array:
    """(depths, outputs, points): the leaves' values, had the tree stopped growing at each of these rising depths."""
    return leaf_shares([Grown(tree, size, -1) for size in tree.depth.searchsorted(depths, "right").tolist()], points)


def impurity(shares: Array, entropy: bool = False) -> Array:
    """Of class shares along the last axis: Gini's 1 − Σp², or the entropy −Σ p log₂ p."""
    if entropy:
        return -(shares * np.log2(np.where(shares > 0, shares, 1))).sum(axis=-1)
    return 1 - np.square(shares).sum(axis=-1)


def leaf_count(tree: Tree) -> int:
    return (len(tree.child) + 1) // 2


def squares_gained(tree: Tree, node: int) -> float:
    """How far a split of a regression tree lowers the sum of the squared residuals."""
    sides = tree.child[node] + np.arange(2)
    return float(tree.weight[sides].prod() / tree.weight[sides].sum() * np.ptp(tree.values[sides, 0]) ** 2)


def mean_after(tree: Tree, node: int, values: Vector) -> float:
    """The mean of the `values` of a node's two sides, weighted by their rows."""
    sides = tree.child[node] + np.arange(2)
    return float(tree.weight[sides] @ values[sides] / tree.weight[sides].sum())
