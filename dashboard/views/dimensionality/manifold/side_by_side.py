"""The finished maps of PCA, Isomap and t-SNE, side by side."""

from collections.abc import Iterator

from .....engine.dimensionality.distances import trustworthiness
from .....engine.dimensionality.studies.maps import MapComparison, isomap_fit
from ....scene import Code, Notice, Scene
from .guide import ALL
from .maps import Maps, download, flat_map
from .settings import Settings
from .words import TITLES, isomap_notices, trust_metrics, tsne_notices


def three_maps(s: Settings) -> Iterator[Scene]:
    maps = Maps(s)
    unrolled = isomap_fit(maps.mapped, s.neighbours)
    notices = isomap_notices(s, unrolled)
    if maps.tsne_is_slow:
        yield _scene(maps, maps.compared(unrolled), notices).as_draft()
    gathered = maps.tsne()
    yield _scene(maps, maps.compared(unrolled, gathered), [*tsne_notices(s, gathered), *notices])


def _scene(maps: Maps, study: MapComparison, notices: list[Notice]) -> Scene:
    panels = [
        flat_map(
            method, title, [maps.looks.points(study.places[method])] if method in study.places else [],
            legend=maps.looks.legend if method == "pca" else (),
        )
        for method, title in TITLES.items()
    ]  # fmt: skip
    layout = ["pca isomap tsne"]
    if maps.images is not None:
        panels.append(maps.hovered_panel(maps.images))
        layout = [*layout * 3, ". image ."]
    caption = "PCA keeps the most variance, Isomap the distances along the data, and t-SNE only the nearest neighbours."
    return Scene(
        panels,
        [caption],
        results=study.results,
        guide=ALL,
        layout=layout,
        simple_layout=layout[:1],
        hint="Hover over or tap a point to find the same row on the other maps.",
        metrics=trust_metrics(study),
        notes=maps.mapped.notes,
        notices=notices,
        chosen=maps.chosen(),
        formula=[
            r"T = 1 - \frac{2}{n k (2n - 3k - 1)} "
            r" \sum_i \sum_{j \in \text{map's } k \text{ nearest}} \max(0, \text{rank}_{ij} - k)"
        ],
        code=Code.of(trustworthiness),
        downloads=[download(study)],
    )
