"""Uniform points in ever more dimensions: the farthest is hardly farther than the nearest."""

import numpy as np

from .....engine.arrays import Matrix
from .....engine.data.wording import counted
from .....engine.dimensionality.curse import side_holding
from .....engine.dimensionality.studies.empty_space import concentration
from ....scene import Axis, Code, Counter, Download, Frames, Lines, Metric, Plot, Points, Scene, Text, marks, theme
from ....scene.words import number, percent
from .guide import DISTANCES
from .settings import Settings


def distances(s: Settings) -> Scene:
    study = concentration(s.points, s.dimensions, s.seed)
    run, ladder, nearest, farthest = study.run, study.dimensions, study.nearest, study.farthest
    radii, contrasts = run.stack("distances") / farthest[:, None], run.stack("contrast")

    edges = np.linspace(0, 1, 41)
    bars = marks.histogram(edges, [np.histogram(each, edges)[0] * 100 / len(each) for each in radii])
    histogram = [Lines(Frames(bars, glide=True), colour=theme.BLUE, fill=0.8, width=0, name="distances")]
    falling = [marks.level(1), marks.growing(marks.xy(ladder, contrasts), colour=theme.ACCENT, dots=6, name="ratio")]
    return Scene(
        [
            _rings(radii),
            Plot(
                "spread", "The distances", histogram, x=Axis("share of the farthest", (0, 1)), y=Axis("% of examples")
            ),
            Plot(
                "contrast",
                "Farthest ÷ nearest",
                falling,
                timeline=ladder,
                x=Axis("dimensions", log=True),
                y=Axis(range=(0.7, 1.5 * contrasts.max()), log=True),
            ),
        ],
        [
            f"In {counted(d, 'dimension')} the farthest example is {number(contrast, 3)} times as far as the nearest. "
            f"A cube that holds just 1% of the space needs {percent(side)} of every axis."
            for d, contrast, side in zip(ladder, contrasts, study.cube_sides, strict=True)
        ],
        results=study.results,
        guide=DISTANCES,
        counter=Counter("Dimension", ladder),
        seconds=0.8,
        focus=len(ladder) - 1,
        hint="Each dot lies at its true distance from the centre, in a direction that means nothing.",
        metrics=[
            Metric("Nearest", Frames.of(number, nearest, 3), "The distance to the nearest example."),
            Metric("Farthest", Frames.of(number, farthest, 3), "The distance to the farthest example."),
            Metric(
                "Farthest ÷ nearest",
                Frames.of(number, contrasts, 3),
                "At 1, all examples are equally far away.",
            ),
        ],
        formula=[r"\|x - q\| = \sqrt{\sum_{k=1}^{d} (x_k - q_k)^2}, \quad \text{side} = 0.01^{1/d}"],
        arithmetic=[
            f"{number(far)} ÷ {number(near)} = {number(far / near)}"
            for near, far in zip(nearest, farthest, strict=True)
        ],
        code=Code.following(run, side_holding),
        downloads=[Download("Distances", "distances.csv", study.table)],
    )


def _rings(radii: Matrix) -> Plot:
    angles = np.arange(radii.shape[1]) * np.pi * (3 - np.sqrt(5))  # the golden angle spreads any number evenly
    inner, circle = radii.min(axis=1), marks.ellipses([0, 0], np.eye(2), 1)
    tracks = [
        Lines(circle, colour=theme.MUTED, width=1.5, dash="dash", name="farthest"),
        Lines(
            Frames(inner[:, None, None] * circle, glide=True), colour=theme.ACCENT, width=1.5, fill=0.08, name="nearest"
        ),
        Points(
            Frames(radii[..., None] * marks.xy(np.cos(angles), np.sin(angles)), glide=True),
            colour=theme.BLUE,
            size=5,
            opacity=0.8,
            given=True,
            name="data",
        ),
        Points([[0, 0]], colour=theme.INK, size=11, marker=theme.DIAMOND, given=True, name="query"),
        Text([[0.72, 0.72]], ["farthest"], colour=theme.MUTED, place="above right", name="farthest"),
        Text(
            Frames(marks.xy(0, inner)[:, None], glide=True),
            ["nearest"],
            colour=theme.ACCENT,
            place="below",
            name="nearest",
        ),
    ]
    return marks.board("rings", "Every other example, as seen from the first", tracks, (-1.05, 1.05, -1.05, 1.05))
