"""The whole training: every unit's map, the answer, and the loss."""

from collections.abc import Iterator

import numpy as np

from .....engine.classification.neural.network import Network
from .....engine.classification.neural.training import weight_mask
from .....engine.classification.penalties import PENALTIES
from .....engine.classification.studies.network import NetworkFit
from .....engine.classification.studies.shortfall import network_effort
from .....engine.optimization.batches import batches_per_epoch
from .....engine.optimization.judgement import Effort
from ....scene import Button, Code, Counter, Download, Frames, Metric, Scene
from ....scene.words import number, percent
from ...painting import paintable
from ...task import USED_UP, copies_notices
from ..shared.curves import balanced_metric, baseline_metric, loss_panel, three_first
from ..shared.diagram import MOST_DRAWN
from ..shared.picture import notes_on
from ..shared.shortfall import overshoot, still_falling, with_remedy
from ..shared.words import network_formula, update_title
from .guide import TRAINING
from .map import answer_map
from .settings import RELEASE, Settings
from .units import unit_pictures


def training_scene(study: NetworkFit, s: Settings) -> Scene:
    problem, history, (training, held_out) = study.problem, study.history, study.curves
    updates = np.array(history.updates)
    epochs = updates / batches_per_epoch(len(problem.train), study.recipe.batch_size)

    diagram, enlarged = unit_pictures(study, s)
    picture = paintable(s, answer_map(study, s, under=enlarged))
    loss = "half the squared error, standardised" if problem.quantity else "negative log-likelihood"
    curves = loss_panel(f"Loss by step: {loss}", updates, "", training.loss, held_out.loss)
    merit, write = ("R²", lambda value: number(value, 3)) if problem.quantity else ("accuracy", percent)
    judged_on, judged = ("test", held_out) if len(problem.test) else ("training", training)
    sets = (
        ("Training", training, "On the examples that it learns from."),
        ("Test", held_out, f"On unseen examples. {USED_UP}"),
    )
    metrics = [
        *(
            Metric(f"{name} {merit}", Frames.of(write, part.merit), help)
            for name, part, help in sets
            if np.isfinite(part.merit).any()
        ),
        *([] if problem.quantity else [baseline_metric(problem.baseline), balanced_metric(judged.counts, judged_on)]),
        Metric("Epoch", Frames([number(round(epoch, 1)) for epoch in epochs]), "Passes through the training set."),
        Metric("Parameters", f"{study.network.parameter_count:,}", "The number of weights and biases."),
    ]
    from_here = Button(
        "Backpropagate from here", lambda g: {"show": "pass", "after": updates[min(g.frame, len(updates) - 1)]}
    )
    release = Button.setting("Release the weight", RELEASE)
    inputs = "an input to switch it, or " if study.feed.hand_made else ""
    return Scene(
        [picture, diagram, curves],
        _captions(study),
        guide=TRAINING,
        counter=Counter("Step", updates),
        layout=["network map"] * 3 + ["loss map"],
        seconds=0.075,
        hint=f"Hover over or tap a unit to enlarge its map. Click {inputs}a link to set its weight.",
        metrics=three_first(metrics),
        notes=[*study.notes, *_notes(study, s)],
        notices=copies_notices(problem.parts.copies),
        buttons=[release if s.applies("weight") else from_here],
        chosen=s.chosen_with(study.recipe),
        formula=network_formula(s.penalty),
        arithmetic=_arithmetic(study),
        code=Code.of_run(history.run, Network.forward, Network.backward, PENALTIES[s.penalty].add_slope),
        results=study.results,
        trained=study.trained,
        downloads=[Download("Predictions", "predictions.csv", study.predictions)],
        draft=study.recipe != s.recipe,
    )


def _captions(study: NetworkFit) -> list[str]:
    history, (training, held_out) = study.history, study.curves

    def losses(moment: int) -> str:
        tested = f" and {number(held_out.loss[moment], 3)} on the test set" if len(study.problem.test) else ""
        return f"{number(training.loss[moment], 3)} on the training set{tested}"

    captions = [f"Before training, every weight is random. The loss is {losses(0)}."]
    for moment, update in enumerate(history.updates[1:], start=1):
        title = update_title(update, study.recipe.optimizer, study.recipe.batch_size, len(study.problem.train))
        captions.append(f"{title}: the loss is {losses(moment)}.")
    if (best := study.overfits_after) is not None:
        captions[-1] += f" The test loss was lowest at step {best:,}: a sign of overfitting."
    return captions


def _arithmetic(study: NetworkFit) -> list[str]:
    history, (training, _) = study.history, study.curves
    penalty, strength = PENALTIES[study.recipe.penalty], study.recipe.strength
    if study.recipe.penalty == "none":
        return [f"mean loss = {number(loss)}, with no regularisation" for loss in training.loss]
    totals = penalty.price(history.parameters * weight_mask(study.network)).sum(axis=1)
    return [
        f"mean loss + {penalty.label} = {number(loss)} + {number(strength)} × {number(total)}"
        f" = {number(loss + strength * total)}"
        for loss, total in zip(training.loss, totals, strict=True)
    ]


def _notes(study: NetworkFit, s: Settings) -> list[str]:
    notes, drawn = notes_on(s.plane), len(study.drawn)
    if drawn < len(study.problem.rows):
        notes.append(
            f"It trains on the whole training set; dots, curves and scores on screen use a sample of {drawn:,}."
        )
    if max(study.network.sizes) > MOST_DRAWN:
        notes.append(f"The diagram shows the first {MOST_DRAWN} units of each layer.")
    if study.feed.hand_made and study.problem.columns != ["x1", "x2"]:
        notes.append("x₁ is “{}” and x₂ is “{}”, both standardised.".format(*study.problem.columns))
    if s.applies("weight"):
        notes.append(f"One weight is set to {number(s.weight)} by hand; the others were trained without knowing that.")
    return notes


def judged_training(scene: Scene, study: NetworkFit, s: Settings) -> Iterator[Scene]:
    """With a word on a run that diverged or stopped short. An early picture, or one edited by hand, is not judged."""
    recipe, (training, test) = study.recipe, study.curves
    trouble = ""
    if recipe == s.recipe and (study.history.diverged or not s.applies("weight")):
        trouble = overshoot(s.optimizer, s.learning_rate, training.loss, study.diverged_after)
        trouble = trouble or still_falling(np.array(study.history.updates), training.loss, test.loss)
    tried, search = Effort(s.learning_rate, recipe.updates), (study.feed, recipe, float(training.loss.min()))
    yield from with_remedy(scene, trouble, s.optimizer, tried, network_effort, *search) if trouble else [scene]
