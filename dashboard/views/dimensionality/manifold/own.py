"""The map that the user's own transformer makes, beside PCA's."""

from dataclasses import replace

from .....engine.dimensionality.studies.maps import compare_places
from .....engine.dimensionality.studies.own import own_map
from ....scene import Axis, Code, Frames, Scene, marks
from ....scene.frames import pace
from ...own_model import doings, settings_grid, units_notices
from .maps import Maps, download, flat_map
from .settings import Settings
from .words import trust_metrics


def own_scene(s: Settings) -> Scene:
    maps, [own] = Maps(s), s.own_in_use()
    fit = own_map(maps.data, maps.mapped, s.table_task, own, scale=maps.scale, seed=s.seed)
    name = f"{own}_2" if own.casefold() == "pca" else own
    study, film = compare_places(maps.data, maps.mapped, {name: fit.places[-1]}, maps.along), fit.film
    dots = maps.looks.points(Frames(fit.places, glide=True), born=film.born(maps.drawn))
    x, y = (Axis(range=marks.padded(values, 0.1), hidden=True) for values in fit.places[-1].T)
    plot = replace(flat_map("map", own, [dots], legend=maps.looks.legend), x=x, y=y)
    *earlier, last = doings(film)
    verdict = f"{last}: its trustworthiness is {study.trust[name]:.3f}, and PCA's is {study.trust['pca']:.3f}."
    return Scene(
        [plot, settings_grid("model", film.fitted), maps.pca_panel()],
        [*(f"{doing}." for doing in earlier), verdict],
        results=lambda: {"method": name, **study.results(), **film.results()},
        layout=["map map model", "map map pca", "map map pca"],
        seconds=pace(len(fit.places), 6, 0.6),
        hint="Hover over a point to find the same row on PCA's map.",
        metrics=trust_metrics(study),
        notes=[*fit.notes, *maps.mapped.notes],
        notices=units_notices(film.fitted, s.scale),
        chosen=maps.chosen(),
        code=Code.following(film.run),
        downloads=[download(study)],
    )
