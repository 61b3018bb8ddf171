"""Clustering a table's rows: k-means, a Gaussian mixture, DBSCAN or merging."""

from collections.abc import Iterator
from dataclasses import replace

from .....engine.clustering.studies.plane import MOST_DRAWN
from ....scene import Key, Plot, Scene, theme
from ... import ipynb
from ...painting import paintable, with_painting
from ...view import View
from ..shared.canvas import Canvas, canvas_of, is_new
from ..shared.grouping import agreement, downloads
from . import dbscan, merging, mixture, notebook, own, profiles, three
from .kmeans import restarts, steps
from .settings import Settings

METHODS = {
    "kmeans": steps.outcome,
    "mixture": mixture.outcome,
    "dbscan": dbscan.outcome,
    "agglomerative": merging.outcome,
}


@with_painting
def build(s: Settings) -> Iterator[Scene]:
    if s.show == "restarts":
        restarts.check(s)
    new, canvas = is_new(s), canvas_of(s)
    if new and len(canvas.space.points) > 5 * MOST_DRAWN:
        yield canvas.waiting().as_draft()
    outcome = METHODS.get(s.method, own.outcome)(s, canvas)
    scene, fit = outcome.scene, outcome.fit
    if fit:
        grouping = fit.grouping
        if s.show == "restarts":
            scene = restarts.scene(s, canvas, scene)
        elif s.show != "steps":
            scene = (profiles if s.show == "profiles" else three).scene(s, canvas, grouping, scene)
        metrics = [*scene.metrics, *agreement(grouping)]
        files = [*downloads(grouping), ipynb.download(s, "points", lambda: notebook.cells(s, fit))]
        scene = replace(scene, metrics=metrics, downloads=files, trained=outcome.scene.trained)
    first, *others = scene.panels
    if isinstance(first, Plot) and first.name == "points":
        first = paintable(s, replace(first, legend=_label_keys(s, canvas) or first.legend))
    yield replace(
        scene, panels=[first, *others], notes=[*canvas.notes, *scene.notes], chosen={**canvas.chosen, **scene.chosen}
    )


def _label_keys(s: Settings, canvas: Canvas) -> list[Key]:
    names = canvas.space.truth.names[: len(theme.MARKERS)] if s.show_labels and canvas.space.truth else ()
    return [Key(name, theme.MUTED, marker) for marker, name in enumerate(names)]


def warm() -> None:
    for method in METHODS:
        VIEW.scene({"method": method, "size": "30"})


VIEW = View(
    "Four ways to find groups in a table, step by step, with centroids that you can push around.", Settings, build
)
