"""The user's own clusterer, beside k-means."""

import numpy as np

from .....engine.clustering.dbscan import NOISE
from .....engine.clustering.studies.own import UNSEEN, own_clusters
from .....engine.clustering.studies.steering import MOST_CLUSTERS
from .....engine.data.wording import counted
from ....scene import Code, Frames, Key, Metric, Scene, theme
from ....scene.frames import pace
from ...own_model import counter, doings, guide, settings_grid, units_notices
from ..shared.canvas import Canvas
from . import starting
from .outcome import Outcome, beside
from .settings import Settings

_READING = {
    "points/data": "Each dot is a row, in the colour of its cluster. Pale grey rows have not been given to it yet.",
    "model": "These are its steps, with the settings that differ from the defaults.",
    "kmeans": "k-means looks for as many clusters in the same rows, for comparison.",
}


def outcome(s: Settings, canvas: Canvas) -> Outcome:
    [own] = s.own_in_use()
    study = own_clusters(canvas.space, own, s.seed)
    film, labels, shapes = study.film, study.labels[:, canvas.rows], starting.markers(s, canvas)
    dots = canvas.dots(
        Frames(labels.clip(NOISE)),
        marker=Frames(np.where(labels == NOISE, theme.CROSS, 0)) if shapes is None else shapes,
        opacity=Frames(np.where(labels == UNSEEN, 0.2, 1.0)),
    )
    keys = [Key("noise", theme.MUTED, theme.CROSS)] if study.noise.any() else []
    captions = [
        f"{doing}: {counted(found, 'cluster')}" + (f", and {counted(noise, 'point')} of noise." if noise else ".")
        for doing, found, noise in zip(doings(film), study.found, study.noise.tolist(), strict=True)
    ]
    rival = beside(canvas, int(np.clip(study.found[-1], 1, MOST_CLUSTERS)), s.seed, study.grouping)
    scene = Scene(
        [
            canvas.plot("points", f"{canvas.title}: {own}", [dots], legend=keys),
            settings_grid("model", film.fitted),
            rival,
        ],
        captions,
        results=study.results,
        layout=["points points model", "points points kmeans", "points points kmeans"],
        seconds=pace(len(captions), 6, 0.6),
        counter=counter(film),
        guide=guide(film, "Your clusterer sorts the rows into groups without being shown any labels.", _READING),
        hint="Hover over or tap a point to find it in the picture of k-means.",
        metrics=[Metric("Clusters", Frames.of(str, study.found))],
        notes=film.notes,
        notices=units_notices(film.fitted, s.scale),
        code=Code.following(film.run),
        trained=study.trained,
    )
    return Outcome(scene, study)
