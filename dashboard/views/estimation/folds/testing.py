"""Fold by fold: each example is predicted once, by a model that never saw it."""

from dataclasses import replace

import numpy as np

from .....engine.data.wording import counted
from .....engine.estimation.studies.folds.scores import CrossValidation, refitted
from ....scene import Download, Frames, Metric, Scene
from ....scene.words import number
from .base import base_scene, class_metrics, code_of, examples, written
from .panels import Outcomes, curve_grid, losses_panel, model_panel
from .settings import Settings


def folds_scene(s: Settings, study: CrossValidation) -> Scene:
    plan = study.plan
    question, tested, k = plan.question, study.run.steps, len(plan.folds)
    outcomes, running, grid = Outcomes.of(tested, s.seed), study.running[:, 0], curve_grid(question)
    each = study.each[:, 0].tolist()
    heights = None
    if grid is not None:
        fits = [*(fold.model for fold in tested), refitted(plan)]
        heights = np.vstack([np.full(len(grid), np.nan), *(fit.predict(grid) for fit in fits)])
    model = plan.model or ("Logistic regression" if question.classes else f"Degree {plan.degree}")
    ending = "after the last fold" if grid is None else "trained on all the folds"
    titles = [model, *(f"{model}, trained without fold {fold + 1}" for fold in range(k)), f"{model}, {ending}"]
    base = base_scene(s, plan, outcomes)
    return replace(
        base,
        panels=[
            model_panel(Frames(titles), outcomes, question, heights),
            *base.panels,
            losses_panel(outcomes, question, running),
        ],
        notes=[*base.notes, *study.notes],
        code=code_of(study),
        captions=[
            f"The {examples(plan)} are cut into {k} folds. Each in turn will be the validation set.",
            *(
                f"Fold {place + 1}: train on {counted(len(split.train), 'example')}, validate on {len(split.test):,}. "
                f"Their {question.loss_name} is {written(question, each[place])}; over the folds so far it is "
                f"{written(question, running[place])}."
                for place, split in enumerate(plan.folds)
            ),
            f"Each of the {examples(plan)} has been predicted once: the cross-validated {question.loss_name} is "
            f"{written(question, running[-1])}. "
            f"Single folds ran from {written(question, min(each))} to {written(question, max(each))}.",
        ],
        results=study.results,
        hint="Click a fold to see its turn. Folds share training examples, so their spread is no confidence interval.",
        metrics=[
            Metric(
                "This fold",
                Frames(["–", *(written(question, loss) for loss in each), "–"]),
                "The mean loss on its validation set.",
            ),
            Metric(
                f"{question.loss_name.capitalize()} so far",
                Frames(["–", *(written(question, loss) for loss in running)]),
                "The mean loss over all the validation sets so far.",
            ),
            *class_metrics(study, 0),
        ],
        arithmetic=[
            "",
            *(
                f"fold {place + 1}: {number(fold.losses.sum())} ÷ {len(fold.rows):,} = {number(each[place])}"
                for place, fold in enumerate(tested)
            ),
            f"all: {number(running[-1] * len(plan.rows))} ÷ {len(plan.rows):,} = {number(running[-1])}",
        ],
        downloads=[Download("Each example's loss", "losses.csv", study.row_table)],
    )
