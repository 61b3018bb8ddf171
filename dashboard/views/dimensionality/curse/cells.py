"""Uniform points in ever more dimensions, and the cells that they leave empty."""

import numpy as np

from .....engine.arrays import Array, Matrix
from .....engine.data.wording import counted
from .....engine.dimensionality.studies.empty_space import occupancy
from ....scene import Axis, Code, Counter, Download, Frames, Lines, Metric, Plot, Points, Scene, marks, theme
from ....scene.words import number, raised
from .guide import CELLS
from .settings import Settings


def cells(s: Settings) -> Scene:
    study = occupancy(s.points, s.bins, s.seed)
    run, most = study.run, study.points.shape[1]
    dimensions, totals, shares = np.arange(1, most + 1), run.stack("total"), study.shares

    def share(d: int) -> str:
        return f"{number(100 * shares[d - 1], 3)}%"

    captions = [
        f"With {counted(d, 'dimension')} there are {step.total:,} cells, and {s.points:,} examples reach "
        f"{step.occupied:,} of them: {share(d)}." + (f" The new axis cuts each cell in {s.bins}." if d > 2 else "")
        for d, step in enumerate(run.steps, start=1)
    ]
    x = Axis("dimensions", (0.7, most + 0.3), ticks={float(d): str(d) for d in dimensions[:: 1 + most // 10]})
    growth = [
        Lines(marks.xy([0.7, most - 0.8], s.points), colour=theme.BLUE, dash="dash", label="examples", name="examples"),
        marks.growing(marks.xy(dimensions, totals), colour=theme.ACCENT, dots=6, name="cells"),
    ]
    reached = [marks.growing(marks.xy(dimensions, 100 * shares), colour=theme.BLUE, dots=6, name="covered")]
    return Scene(
        [
            _nested_cells(study.points, s.bins),
            Plot("growth", "Cells", growth, x=x, y=Axis("how many", log=True), timeline=dimensions),
            Plot("reached", "Cells that hold an example", reached, x=x, y=Axis("%", (-4, 106)), timeline=dimensions),
        ],
        captions,
        results=study.results,
        guide=CELLS,
        counter=Counter("Dimension", dimensions),
        seconds=1.1,
        phases=["Add a dimension"] * (most - 1) + [""],
        hint=f"To cover one more dimension equally well, you would need {s.bins} times the examples.",
        metrics=[
            Metric(
                "Cells",
                Frames([f"{total:,}" for total in totals]),
                "The cells per axis, to the power of the dimensions.",
            ),
            Metric("Examples", f"{s.points:,}", "They are the same in every dimension."),
            Metric(
                "Cells with an example",
                Frames([share(d) for d in dimensions.tolist()]),
                "Their share of all the cells.",
            ),
        ],
        formula=[r"\text{cells} = b^d, \quad E[\text{occupied}] = b^d \left(1 - (1 - b^{-d})^n\right)"],
        arithmetic=[
            f"{s.bins}{raised(d)} = {step.total:,} cells; occupied: {number(step.expected)} expected, "
            f"{step.occupied:,} seen"
            for d, step in enumerate(run.steps, start=1)
        ],
        code=Code.following(run),
        downloads=[Download("Cells", "cells.csv", study.table)],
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
        Lines(Frames(boxes), colour=theme.SKY, fill=0.45, width=0, name="occupied"),
        Lines(Frames(grids), colour=theme.MUTED, width=1, opacity=Frames(0.15 + 0.6 * fading), given=True, name="grid"),
        Points(Frames(np.array(places)), colour=theme.BLUE, size=4, given=True, name="data"),
    ]
    titles = [f"{bins}{raised(d)} cells; the shaded ones hold an example" for d in range(1, len(places) + 1)]
    return marks.board("cells", Frames(titles), tracks, (-0.005, 1.005, -0.005, 1.005), equal=False)


def _grid(across: int, up: int) -> Array:
    x, y = np.linspace(0, 1, across + 1), np.linspace(0, 1, up + 1)
    return np.vstack([marks.segments(marks.xy(x, 0), marks.xy(x, 1)), marks.segments(marks.xy(0, y), marks.xy(1, y))])
