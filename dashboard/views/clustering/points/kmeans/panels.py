"""The marks of k-means on points: cells, spokes, trails and centres, and the panels beside them."""

from typing import Any

import numpy as np

from ......engine.arrays import Array, Matrix
from ......engine.clustering.kmeans import Assign, Move
from ......engine.clustering.nearest import Distance, nearest
from ......engine.clustering.studies.steering import Edited, Step
from ......engine.run import evenly
from .....scene import Axis, Frames, Grid, Lines, Plot, Points, Regions, Text, Track, marks, theme
from .....scene.words import number
from ...shared.canvas import Canvas

_SPOKE_VERTICES = 60_000
_CELL_SCORES = 3_000_000


def labels_by_frame(canvas: Canvas, steps: list[Step], distance: Distance) -> Matrix:
    """(frames, drawn rows): each point's cluster, or -1 while it has none."""
    drawn, labels = np.asfortranarray(canvas.drawn), np.full((len(steps), len(canvas.rows)), -1, np.int8)
    for frame, step in enumerate(steps[1:], 1):
        before = labels[frame - 1]
        labels[frame] = nearest(drawn, step.centres, distance)[0] if isinstance(step, Assign) else before
        if isinstance(step, Move):
            for cluster, row in step.revived:
                labels[frame, canvas.rows == row] = cluster
        elif isinstance(step, Edited) and step.verb == "remove":
            labels[frame] = np.where(before == step.centre, -1, before - (before > step.centre))
    return labels


def centre_paths(canvas: Canvas, steps: list[Step]) -> tuple[Array, Matrix]:
    """Every centre that ever exists: where it is drawn (frames, centres, 2), and its number, or -1, in each frame."""
    alive: list[int] = []
    history, count = [], 0
    for step in steps:
        if isinstance(step, Edited) and step.verb == "remove":
            alive = alive[: step.centre] + alive[step.centre + 1 :]
        new = len(step.centres) - len(alive)
        alive, count = [*alive, *range(count, count + new)], count + new
        history.append(alive)
    places, numbers = np.full((len(steps), count, 2), np.nan), np.full((len(steps), count), -1)
    for frame, (step, alive) in enumerate(zip(steps, history, strict=True)):
        places[frame, alive], numbers[frame, alive] = canvas.to_plot(step.centres), np.arange(len(alive))
    return places, numbers


def centre_tracks(
    places: Array, numbers: Matrix, *, small: bool = False, given: bool = False, **style: Any
) -> list[Track]:
    """The centres, numbered, and the trails behind them. They are `given` when the start is part of the question."""
    where, group = Frames(places, glide=True), Frames(numbers)
    reveal = Frames(np.arange(1.0, len(places) + 1), glide=True)
    trails = Lines(places.swapaxes(0, 1), name="trails", reveal=reveal, width=1.5, dots=0 if small else 5)
    if small:
        return [trails, Points(where, name="centres", group=group, marker=0, size=12, edge=theme.INK, given=given)]
    names = Frames([[str(each + 1) for each in row] for row in numbers.tolist()])
    return [
        trails,
        Points(where, size=28, colour=theme.ACCENT, edge=theme.PAPER, given=given),
        Points(
            where,
            name="centres",
            group=group,
            marker=0,
            size=21,
            edge=theme.PAPER,
            link="cluster",
            ids=group,
            given=given,
            **style,
        ),
        Text(where, names, colour="#ffffff", halo=False, bold=True, size=0.95, given=given),
    ]


def spokes(canvas: Canvas, steps: list[Step], labels: Matrix) -> list[Track]:
    """A line from each point to its centre; on a crowded plot, from some of them."""
    some = evenly(len(canvas.rows), max(min(500, _SPOKE_VERTICES // (2 * len(steps))), 1))
    starts, few = canvas.xy[some], len(some) <= 60
    ends = np.array(
        [np.vstack([canvas.to_plot(step.centres), (0, 0)])[own[some]] for step, own in zip(steps, labels, strict=True)]
    )
    ends = np.where(labels[:, some, None] < 0, starts, ends)  # unattached spokes grow out of their points
    return [
        Lines(
            Frames(marks.segments(starts, ends), glide=True),
            name="spokes",
            group=Frames(labels[:, some]),
            width=2 if few else 1,
            opacity=0.6 if few else 0.3,
        )
    ]


def cells(canvas: Canvas, steps: list[Step], distance: Distance, *, small: bool = False) -> list[Track]:
    """Voronoi cells. A principal plane gets none: they would contradict the points that lie off it."""
    if not canvas.flat:
        return []
    moved = [not isinstance(step, Assign) for step in steps]
    layouts = [step.centres for step, new in zip(steps, moved, strict=True) if new]
    across = int(np.clip(np.sqrt(1.5 * _CELL_SCORES / sum(map(len, layouts))), 24, 48 if small else 90))
    extent = canvas.extent
    x, y = marks.cell_centres(extent, across, 2 * across // 3)
    along_x = canvas.from_plot(marks.xy(x, y[0]))[:, 0]
    along_y = canvas.from_plot(marks.xy(x[0], y))[:, -1] if canvas.space.points.shape[1] == 2 else None
    unit = 2.5 * np.ptp(along_x) / across or 1.0  # just enough to place a border between cells: it is not soft
    winners, margins = [], []
    for layout in layouts:
        dx = np.abs(along_x - layout[:, :1])[:, None, :] / unit
        dy = np.zeros((1, len(y), 1)) if along_y is None else np.abs(along_y - layout[:, 1:])[:, :, None] / unit
        gaps = dx + dy if distance == "manhattan" else np.sqrt(dx**2 + dy**2)
        first, second, winner = np.inf, np.inf, np.full(gaps.shape[1:], -1, np.int8)
        for cluster, gap in enumerate(gaps):
            winner[gap < first] = cluster
            first, second = np.minimum(first, gap), np.minimum(second, np.maximum(first, gap))
        winners.append(winner)
        lead = np.minimum(second - first, 1) if len(layout) else np.ones(winner.shape)
        margins.append((255 * lead).astype(np.uint8))
    index = np.cumsum(moved) - 1
    winner, margin = Frames(np.array(winners), index), Frames(np.array(margins), index)
    return [Regions(winner, name="cells", margin=margin, extent=extent, strength=0.13, line=theme.MUTED, width=1.2)]


def falling(inertia: Matrix, steps: list[Step]) -> Plot:
    frames = np.arange(len(steps))
    assigns = [frame for frame, step in enumerate(steps) if isinstance(step, Assign)]
    iterations = np.interp(frames, [0, *assigns], np.arange(len(assigns) + 1))
    curve, moves = marks.xy(iterations, inertia), np.array([isinstance(step, Move) for step in steps])
    tracks = [marks.growing(curve), Points(curve, hollow=~moves, born=frames, size=7 if len(steps) <= 40 else 0)]
    top = float(np.nanmax(inertia)) or 1.0
    return Plot(
        "inertia",
        "Inertia (the loss)",
        tracks,
        x=Axis("iteration", (0, len(assigns) + 0.25), whole=True),
        y=Axis(range=(0, 1.1 * top)),
        timeline=iterations,
    )


def centre_table(canvas: Canvas, steps: list[Step]) -> Grid:
    names, most = canvas.space.encoder.names[:2], max(len(step.centres) for step in steps)
    tables = []
    for step in steps:
        units = canvas.space.encoder.to_units(step.centres)[:, :2].tolist()
        sizes = [f"{size:,.0f}" for size in step.sizes] if isinstance(step, Assign | Move) else ["–"] * len(units)
        rows = [
            [str(n + 1), size, *(number(value, 3) for value in row)]
            for n, (size, row) in enumerate(zip(sizes, units, strict=True))
        ]
        tables.append(rows + [[""] * (2 + len(names))] * (most - len(rows)))
    born = [next(frame for frame, step in enumerate(steps) if len(step.centres) > n) for n in range(most)]
    swatches = Frames(
        [[theme.colour_of(n) if n < len(step.centres) else theme.PAPER for n in range(most)] for step in steps]
    )
    return Grid(
        "centres",
        "Centroids",
        ["cluster", "points", *names],
        Frames(tables),
        swatches=swatches,
        born=born,
        link="cluster",
        detail=True,
    )


def chances(canvas: Canvas, seeds: list[Matrix], distance: Distance) -> Matrix:
    """Dot sizes while k-means++ draws: a point's area grows with its chance of being drawn next."""
    sizes = np.full((len(seeds), len(canvas.rows)), canvas.dot_size, np.float32)
    for frame, centres in enumerate(seeds[1:-1], 1):
        costs = nearest(canvas.drawn, centres, distance)[1]
        sizes[frame] = canvas.dot_size * np.sqrt(0.06 + 2.6 * costs / (costs.max() or 1))
    return sizes
