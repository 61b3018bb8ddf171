"""The insides of k nearest neighbours: who votes at the query."""

from typing import Any

import numpy as np

from ......engine.classification.neighbours import vote_shares
from ......engine.classification.studies.boundary import Boundary
from ......engine.data.wording import counted
from .....scene import Axis, Code, Frames, Lines, Plot, Track, marks, theme
from .....scene.words import number
from ..settings import BoundarySettings
from ..story import Story, called


def neighbours_story(study: Boundary, s: BoundarySettings) -> Story:
    run, plane = study.run, study.plane
    ks = run.stack("k")
    distances, rows = study.neighbours
    labels, ranks = study.problem.labels[rows], np.arange(1, len(rows) + 1)
    born = ks.searchsorted(ranks)
    tallies, captions, sums = [], [], []
    for k, shares in zip(ks.tolist(), study.query_scores, strict=True):
        votes = np.rint(shares * k).astype(int)
        leaders = [label for label in np.argsort(-votes, kind="stable")[:4] if votes[label]]
        tallies.append(", ".join(f"{votes[label]} for {called(study, label)}" for label in leaders))
        tie = " The tie goes to the class listed first." if (votes == votes.max()).sum() > 1 else ""
        captions.append(
            f"k = {k}: row {rows[k - 1] + 1:,}, of class {called(study, labels[k - 1])}, joins at distance "
            f"{number(distances[k - 1], 3)} from the query. The vote is {tallies[-1]}.{tie}"
        )
        sums.append("\n".join(f"P({called(study, c)}) = {votes[c]}/{k} = {number(shares[c], 3)}" for c in leaders))
    shared: dict[str, Any] = {"group": plane.groups(labels), "born": born, "link": "row", "ids": rows}
    under: list[Track] = [Lines(marks.segments(study.query, plane.places[rows]), width=2, name="spokes", **shared)]
    if plane.kind == "whole" and plane.features is not None:
        circle = marks.ellipses([0, 0], np.eye(2), 1) * study.problem.encoder.spread
        ring = Frames(study.query + distances[ks - 1, None, None] * circle)
        under.append(Lines(ring, colour=theme.ACCENT, width=1.5, fill=0.08, name="circle"))
    bars = Lines(
        marks.bars(ranks, distances),
        fill=0.9,
        width=0,
        hover={"row": rows + 1, "distance": distances},
        name="distances",
        **shared,
    )
    x = Axis("neighbour, nearest first", (0.4, len(rows) + 0.6), whole=True)
    y = Axis("distance (standardised)" if study.learner.scaled else "distance", (0, 1.08 * float(distances[-1]) or 1))
    asked = study.classifier.settings["k"]
    return Story(
        Plot("insides", Frames([f"The query's vote: {tally}" for tally in tallies]), [bars], x=x, y=y),
        captions,
        step_name="Neighbour",
        formula=[r"P(c \mid x) = \frac{1}{k} \sum_{i \in \text{nearest } k} [\, y_i = c \,]"],
        arithmetic=sums,
        code=Code.following(run, vote_shares),
        under=under,
        notes=[f"k is {ks[-1]}, as there are only {counted(ks[-1], 'training example')}."] if asked > ks[-1] else [],
        hint="Drag the query to see its neighbours vote.",
    )
