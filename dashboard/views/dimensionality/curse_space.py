"""Uniform points in ever more dimensions: the cells they leave empty, and the distances between them."""

from typing import TYPE_CHECKING

import numpy as np

from ....engine.arrays import Array, Matrix
from ....engine.dimensionality.curse import filling_cells, side_holding, spreading_distances
from ....engine.run import record
from ...scene import Axis, Code, Download, Frames, Lines, Metric, Plot, Points, Scene, Text, marks, theme
from ...scene.words import counted, number, percent, raised
from ..memo import remember
from .pictures import board

if TYPE_CHECKING:
    from .curse import Settings

_MOST_CUTS = 260  # finer grid lines than this would only be a grey wash
_LADDER = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000)
_IMPORTS = "import numpy as np\n\nfrom mlscope.engine.dimensionality.curse import "


def cells(s: "Settings") -> Scene:
    most = 2 * int(np.log(_MOST_CUTS) / np.log(s.bins))
    points = np.random.default_rng(s.seed).random((most, s.points)).T
    run = record(filling_cells(points, s.bins), most)
    dimensions, totals, occupied = np.arange(1, most + 1), run.stack("total"), run.stack("occupied")
    shares = occupied / totals

    def share(d: int) -> str:
        return f"{number(100 * shares[d - 1], 3)}%"

    captions = [
        f"With {counted(d, 'dimension')} there are {step.total:,} cells, and {s.points:,} points reach "
        f"{step.occupied:,} of them: {share(d)}." + (f" The new axis cuts each cell in {s.bins}." if d > 2 else "")
        for d, step in enumerate(run.steps, start=1)
    ]
    x = Axis("dimensions", (0.7, most + 0.3), ticks={float(d): str(d) for d in dimensions[:: 1 + most // 10]})
    growth = [
        Lines(marks.xy([0.7, most - 0.8], s.points), colour=theme.BLUE, dash="dash", label="points"),
        marks.growing(marks.xy(dimensions, totals), colour=theme.ACCENT, dots=6),
    ]
    reached = [marks.growing(marks.xy(dimensions, 100 * shares), colour=theme.BLUE, dots=6)]
    table = {"dimensions": dimensions, "cells": totals, "occupied": occupied, "expected": run.stack("expected")}
    return Scene(
        [
            _nested_cells(points, s.bins),
            Plot("growth", "Cells", growth, x=x, y=Axis("how many", log=True), timeline=dimensions),
            Plot("reached", "Cells that hold a point", reached, x=x, y=Axis("%", (-4, 106)), timeline=dimensions),
        ],
        captions,
        results=lambda: table,
        seconds=1.1,
        phases=["Add a dimension"] * (most - 1) + [""],
        hint=f"To fill just one more dimension as well, you would need {s.bins} times the points.",
        metrics=[
            Metric("Dimensions", Frames([str(d) for d in dimensions])),
            Metric("Cells", Frames([f"{total:,}" for total in totals])),
            Metric("Points", f"{s.points:,}"),
            Metric("Cells with a point", Frames([share(d) for d in dimensions.tolist()])),
        ],
        formula=[r"\text{cells} = b^d, \quad E[\text{occupied}] = b^d \left(1 - (1 - b^{-d})^n\right)"],
        arithmetic=[
            f"{s.bins}{raised(d)} = {step.total:,} cells; occupied: {number(step.expected)} expected, "
            f"{step.occupied:,} seen"
            for d, step in enumerate(run.steps, start=1)
        ],
        code=Code.following(run),
        script=lambda: (
            f"{_IMPORTS}filling_cells\n\npoints = np.random.default_rng({s.seed}).random(({most}, {s.points})).T\n"
            f"results = {{'occupied': [step.occupied for step in filling_cells(points, {s.bins})]}}\n"
        ),
        downloads=[Download.table("Cells", "cells.csv", lambda: table)],
    )


def _nested_cells(points: Matrix, bins: int) -> Plot:
    """Odd axes cut the page from side to side, and even ones from top to bottom, each inside the cells so far."""
    corner, size = np.zeros((len(points), 2)), np.ones(2)
    within = np.full((len(points), 2), 0.5)
    places, boxes, grids = [], [], []
    for axis, coordinate in enumerate(points.T):
        way = axis % 2
        size[way] /= bins
        part, within[:, way] = np.divmod(coordinate * bins, 1)
        corner[:, way] += part * size[way]
        places.append(corner + within * size)
        left, bottom = corner[np.unique(corner @ [1e6, 1], return_index=True)[1]].T
        boxes.append(marks.boxes(left, left + size[0], bottom, bottom + size[1]))
        grids.append(_grid(*np.rint(1 / size).astype(int)))
    fading = np.array([min(1, 40 / len(grid)) for grid in grids])
    tracks = [
        Lines(Frames(boxes), colour=theme.SKY, fill=0.45, width=0),
        Lines(Frames(grids), colour=theme.MUTED, width=1, opacity=Frames(0.15 + 0.6 * fading), given=True),
        Points(Frames(np.array(places), glide=True), colour=theme.BLUE, size=4, given=True),
    ]
    titles = [f"{bins}{raised(d)} cells; the shaded ones hold a point" for d in range(1, len(places) + 1)]
    edges = Axis(range=(-0.005, 1.005), hidden=True)
    return Plot("cells", Frames(titles), tracks, x=edges, y=edges)


def _grid(across: int, up: int) -> Array:
    x, y = np.linspace(0, 1, across + 1), np.linspace(0, 1, up + 1)
    return np.vstack([marks.segments(marks.xy(x, 0), marks.xy(x, 1)), marks.segments(marks.xy(0, y), marks.xy(1, y))])


def distances(s: "Settings") -> Scene:
    ladder = [*(d for d in _LADDER if d < s.dimensions), s.dimensions]
    run = remember(
        (s.points, s.dimensions, s.seed), lambda: record(spreading_distances(s.points, ladder, s.seed), len(ladder))
    )
    lengths, contrasts = run.stack("distances"), run.stack("contrast")
    nearest, farthest, sides = lengths.min(axis=1), lengths.max(axis=1), side_holding(0.01, np.array(ladder))
    radii = lengths / farthest[:, None]

    counts = np.array([np.histogram(each, 40, (0, 1))[0] for each in radii]) * 100 / radii.shape[1]
    bars = marks.bars((np.arange(40) + 0.5) / 40, counts, 1 / 44)
    histogram = [Lines(Frames(bars, glide=True), colour=theme.BLUE, fill=0.8, width=0)]
    falling = [
        Lines(marks.horizontal(1), colour=theme.MUTED, dash="dash", width=1),
        marks.growing(marks.xy(ladder, contrasts), colour=theme.ACCENT, dots=6),
    ]
    table = {"dimensions": ladder, "nearest": nearest, "farthest": farthest, "contrast": contrasts, "cube_side": sides}
    return Scene(
        [
            _rings(radii),
            Plot("spread", "The distances", histogram, x=Axis("share of the farthest", (0, 1)), y=Axis("% of points")),
            Plot(
                "contrast", "Farthest ÷ nearest", falling, timeline=ladder,
                x=Axis("dimensions", log=True), y=Axis(range=(0.7, 1.5 * contrasts.max()), log=True),
            ),
        ],
        [
            f"In {counted(d, 'dimension')} the farthest point is {number(contrast, 3)} times as far as the nearest. "
            f"A cube that holds just 1% of the space needs {percent(side)} of every axis."
            for d, contrast, side in zip(ladder, contrasts, sides, strict=True)
        ],
        results=lambda: table,
        seconds=0.8,
        focus=len(ladder) - 1,
        hint="Each dot lies at its true distance from the centre, in a direction that means nothing.",
        metrics=[
            Metric("Dimensions", Frames([f"{d:,}" for d in ladder])),
            Metric("Nearest", Frames([number(value, 3) for value in nearest])),
            Metric("Farthest", Frames([number(value, 3) for value in farthest])),
            Metric("Farthest ÷ nearest", Frames([number(value, 3) for value in contrasts])),
        ],
        formula=[r"\lVert x - q \rVert = \sqrt{\sum_{k=1}^{d} (x_k - q_k)^2}, \quad \text{side} = 0.01^{1/d}"],
        arithmetic=[
            f"{number(far)} ÷ {number(near)} = {number(far / near)}"
            for near, far in zip(nearest, farthest, strict=True)
        ],
        code=Code.following(run),
        script=lambda: (
            f"{_IMPORTS}spreading_distances\n\nsteps = spreading_distances({s.points}, {ladder}, seed={s.seed})\n"
            "results = {'contrast': np.array([step.contrast for step in steps])}\n"
        ),
        downloads=[Download.table("Distances", "distances.csv", lambda: table)],
    )  # fmt: skip


def _rings(radii: Matrix) -> Plot:
    angles = np.arange(radii.shape[1]) * np.pi * (3 - np.sqrt(5))  # the golden angle spreads any number evenly
    inner, circle = radii.min(axis=1), marks.ellipses([0, 0], np.eye(2), 1)
    tracks = [
        Lines(circle, colour=theme.MUTED, width=1.5, dash="dash"),
        Lines(Frames(inner[:, None, None] * circle, glide=True), colour=theme.ACCENT, width=1.5, fill=0.08),
        Points(
            Frames(radii[..., None] * marks.xy(np.cos(angles), np.sin(angles)), glide=True),
            colour=theme.BLUE, size=5, opacity=0.8, given=True,
        ),
        Points([[0, 0]], colour=theme.INK, size=11, marker=theme.DIAMOND, given=True),
        Text([[0.72, 0.72]], ["farthest"], colour=theme.MUTED, place="above right"),
        Text(Frames(marks.xy(0, inner)[:, None], glide=True), ["nearest"], colour=theme.ACCENT, place="below"),
    ]  # fmt: skip
    return board("rings", "Every other point, as seen from the first", tracks, (-1.05, 1.05, -1.05, 1.05))
