"""New examples, drawn from a fitted density."""

import numpy as np

from .....engine.clustering import mixture as mixtures
from .....engine.data.wording import counted
from .....engine.estimation.density import Gaussians
from .....engine.estimation.studies.density.fitting import DensityFit
from .....engine.estimation.studies.density.uses import new_points
from .....engine.run import counts_up_to
from ....scene import Axis, Code, Counter, Download, Frames, Key, Lines, Plot, Points, Scene, marks, theme
from ....scene.words import estimate
from ..shared.parts import growing_histogram
from .panels import Picture
from .settings import Settings


def draw_scene(s: Settings, fit: DensityFit, picture: Picture) -> Scene:
    generated, counts, model = new_points(fit, s.draws), counts_up_to(s.draws, 50), fit.chosen.model
    names, real, made = picture.data.names, picture.data.values, generated.made
    error = real[:, 0].std() / np.sqrt(len(real))
    tracks = [
        picture.density(picture.heights),
        picture.rows(picture.drawn, opacity=0.6),
        Points(
            picture.place(made, 1),
            colour=theme.ORANGE,
            marker=theme.DIAMOND,
            size=8 if s.draws < 800 else 5,
            born=marks.arrivals(counts, s.draws),
            name="generated",
        ),
    ]
    legend = [Key("real", theme.TRAINING), Key("generated", theme.ORANGE, marker=theme.DIAMOND)]
    panels = [picture.panel("New examples, drawn from the fitted density", tracks, legend, strips=2)]
    for axis, name in enumerate(names):
        edges = np.linspace(*picture.ranges[axis], 21)
        shares = np.histogram(real[:, axis], edges)[0] / len(real)
        piles = growing_histogram(made[:, axis], counts, edges) / np.maximum(counts, min(40, s.draws))[:, None]
        bars = [
            Lines(Frames(marks.histogram(edges, piles)), colour=theme.ORANGE, fill=0.6, width=0, name="generated"),
            Lines(
                marks.histogram(edges, shares), colour=theme.TRAINING, closed=True, width=1.3, given=True, name="data"
            ),
        ]
        y = Axis("share", (0, 1.4 * shares.max()))
        panels.append(Plot(f"column{axis}", "Real (outline) and generated", bars, x=Axis(name), y=y))
    return Scene(
        panels,
        [
            f"{counted(count, 'new example')}, drawn from the density. The new {names[0]} averages "
            f"{estimate(made[:count, 0].mean(), error)}, against {estimate(real[:, 0].mean(), error)} in the real data."
            for count in counts.tolist()
        ],
        results=generated.results,
        counter=Counter("Example", counts),
        seconds=0.1,
        hint="A narrow bandwidth nearly copies the real examples. A wide one invents examples where none belong.",
        code=Code.of(mixtures.draw if isinstance(model, Gaussians) else type(model).draw),
        downloads=[Download.table("Generated points", "generated.csv", generated.point_table)],
    )
