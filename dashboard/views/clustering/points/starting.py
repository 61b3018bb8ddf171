"""Centres that the user places, and how points and centres are marked."""

from dataclasses import replace

import numpy as np

from .....engine.arrays import Matrix, Vector
from .....engine.clustering.studies.steering import MOST_CLUSTERS
from ....scene import Changes, Gesture, Scene
from ....scene.words import point
from ..shared.canvas import Canvas
from . import guides
from .outcome import Outcome
from .settings import Settings


def start_from(canvas: Canvas, centres: Matrix) -> Changes:
    """The settings that start a run from these centres, rounded to keep the link short."""
    spans = np.ptp(canvas.drawn, axis=0) * canvas.space.encoder.spread
    digits = 4 - np.ceil(np.log10(np.where(spans > 0, spans, 1e-4))).astype(int)
    units = canvas.space.encoder.to_units(centres[:MOST_CLUSTERS]).tolist()
    numbers = [round(value, int(places)) for row in units for value, places in zip(row, digits, strict=True)]
    return {"start": "hand", "centres": numbers, "edits": None, "attempt": None, "frame": 0}


def waiting(s: Settings, canvas: Canvas) -> Outcome:
    """The bare points, until a first centre is placed."""

    def place(gesture: Gesture) -> Changes:
        return start_from(canvas, canvas.under(gesture.x, gesture.y)[None])

    plot = canvas.plot(
        "points", "Where should the centroids start?", [canvas.dots(marker=markers(s, canvas))], on_click=place
    )
    caption = "Click the plot to place each starting centroid, then step through the run."
    scene = Scene(
        [plot],
        [caption],
        results=lambda: {"centres": [], "inertia": None, "sizes": []},
        guide=replace(guides.KMEANS if s.method == "kmeans" else guides.MIXTURE, reading=guides.KMEANS.reading[:1]),
        notes=["No centroids are placed yet."],
    )
    return Outcome(scene, None)


def markers(s: Settings, canvas: Canvas) -> Vector | None:
    """Shapes for the known labels, if they are to show; otherwise a point's shape follows its cluster."""
    return canvas.space.truth.codes[canvas.rows].clip(0) if s.show_labels and canvas.space.truth else None


def brief(centre: Vector) -> str:
    return point(centre, most=5)
