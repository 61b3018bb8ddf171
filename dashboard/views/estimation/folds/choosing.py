"""Cross-validation as a way to choose a degree or a penalty."""

from dataclasses import replace

import numpy as np

from .....engine.arrays import Vector
from .....engine.data.wording import counted
from .....engine.estimation.studies.folds.scores import CrossValidation, ModelChoice, refitted
from ....scene import Axis, Download, Frames, Key, Lines, Metric, Plot, Points, Scene, marks, theme
from ....scene.words import number
from ..shared.parts import error_axis
from .base import base_scene, class_metrics, code_of, examples, written
from .panels import Outcomes, curve_grid, model_panel
from .settings import Settings


def choosing_scene(s: Settings, choice: ModelChoice) -> Scene:
    study, plan = choice.validation, choice.validation.plan
    question, tested, k, candidates = plan.question, study.run.steps, len(plan.folds), plan.candidates
    running, leaders, best, score = study.running, choice.leaders, choice.best, choice.test_loss
    names = [f"degree {each}" if plan.varied == "degree" else f"λ = {number(each, 2)}" for each in candidates]
    outcomes, grid, heights = Outcomes.of(tested, s.seed, best), curve_grid(question), None
    if grid is not None:
        curves = [fold.model.predict(grid)[leader] for fold, leader in zip(tested, leaders, strict=True)]
        heights = np.vstack([np.full(len(grid), np.nan), *curves, refitted(plan).predict(grid)[best]])
    titles = ["The data", *(f"Leading: {names[leader]}" for leader in leaders), f"Chosen: {names[best]}"]
    verdict = (
        f"On the test set of {counted(len(plan.final), 'example')}, it scores {written(question, score)}."
        if len(plan.final)
        else "A winner's own score flatters it, and there is no test set to check it."
    )
    base = base_scene(s, plan, outcomes)
    return replace(
        base,
        panels=[
            _candidates_panel(study, leaders),
            model_panel(Frames(titles) if grid is not None else f"With {names[best]}", outcomes, question, heights),
            *base.panels,
        ],
        code=code_of(study),
        captions=[
            f"{len(candidates)} models compete on the same {k} folds of {examples(plan)}."
            + (f" Another {len(plan.final):,} are the test set." if len(plan.final) else ""),
            *(
                f"After fold {place + 1}, {names[leader]} leads: its {question.loss_name} is "
                f"{written(question, running[place, leader])} over the folds so far."
                for place, leader in enumerate(leaders)
            ),
            f"The winner is {names[best]}, at {written(question, running[-1, best])}, and is trained again on "
            f"all the folds. {verdict}",
        ],
        results=choice.results,
        hint="One fold alone could pick another winner. Change the seed to see how steady the choice is.",
        metrics=[
            Metric(
                "Best so far",
                Frames(["–", *(names[leader] for leader in leaders)]),
                "It has the lowest validation error.",
            ),
            Metric(
                "Test error",
                Frames(["unseen"] * (k + 1) + [written(question, score)]) if len(plan.final) else "none",
                "Measured once, after the choice is made.",
            ),
            *class_metrics(study, best),
        ],
        downloads=[Download.table("Scores", "scores.csv", choice.score_table)],
    )


def _candidates_panel(study: CrossValidation, leaders: Vector) -> Plot:
    plan, each, running = study.plan, study.each, study.running
    question, candidates = plan.question, plan.candidates
    if question.classes:
        y, floor = Axis(question.loss_name, marks.padded([0, each.max()])), 0.0
    else:
        y = error_axis(
            question.loss_name, np.array([np.var(question.y[plan.rows])]), running[-1], np.quantile(each, 0.1, axis=0)
        )
        floor = (y.range or (0, 1))[0]
    mean = marks.xy(candidates, np.vstack([np.full(len(candidates), np.nan), running.clip(min=floor)]))
    tracks = [
        Lines(
            marks.xy(candidates, each.clip(min=floor)),
            colour=theme.MUTED,
            width=1,
            opacity=0.6,
            born=np.arange(len(each)) + 1,
            name="folds",
        ),
        Lines(Frames(mean), colour=theme.VALIDATION, width=3.5, dots=7, name="mean"),
        Points(
            Frames(mean[np.arange(len(mean)), np.append(0, leaders)][:, None]),
            colour=theme.ACCENT,
            size=20,
            name="leader",
            hollow=True,
        ),
    ]
    if plan.varied == "degree":
        x = marks.whole_axis("degree", 0, int(candidates[-1]))
    else:
        x = Axis("regularisation strength, λ", (candidates[0] / 2, candidates[-1] * 2), log=True)
    legend = [Key("one fold", theme.MUTED, dash="solid"), Key("mean", theme.VALIDATION, dash="solid")]
    return Plot("candidates", "Validation error of each model", tracks, x=x, y=y, legend=legend)
