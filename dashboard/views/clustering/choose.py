"""How many clusters? Three scores over k, each beside what data with no structure would score."""

from collections.abc import Iterator

import numpy as np

from ....engine.clustering.choosing import silhouette
from ....engine.clustering.mixture import bic
from ....engine.clustering.nearest import nearest
from ....engine.clustering.studies.choosing import ScoresOverK, scores_over_k
from ...scene import (
    Code,
    Counter,
    Download,
    Experiment,
    Frames,
    Guide,
    Key,
    Lines,
    Metric,
    Plot,
    Pointer,
    Points,
    Scene,
    Sweep,
    marks,
    theme,
)
from ...scene.words import fixed, number, number_or_dash
from ..painting import paintable, with_painting
from ..settings import Auto, Integer
from ..view import View
from .shared.canvas import Canvas, canvas_of, is_new
from .shared.grouping import downloads
from .shared.settings import TableSettings

_HELP = {
    "inertia": "Summed squared distance to the centroids. It falls with every k, so look for an elbow.",
    "silhouette": "From −1 to 1: how much nearer points are to their own cluster than to the next. Higher is better.",
    "bic": "The Bayesian information criterion: a Gaussian mixture's misfit plus a charge for each parameter.",
}

_GUIDE = Guide(
    "Choosing k",
    "The elbow of the inertia and the peak of the silhouette suggest how many clusters there are.",
    reading=[
        Pointer("points", "These are the clusters that k-means finds for the present k."),
        Pointer("inertia/score", "Inertia falls as k grows. Look for the elbow, after which it falls only slowly."),
        Pointer("silhouette/score", "The silhouette is high when the clusters are tight and far apart."),
        Pointer("*/reference", "Evenly spread points score this much. Real clusters should do clearly better."),
    ],
    experiments=[
        Experiment("Go past the elbow", {"k": 8},
                   "Inertia is at its lowest, but the silhouette has dropped: real groups have been cut apart."),
        Experiment("Use points with no structure", {"sample": "uniform"},
                   "Some k still scores best, but the curves follow the dashed lines: there are no real clusters."),
        Experiment("Use real penguins", {"sample": "penguins"},
                   "There are three species, but the silhouette prefers k = 2, because two of them overlap."),
    ],
    controls=["k"],
)  # fmt: skip


class Settings(TableSettings):
    most = Integer(8, "Largest k", "Every k from 1 to this is tried.", range=(2, 30), slider=(2, 15), resets=("k",))
    k = Auto(
        Integer(3, "Clusters, k", "The one to show and save.", range=(1, 30), slider=(1, 15), live=True, of_data=True)
    )  # fmt: skip
    restarts = Integer(5, "Restarts", "Starts of k-means for each k.", range=(1, 30), more=True)


@with_painting
def build(s: Settings) -> Iterator[Scene]:
    new, canvas = is_new(s), canvas_of(s)
    if new and len(canvas.space.points) > 1000:
        yield canvas.waiting().as_draft()
    yield _scene(s, canvas, scores_over_k(canvas.space, max(s.most, s.k or 0), s.restarts, s.seed))


def _scene(s: Settings, canvas: Canvas, found: ScoresOverK) -> Scene:
    ks, data, blank = found.ks, found.scores, found.reference
    k = min(s.k or found.best_silhouette_k, len(ks))

    def chart(name: str, title: str) -> Plot:
        reference = Lines(marks.xy(ks, blank[name]), name="reference", colour=theme.MUTED, dash="dash")
        tracks = [reference, *marks.followed(marks.xy(ks, data[name]))]
        across = marks.whole_axis("k", 1, len(ks))
        legend = [Key("no structure", theme.MUTED, dash="dash")] if name == "inertia" else []
        return Plot(name, title, tracks, x=across, legend=legend, timeline=ks, detail=name == "bic")

    drawn = np.asfortranarray(canvas.drawn)
    places = np.full((len(ks), len(ks), 2), np.nan)
    for place, centres in enumerate(found.centres):
        places[place, : len(centres)] = canvas.to_plot(centres)
    tracks = [
        canvas.dots(Frames(np.array([nearest(drawn, centres)[0] for centres in found.centres]))),
        Points(Frames(places), name="centres", group=ks - 1, marker=0, size=17, edge=theme.INK),
    ]
    return Scene(
        [
            paintable(s, canvas.plot("points", Frames([f"k-means with k = {n}" for n in ks]), tracks)),
            chart("inertia", "Inertia: find the elbow"),
            chart("silhouette", "Silhouette: high is good"),
            chart("bic", "BIC: low is good"),
        ],
        [_caption(n, found) for n in ks.tolist()],
        results=lambda: found.results(k),
        seconds=0.9,
        guide=_GUIDE,
        counter=Counter("k", ks),
        focus=k - 1,
        sweep=Sweep("k", ks.tolist()),
        hint="Click a k on any chart to see that clustering. The dashed lines are the scores of evenly spread points.",
        metrics=[
            Metric(label, Frames.of(number_or_dash, data[name], 3), _HELP[name], name == "bic")
            for name, label in zip(_HELP, ("Inertia", "Silhouette", "BIC"), strict=True)
        ],
        notes=[*canvas.notes, *found.notes],
        chosen={**canvas.chosen, "k": k},
        formula=[
            r"\text{silhouette} = \frac{1}{n} \sum_i \frac{b_i - a_i}{\max(a_i, b_i)}",
            r"a_i, b_i = \text{mean distance to its own cluster, and to the nearest other}",
            r"\text{BIC} = -2 \sum_i \log p(x_i) + \text{parameters} \cdot \log n",
        ],
        code=Code.of(silhouette, bic),
        downloads=[Download.table("Scores for every k", "scores.csv", found.table), *downloads(found.grouping(k))],
    )


def _caption(k: int, found: ScoresOverK) -> str:
    inertia = found.scores["inertia"]
    ours, theirs = found.scores["silhouette"][k - 1], found.reference["silhouette"][k - 1]
    if k == 1:
        return (
            f"k = 1: inertia is {number(inertia[0])}. "
            f"It will fall with every k, structure or none, so it cannot choose k alone."
        )
    text = f"k = {k}: inertia falls by {found.inertia_fall(k):.0%}."
    if not np.isnan(ours - theirs):
        verdict = "clearly above" if found.beats_reference(k) else "not clearly above"
        text += f" The silhouette, {fixed(ours, 2)}, is {verdict} the {fixed(theirs, 2)} of evenly spread points."
    bests = {"silhouette": found.best_silhouette_k, "BIC": found.best_bic_k}
    winners = [name for name, best in bests.items() if best == k]
    return text + (f" This k has the best {' and the best '.join(winners)}." if winners else "")


VIEW = View("Inertia, silhouette and BIC over k, beside data with no structure at all.", Settings, build)
