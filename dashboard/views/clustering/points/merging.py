"""Agglomerative clustering: groups merging on the plot, and the dendrogram that records it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .....engine.arrays import Array, Matrix, Vector
from .....engine.cache import cached
from .....engine.clustering.agglomerative import LINKAGES, Merge, agglomerate, cut
from .....engine.clustering.studies.merging import MergeTree, tree_cut
from .....engine.clustering.studies.steering import MOST_CLUSTERS
from .....engine.data.wording import counted
from ....scene import (
    Axis,
    Changes,
    Code,
    Counter,
    Frames,
    Gesture,
    Key,
    Lines,
    Metric,
    Plot,
    Scene,
    Sweep,
    Track,
    marks,
    theme,
)
from ....scene.frames import pace
from ....scene.words import number
from ..shared.canvas import Canvas
from . import guides, starting
from .outcome import Outcome, beside, too_few
from .settings import Settings

_FORMULAS = {
    "ward": r"d(A, B)^2 = \frac{2 n_A n_B}{n_A + n_B} \, \| \mu_A - \mu_B \|^2",
    "single": r"d(A, B) = \min_{a \in A, b \in B} \| a - b \|",
    "complete": r"d(A, B) = \max_{a \in A, b \in B} \| a - b \|",
    "average": r"d(A, B) = \frac{1}{n_A n_B} \sum_{a \in A, b \in B} \| a - b \|",
}
# What the code computes: the same distance from a cluster C to a new union, given those to its two parts.
_PARTS = r"a = d(C, A), \quad b = d(C, B), \quad d(C, A \cup B)"
_UPDATES = {
    "ward": _PARTS + r"^2 = \quad \frac{(n_A + n_C) a^2 + (n_B + n_C) b^2 - n_C \, d(A, B)^2}{n_A + n_B + n_C}",
    "single": _PARTS + r" = \min(a, b)",
    "complete": _PARTS + r" = \max(a, b)",
    "average": _PARTS + r" = \frac{n_A a + n_B b}{n_A + n_B}",
}


class Dendrogram(NamedTuple):
    brackets: Array  # (merges, 4, 2) the dendrogram
    links: Array  # (merges, 2, 2) on the plot, between the middles of the two clusters
    counts: list[int]  # how many clusters each frame has
    labels: Matrix  # (frames, points)


def outcome(s: Settings, canvas: Canvas) -> Outcome:
    linkage, count = s.linkage, len(canvas.rows)
    found = tree_cut(canvas.space, linkage, s.k, s.cut)
    tree, k, height = found.tree, found.k, found.height
    merges, levels = tree.run.steps, tree.levels
    brackets, links, counts, labels = _lay_out(tree, canvas.xy)
    if k not in counts:
        place = sum(each > k for each in counts)
        counts, labels = [*counts[:place], k, *counts[place:]], np.insert(labels, place, _colours(merges, k), axis=0)
    done = count - np.array(counts)
    born = marks.arrivals(done, count - 1)

    def drag(gesture: Gesture) -> Changes:
        level = max(gesture.y, 0)
        return {"cut": level, "k": min(tree.clusters_at(level), MOST_CLUSTERS)}

    below = np.arange(1, count) <= count - k
    branches = np.where(below, cut(merges, k)[[merge.keeper for merge in merges]], -1)
    dendrogram: list[Track] = [
        marks.level(height, theme.ACCENT, name="level"),
        marks.handles([(0.965 * count, height)], drag, name="cut"),
    ]
    tracks: list[Track] = [canvas.dots(Frames(labels), marker=starting.markers(s, canvas))]
    if merges:
        dendrogram[:0] = [
            Lines(brackets, colour=theme.FAINT, width=1.2),
            Lines(brackets, name="merges", group=branches, born=born, width=1.6),
        ]
        tracks.insert(0, Lines(links, name="merge", born=born, dies=born + 1, width=2))
    scene = Scene(
        [
            canvas.plot(
                "points",
                f"{canvas.title}: {linkage.capitalize()} linkage",
                tracks,
                legend=[Key("latest merge", theme.INK, dash="solid")],
            ),
            Plot(
                "tree",
                f"Dendrogram (merge tree), cut at k = {k}",
                dendrogram,
                x=Axis(range=(-0.02 * count - 1, 1.02 * count), hidden=True),
                y=Axis("distance at the merge", (-0.04 * levels[-1], levels[-1])),
            ),
            replace(beside(canvas, min(k, 12), s.seed, found.grouping), detail=True),
        ],
        _captions(canvas, merges, done, k),
        layout=["points points points tree tree"] * 3 + ["points points points kmeans kmeans"] * 2,
        results=found.results,
        seconds=pace(len(counts), 11, 0.6),
        guide=guides.MERGING,
        counter=Counter("k", counts),
        simple_layout=["points points points tree tree"],
        focus=counts.index(k),
        sweep=Sweep("k", [each if each <= MOST_CLUSTERS else None for each in counts]),
        phases=["Merge"] * (len(counts) - 1) + [""],
        hint="Drag the cut up or down the dendrogram. A tall gap between merges marks a natural k.",
        metrics=[
            Metric("Clusters", Frames([f"{each:,}" for each in counts]), "How many clusters are left at this step.")
        ],
        notes=tree.notes,
        notices=too_few(k, s.k if s.cut is None else k),
        formula=[r"\text{merge the pair with the least}", _FORMULAS[linkage], _UPDATES[linkage]],
        arithmetic=[f"least d(A, B) = {number(levels[each])}" if each else "No merges yet." for each in done],
        code=Code.following(tree.run, LINKAGES[linkage], steps=np.maximum(done - 1, 0).tolist())
        if merges
        else Code.of(agglomerate),
    )
    return Outcome(scene, found)


@cached
def _lay_out(tree: MergeTree, xy: Matrix) -> Dendrogram:
    merges, count = tree.run.steps, len(xy)
    # Undoing the merges in turn gives every cluster its own stretch of the axis.
    left, sizes = np.zeros(count), [1] * count
    absorbed_sizes = []
    for keeper, absorbed, _, size in merges:
        absorbed_sizes.append(sizes[absorbed])
        sizes[keeper] = size
    for (keeper, absorbed, _, size), taken in zip(merges[::-1], absorbed_sizes[::-1], strict=True):
        left[absorbed] = left[keeper] + size - taken
    tips, middles, brackets, links = [(x, 0.0) for x in left.tolist()], xy.copy(), [], []
    for (keeper, absorbed, height, size), taken in zip(merges, absorbed_sizes, strict=True):
        a, b = tips[keeper], tips[absorbed]
        brackets.append((a, (a[0], height), (b[0], height), b))
        links.append(middles[[keeper, absorbed]])
        tips[keeper] = ((a[0] + b[0]) / 2, height)
        middles[keeper] += (middles[absorbed] - middles[keeper]) * taken / size
    counts = sorted(
        {*np.geomspace(count, min(count, 12), 30).round().astype(int).tolist(), *range(1, min(count, 12))}, reverse=True
    )
    labels = np.array([_colours(merges, k) for k in counts])
    return Dendrogram(np.array(brackets), np.array(links), counts, labels)


def _colours(merges: list[Merge], k: int) -> Vector:
    """Clusters as colour numbers. A point that is still alone is grey, unless there are few."""
    labels = cut(merges, k)
    alone = (np.bincount(labels)[labels] == 1) & (k > len(theme.COLOURS))
    return np.where(alone, -1, labels).astype(np.int16)


def _captions(canvas: Canvas, merges: list[Merge], done: Vector, k: int) -> list[str]:
    count = len(merges) + 1
    captions = [f"Each of the {counted(count, 'point')} starts as a cluster of its own.{canvas.aside}"]
    for before, now in zip(done.tolist(), done[1:].tolist(), strict=False):
        merge, left = merges[now - 1], count - now
        if now - before > 1:
            text = f"{now - before} more merges, closest pair first, up to a height of {number(merge.height, 3)}."
        else:
            text = (
                f"The closest two clusters, {number(merge.height, 3)} apart, merge into one of {merge.size:,} points."
            )
        text += f" {counted(left, 'cluster is', 'clusters are')} left."
        if left == k and now < len(merges):
            text += f" The cut stops here: the next merge would need {number(merges[now].height, 3)}."
        elif left < k:
            text += f" This is above the cut, which keeps {k}."
        captions.append(text)
    return captions
