"""Nine classifiers learning a decision boundary, each with its workings on show."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from importlib import import_module

import numpy as np

from .....engine.classification.models import warm_up
from .....engine.classification.studies.boundary import Boundary, boundary, takes_a_while
from .....engine.classification.studies.plane import plane_of
from .....engine.classification.studies.rows import drawn_rows
from .....engine.validation.scoring import ERROR_RATE, accuracy
from ....scene import Button, Counter, Download, Frames, Metric, Panel, Plot, Scene
from ....scene.frames import pace
from ....scene.words import percent
from ... import ipynb
from ...painting import with_painting
from ...task import USED_UP, copies_notices
from ...view import View
from ..shared.curves import accuracy_panel, balanced_metric, baseline_metric, confusion_panel, loss_panel, three_first
from ..shared.field import row_dots, row_keys
from ..shared.picture import notes_on, plot_of
from . import notebook
from .guide import guide_to
from .map import answer_map
from .settings import BoundarySettings
from .shortfall import judged_descent
from .story import Story
from .threshold import verdict

# Each model's module and function. They are imported when asked for, as trees load a compiler.
_STORIES = {
    "perceptron": ("perceptron", "perceptron_story"),
    "logistic": ("logistic", "logistic_story"),
    "svm": ("svm", "svm_story"),
    "knn": ("neighbours", "neighbours_story"),
    "naive_bayes": ("gaussians", "gaussians_story"),
    "tree": ("tree", "tree_story"),
    "forest": ("ensembles", "forest_story"),
    "boosting": ("ensembles", "boosting_story"),
    "network": ("network", "network_story"),
}
_MAP = "map map map"  # three fifths of the width
_SECONDS = 5.0  # about how long a run takes to play


@with_painting
def build(s: BoundarySettings) -> Iterator[Scene]:
    if takes_a_while(s.problem, s.learner):
        yield _waiting(s).as_draft()
    study = boundary(s.problem, s.learner, s.framing, s.query, s.positive, s.threshold)
    yield from judged_descent(_scene(study, s), study)


def _waiting(s: BoundarySettings) -> Scene:
    """The rows alone, where the finished picture will have them."""
    problem, plane = s.problem, plane_of(s.problem, s.framing)
    rows = drawn_rows(problem, s.seed).rows
    dots = row_dots(problem, plane, rows, problem.labels[None, rows])
    plot = plot_of(plane, "map", "Training…", dots, row_keys(problem, plane))
    caption = f"{s.kind.title}: learning from {len(problem.train):,} examples."
    guide, chosen = guide_to(s, [plot]), s.chosen_for(plane)
    return Scene([plot], [caption], results=dict, guide=guide, layout=[f"{_MAP} . ."], chosen=chosen)


def _scene(study: Boundary, s: BoundarySettings) -> Scene:
    module, function = _STORIES.get(s.model, ("own", "own_story"))
    tell: Callable[[Boundary, BoundarySettings], Story] = getattr(
        import_module(f".insides.{module}", __package__), function
    )
    story, problem, loss = tell(study, s), study.problem, study.classifier.model.loss
    metrics, contour, chosen, hint = _metrics(study, story), [], {}, story.hint or "Drag the query to ask the model."
    curves = _curves(study, story)
    if s.report == "roc":
        side, line, rates, chosen = verdict(study)
        metrics, contour, hint = rates, [line], "Drag the dot along the curve to move the threshold."
        staying = ["confusion", "roc"]
    elif s.report == "confusion":
        side, staying = [_confusion(study), *curves], ["confusion"]
    else:
        by_hand = s.applies("learn") and not s.learn  # such weights have no history to draw
        side = [*filter(None, [story.lead]), story.insides, *([_confusion(study)] if by_hand else curves)]
        staying = [side[0].name, story.chart]
    side = [replace(panel, detail=panel.name not in staying) for panel in side]
    panels = [answer_map(study, s, story, contour), *side]
    automatic = {key: value for key, value in study.classifier.settings.items() if s.declared[key].default is None}
    return Scene(
        panels,
        story.captions,
        results=study.results,
        guide=guide_to(s, panels),
        counter=Counter(story.step_name, study.progress),
        layout=_layout(side),
        simple_layout=_layout([panel for panel in side if not panel.detail]),
        seconds=pace(len(story.captions), _SECONDS, 0.7),
        hint=hint,
        metrics=three_first(metrics),
        notes=[*study.notes, *_picture_notes(study), *story.notes],
        notices=[*story.notices, *copies_notices(problem.parts.copies)],
        buttons=[*story.buttons, *_column_buttons(study, s), *_query_buttons(study)],
        chosen={**s.chosen_for(study.plane), **automatic, **chosen, "scale": s.scaled},
        formula=[*story.formula, rf"\text{{{loss.title}: the mean over examples of}} \quad {loss.meaning}"],
        arithmetic=story.arithmetic,
        code=story.code,
        trained=study.trained,
        downloads=[
            Download("Predictions", "predictions.csv", study.predictions),
            ipynb.download(s, "boundary", lambda: notebook.cells(study)),
        ],
    )


def _layout(side: Sequence[Panel]) -> list[str]:
    """The map, and beside it the other panels: the first two in a row, if there are four."""
    names = [panel.name for panel in side]
    top, bottom = (names[:2], names[2:]) if len(names) == 4 else (names[:1], names[1:] or names)
    return [f"{_MAP} {top[0]} {top[-1]}"] * 4 + [f"{_MAP} {bottom[0]} {bottom[-1]}"] * 3


def _confusion(study: Boundary) -> Plot:
    rows, judged = study.judged
    return confusion_panel(f"Confusion matrix: {rows} set", judged.counts, study.problem.classes)


def _curves(study: Boundary, story: Story) -> list[Plot]:
    training, held_out, axis = study.training.marks, study.training.held_out, (study.progress, story.step_name.lower())
    title = study.classifier.model.loss.title
    losses = loss_panel(f"Loss: {title}", *axis, training.loss, held_out.loss)
    return [
        *([] if study.classifier.model.loss is ERROR_RATE else [losses]),  # it would only mirror the accuracy
        accuracy_panel(*axis, accuracy(training.counts), accuracy(held_out.counts), study.problem.baseline),
    ]


def _metrics(study: Boundary, story: Story) -> list[Metric]:
    rows, judged = study.judged
    shares = {"Training accuracy": (study.training.marks.counts, "The share of training examples that it gets right.")}
    if tested := len(study.problem.test):
        shares["Test accuracy"] = (judged.counts, f"On {tested:,} examples that it did not train on. {USED_UP}")
    scores = [Metric(label, Frames.of(percent, accuracy(counts)), help) for label, (counts, help) in shares.items()]
    # Where one class is most of the data, an accuracy misleads without its baseline.
    others = [*story.metrics]
    others.insert(0 if study.problem.baseline > 2 / 3 else len(others), baseline_metric(study.problem.baseline))
    return [*scores, *others, balanced_metric(judged.counts, rows)]


def _picture_notes(study: Boundary) -> list[str]:
    differing = f"{study.contradicted:,} of the {len(study.training.drawn):,} points"
    return [f"{note} In the end it differs from the background under {differing}." for note in notes_on(study.plane)]


def _column_buttons(study: Boundary, s: BoundarySettings) -> list[Button]:
    cleared = dict.fromkeys(("x", "y", "weights"))
    if study.plane.kind == "slice":
        return [Button.setting("Train on these two columns", {**cleared, "columns": study.plane.columns})]
    if s.columns and len(s.columns) < len(s.table.columns) - 1:
        return [Button.setting("Train on all columns", {**cleared, "columns": None, "query": None})]
    return []


def _query_buttons(study: Boundary) -> list[Button]:
    lost = np.any(np.abs(study.plane.inside(*study.query) - study.query) > 0.01 * study.plane.spans)
    return [Button.setting("Bring the query back", {"query": None})] if lost else []


def warm() -> None:
    for model in ("tree", "forest", "boosting", "knn"):
        warm_up(model)


VIEW = View("Watch any of nine classifiers learn where one class ends and the next begins.", BoundarySettings, build)
