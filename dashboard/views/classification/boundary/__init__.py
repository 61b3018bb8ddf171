"""Nine classifiers learning a decision boundary, each with its insides on show."""

from collections.abc import Callable, Iterator
from importlib import import_module

import numpy as np

from .....engine.arrays import Vector
from .....engine.classification.comparison import warm_up
from .....engine.validation.scoring import accuracy, winners
from ....scene import Action, Button, Download, Frames, Grid, Key, Metric, Panel, Plot, Scene, Text, Track, marks, theme
from ....scene.frames import pace
from ....scene.words import number, percent
from ...held_out import USED_UP, copies_notices
from ...memo import remember
from ...painting import drag_rows, paintable, with_painting
from ...view import View
from ..shared.curves import accuracy_panel, balanced_metric, baseline_metric, confusion_panel, loss_panel
from ..shared.field import drawn_rows, row_dots, row_keys
from .results import predictions, results, script
from .settings import BoundarySettings
from .story import Story, Study, takes_a_while
from .threshold import verdict

# Each model's module and function. They are imported when asked for, as trees load a compiler.
_STORIES = {
    "perceptron": ("linear", "perceptron_story"),
    "logistic": ("linear", "logistic_story"),
    "svm": ("svm", "svm_story"),
    "knn": ("neighbours", "neighbours_story"),
    "naive_bayes": ("gaussians", "gaussians_story"),
    "tree": ("tree", "tree_story"),
    "forest": ("ensembles", "forest_story"),
    "boosting": ("ensembles", "boosting_story"),
    "network": ("network", "network_story"),
}
_MAP = "map map map"  # three fifths of the width
_MOST_DRAGGABLE = 60
_SECONDS = 5.0  # about how long a run takes to play
# Their kernels take seconds to compile on a new installation, so until then the rows are shown first.
_uncompiled = {"tree", "forest", "boosting"}


@with_painting
def build(s: BoundarySettings) -> Iterator[Scene]:
    if takes_a_while(s) or s.model in _uncompiled:
        yield _waiting(s)
    yield _scene(Study(s))
    _uncompiled.discard(s.model)


def _waiting(s: BoundarySettings) -> Scene:
    """The rows alone, where the finished picture will have them."""
    problem, plane = s.problem(s.scaled), s.plane(s.scaled, s.pinned_to_origin)
    rows = drawn_rows(problem, s.seed).rows
    dots = row_dots(problem, plane, rows, problem.labels[None, rows])
    plot = Plot("map", "Training…", dots, x=plane.x, y=plane.y, equal=plane.equal, legend=row_keys(problem, plane))
    caption = f"{s.kind.title}: learning from {len(problem.train):,} rows."
    return Scene([plot], [caption], results=dict, layout=[f"{_MAP} . ."], chosen=s.chosen_for(problem, plane))


def _scene(study: Study) -> Scene:
    s = study.s
    module, function = _STORIES[s.model]
    tell: Callable[[Study], Story] = getattr(import_module(f".insides.{module}", __package__), function)
    story, problem = tell(study), study.problem
    metrics, contour, chosen, hint = _metrics(study), [], {}, story.hint or "Drag the query to ask the model."
    if s.report == "roc":
        (top, *bottom), line, rates, chosen = verdict(study)
        metrics, contour, hint = [*rates, metrics[-1]], [line], "Drag the dot along either curve to move the threshold."
    elif s.report == "confusion":
        top, bottom = _confusion(study), _curves(study, story)
    elif s.applies("learn") and not s.learn:
        top, bottom = story.insides, [_confusion(study)]  # weights set by hand have no history to draw
    else:
        top, bottom = story.insides, _curves(study, story)
    automatic = {key: value for key, value in study.classifier.settings.items() if s.declared[key].default is None}
    return Scene(
        [_map(study, story, contour), top, *bottom],
        story.captions,
        results=lambda: {**results(study), "steps": story.steps[-1], **(story.results or {}), **_contradictions(study)},
        layout=_layout(top, bottom, len(study.names)),
        seconds=pace(len(story.captions), _SECONDS, 0.7),
        hint=hint,
        metrics=[*metrics, *story.metrics],
        notes=[*problem.notes, *study.notes, *_picture_notes(study), *story.notes],
        notices=[*story.notices, *copies_notices(problem.parts.copies, problem.parts.scheme.name)],
        buttons=[*story.buttons, *_column_buttons(study), *_query_buttons(study)],
        chosen={**s.chosen_for(problem, study.plane), **automatic, **chosen, "scale": s.scaled},
        formula=[*story.formula, rf"\text{{{s.kind.loss.title}: the mean over rows of }} {s.kind.loss.meaning}"],
        arithmetic=story.arithmetic,
        code=story.code,
        script=lambda: script(study),
        downloads=[Download("Predictions", "predictions.csv", lambda: predictions(study))],
    )


def _layout(top: Panel, bottom: list[Plot], classes: int) -> list[str]:
    left, right = bottom[0].name, bottom[-1].name
    height = 3 if isinstance(top, Grid) and classes <= 5 else 4
    return [f"{_MAP} {top.name} {top.name}"] * height + [f"{_MAP} {left} {right}"] * (7 - height)


def _confusion(study: Study) -> Plot:
    rows, judged = study.judged
    return confusion_panel(f"Confusion matrix: {rows} rows", judged.counts, study.problem.classes)


def _curves(study: Study, story: Story) -> list[Plot]:
    training, held_out, axis = study.training, study.held_out, (story.steps, story.step_name)
    title = study.s.kind.loss.title
    return [
        loss_panel(title[0].upper() + title[1:], *axis, training.loss, held_out.loss),
        accuracy_panel(*axis, accuracy(training.counts), accuracy(held_out.counts), study.problem.baseline),
    ]


def _metrics(study: Study) -> list[Metric]:
    rows, judged = study.judged
    shares = {"Training accuracy": (accuracy(study.training.counts), "The share of training rows it gets right.")}
    if len(study.problem.test):
        shares["Held-out accuracy"] = (
            accuracy(judged.counts),
            f"Its accuracy on {len(study.problem.test):,} rows that it did not train on. {USED_UP}",
        )
    metrics = [
        Metric(label, Frames([percent(share) for share in values]), help) for label, (values, help) in shares.items()
    ]
    return [*metrics, balanced_metric(judged.counts, rows), baseline_metric(study.problem.baseline)]


def _map(study: Study, story: Story, contour: list[Track]) -> Plot:
    s, problem, plane = study.s, study.problem, study.plane
    quantity = "probability" if s.kind.probabilistic else "score"
    hover = {f"{quantity} of the winner": Frames(study.drawn_scores.max(axis=1).astype(np.float32))}
    drag, rows = _drag(study), study.drawn
    dots = row_dots(problem, plane, rows, study.predicted, size=story.sizes, born=story.born, hover=hover, on_drag=drag)
    answers = [_answer(study, scores) for scores in study.query_scores]
    query = [
        marks.handles(
            study.query[None], lambda g: {"query": plane.inside(g.x, g.y)}, marker=theme.DIAMOND, given=bool(s.query)
        ),
        Text(study.query[None] - [0, 0.02 * plane.spans[1]], Frames(answers), place="below", bold=True),
    ]
    tracks = [*(story.field or [study.regions]), *contour, *story.under, *dots, *story.over, *query]
    what = plane.label or ("two-feature model" if len(problem.columns) == 2 < len(s.table.columns) - 1 else "")
    title = f"{quantity.capitalize()}: {what}" if what else quantity.capitalize()
    legend = [*row_keys(problem, plane), *story.keys]
    if contour:
        legend.append(Key("threshold", theme.ACCENT, dash="dash"))
    plot = Plot("map", title, tracks, x=plane.x, y=plane.y, equal=plane.equal, legend=legend)
    # Rows that can be dragged need no grips, which would look like the rings of support vectors.
    return plot if drag else paintable(s, plot)


def _answer(study: Study, scores: Vector) -> str:
    """Between two classes there is one score, whose sign picks the side."""
    score = f"score {number(scores[1] if len(scores) == 2 else scores.max(), 3)}"
    return (
        f"query → {study.names[scores.argmax()]}, {percent(scores.max(), 0) if study.s.kind.probabilistic else score}"
    )


def _drag(study: Study) -> Action | None:
    """Moving a point turns the table into a painting, which must go on being split and scaled as before."""
    s, plane = study.s, study.plane
    # Among many points, a drag that just misses the query would take a point instead.
    few = s.window is not None or s.table.rows <= _MOST_DRAGGABLE
    move = drag_rows(s, *plane.columns) if few and plane.kind == "whole" and plane.features else None
    if move is None or s.window is not None:
        return move
    kept = {"test_share": s.share_held_out, "query": study.query, **({"scale": s.scaled} if s.applies("scale") else {})}
    return lambda gesture: {**move(gesture), **kept}


def _contradictions(study: Study) -> dict[str, int]:
    """How many of the drawn rows the model answers otherwise than the background beneath them suggests."""
    if study.plane.kind == "whole":
        return {"contradicted": 0}

    def count() -> int:
        beneath = study.classifier.scores(study.plane.lift(study.plane.places[study.drawn]))
        return int(np.count_nonzero(winners(beneath) != study.predicted[-1]))

    return {"contradicted": remember(study.picture_key, count)}


def _picture_notes(study: Study) -> list[str]:
    if study.plane.kind == "whole":
        return []
    differing = f"{_contradictions(study)['contradicted']:,} of the {len(study.drawn):,} points"
    return [f"{study.plane.note} In the end it differs from the background under {differing}."]


def _column_buttons(study: Study) -> list[Button]:
    cleared = dict.fromkeys(("x", "y", "weights"))
    if study.plane.kind == "slice":
        return [Button.setting("Train on these two columns", {**cleared, "columns": study.plane.columns})]
    if study.s.columns and len(study.s.columns) < len(study.s.table.columns) - 1:
        return [Button.setting("Train on all columns", {**cleared, "columns": None, "query": None})]
    return []


def _query_buttons(study: Study) -> list[Button]:
    lost = np.any(np.abs(study.plane.inside(*study.query) - study.query) > 0.01 * study.plane.spans)
    return [Button.setting("Bring the query back", {"query": None})] if lost else []


def warm() -> None:
    for model in ("tree", "forest", "boosting", "knn"):
        warm_up(model)
        _uncompiled.discard(model)


VIEW = View("Watch any of nine classifiers learn where one class ends and the next begins.", BoundarySettings, build)
