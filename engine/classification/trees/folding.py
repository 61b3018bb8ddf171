"""Trees of many classes, kept small. A share of each of 100 classes in every node makes a forest take gigabytes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from ...arrays import Matrix, Vector
from ...compiling import kernel
from .splitting import Tree
from .tree import leaves, trimmed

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


def folded(tree: Tree, nodes: int) -> Tree | Folded:
    """The first `nodes` of a tree whose rows have whole weights. Few classes stay unfolded, which is quicker to ask."""
    classes = tree.values.shape[1]
    if classes <= _MOST_UNFOLDED_CLASSES:
        return trimmed(tree, nodes)
    tree = Tree._make(part[:nodes] for part in tree)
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
    shares = np.zeros((tree.classes, len(points)), dtype)
    add_leaf_values(shares, tree, points)
    return shares


def add_leaf_values(total: Matrix, tree: Tree | Folded, points: Matrix) -> None:
    """`total += leaf_values(...)`. Of many classes, only the few in a point's leaf are visited."""
    if isinstance(tree, Tree):
        total += leaf_values(tree, points, total.dtype)
        return
    leaf, ends = leaves(tree.skeleton(), points).astype(np.intp), tree.held.cumsum(dtype=np.intp)
    _add_shares(total, leaf, ends, tree.labels.astype(np.uint32), tree.counts.astype(float))


@kernel(error_model="numpy")
def _add_shares(total: Matrix, leaves: Vector, ends: Vector, labels: Vector, counts: Vector) -> None:
    for point, leaf in enumerate(leaves):
        first, last = ends[leaf - 1] if leaf else 0, ends[leaf]
        weight = counts[first:last].sum()
        for entry in range(first, last):
            total[labels[entry], point] += counts[entry] / weight


def _small(numbers: Vector) -> Vector:
    return numbers.astype(np.min_scalar_type(int(numbers.max(initial=0))))
