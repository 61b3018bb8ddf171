"""How many clusters? Three scores over k, each beside what data with no structure would score."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ....engine.arrays import Matrix, Vector
from ....engine.clustering.choosing import SILHOUETTE_ROWS, Scores, score_each_k, structureless
from ....engine.clustering.nearest import nearest
from ....engine.data.features import sample_rows
from ....engine.progress import tracked
from ...scene import Changes, Code, Download, Frames, Gesture, Lines, Metric, Plot, Points, Scene, marks, theme
from ...scene.words import counted, fixed, number, number_or_dash
from ..memo import remember
from ..painting import paintable, with_painting
from ..settings import Auto, Integer
from ..view import View
from .grouping import Grouping
from .space import Space, TableSettings, is_new, space_of

MOST_ROWS = 10_000
_CLEAR_LEAD = 0.1  # of silhouette over the reference; one draw of no structure can beat another by about 0.05
_HELP = {
    "inertia": "Summed squared distance to the centres. It falls with every k, so look for an elbow.",
    "silhouette": "From −1 to 1: how much nearer points are to their own cluster than to the next. Higher is better.",
    "bic": "A Gaussian mixture's misfit, plus a charge for each parameter. Lower is better.",
}


class Settings(TableSettings):
    most = Integer(8, "Largest k", "Every k from 1 to this is tried.", range=(2, 30), slider=(2, 15), resets=("k",))
    k = Auto(
        Integer(3, "Clusters, k", "The one to show and save.", range=(1, 30), slider=(1, 15), live=True, of_data=True)
    )  # fmt: skip
    restarts = Integer(5, "Restarts", "Starts of k-means for each k.", range=(1, 30), more=True)


@with_painting
def build(s: Settings) -> Iterator[Scene]:
    new, space = is_new(s), space_of(s)
    rows, sampled = sample_rows(len(space.points), MOST_ROWS, purpose="Scoring")
    most, restarts, seed = max(s.most, s.k or 0), s.restarts, s.seed

    def sweep(points: Matrix) -> list[Scores]:
        return list(tracked(score_each_k(points, most, restarts=restarts, seed=seed), most))

    if new and len(rows) > 1000:
        yield space.waiting()
    key, points = (space.key, most, restarts, seed), space.points[rows]
    ours = remember(key, lambda: sweep(points))
    reference = remember(key, lambda: sweep(structureless(points, seed)))
    notes = [*space.notes, *sampled]
    if len(rows) > SILHOUETTE_ROWS:
        notes.append(f"The silhouette is measured on {SILHOUETTE_ROWS:,} of the rows.")
    if len(ours) < most:
        notes.append(f"The data has only {counted(len(ours), 'distinct point')}, so k stops there.")
    yield _scene(s, space, ours, reference[: len(ours)], notes)


def _scene(s: Settings, space: Space, ours: list[Scores], reference: list[Scores], notes: list[str]) -> Scene:
    ks = np.arange(1, len(ours) + 1)
    data, blank = (
        {name: np.array([getattr(each, name) for each in scores]) for name in _HELP} for scores in (ours, reference)
    )
    by_silhouette, by_bic = int(np.nan_to_num(data["silhouette"], nan=-2).argmax()) + 1, int(data["bic"].argmin()) + 1
    k = min(s.k or by_silhouette, len(ours))
    centres = ours[k - 1].centres
    grouping = remember(
        (space.key, centres.tobytes()), lambda: Grouping(space, nearest(space.points, centres)[0], centres)
    )

    def choose(gesture: Gesture) -> Changes:
        wanted = gesture.whole_x(1, len(ours))
        return {"k": wanted, "frame": wanted - 1}

    def chart(name: str, title: str) -> Plot:
        curve = marks.xy(ks, data[name])
        tracks = [
            Lines(marks.xy(ks, blank[name]), colour=theme.MUTED, dash="dash"),
            Lines(curve, dots=6),
            Points(Frames(curve[:, None], glide=True), colour=theme.ACCENT, size=13),
        ]
        across = marks.whole_axis("k", 1, len(ks))
        return Plot(name, title, tracks, x=across, timeline=ks, on_click=choose)

    drawn = np.asfortranarray(space.drawn)
    places = np.full((len(ks), len(ks), 2), np.nan)
    for each in ours:
        places[each.k - 1, : each.k] = space.to_plot(each.centres)
    tracks = [
        space.dots(Frames(np.array([nearest(drawn, each.centres)[0] for each in ours]))),
        Points(Frames(places), group=ks - 1, marker=0, size=17, edge=theme.INK),
    ]
    table: dict[str, Any] = {"k": ks, **data, **{f"reference_{name}": values for name, values in blank.items()}}
    return Scene(
        [
            paintable(s, space.plot("points", Frames([f"k-means with k = {n}" for n in ks]), tracks)),
            chart("inertia", "Inertia: find the elbow"),
            chart("silhouette", "Silhouette: high is good"),
            chart("bic", "BIC: low is good"),
        ],
        [_caption(n, data, blank, by_silhouette, by_bic) for n in ks.tolist()],
        results=lambda: {
            **table,
            "best_silhouette_k": by_silhouette,
            "best_bic_k": by_bic,
            "shown": grouping.numbers(),
        },
        seconds=0.9,
        focus=k - 1,
        hint="Click a k on any chart to see that clustering. Dashed lines score as many points with no structure.",
        metrics=[
            Metric(label, Frames([number_or_dash(value, 3) for value in data[name]]), _HELP[name])
            for name, label in zip(_HELP, ("Inertia", "Silhouette", "BIC"), strict=True)
        ],
        notes=notes,
        chosen={**space.chosen, "k": k},
        formula=[
            r"\text{silhouette} = \frac{1}{n} \sum_i \frac{b_i - a_i}{\max(a_i, b_i)}",
            r"a_i, b_i = \text{mean distance to its own cluster, and to the nearest other}",
            r"\text{BIC} = -2 \sum_i \log p(x_i) + \text{parameters} \cdot \log n",
        ],
        code=Code.of(score_each_k, structureless),
        script=lambda: _script(s, space, len(ours)),
        downloads=[
            Download.table("Scores for every k", "scores.csv", lambda: table),
            *grouping.downloads(),
        ],
    )


def _caption(k: int, data: dict[str, Vector], blank: dict[str, Vector], by_silhouette: int, by_bic: int) -> str:
    inertia, ours, theirs = data["inertia"], data["silhouette"][k - 1], blank["silhouette"][k - 1]
    if k == 1:
        return (
            f"k = 1: inertia is {number(inertia[0])}. "
            f"It will fall with every k, structure or none, so it cannot choose k alone."
        )
    text = f"k = {k}: inertia falls by {1 - inertia[k - 1] / inertia[k - 2]:.0%}."
    if not np.isnan(ours - theirs):
        verdict = "clearly above" if ours - theirs > _CLEAR_LEAD else "not clearly above"
        text += f" The silhouette, {fixed(ours, 2)}, is {verdict} the {fixed(theirs, 2)} of evenly spread points."
    winners = [name for name, best in (("silhouette", by_silhouette), ("BIC", by_bic)) if best == k]
    return text + (f" This k has the best {' and the best '.join(winners)}." if winners else "")


def _script(s: Settings, space: Space, most: int) -> str:
    return f"""from mlscope.engine.clustering.choosing import score_each_k
{space.script(MOST_ROWS)}
scores = list(score_each_k(points, {most}, restarts={s.restarts}, seed={s.seed}))
results = {{"inertia": [each.inertia for each in scores], "bic": [each.bic for each in scores]}}
"""


VIEW = View("Inertia, silhouette and BIC over k, beside data with no structure at all.", Settings, build)
