"""The map that the user's own transformer makes, beside PCA's."""

from dataclasses import replace

from .....engine.dimensionality.studies.maps import compare_places
from .....engine.dimensionality.studies.own import own_map
from ....scene import Axis, Code, Frames, Scene, marks
from ....scene.frames import pace
from ...own_model import counter, doings, guide, settings_grid, units_notices
from .maps import Maps, download, flat_map
from .settings import Settings
from .words import trust_metrics

_READING = {
    "map/data": "Each dot is a row, at the first two numbers that your transformer gives it.",
    "model": "These are its steps, with the settings that differ from the defaults.",
    "pca": "PCA maps the same rows with a flat projection, for comparison.",
}


def own_scene(s: Settings) -> Scene:
    maps, [own] = Maps(s), s.own_in_use()
    fit = own_map(maps.data, maps.mapped, s.table_task, own, scale=maps.scale, seed=s.seed)
    study, film = compare_places(maps.data, maps.mapped, {own: fit.places[-1]}, maps.along), fit.film
    dots = maps.looks.points(Frames(fit.places), born=film.born(maps.drawn))
    x, y = (Axis(range=marks.padded(values, 0.1), hidden=True) for values in fit.places[-1].T)
    plot = replace(flat_map("map", own, [dots], legend=maps.looks.legend), x=x, y=y)
    *earlier, last = doings(film)
    verdict = f"{last}: its trustworthiness is {study.trust[own]:.3f}, and PCA's is {study.trust['pca']:.3f}."
    return Scene(
        [plot, settings_grid("model", film.fitted), maps.pca_panel()],
        [*(f"{doing}." for doing in earlier), verdict],
        results=lambda: {"method": own, **study.results(), **film.results()},
        layout=["map map model", "map map pca", "map map pca"],
        seconds=pace(len(fit.places), 6, 0.6),
        counter=counter(film),
        guide=guide(film, "Your transformer gives each row a place on a flat map.", _READING),
        hint="Hover over or tap a point to find the same row on PCA's map.",
        metrics=trust_metrics(study),
        notes=[*fit.notes, *maps.mapped.notes],
        notices=units_notices(film.fitted, s.scale),
        chosen=maps.chosen(),
        code=Code.following(film.run),
        downloads=[download(study)],
    )
