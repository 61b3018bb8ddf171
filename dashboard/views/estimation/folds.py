"""k-fold cross-validation: fold by fold, and as a way to choose a model."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ....engine.arrays import Matrix, Vector
from ....engine.validation.cross import cross_validate, mean_loss
from ....engine.validation.folds import Split
from ....engine.validation.scoring import accuracy, balanced_accuracy, confusion, majority_accuracy
from ...scene import Axis, Code, Download, Frames, Key, Lines, Metric, Plot, Points, Scene, marks, theme
from ...scene.words import counted, number, percent
from ..sources import NO_COLUMN
from ..view import View
from .folds_lies import selection_scenes, sorted_scene
from .folds_panels import Outcomes, curve_grid, losses_panel, model_panel, strip_panel
from .folds_settings import SCHEMES, Settings
from .folds_study import MOST_ROW_FITS, Plan, Study, studies
from .shared.parts import FOLDS_FORMULA, error_axis
from .shared.polynomial import loss_formula

LAYOUTS = {
    "folds": ["model strip", "model losses"],
    "choose": ["candidates model", "candidates model", "candidates model", "candidates strip", "candidates strip"],
}


def build(s: Settings) -> Iterator[Scene]:
    if s.show == "selection":
        yield from selection_scenes(s)
    elif s.show == "sorted":
        yield sorted_scene(s)
    else:
        finished = _folds_scene if s.show == "folds" else _choosing_scene
        for study in studies(s):
            yield finished(s, study) if isinstance(study, Study) else _waiting_scene(s, study)


def _running(study: Study) -> Matrix:
    """(folds, candidates): the mean loss of the rows tested so far."""
    totals = np.cumsum([fold.losses.sum(axis=1) for fold in study.run.steps], axis=0)
    return totals / np.cumsum([len(fold.rows) for fold in study.run.steps])[:, None]


def _written(study: Study, loss: float) -> str:
    return percent(loss) if study.task.classes else number(loss, 3)


def _base(s: Settings, plan: Plan, outcomes: Outcomes) -> Scene:
    """What every picture of a table's folds shares."""
    task, k = plan.task, len(plan.folds)
    notes = [*task.notes, *plan.notes, *outcomes.notes]
    if task.classes and len(task.columns) > 2:
        notes.append("The picture shows two columns, but the model uses them all.")
    return Scene(
        [strip_panel("strip", f"Folds, {SCHEMES[task.scheme].lower()}", outcomes, task.y if task.classes else None)],
        [f"Training on each of the {k} folds…"] * (k + 2),
        results=lambda: {"target": task.target, "k": k, "scheme": task.scheme},
        layout=LAYOUTS[s.show],
        seconds=min(1.2, 8 / k),
        phases=[f"Test fold {fold + 1}" for fold in range(k)] + ["Finish", ""],
        notes=notes,
        notices=plan.notices,
        chosen={
            "target": task.target,
            "columns": task.columns,
            "k": k,
            "degree": plan.degree,
            "scheme": task.scheme,
            "task": "classes" if task.classes else "number",
        }
        | ({"group": task.group} if task.group else {}),
        formula=[FOLDS_FORMULA, _logistic_formula(s)] if task.classes else [FOLDS_FORMULA, loss_formula(s.penalty)],
        script=lambda: _script(s, plan),
    )


def _logistic_formula(s: Settings) -> str:
    strength = r", \quad \lambda = 1 / 2n" if s.show == "folds" else ""
    return r"\hat f \text{: 200 steps of Adam on} \quad \text{the mean logistic loss} + \lambda \sum_j w_j^2" + strength


def _waiting_scene(s: Settings, plan: Plan) -> Scene:
    """The rows and their folds, with no results yet."""
    outcomes, grid = Outcomes.pending(plan.folds, s.seed), curve_grid(plan.task)
    heights = None if grid is None else np.full((len(plan.folds) + 2, len(grid)), np.nan)
    base = _base(s, plan, outcomes)
    empty = Plot("losses" if s.show == "folds" else "candidates", "Working…", [], x=marks.HIDDEN, y=marks.HIDDEN)
    model = model_panel("The data", outcomes, plan.task, heights)
    if s.show == "folds":
        return replace(base, panels=[model, *base.panels, empty], metrics=[Metric("This fold", "–")])
    return replace(base, panels=[empty, model, *base.panels], metrics=[Metric("Leader", "–")])


def _code(study: Study) -> Code:
    k = len(study.folds)
    return Code.following(study.run, mean_loss, steps=[0, *range(k), k - 1])


def _folds_scene(s: Settings, study: Study) -> Scene:
    task, tested, k = study.task, study.run.steps, len(study.folds)
    outcomes, running, grid = Outcomes.of(tested, s.seed), _running(study)[:, 0], curve_grid(task)
    each = [float(fold.losses.mean()) for fold in tested]
    heights = None
    if grid is not None:
        fits = [*(fold.model for fold in tested), study.refitted()]
        heights = np.vstack([np.full(len(grid), np.nan), *(fit.predict(grid) for fit in fits)])
    model = "Logistic regression" if task.classes else f"Degree {study.degree}"
    ending = "every fold tested" if grid is None else "refitted to all rows"
    titles = [model, *(f"{model}, trained without fold {fold + 1}" for fold in range(k)), f"{model}, {ending}"]
    base = _base(s, study, outcomes)
    return replace(
        base,
        panels=[
            model_panel(Frames(titles), outcomes, task, heights),
            *base.panels,
            losses_panel(outcomes, task, running),
        ],
        code=_code(study),
        captions=[
            f"The {len(study.rows):,} rows are cut into {k} folds. Each will be tested by a model that never saw it.",
            *(
                f"Fold {place + 1}: train on {counted(len(split.train), 'row')}, test on {len(split.test):,}. "
                f"Their {task.loss_name} is {_written(study, each[place])}; over all rows tested so far it is "
                f"{_written(study, running[place])}."
                for place, split in enumerate(study.folds)
            ),
            f"Every row has been tested once: the cross-validated {task.loss_name} is {_written(study, running[-1])}. "
            f"Single folds ran from {_written(study, min(each))} to {_written(study, max(each))}.",
        ],
        results=lambda: (
            {**base.results(), "losses": running[-1:], "loss": running[-1], "fold_losses": each}
            | (_class_scores(study) if task.classes else {})
        ),
        hint="Click a fold to see its turn. Folds share training rows, so their spread is no confidence interval.",
        metrics=[
            Metric("This fold", Frames(["–", *(_written(study, loss) for loss in each), "–"])),
            Metric(
                f"{task.loss_name.capitalize()} so far", Frames(["–", *(_written(study, loss) for loss in running)])
            ),
            *_class_metrics(study, 0),
        ],
        arithmetic=[
            "",
            *(
                f"fold {place + 1}: {number(fold.losses.sum())} ÷ {len(fold.rows):,} = {number(each[place])}"
                for place, fold in enumerate(tested)
            ),
            f"all: {number(running[-1] * len(study.rows))} ÷ {len(study.rows):,} = {number(running[-1])}",
        ],
        downloads=[Download.table("Each row's loss", "losses.csv", lambda: _row_table(study))],
    )


def _class_scores(study: Study, candidate: int = 0) -> dict[str, Any]:
    """An error rate says little about a rare class, so it comes with these."""
    y, tested = study.task.y, study.run.steps
    counts = sum(confusion(y[fold.rows], fold.predictions[candidate], len(study.task.classes)) for fold in tested)
    right = sum(majority_accuracy(y[train], y[test]) * len(test) for train, test in study.folds)
    return {
        "accuracy": accuracy(np.asarray(counts)),
        "balanced_accuracy": balanced_accuracy(np.asarray(counts)),
        "baseline_accuracy": right / len(study.rows),
        "confusion": counts,
    }


def _class_metrics(study: Study, candidate: int) -> list[Metric]:
    if not study.task.classes:
        return []
    scores, waiting = _class_scores(study, candidate), ["–"] * len(study.folds)
    balanced = Frames([*waiting, percent(1 - scores["balanced_accuracy"])])
    return [
        Metric("Balanced error", balanced, "The mean of each class's error rate, so a rare class counts in full."),
        Metric(
            "Majority's error", percent(1 - scores["baseline_accuracy"]), "Of always answering the commonest class."
        ),
    ]


def _choosing_scene(s: Settings, study: Study) -> Scene:
    task, tested, k, candidates = study.task, study.run.steps, len(study.folds), study.candidates
    running = _running(study)
    # Of equally good models the simplest leads: the lowest degree, or the strongest penalty.
    tied = running <= np.nanmin(running, axis=1, keepdims=True) + 1e-20 * np.var(task.y[study.rows])
    leaders = tied.argmax(axis=1) if study.varied == "degree" else len(candidates) - 1 - tied[:, ::-1].argmax(axis=1)
    best, grid = int(leaders[-1]), curve_grid(task)
    names = [f"degree {each}" if study.varied == "degree" else f"λ = {number(each, 2)}" for each in candidates]
    refit, score = study.refitted(), np.nan
    if len(study.final):
        last = next(cross_validate([Split(study.rows, study.final)], lambda _: refit, task.y, task.loss))
        score = float(last.losses[best].mean())
    outcomes, heights = Outcomes.of(tested, s.seed, best), None
    if grid is not None:
        curves = [fold.model.predict(grid)[leader] for fold, leader in zip(tested, leaders, strict=True)]
        heights = np.vstack([np.full(len(grid), np.nan), *curves, refit.predict(grid)[best]])
    titles = ["The data", *(f"Leading: {names[leader]}" for leader in leaders), f"Chosen: {names[best]}"]
    verdict = (
        f"Tested once on the {counted(len(study.final), 'row')} kept aside, it scores {_written(study, score)}."
        if len(study.final)
        else "A winner's own score flatters it, and no rows were kept aside to test it."
    )
    base = _base(s, study, outcomes)
    return replace(
        base,
        panels=[
            _candidates_panel(study, running, leaders),
            model_panel(Frames(titles) if grid is not None else f"With {names[best]}", outcomes, task, heights),
            *base.panels,
        ],
        code=_code(study),
        captions=[
            f"{len(candidates)} models compete on the same {k} folds of {len(study.rows):,} rows."
            + (f" Another {len(study.final):,} are kept aside for one final test." if len(study.final) else ""),
            *(
                f"After fold {place + 1}, {names[leader]} leads: its {task.loss_name} is "
                f"{_written(study, running[place, leader])} over the rows tested so far."
                for place, leader in enumerate(leaders)
            ),
            f"The winner is {names[best]}, at {_written(study, running[-1, best])}, and is refitted to all "
            f"{len(study.rows):,} rows. {verdict}",
        ],
        results=lambda: {
            **base.results(),
            "candidates": candidates,
            "losses": running[-1],
            f"best_{study.varied}": candidates[best],
            "test_loss": score,
        },
        hint="One fold alone could pick another winner. Change the seed to see how steady the choice is.",
        metrics=[
            Metric("Leader", Frames(["–", *(names[leader] for leader in leaders)])),
            Metric(
                "Final test", Frames(["unseen"] * (k + 1) + [_written(study, score)]) if len(study.final) else "none"
            ),
            *_class_metrics(study, best),
        ],
        downloads=[Download.table("Scores", "scores.csv", lambda: {study.varied: candidates, "loss": running[-1]})],
    )


def _candidates_panel(study: Study, running: Matrix, leaders: Vector) -> Plot:
    task, candidates = study.task, study.candidates
    each = np.array([fold.losses.mean(axis=1) for fold in study.run.steps])
    if task.classes:
        y, floor = Axis(task.loss_name, marks.padded([0, each.max()])), 0.0
    else:
        y = error_axis(
            task.loss_name, np.array([np.var(task.y[study.rows])]), running[-1], np.quantile(each, 0.1, axis=0)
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
        ),
        Lines(Frames(mean, glide=True), colour=theme.HELD_OUT, width=3.5, dots=7),
        Points(
            Frames(mean[np.arange(len(mean)), np.append(0, leaders)][:, None], glide=True),
            colour=theme.ACCENT,
            size=20,
            hollow=True,
        ),
    ]
    if study.varied == "degree":
        x = marks.whole_axis("degree", 0, int(candidates[-1]))
    else:
        x = Axis("penalty λ", (candidates[0] / 2, candidates[-1] * 2), log=True)
    legend = [Key("one fold", theme.MUTED, dash="solid"), Key("mean", theme.HELD_OUT, dash="solid")]
    return Plot("candidates", "Held-out error of each model", tracks, x=x, y=y, legend=legend)


def _row_table(study: Study) -> dict[str, Any]:
    task, tested = study.task, study.run.steps
    rows, predicted = np.hstack([fold.rows for fold in tested]), np.hstack([fold.predictions[0] for fold in tested])
    named = (lambda codes: np.array(task.classes)[codes]) if task.classes else np.asarray
    table = {
        "row": rows + 1,
        "fold": np.repeat(np.arange(len(tested)) + 1, [len(fold.rows) for fold in tested]),
        "actual": named(task.y[rows]),
        "predicted": named(predicted),
        "loss": np.hstack([fold.losses[0] for fold in tested]),
    }
    return {name: values[np.argsort(rows)] for name, values in table.items()}


def _script(s: Settings, study: Plan) -> str:
    task = study.task
    reader, field = ("class_labels", "codes") if task.classes else ("numeric_target", "values")
    by = {"stratified": "y" if task.classes else "validation.deciles(y)"}.get(task.scheme, "None")
    if task.group == NO_COLUMN:
        by = f"validation.fingerprints(data, {[*task.columns, task.target]!r})"
    elif task.group:
        by = f"groups_of(data, {task.group!r}, ())"
    cut = f"validation.make_folds({task.scheme!r}, rows, {{}}, by=by, seed={s.seed})"
    aside = f"rows = {cut.format(min(5, task.splitter.units(task.rows)))}[-1].train\n" if len(study.final) else ""
    return f"""from mlscope.engine.data.dependence import groups_of
from ....engine.data.features import sample_rows
from ....engine.data.targets import {reader}
from ....engine.estimation import validation

target = {reader}(data, {task.target!r})
y, rows = target.{field}, sample_rows(target.rows, {MOST_ROW_FITS // (s.k or 5)}, {s.seed}).rows
by = {by}
{aside}folds = {cut.format(len(study.folds))}
learn = validation.{study.learner_call}
tested = list(validation.cross_validate(folds, learn, y, validation.{task.loss.__name__}))
results = {{"losses": validation.mean_loss(tested)}}
"""


VIEW = View("Test every row once, choose a model by it, and see two ways in which it lies.", Settings, build)
