"""One cloud without labels, put to the three uses of unsupervised learning."""

from dataclasses import replace

import numpy as np

from ....engine.clustering.mixture import climb, likeliest_start, log_density, negligible_floor
from ....engine.clustering.starts import restart
from ....engine.dimensionality.pca import fit_pca
from ...scene import Field, Frames, Lines, Points, Scene, marks, theme
from ...scene.words import counted, percent
from . import starting
from .grouping import Grouping
from .points_profiles import still
from .points_settings import Settings


def scene(s: Settings, grouping: Grouping, steps: Scene) -> Scene:
    space, groups = grouping.space, int(np.count_nonzero(grouping.sizes))
    space = space.cropped()
    # Both are fitted to what the picture shows, rescaled so that its width is 1.
    corner, sides = np.array(space.extent[::2]), np.diff(space.extent)[::2]
    stretch = space.encoder.spread if space.points.shape[1] == 2 else np.ones(2)
    units = sides[0] * stretch / stretch[0]
    seen, width = (space.xy - corner) / units, min(space.points.shape[1], 2)
    floor, attempts = max(negligible_floor(seen), 1e-4), restart(seen[:, :width], min(max(groups, 3), 8), seed=s.seed)
    mixture = climb(seen[:, :width], likeliest_start(seen[:, :width], attempts, floor=floor), floor=floor).mixture
    x, y = marks.cell_centres(space.extent, 72, 54)
    grid = (marks.xy(x, y[:, None]).reshape(-1, 2) - corner) / units
    density = np.exp(log_density(grid[:, :width], mixture)).reshape(len(y), len(x))
    peak = float(density.max()) or 1.0
    field = Field(
        density / peak,
        extent=space.extent,
        limits=(0, 1),
        scale=(theme.PAPER, theme.SKY),
        levels=(0.05, 0.2, 0.5, 0.8),
        line=theme.BLUE,
        width=0.8,
        born=1,
    )

    if width == 2 and np.ptp(seen, axis=0).any():
        axis = fit_pca(seen, 1)
        feet, kept = axis.decode(axis.encode(seen)) * units + corner, float(axis.ratios[0])
    else:
        feet, kept = space.xy * (1, width - 1), 1.0
    kept *= space.shown
    shapes = starting.markers(s, space)
    size = 0.7 * space.dot_size
    plain = space.dots(marker=shapes, size=size)
    flattened = [
        Lines(marks.segments(space.xy, feet)[:600], colour=theme.FAINT, width=1, born=2),
        plain,
        Points(
            Frames(np.array([space.xy, feet]), [0, 0, 1], glide=True),
            colour=theme.ORANGE,
            size=size,
            born=1,
            opacity=Frames(np.array([0, 0, 1.0])),
            link="row",
        ),
    ]
    labels = Frames(np.array([np.full(len(seen), -1), grouping.labels[space.rows]]), [0, 0, 0, 1])
    agreement = (
        ""
        if grouping.ari is None
        else f" Nothing makes them match the known labels: here the ARI is {grouping.ari:.2f}."
    )
    return replace(
        still(steps),
        panels=[
            space.plot("density", "Density", [field, plain], small=True),
            space.plot("representation", "Representation", flattened, small=True),
            space.plot("groups", "Groups", [space.dots(labels, marker=shapes, size=size)], small=True),
        ],
        captions=[
            (
                f"The same {counted(len(space.points), 'point')} three times, with no labels. "
                f"What can be learned from them alone?"
            ),
            "A density says where points are likely to fall. It can flag odd ones, and draw new ones.",
            (
                f"A representation says each point more briefly. "
                f"One number a point, its place along this line, keeps {percent(kept, 0)} of the variance."
            ),
            f"Groups say which points belong together: {counted(groups, 'cluster')}.{agreement}",
        ],
        layout=["density representation groups"],
        seconds=1.6,
        phases=["Density", "Representation", "Groups", ""],
        hint="Hover a point to find it in all three.",
    )
