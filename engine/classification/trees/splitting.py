"""The compiled inner loops of every tree: finding a split, making it, and sending points down.

One search serves classes and numbers. Each row adds its weight times its target to one of a node's sums:
for classes the target is 1 and the sum is its class's count, and for numbers there is one sum. Only the measure of
impurity differs.
"""

from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable

from ...arrays import Array, Matrix, Vector
from ...compiling import kernel

compiled = kernel(error_model="numpy")
# For helpers that only compiled code calls. They make no arrays, so Numba's reference counting (`_nrt`, an option
# that it does not document) can be off, which saves a third of a forest's time.
inlined = register_jitable(error_model="numpy", forceinline=True, _nrt=False)
_TIE = 1e-12  # costs that differ by less than this share are equal but for rounding
_TALLIES = 32  # an even number, so that two siblings both have a place of their own, or neither has


class Tree(NamedTuple):
    """Nodes in order of birth, so the first `size` of them are the tree as it once was."""

    feature: Vector
    threshold: Vector  # rows at or below it go to `child`, and the others to `child + 1`
    child: Vector  # 0 for a leaf
    depth: Vector
    weight: Vector  # of the training rows that reach the node
    values: Matrix  # (nodes, outputs): class shares, or a number


class Bins(NamedTuple):
    """One bin for each value of a feature that has few, such as a pixel or a one-hot column.

    Adding up a node's rows by bin finds the same cuts as keeping them in order, in a fraction of the time.
    """

    firsts: Vector  # (features + 1,): where each feature's bins begin. A feature without any is kept in order
    values: Vector  # (bins,)
    starts: Vector  # (rows + 1,): where each row's part of `entries` begins
    entries: Vector  # the bins that the rows fall in, but for each feature's first, which holds whatever is left


class Examples(NamedTuple):
    """What one tree learns from."""

    columns: Matrix  # (features, rows)
    slots: Vector  # the sum that each row adds to
    targets: Vector
    weights: Vector
    bins: Bins


class Rules(NamedTuple):
    depth: int
    leaf_rows: int  # the fewest rows in a leaf
    tries: int  # how many features, drawn at random, each split may look at; 0 for all
    entropy: bool  # in place of Gini impurity
    last_column: bool  # a tie goes to the last column instead of the first


class Growth(NamedTuple):
    tree: Tree
    order: Matrix  # (features, rows): within each node's span, its rows sorted by each feature
    spans: Matrix  # (nodes, 2)
    progress: Vector  # the next node to look at, and the number of nodes
    sides: Matrix  # (2, outputs): room for the sums on each side of a threshold
    waiting: Vector  # room for the rows that go right
    tallies: Array  # (nodes, bins, 2): the weight and sum in each bin. Late nodes take turns with the last place


class Side(NamedTuple):
    """The rows on one side of a threshold."""

    n: float  # their weight
    sums: Vector
    total: float  # Σ sum², or Σ sum·log(sum) for entropy: kept up row by row, so that no class is visited again


class Cut(NamedTuple):
    feature: int  # -1 for none
    place: int  # in that feature's order, of the first row on the right
    threshold: float
    cost: float


@compiled
def plant(examples: Examples, order: Matrix, outputs: int, depth: int) -> Growth:
    """A tree of one node, holding the rows whose weight is not 0."""
    rows = 0
    for weight in examples.weights:
        rows += weight > 0
    kept = np.empty((len(order), rows + 1), np.uint32)
    for feature in range(len(order)):
        place = 0
        for row in order[feature, : order.shape[1] * _is_ordered(examples, feature)]:
            kept[feature, place] = row
            place += examples.weights[row] > 0
    room = min(2 * rows, 1 << min(depth + 1, 40))
    feature, child, level = np.zeros(room, np.uint32), np.zeros(room, np.int32), np.zeros(room, np.int32)
    tree = Tree(feature, np.zeros(room), child, level, np.zeros(room), np.empty((room, outputs)))
    spans, progress = np.empty((room, 2), np.int32), np.zeros(2, np.int32)
    waiting, tallies = np.zeros(rows + 1, np.uint32), np.empty((min(room, _TALLIES), len(examples.bins.values), 2))
    growth = Growth(tree, kept, spans, progress, np.empty((2, outputs)), waiting, tallies)
    _add_node(growth, examples, 0, rows, 0)
    return growth


@compiled
def grow(growth: Growth, examples: Examples, rules: Rules, splits: int, rng: np.random.Generator) -> int:
    """Make up to `splits` more splits, level by level. Returns the last node split, or -1 if none could be."""
    tree, progress, latest = growth.tree, growth.progress, -1
    features = np.arange(len(examples.columns))
    while splits and progress[0] < progress[1]:
        node = progress[0]
        progress[0] += 1
        first, last = growth.spans[node, 0], growth.spans[node, 1]
        if tree.depth[node] < rules.depth and _is_mixed(examples, growth.order[0, first:last]):
            cut = best_split(growth, examples, rules, node, features, rng)
            if cut.feature >= 0:
                _divide(growth, examples, node, cut, rules.depth)
                splits, latest = splits - 1, node
    return latest


@inlined
def best_split(
    growth: Growth, examples: Examples, rules: Rules, node: int, features: Vector, rng: np.random.Generator
) -> Cut:
    """Try every feature, or `rules.tries` random ones and then more until one can be cut."""
    first, last = growth.spans[node, 0], growth.spans[node, 1]
    best = Cut(-1, 0, 0.0, np.inf)
    if node == 0 or node >= _TALLIES - 1:  # the others were tallied at birth
        _tally(growth, examples, node)
    for turn in range(len(features)):
        if rules.tries:
            if turn >= rules.tries and best.feature >= 0:
                break
            drawn = turn + int(rng.random() * (len(features) - turn))
            features[turn], features[drawn] = features[drawn], features[turn]
        if _is_binned(examples, features[turn]):
            best = _best_between_bins(growth, examples, rules, node, features[turn], best)
        elif _varies(examples.columns[features[turn]], growth.order[features[turn], first:last]):
            best = best_threshold(growth, examples, rules, node, features[turn], best)
    return best


@inlined
def best_threshold(growth: Growth, examples: Examples, rules: Rules, node: int, feature: int, best: Cut) -> Cut:
    """Slide a threshold along one feature, and keep the cut that leaves the two sides purest."""
    x, order, first = examples.columns[feature], growth.order[feature], growth.spans[node, 0]
    left, right = all_on_the_right(growth, node, rules)
    for place in range(first + 1, growth.spans[node, 1] - rules.leaf_rows + 1):
        left, right = move_left(examples, order[place - 1], left, right, rules)
        below, above = float(x[order[place - 1]]), float(x[order[place]])
        if place - first >= rules.leaf_rows and below != above:
            cost = left.n * impurity_of(left, rules) + right.n * impurity_of(right, rules)
            if beats(cost, feature, best, left, right, rules):
                best = Cut(feature, place, halfway(below, above), cost)
    return best


@inlined
def halfway(below: float, above: float) -> float:
    return below / 2 + above / 2 if below / 2 + above / 2 < above else below


@inlined
def _tally(growth: Growth, examples: Examples, node: int) -> None:
    tally, starts, entries = growth.tallies[min(node, _TALLIES - 1)], examples.bins.starts, examples.bins.entries
    if not len(tally):
        return
    for slot in range(len(tally)):
        tally[slot, 0] = tally[slot, 1] = 0.0
    for row in growth.order[0, growth.spans[node, 0] : growth.spans[node, 1]]:
        target = examples.targets[row]
        for slot in entries[starts[row] : starts[row + 1]]:
            tally[slot, 0] += 1.0
            tally[slot, 1] += target


@inlined
def _tally_children(growth: Growth, examples: Examples, node: int) -> None:
    """Only the smaller child's rows are visited: the other has whatever else their parent had."""
    left, weight, tallies = int(growth.tree.child[node]), growth.tree.weight, growth.tallies
    smaller, larger = (left, left + 1) if weight[left] < weight[left + 1] else (left + 1, left)
    _tally(growth, examples, smaller)
    for slot in range(tallies.shape[1]):
        for part in range(2):
            tallies[larger, slot, part] = tallies[node, slot, part] - tallies[smaller, slot, part]


@inlined
def _best_between_bins(growth: Growth, examples: Examples, rules: Rules, node: int, feature: int, best: Cut) -> Cut:
    """`best_threshold`, passing a bin at a time. Only trees of numbers whose rows all weigh 1 are given bins."""
    tally, values = growth.tallies[min(node, _TALLIES - 1)], examples.bins.values
    lowest, end = examples.bins.firsts[feature], examples.bins.firsts[feature + 1]
    left, right = all_on_the_right(growth, node, rules)
    count, amount, below = right.n, right.sums[0], values[lowest]
    for slot in range(lowest + 1, end):
        count, amount = count - tally[slot, 0], amount - tally[slot, 1]
    for slot in range(lowest + 1, end):
        if tally[slot, 0]:
            if count:
                left, right = _with(left, 0, count, amount, rules), _with(right, 0, -count, -amount, rules)
            if min(left.n, right.n) >= rules.leaf_rows:
                cost = left.n * variance(left) + right.n * variance(right)
                if beats(cost, feature, best, left, right, rules):
                    threshold = halfway(float(below), values[slot])
                    best = Cut(feature, growth.spans[node, 0] + int(left.n), threshold, cost)
            count, amount, below = tally[slot, 0], tally[slot, 1], values[slot]
    return best


@inlined
def _is_binned(examples: Examples, feature: int) -> bool:
    return examples.bins.firsts[feature] < examples.bins.firsts[feature + 1]


@inlined
def _is_ordered(examples: Examples, feature: int) -> bool:
    """The first feature's order is always kept, since it lists each node's rows."""
    return feature == 0 or not _is_binned(examples, feature)


@inlined
def gini(side: Side) -> float:
    return 1 - side.total / side.n**2  # 1 − Σp², as p = count / n and total = Σ count²


@inlined
def entropy_of(side: Side) -> float:
    return np.log(side.n) - side.total / side.n  # −Σ p log p, as p = count / n and total = Σ count·log(count)


@inlined
def variance(side: Side) -> float:
    """Of numbers: mean(y²) − mean(y)², without the first part, whose sum over both sides is the same for any cut."""
    return -side.total / side.n**2


@inlined
def impurity_of(side: Side, rules: Rules) -> float:
    """Entropy or Gini impurity for classes, and the variance for numbers."""
    return entropy_of(side) if rules.entropy else gini(side) if len(side.sums) > 1 else variance(side)


@inlined
def all_on_the_right(growth: Growth, node: int, rules: Rules) -> tuple[Side, Side]:
    """The two sides of a threshold that lies below every row of the node."""
    n, left, right, total = growth.tree.weight[node], growth.sides[0], growth.sides[1], 0.0
    for slot in range(len(left)):
        left[slot], right[slot] = 0.0, n * growth.tree.values[node, slot]
        total += _term(right[slot], rules)
    return Side(0.0, left, 0.0), Side(n, right, total)


@inlined
def move_left(examples: Examples, row: int, left: Side, right: Side, rules: Rules) -> tuple[Side, Side]:
    """The sides after the threshold has passed one more row."""
    slot, weight = int(examples.slots[row]), float(examples.weights[row])
    amount = weight * float(examples.targets[row])
    return _with(left, slot, weight, amount, rules), _with(right, slot, -weight, -amount, rules)


@inlined
def beats(cost: float, feature: int, best: Cut, left: Side, right: Side, rules: Rules) -> bool:
    """Whether a cut costs less. In a tie the later threshold wins, but the earlier feature unless the rules say."""
    slack = _TIE * (left.n + right.n if len(left.sums) > 1 else -cost)
    if cost - slack > best.cost:
        return False
    return cost + slack < best.cost or feature == best.feature or rules.last_column


@inlined
def _with(side: Side, slot: int, weight: float, amount: float, rules: Rules) -> Side:
    before = side.sums[slot]
    side.sums[slot] = before + amount
    return Side(side.n + weight, side.sums, side.total + (_term(before + amount, rules) - _term(before, rules)))


@inlined
def _term(amount: float, rules: Rules) -> float:
    if rules.entropy:
        return amount * np.log(amount) if amount > 1e-9 else 0.0
    return amount * amount


@compiled
def descend(tree: Tree, size: int, points: Matrix, nodes: Vector) -> Vector:
    """Move each point on from `nodes`, in place, to its leaf in the tree of the first `size` nodes."""
    feature, threshold, child = tree.feature, tree.threshold, tree.child
    moving = np.empty(256, np.uint32)
    # A batch of points goes down a level at a time, so that the processor never has to guess where one will stop.
    for first in range(0, len(points), len(moving)):
        count = 0
        for point in range(first, min(first + len(moving), len(points))):
            moving[count] = point
            count += (child[nodes[point]] > 0) & (child[nodes[point]] < size)
        while count:
            still = 0
            for place in range(count):
                point = moving[place]
                node = nodes[point]
                node = np.uint32(child[node] + (points[point, feature[node]] > threshold[node]))
                nodes[point], moving[still] = node, point
                still += (child[node] > 0) & (child[node] < size)
            count = still
    return nodes


@inlined
def _is_mixed(examples: Examples, rows: Vector) -> bool:
    slots, targets = examples.slots, examples.targets
    place = 1
    while place < len(rows) and slots[rows[place]] == slots[rows[0]] and targets[rows[place]] == targets[rows[0]]:
        place += 1
    return place < len(rows)


@inlined
def _divide(growth: Growth, examples: Examples, node: int, chosen: Cut, depth: int) -> None:
    """Give the node two children, keeping every feature's order on both sides, so that nothing is sorted again."""
    feature, cut, threshold, _ = chosen
    tree, column = growth.tree, examples.columns[feature]
    first, last = growth.spans[node, 0], growth.spans[node, 1]
    tree.feature[node], tree.threshold[node], tree.child[node] = feature, threshold, growth.progress[1]
    # Children at the greatest depth are never searched, so one feature's order is enough to list their rows.
    for other in range(len(growth.order) if tree.depth[node] + 1 < depth else 1):
        if _is_ordered(examples, other) and (other != feature or _is_binned(examples, other)):
            rows = growth.order[other, first:last]
            if other == 0 or _varies(examples.columns[other], rows):  # if not, it will seem constant in any order
                _partition(rows, column, threshold, growth.waiting)
    _add_node(growth, examples, first, cut, tree.depth[node] + 1)
    _add_node(growth, examples, cut, last, tree.depth[node] + 1)
    if tree.depth[node] + 1 < depth and tree.child[node] < _TALLIES - 1:
        _tally_children(growth, examples, node)


@inlined
def _varies(column: Vector, ordered_rows: Vector) -> bool:
    return column[ordered_rows[0]] != column[ordered_rows[-1]]


@inlined
def _partition(rows: Vector, column: Vector, threshold: float, waiting: Vector) -> None:
    """Move the rows above the threshold to the end. The places are unsigned, which spares a test for negative ones."""
    lefts = rights = np.uintp(0)
    for row in rows:
        goes_left = column[row] <= threshold
        rows[lefts], waiting[rights] = row, row
        lefts, rights = lefts + np.uintp(goes_left), rights + np.uintp(not goes_left)
    for place in range(rights):
        rows[lefts + place] = waiting[place]


@inlined
def _add_node(growth: Growth, examples: Examples, first: int, last: int, depth: int) -> None:
    tree, node = growth.tree, growth.progress[1]
    growth.progress[1] += 1
    growth.spans[node, 0], growth.spans[node, 1], tree.depth[node] = first, last, depth
    sums, total = tree.values[node], 0.0
    for slot in range(len(sums)):
        sums[slot] = 0
    for place in range(first, last):
        row = growth.order[0, place]
        total += examples.weights[row]
        sums[examples.slots[row]] += examples.weights[row] * examples.targets[row]
    tree.weight[node] = total
    for slot in range(len(sums)):
        sums[slot] /= total
