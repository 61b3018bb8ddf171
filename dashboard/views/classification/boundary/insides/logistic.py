"""The insides of logistic regression: its loss, its gradient and its step."""

import numpy as np

from ......engine.classification.logistic import likelihood_gradient
from ......engine.classification.penalties import PENALTIES
from ......engine.classification.studies.boundary import Boundary
from ......engine.data.wording import counted
from ......engine.own.optimizer import optimizer_named
from ......engine.validation.scoring import LOG_LOSS, mistakes
from .....scene import Code, Frames, marks
from .....scene.words import number, point
from ...shared.words import PENALTY_SLOPES, update_formula, update_title
from ..settings import BoundarySettings
from ..story import Story, called
from .linear import at_query, few, linear_parts, opening, weight_bars
from .sigmoid import probability_panel


def logistic_story(study: Boundary, s: BoundarySettings) -> Story:
    run, settings, weights = study.run, study.classifier.settings, study.run.stack("weights")
    penalty, strength, rate = PENALTIES[settings["penalty"]], settings["strength"], settings["learning_rate"]
    prices = strength * penalty.price(weights[..., :-1]).sum(axis=(1, 2))
    optimizer, rows = optimizer_named(settings["optimizer"]), len(study.training.used)
    errors = mistakes(study.training.marks.counts)
    penalised = settings["penalty"] != "none" and strength > 0
    captions, sums = [], []
    for frame, (step, count) in enumerate(zip(run.steps, run.numbers, strict=True)):
        loss = study.training.marks.loss[frame]
        captions.append(
            f"{f'Step {count:,}' if count else opening(s)}: the training loss is {number(loss, 3)}, and "
            f"{errors[frame]:,} of {counted(len(study.training.measured), 'training example')} "
            f"{'is' if errors[frame] == 1 else 'are'} misclassified."
        )
        charge = f" + {penalty.label} with λ = {number(strength, 3)}" if penalised else ", with no regularisation"
        total = f"L = mean negative log-likelihood{charge}: {number(loss)} + {number(prices[frame])}"
        doing = update_title(count + 1, settings["optimizer"], settings["batch_size"], rows)
        now, gradient, direction = (part[0] for part in step)
        move = f"(w, b) ← {few(now)} − {number(rate)} × {few(direction)} = {few(now - rate * direction)}"
        whose = f" for {called(study, 0)}" if len(step.weights) > 1 else ""
        update = [f"Gradient{whose}: {few(gradient)}", f"{doing}: {move}"] if settings["steps"] else []
        sums.append("\n".join([total, *_row_errors(study, frame), *update, at_query(study, step.weights, frame)]))
    binary = weights.shape[1] == 1
    link = r"p = \sigma(w \cdot x + b) = \frac{1}{1 + e^{-(w \cdot x + b)}}"
    softmax = r"p_k = \frac{e^{w_k \cdot x + b_k}}{\sum_j e^{w_j \cdot x + b_j}}"
    price = {"l2": r" + \lambda \sum w^2", "l1": r" + \lambda \sum \lvert w \rvert", "none": ""}[settings["penalty"]]
    slope = PENALTY_SLOPES[settings["penalty"]]
    title = f"Weights, with {settings['penalty'].upper()} regularisation" if penalised else "Weights"
    return Story(
        weight_bars(study, weights, title),
        captions,
        step_name="Step",
        lead=probability_panel(study, weights),
        chart="loss",
        formula=[
            link if binary else softmax,
            rf"L = -\frac{{1}}{{n}} \sum_i \log p(y_i \mid x_i){price}, \qquad "
            rf"g = \frac{{1}}{{n}} \sum_i (p_i - y_i) \, x_i{slope}",
            update_formula(settings["optimizer"]),
        ],
        arithmetic=sums,
        code=Code.of_run(run, likelihood_gradient, penalty.add_slope, optimizer.descend),
        sizes=_sizes_by_loss(study) if s.sized else None,
        **linear_parts(study, s, weights),
    )


def _row_errors(study: Boundary, frame: int) -> list[str]:
    """For a table small enough to check by hand: what each row adds to the gradient."""
    if len(study.training.drawn) > 12 or len(study.problem.classes) > 2:
        return []
    trained = np.isin(study.training.drawn, study.training.used)
    errors = study.drawn_scores[frame, 1, trained] - study.problem.labels[study.training.drawn[trained]]
    return [f"σ(z) − y for each example: {point(errors)}"]


def _sizes_by_loss(study: Boundary) -> Frames:
    labels = study.problem.labels[study.training.drawn]
    losses = np.where(labels >= 0, LOG_LOSS.of_rows(study.drawn_scores, labels), 0)
    return Frames((marks.dot_size(len(labels)) * np.sqrt(0.1 + 2 * losses).clip(0, 4)).astype(np.float32))
