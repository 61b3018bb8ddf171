"""A neural network to reshape and watch as it learns."""

from collections.abc import Iterator

import numpy as np

from .....engine.classification.neural.history import History
from .....engine.classification.neural.network import Network
from .....engine.classification.neural.training import train, weight_mask
from .....engine.classification.penalties import PENALTIES
from .....engine.optimization.batches import batches_per_epoch
from ....scene import Button, Code, Download, Frames, Metric, Notice, Scene
from ....scene.words import number, percent
from ...held_out import USED_UP, copies_notices
from ...painting import paintable, with_painting
from ...view import View
from ..shared.curves import balanced_metric, baseline_metric, loss_panel
from ..shared.diagram import MOST_DRAWN
from ..shared.field import drawn_rows
from ..shared.words import network_formula, rate_notices, update_title
from . import one_pass
from .map import answer_map
from .results import predictions, results, training_script
from .settings import RELEASE, Settings
from .study import Scores, Study
from .units import unit_pictures

_QUICK_UPDATES, _QUICK_WORK = 3000, 4e8  # beyond either, the first updates are shown while the rest are made


@with_painting
def build(s: Settings) -> Iterator[Scene]:
    if s.show == "pass":
        yield one_pass.build(s)
        return
    study = Study(s, s.steps)
    moments = int(np.clip(800 // len(study.problem.classes), 12, 80))
    if (study.recipe.updates > _QUICK_UPDATES or study.work > _QUICK_WORK) and not study.is_trained(moments):
        yield _training(Study(s, min(study.recipe.updates, moments)), moments)
    yield _training(study, moments)


def _training(study: Study, moments: int) -> Scene:
    s, problem, history = study.s, study.problem, study.history(moments)
    drawn = drawn_rows(problem, s.seed)
    scores = np.nan_to_num(history.scores(study.inputs(problem.rows[drawn.rows])), copy=False)
    parts = [np.isin(drawn.rows, rows) for rows in (problem.train, problem.test)]
    training, held_out = (study.judge(scores[:, part], drawn.rows[part]) for part in parts)
    updates = np.array(history.updates)
    epochs = updates / batches_per_epoch(len(problem.train), study.recipe.batch_size)

    diagram, enlarged = unit_pictures(study, history)
    picture = paintable(s, answer_map(study, history, drawn.rows, scores, under=enlarged))
    loss = "Half the squared error, standardised" if study.quantity else "Negative log-likelihood"
    curves = loss_panel(f"{loss}, by step", updates, "", training.loss, held_out.loss)
    merit, write = ("R²", lambda value: number(value, 3)) if study.quantity else ("accuracy", percent)
    judged_on, judged = ("held-out", held_out) if len(problem.test) else ("training", training)
    metrics = [
        Metric("Epoch", Frames([number(round(epoch, 1)) for epoch in epochs]), "Passes through the training rows."),
        *(
            Metric(f"{name} {merit}", Frames([write(value) for value in part.merit]), help)
            for name, part, help in (("Training", training, ""), ("Held-out", held_out, USED_UP))
            if np.isfinite(part.merit).any()
        ),
        *([] if study.quantity else [balanced_metric(judged.counts, judged_on), baseline_metric(problem.baseline)]),
        Metric("Parameters", f"{study.network.parameter_count:,}", "Weights and biases."),
    ]
    from_here = Button(
        "One pass from here", lambda g: {"show": "pass", "after": updates[min(g.frame, len(updates) - 1)]}
    )
    release = Button.setting("Release the weight", RELEASE)
    inputs = "an input to switch it, or " if study.hand_made else ""
    return Scene(
        [picture, diagram, curves],
        _captions(study, history, training, held_out),
        layout=["network map"] * 3 + ["loss map"],
        seconds=0.075,
        hint=f"Hover a unit to enlarge its map. Click {inputs}a link to set its weight.",
        metrics=metrics,
        notes=[*problem.notes, *_notes(study, len(drawn.rows))],
        notices=[*_notices(study, history, training), *copies_notices(problem.parts.copies, problem.parts.scheme.name)],
        buttons=[release if s.applies("weight") else from_here],
        chosen=study.chosen,
        formula=network_formula(s.optimizer, s.penalty),
        arithmetic=_arithmetic(study, history, training),
        code=Code.of(train, Network.forward, Network.backward),
        results=lambda: results(study, history),
        script=lambda: training_script(study, moments) + 'results = {"train_loss": loss(problem.train)}\n',
        downloads=[Download("Predictions", "predictions.csv", lambda: predictions(study, history))],
    )


def _captions(study: Study, history: History, training: Scores, held_out: Scores) -> list[str]:
    def losses(moment: int) -> str:
        tested = f" and {number(held_out.loss[moment], 3)} on those held out" if len(study.problem.test) else ""
        return f"{number(training.loss[moment], 3)} on the training rows{tested}"

    captions = [f"Before training, every weight is random. The loss is {losses(0)}."]
    for moment, update in enumerate(history.updates[1:], start=1):
        title = update_title(update, study.s.optimizer, study.recipe.batch_size, len(study.problem.train))
        captions.append(f"{title}: the loss is {losses(moment)}.")
    if held_out.loss[-1] > 1.3 * held_out.loss.min() + 0.05 and training.loss[-1] < held_out.loss[-1] / 2:
        best = history.updates[held_out.loss.argmin()]
        captions[-1] += f" It did best on held-out rows at step {best:,}: a sign of overfitting."
    return captions


def _arithmetic(study: Study, history: History, training: Scores) -> list[str]:
    penalty, strength = PENALTIES[study.recipe.penalty], study.recipe.strength
    if study.recipe.penalty == "none":
        return [f"mean loss = {number(loss)}, with no penalty" for loss in training.loss]
    totals = penalty.price(history.parameters * weight_mask(study.network)).sum(axis=1)
    return [
        f"mean loss + {penalty.label} = {number(loss)} + {number(strength)} × {number(total)}"
        f" = {number(loss + strength * total)}"
        for loss, total in zip(training.loss, totals, strict=True)
    ]


def _notes(study: Study, drawn: int) -> list[str]:
    s, notes = study.s, [study.plane.note] if study.plane.note else []
    if drawn < len(study.problem.rows):
        notes.append(f"It trains on all training rows; dots, curves and scores on screen use a sample of {drawn:,}.")
    if max(study.network.sizes) > MOST_DRAWN:
        notes.append(f"The diagram shows the first {MOST_DRAWN} units of each layer.")
    if study.hand_made and study.problem.columns != ["x1", "x2"]:
        notes.append("x₁ is “{}” and x₂ is “{}”, both standardised.".format(*study.problem.columns))
    if s.applies("weight"):
        notes.append(f"One weight is set to {number(s.weight)} by hand; the others were trained without knowing that.")
    return notes


def _notices(study: Study, history: History, training: Scores) -> list[Notice]:
    if study.s.applies("weight") and not history.diverged:
        return []  # a high loss is then the user's own doing
    return rate_notices(study.recipe.learning_rate, training.loss, history.updates[-1] if history.diverged else None)


VIEW = View("Reshape a neural network and watch what every unit learns.", Settings, build)
