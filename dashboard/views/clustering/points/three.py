"""One cloud without labels, put to the three uses of unsupervised learning."""

from dataclasses import replace

import numpy as np

from .....engine.clustering.studies.grouping import Grouping
from .....engine.clustering.studies.summaries import cloud_summaries
from .....engine.data.wording import counted
from ....scene import Counter, Field, Frames, Lines, Points, Scene, marks, theme
from ....scene.words import fixed, percent
from ..shared.canvas import Canvas
from . import guides, starting
from .profiles import still
from .settings import Settings


def scene(s: Settings, canvas: Canvas, grouping: Grouping, steps: Scene) -> Scene:
    canvas, groups = canvas.cropped(), int(np.count_nonzero(grouping.sizes))
    found = cloud_summaries(canvas.space, groups, canvas.extent, s.seed)
    x, y = marks.cell_centres(canvas.extent, 72, 54)
    density = found.density(marks.xy(x, y[:, None]).reshape(-1, 2)).reshape(len(y), len(x))
    peak = float(density.max()) or 1.0
    field = Field(
        density / peak,
        name="density",
        extent=canvas.extent,
        limits=(0, 1),
        scale=(theme.PAPER, theme.FAINT),
        levels=(0.05, 0.2, 0.5, 0.8),
        line=theme.MUTED,
        width=0.8,
        born=1,
    )

    shapes = starting.markers(s, canvas)
    size = 0.7 * canvas.dot_size
    plain = canvas.dots(marker=shapes, size=size)
    flattened = [
        Lines(marks.segments(canvas.xy, found.feet)[:600], colour=theme.FAINT, width=1, born=2),
        plain,
        Points(
            Frames(np.array([canvas.xy, found.feet]), [0, 0, 1], glide=True),
            name="feet",
            colour=theme.INK,
            size=size,
            born=1,
            opacity=Frames(np.array([0, 0, 1.0])),
            link="row",
        ),
    ]
    labels = Frames(np.array([np.full(len(canvas.rows), -1), grouping.labels[canvas.rows]]), [0, 0, 0, 1])
    agreement = (
        ""
        if grouping.ari is None
        else f" They need not match the known labels: here the ARI is {fixed(grouping.ari, 2)}."
    )
    return replace(
        still(steps),
        panels=[
            canvas.plot("density", "Density estimation", [field, plain], small=True),
            canvas.plot("representation", "Dimensionality reduction", flattened, small=True),
            canvas.plot("groups", "Clustering", [canvas.dots(labels, marker=shapes, size=size)], small=True),
        ],
        captions=[
            (
                f"The same {counted(len(canvas.space.points), 'point')} three times, with no labels. "
                f"What can be learned from them alone?"
            ),
            "Density estimation says where points are likely to fall. It can flag odd ones, and draw new ones.",
            (
                f"Dimensionality reduction describes each point with fewer numbers. "
                f"One number a point, its place along this line, keeps {percent(found.kept, 0)} of the variance."
            ),
            f"Clustering says which points belong together: {counted(groups, 'cluster')}.{agreement}",
        ],
        layout=["density representation groups"],
        guide=guides.THREE_TASKS,
        counter=Counter("Task", range(4)),
        seconds=1.6,
        phases=["Estimate the density", "Reduce", "Cluster", ""],
        hint="Hover over or tap a point to find it in all three.",
    )
