"""The whole training: every unit's map, the answer, and the loss."""

import numpy as np

from .....engine.classification.neural.network import Network
from .....engine.classification.neural.training import weight_mask
from .....engine.classification.penalties import PENALTIES
from .....engine.classification.studies.network import NetworkFit
from .....engine.optimization.batches import batches_per_epoch
from ....scene import Button, Code, Download, Frames, Metric, Notice, Scene
from ....scene.words import number, percent
from ...painting import paintable
from ...task import USED_UP, copies_notices
from ..shared.curves import balanced_metric, baseline_metric, loss_panel
from ..shared.diagram import MOST_DRAWN
from ..shared.picture import notes_on
from ..shared.words import network_formula, rate_notices, update_title
from .map import answer_map
from .settings import RELEASE, Settings
from .units import unit_pictures


def training_scene(study: NetworkFit, s: Settings) -> Scene:
    problem, history, (training, held_out) = study.problem, study.history, study.curves
    updates = np.array(history.updates)
    epochs = updates / batches_per_epoch(len(problem.train), study.recipe.batch_size)

    diagram, enlarged = unit_pictures(study, s)
    picture = paintable(s, answer_map(study, s, under=enlarged))
    loss = "Half the squared error, standardised" if study.problem.quantity else "Negative log-likelihood"
    curves = loss_panel(f"{loss}, by step", updates, "", training.loss, held_out.loss)
    merit, write = ("R²", lambda value: number(value, 3)) if study.problem.quantity else ("accuracy", percent)
    judged_on, judged = ("held-out", held_out) if len(problem.test) else ("training", training)
    metrics = [
        Metric("Epoch", Frames([number(round(epoch, 1)) for epoch in epochs]), "Passes through the training rows."),
        *(
            Metric(f"{name} {merit}", Frames([write(value) for value in part.merit]), help)
            for name, part, help in (("Training", training, ""), ("Held-out", held_out, USED_UP))
            if np.isfinite(part.merit).any()
        ),
        *(
            []
            if study.problem.quantity
            else [balanced_metric(judged.counts, judged_on), baseline_metric(problem.baseline)]
        ),
        Metric("Parameters", f"{study.network.parameter_count:,}", "Weights and biases."),
    ]
    from_here = Button(
        "One pass from here", lambda g: {"show": "pass", "after": updates[min(g.frame, len(updates) - 1)]}
    )
    release = Button.setting("Release the weight", RELEASE)
    inputs = "an input to switch it, or " if study.feed.hand_made else ""
    return Scene(
        [picture, diagram, curves],
        _captions(study),
        layout=["network map"] * 3 + ["loss map"],
        seconds=0.075,
        hint=f"Hover a unit to enlarge its map. Click {inputs}a link to set its weight.",
        metrics=metrics,
        notes=[*study.notes, *_notes(study, s)],
        notices=[*_notices(study, s), *copies_notices(problem.parts.copies)],
        buttons=[release if s.applies("weight") else from_here],
        chosen=s.chosen_with(study.recipe),
        formula=network_formula(s.optimizer, s.penalty),
        arithmetic=_arithmetic(study),
        code=Code.of_run(history.run, Network.forward, Network.backward),
        results=study.results,
        downloads=[Download("Predictions", "predictions.csv", study.predictions)],
    )


def _captions(study: NetworkFit) -> list[str]:
    history, (training, held_out) = study.history, study.curves

    def losses(moment: int) -> str:
        tested = f" and {number(held_out.loss[moment], 3)} on those held out" if len(study.problem.test) else ""
        return f"{number(training.loss[moment], 3)} on the training rows{tested}"

    captions = [f"Before training, every weight is random. The loss is {losses(0)}."]
    for moment, update in enumerate(history.updates[1:], start=1):
        title = update_title(update, study.recipe.optimizer, study.recipe.batch_size, len(study.problem.train))
        captions.append(f"{title}: the loss is {losses(moment)}.")
    if (best := study.overfits_after) is not None:
        captions[-1] += f" It did best on held-out rows at step {best:,}: a sign of overfitting."
    return captions


def _arithmetic(study: NetworkFit) -> list[str]:
    history, (training, _) = study.history, study.curves
    penalty, strength = PENALTIES[study.recipe.penalty], study.recipe.strength
    if study.recipe.penalty == "none":
        return [f"mean loss = {number(loss)}, with no penalty" for loss in training.loss]
    totals = penalty.price(history.parameters * weight_mask(study.network)).sum(axis=1)
    return [
        f"mean loss + {penalty.label} = {number(loss)} + {number(strength)} × {number(total)}"
        f" = {number(loss + strength * total)}"
        for loss, total in zip(training.loss, totals, strict=True)
    ]


def _notes(study: NetworkFit, s: Settings) -> list[str]:
    notes, drawn = notes_on(s.plane), len(study.drawn)
    if drawn < len(study.problem.rows):
        notes.append(f"It trains on all training rows; dots, curves and scores on screen use a sample of {drawn:,}.")
    if max(study.network.sizes) > MOST_DRAWN:
        notes.append(f"The diagram shows the first {MOST_DRAWN} units of each layer.")
    if study.feed.hand_made and study.problem.columns != ["x1", "x2"]:
        notes.append("x₁ is “{}” and x₂ is “{}”, both standardised.".format(*study.problem.columns))
    if s.applies("weight"):
        notes.append(f"One weight is set to {number(s.weight)} by hand; the others were trained without knowing that.")
    return notes


def _notices(study: NetworkFit, s: Settings) -> list[Notice]:
    history, (training, _) = study.history, study.curves
    if s.applies("weight") and not history.diverged:
        return []  # a high loss is then the user's own doing
    diverged_after = history.updates[-1] if history.diverged else None
    return rate_notices(s.optimizer, s.learning_rate, training.loss, diverged_after)
