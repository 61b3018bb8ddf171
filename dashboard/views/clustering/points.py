"""Clustering a table's rows: k-means, a Gaussian mixture, DBSCAN or merging."""

from collections.abc import Iterator
from dataclasses import replace

from ...scene import Key, Plot, Scene, theme
from ..painting import paintable, with_painting
from ..view import View
from . import (
    points_dbscan,
    points_kmeans,
    points_merging,
    points_mixture,
    points_profiles,
    points_restarts,
    points_three,
)
from .points_settings import Settings
from .space import MOST_DRAWN, Space, is_new, space_of

METHODS = {
    "kmeans": points_kmeans.outcome,
    "mixture": points_mixture.outcome,
    "dbscan": points_dbscan.outcome,
    "agglomerative": points_merging.outcome,
}


@with_painting
def build(s: Settings) -> Iterator[Scene]:
    if s.show == "restarts":
        points_restarts.check(s)
    new, space = is_new(s), space_of(s)
    if new and len(space.points) > 5 * MOST_DRAWN:
        yield space.waiting()
    outcome = METHODS[s.method](s, space)
    scene, grouping = outcome.scene, outcome.grouping
    if grouping:
        if s.show == "restarts":
            scene = points_restarts.scene(s, space, scene)
        elif s.show != "steps":
            scene = (points_profiles if s.show == "profiles" else points_three).scene(s, grouping, scene)
        scene = replace(
            scene,
            results=lambda: {**grouping.numbers(), **outcome.scene.results()},
            metrics=[*scene.metrics, *grouping.metrics()],
            downloads=grouping.downloads(),
        )
    first, *others = scene.panels
    if isinstance(first, Plot) and first.name == "points":
        first = paintable(s, replace(first, legend=_label_keys(s, space) or first.legend))
    yield replace(
        scene, panels=[first, *others], notes=[*space.notes, *scene.notes], chosen={**space.chosen, **scene.chosen}
    )


def _label_keys(s: Settings, space: Space) -> list[Key]:
    names = space.truth.names[: len(theme.MARKERS)] if s.show_labels and space.truth else ()
    return [Key(name, theme.MUTED, marker) for marker, name in enumerate(names)]


def warm() -> None:
    for method in METHODS:
        VIEW.scene({"method": method, "size": "30"})


VIEW = View(
    "Four ways to find groups in a table, step by step, with centres that you can push around.", Settings, build
)
