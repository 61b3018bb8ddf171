"""The model's answer at every place, under the rows and the query."""

from functools import partial

import numpy as np

from .....engine.arrays import Array, Vector
from .....engine.cache import cached
from .....engine.classification.studies.boundary import Boundary
from ....scene import Action, Frames, Key, Plot, Regions, Text, Track, marks, theme
from ....scene.words import number, percent
from ...painting import drag_rows, paintable
from ..shared.field import CORNERED, lazy_regions, row_dots, row_keys, shaded
from ..shared.picture import label_of, plot_of
from .settings import BoundarySettings
from .story import Story, called

_MOST_DRAGGABLE = 60


def answer_map(study: Boundary, s: BoundarySettings, story: Story, contour: list[Track]) -> Plot:
    problem, plane = study.problem, study.plane
    quantity = "probability" if study.classifier.model.probabilistic else "score"
    hover = {f"{quantity} of the winner": Frames(study.training.winning_scores.astype(np.float32))}
    drag, rows = _drag(study, s), study.training.drawn
    dots = row_dots(
        problem, plane, rows, study.training.predicted, size=story.sizes, born=story.born, hover=hover, on_drag=drag
    )
    answers = [_answer(study, scores) for scores in study.query_scores]
    query = [
        marks.handles(
            study.query[None],
            lambda g: {"query": plane.inside(g.x, g.y)},
            marker=theme.DIAMOND,
            given=bool(s.query),
            name="query",
        ),
        # Beside the query, which starts where the classes meet, its answer would cover the closest calls.
        Text([plane.extent[1::2]], Frames(answers), colour=theme.ACCENT, place="below left", bold=True, name="answer"),
    ]
    tracks = [*(story.field or [_regions(study.unasked)]), *contour, *story.under, *dots, *story.over, *query]
    what = label_of(plane) or ("two-feature model" if len(problem.columns) == 2 < len(s.table.columns) - 1 else "")
    title = f"Decision regions: {what}" if what else "Decision regions"
    legend = [*row_keys(problem, plane), Key("query", theme.ACCENT, theme.DIAMOND, given=bool(s.query)), *story.keys]
    if contour:
        legend.append(Key("threshold", theme.ACCENT, dash="dash"))
    plot = plot_of(plane, "map", title, tracks, legend)
    # Rows that can be dragged need no grips, which would look like the rings of support vectors.
    return plot if drag else paintable(s, plot)


def _answer(study: Boundary, scores: Vector) -> str:
    """Between two classes there is one score, whose sign picks the side."""
    score = f"score {number(scores[1] if len(scores) == 2 else scores.max(), 3)}"
    if (fitted := study.classifier.fitted) and fitted.method == "predict":
        return f"query → {called(study, scores.argmax())}"
    how_sure = percent(scores.max(), 0) if study.classifier.model.probabilistic else score
    return f"query → {called(study, scores.argmax())}, {how_sure}"


def _drag(study: Boundary, s: BoundarySettings) -> Action | None:
    """Moving a point turns the table into a painting, which must go on being split and scaled as before."""
    plane = study.plane
    # Among many points, a drag that just misses the query would take a point instead.
    few = s.window is not None or s.table.rows <= _MOST_DRAGGABLE
    move = drag_rows(s, *plane.columns) if few and plane.kind == "whole" and plane.features else None
    if move is None or s.window is not None:
        return move
    kept = {"test_share": s.share_held_out, "query": study.query, **({"scale": s.scaled} if s.applies("scale") else {})}
    return lambda gesture: {**move(gesture), **kept}


def _regions(study: Boundary) -> Regions:
    smooth = study.learner.model not in CORNERED
    return lazy_regions(len(study.progress), partial(_shaded, study), study.plane, smooth=smooth)


@cached
def _shaded(study: Boundary, frames: slice) -> tuple[Array, Array]:
    sure = 1.0 if study.classifier.model.probabilistic else 3.0 if study.learner.model == "svm" else None
    return shaded(study.cell_wins(frames), sure)
