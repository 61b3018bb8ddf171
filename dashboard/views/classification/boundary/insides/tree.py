"""The insides of the decision tree: its questions, drawn beside the rectangles that they cut."""

from dataclasses import replace
from typing import Any

import numpy as np

from ......engine.arrays import Array, Matrix, Vector
from ......engine.cache import cached
from ......engine.classification.studies.boundary import Boundary
from ......engine.classification.trees.splitting import Tree, best_threshold, entropy_of, gini
from ......engine.classification.trees.tree import impurity, mean_after
from ......engine.classification.wins import wins_of
from ......engine.data.wording import counted
from .....scene import Axis, Code, Frames, Lines, Metric, Plot, Points, Regions, Text, Track, marks, theme
from .....scene.words import number, percent
from ...shared.field import DEEPEST
from ...shared.words import at_most
from ..settings import BoundarySettings
from ..story import Story, called

_MOST_NODES = 63
_MOST_RECTANGLES = 1500
_BRIEF = 13  # letters
_LETTERS_ACROSS = 60  # about how many fit across the tree's panel


def tree_story(study: Boundary, s: BoundarySettings) -> Story:
    run, entropy = study.run, s.criterion == "entropy"
    tree = run.last.tree
    sizes, name = run.stack("size"), "entropy" if entropy else "Gini impurity"
    mixed = impurity(tree.values, entropy)
    everyone = f"all {tree.weight[0]:,.0f} training examples get {called(study, tree.values[0].argmax())}"
    captions = [f"No question yet: {everyone}. Their {name} is {number(mixed[0], 3)}."]
    sums = [f"The {name} of the root: {number(mixed[0])}"]
    for split, count in zip(run.steps[1:], run.numbers[1:], strict=True):
        node, sides = split.node, tree.child[split.node] + np.arange(2)
        yes, no = tree.weight[sides].astype(int).tolist()
        after = mean_after(tree, node, mixed)
        captions.append(
            f"Split {count:,} asks of {counted(yes + no, 'example')} whether {question(study, tree, node)}: "
            f"yes for {yes:,}, no for {no:,}. "
            f"Their {name} goes from {number(mixed[node], 3)} to {number(after, 3)}."
        )
        parts = [f"{rows:,}/{yes + no:,} × {number(mixed[side])}" for rows, side in zip((yes, no), sides, strict=True)]
        sums.append(f"Before: {number(mixed[node])}\nAfter: {' + '.join(parts)} = {number(after)}")
    # A node is born in the first frame whose tree holds it, and stops being a leaf when its children are.
    born = sizes.searchsorted(np.arange(len(mixed)), side="right")
    parted = np.where(tree.child > 0, born[tree.child], len(sizes))
    drawing = _drawing(study.unasked, born, parted, mixed)
    measure = r"H = -\sum_c p_c \log_2 p_c" if entropy else r"H = 1 - \sum_c p_c^2"
    drawn = min(len(mixed), _MOST_NODES)
    return Story(
        _with_path(study, tree, drawing, born),
        captions,
        step_name="Split",
        formula=[
            measure,
            r"\min_{j, \, t} \; \frac{n_\text{left}}{n} H(x_j \le t) + \frac{n_\text{right}}{n} H(x_j > t)",
        ],
        arithmetic=sums,
        code=Code.following(run, best_threshold, entropy_of if entropy else gini),
        field=_rectangles(study.unasked, born, parted),
        metrics=[Metric("Leaves", Frames([f"{(size + 1) // 2:,}" for size in sizes]), "The regions that it has made.")],
        notes=[f"The drawing shows the first {drawn} of the tree's {len(mixed):,} nodes."]
        if drawn < len(mixed)
        else [],
        hint="Hover over or tap a node or a rectangle to see the other. Drag the query to follow its path.",
    )


def question(study: Boundary, tree: Tree, node: int, longest: int = 40) -> str:
    """What a row must satisfy to go left."""
    feature = tree.feature[node]
    reach = np.ptp(study.problem.rows[study.training.drawn, feature])
    return at_most(study.problem.encoder, feature, tree.threshold[node], reach, longest)


def _layout(child: Vector) -> Vector:
    """Leaves evenly spaced from left to right, and each parent halfway between its children."""
    widths, starts, x = np.ones(len(child)), np.zeros(len(child)), np.zeros(len(child))
    parents = np.flatnonzero(child)
    for node in parents[::-1]:
        widths[node] = widths[child[node]] + widths[child[node] + 1]
    for node in parents:
        starts[child[node]], starts[child[node] + 1] = starts[node], starts[node] + widths[child[node]]
    x[:] = starts + 0.5
    for node in parents[::-1]:
        x[node] = (x[child[node]] + x[child[node] + 1]) / 2
    return x / widths[0]


@cached
def _drawing(study: Boundary, born: Vector, parted: Vector, mixed: Vector) -> tuple[Plot, Matrix]:
    tree = study.run.last.tree
    count = min(len(tree.child), _MOST_NODES)
    child = np.where(tree.child[:count] < count, tree.child[:count], 0)
    places = marks.xy(_layout(child), -tree.depth[:count])
    parents = np.flatnonzero(child)
    children = (child[parents, None] + np.arange(2)).ravel()
    labels, share = tree.values[:count].argmax(axis=1), tree.weight[:count] / tree.weight[0]
    asked = [question(study, tree, node) if tree.child[node] else "nothing" for node in range(count)]
    answers = [f"{called(study, label)} ({percent(tree.values[node, label], 0)})" for node, label in enumerate(labels)]
    hover = {"asks": asked, "examples": tree.weight[:count], "mostly": answers, "impurity": mixed[:count]}
    levels = max(int(tree.depth[count - 1]), 2)
    # Where the levels are close together, only the questions that many rows meet are written.
    texts = {node: question(study, tree, node, 16) for node in parents.tolist() if levels <= 7 or share[node] > 0.25}
    written = _with_room(places, texts)
    latest = study.run.stack("node")
    latest = np.where((latest[:, None] >= 0) & (latest[:, None] < count), places[latest.clip(0, count - 1)], np.nan)
    cut_off = np.flatnonzero((child == 0) & (tree.child[:count] > 0))
    # Short questions stand on the side that no branch comes from: left children have odd numbers.
    # A long one would reach over other nodes there.
    sides: dict[Any, list[int]] = {}
    brief = all(len(texts[node]) <= _BRIEF for node in written)
    for node in written:
        side = "above" if node == 0 or not brief else "above left" if node % 2 else "above right"
        sides.setdefault(side, []).append(node)
    stubs = marks.segments(places[cut_off], places[cut_off] - [0, 0.45])
    above = places + np.array([0, 0.06])
    tracks = [
        Lines(
            marks.segments(places[parents.repeat(2)], places[children]), colour=theme.MUTED,
            width=1 + 4 * np.sqrt(share[children]), born=born[children], opacity=0.6, name="branches",
        ),
        Lines(stubs, colour=theme.MUTED, dash="dot", born=parted[cut_off]),
        Points(Frames(latest[:, None]), colour=theme.ACCENT, size=30, opacity=0.3),
        Points(
            places, group=study.plane.groups(labels), size=7 + 11 * np.sqrt(share), born=born[:count], link="node",
            hover=hover, name="nodes",
        ),
        *(
            Text(above[nodes], [texts[node] for node in nodes], place=side, born=parted[nodes], name="questions")
            for side, nodes in sides.items()
        ),
    ]  # fmt: skip
    x, y = Axis(range=(-0.05, 1.05), hidden=True), Axis(range=(-levels - 0.5, 0.3 + 0.1 * levels), hidden=True)
    return Plot("insides", "The tree: yes goes left, no goes right", tracks, x=x, y=y), places


def _with_room(places: Matrix, texts: dict[int, str]) -> list[int]:
    """The nodes whose question can be written without running into another on its level."""
    written: list[int] = []
    for node, text in texts.items():
        half = len(text) / _LETTERS_ACROSS / 2
        level = [other for other in written if places[other, 1] == places[node, 1]]
        clear = all(
            abs(places[other, 0] - places[node, 0]) > half + len(texts[other]) / _LETTERS_ACROSS / 2 for other in level
        )
        if clear and half - 0.05 < places[node, 0] < 1.05 - half:
            written.append(node)
    return written


def _with_path(study: Boundary, tree: Tree, drawing: tuple[Plot, Matrix], born: Vector) -> Plot:
    """The drawing, with the way that the query goes down it."""
    plot, places = drawing
    path = [0]
    while 0 < tree.child[node := path[-1]] < len(places):
        path.append(tree.child[node] + int(study.query_point[tree.feature[node]] > tree.threshold[node]))
    trail = Lines(
        marks.segments(places[path[:-1]], places[path[1:]]),
        colour=theme.ACCENT,
        width=3,
        born=born[path[1:]],
        name="path",
    )
    return replace(plot, tracks=[plot.tracks[0], trail, *plot.tracks[1:]])


def _boxes(study: Boundary, tree: Tree) -> tuple[Vector, Array] | None:
    """The nodes that the picture passes through, and each one's (left, right, bottom, top)."""
    if study.plane.features is None:
        return None
    boxes = {0: list(study.plane.extent)}
    nodes = [0]
    for node in nodes:
        feature, threshold, child = tree.feature[node], tree.threshold[node], int(tree.child[node])
        if child and feature in study.plane.features:
            low = 2 * study.plane.features.index(feature)
            boxes[child], boxes[child + 1] = boxes[node].copy(), boxes[node].copy()
            boxes[child][low + 1] = boxes[child + 1][low] = min(max(threshold, boxes[node][low]), boxes[node][low + 1])
            nodes += [child, child + 1]
        elif child:
            nodes.append(child + int(study.query_point[feature] > threshold))
            boxes[nodes[-1]] = boxes[node]
        if len(nodes) > _MOST_RECTANGLES:
            return None
    return np.array(nodes), np.array([boxes[node] for node in nodes])


@cached
def _rectangles(study: Boundary, born: Vector, parted: Vector) -> list[Track] | None:
    """The exact regions, where the picture has them; otherwise the usual field is drawn."""
    tree = study.run.last.tree
    if (found := _boxes(study, tree)) is None:
        return None
    nodes, edges = found
    outlines, shares = marks.boxes(*edges.T), tree.values[nodes]
    life: dict[str, Any] = {"born": born[nodes], "dies": parted[nodes]}
    hover = {"training examples": tree.weight[nodes], "share of the winner": shares.max(axis=1)}
    fill = DEEPEST * (0.12 + 0.88 * wins_of(shares.T).lead)
    winner = study.plane.groups(shares.argmax(axis=1))
    across, up = study.plane.features or (-1, -1)
    splits = np.flatnonzero((tree.child[nodes] > 0) & np.isin(tree.feature[nodes], (across, up)))
    parents, cuts = nodes[splits], edges[splits].reshape(-1, 2, 2)
    # A cut is its parent's box, squeezed flat onto the threshold.
    flat = (np.arange(len(splits)), (tree.feature[parents] == up).astype(int))
    cuts[flat] = tree.threshold[parents].clip(*cuts[flat].T)[:, None]
    return [
        # A clear raster holds the axes to the same window as every other model's field does.
        Regions(np.full((1, 1), -1), extent=study.plane.extent, line=None),
        Lines(outlines, colour=theme.ACCENT, fill=0.2, born=born[nodes], link="node", ids=nodes, only_hovered=True),
        Lines(outlines, group=winner, fill=fill, width=0, link="node", ids=nodes, hover=hover, name="regions", **life),
        Lines(
            cuts.swapaxes(1, 2),
            width=np.maximum(2.6 - 0.35 * tree.depth[parents], 0.8),
            born=parted[parents],
            name="boundary",
        ),
    ]
