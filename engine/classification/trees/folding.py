"""Trees of many classes, kept small. A share of each of 100 classes in every node makes a forest take gigabytes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from ...arrays import Matrix, Vector
from .splitting import Tree
from .tree import leaves

_MOST_UNFOLDED_CLASSES = 10


class Folded(NamedTuple):
    """Just the questions, and the count of each class that a leaf holds. All else follows from those."""

    classes: int
    held: Vector  # for each node, how many classes it holds; 0 where it asks a question
    feature: Vector  # for each question
    threshold: Vector
    labels: Vector  # the classes held, leaf by leaf
    counts: Vector

    @property
    def child(self) -> Vector:
        """Nodes are split in order of birth, so the n-th question has nodes 2n - 1 and 2n as its children."""
        asks = self.held == 0
        return (2 * asks.cumsum(dtype=np.int32) - 1) * asks

    def skeleton(self) -> Tree:
        """Enough of a tree to find leaves in."""
        asks, nodes = np.flatnonzero(self.held == 0), len(self.held)
        feature, threshold = np.zeros(nodes, np.uint32), np.zeros(nodes)
        feature[asks], threshold[asks] = self.feature, self.threshold
        return Tree(feature, threshold, self.child, np.empty(0, np.int32), np.empty(0), np.empty((0, self.classes)))


def folded(tree: Tree) -> Tree | Folded:
    """Of a tree whose rows have whole weights. One of few classes stays as it is, which is quicker to ask."""
    nodes, classes = tree.values.shape
    if classes <= _MOST_UNFOLDED_CLASSES:
        return tree
    asks = tree.child > 0
    node, label = np.divmod(np.flatnonzero((tree.values > 0) & ~asks[:, None]), classes)
    counts, held = np.rint(tree.values[node, label] * tree.weight[node]), np.bincount(node, minlength=nodes)
    return Folded(
        classes, _small(held), _small(tree.feature[asks]), tree.threshold[asks], _small(label), _small(counts)
    )


def unfolded(tree: Tree | Folded) -> Tree:
    if isinstance(tree, Tree):
        return tree
    bare, nodes = tree.skeleton(), len(tree.held)
    counts, depth = np.zeros((nodes, tree.classes)), np.zeros(nodes, np.int32)
    counts[np.repeat(np.arange(nodes), tree.held), tree.labels] = tree.counts
    levels, level = [], np.zeros(1, np.intp)
    while len(parents := level[bare.child[level] > 0]):
        levels.append(parents)
        level = np.concatenate([bare.child[parents], bare.child[parents] + 1])
        depth[level] = len(levels)
    for parents in reversed(levels):
        counts[parents] = counts[bare.child[parents]] + counts[bare.child[parents] + 1]
    weight = counts.sum(axis=1)
    return bare._replace(depth=depth, weight=weight, values=counts / weight[:, None])


def leaf_values(tree: Tree | Folded, points: Matrix, dtype: DTypeLike) -> Matrix:
    """(outputs, points): what the leaf of each point holds."""
    if isinstance(tree, Tree):
        return tree.values.T.astype(dtype, order="C").take(leaves(tree, points), axis=1)
    leaf = leaves(tree.skeleton(), points)
    held = tree.held[leaf].astype(np.intp)
    point = np.repeat(np.arange(len(points)), held)
    entry = np.arange(len(point)) + (tree.held.cumsum(dtype=np.intp)[leaf] - held.cumsum())[point]
    shares = np.zeros((tree.classes, len(points)), dtype)
    shares[tree.labels[entry], point] = tree.counts[entry] / np.bincount(point, tree.counts[entry])[point]
    return shares


def _small(numbers: Vector) -> Vector:
    return numbers.astype(np.min_scalar_type(int(numbers.max(initial=0))))
