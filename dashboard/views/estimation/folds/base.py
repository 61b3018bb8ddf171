"""What the pictures of a table's folds share, and what shows while they are trained."""

from dataclasses import replace

import numpy as np

from .....engine.data.wording import counted
from .....engine.estimation.studies.folds.plan import Plan
from .....engine.estimation.studies.folds.question import Question
from .....engine.estimation.studies.folds.scores import CrossValidation
from .....engine.validation.cross import mean_loss
from ....scene import Button, Code, Counter, Frames, Metric, Notice, Plot, Scene, marks
from ....scene.words import number, percent
from ...task import copies_notices
from ..shared.polynomial import loss_formula
from .guide import CHOOSING, FOLDS
from .panels import Outcomes, curve_grid, model_panel, strip_panel
from .settings import SCHEMES, Settings

FOLDS_FORMULA = (
    r"\text{CV} = \frac{1}{n} \sum_{j=1}^{k} \sum_{i \in \text{fold } j} L\left(y_i, \hat f_{-j}(x_i)\right)"
)
LAYOUTS = {
    "folds": ["model strip", "model losses"],
    "choose": ["candidates model", "candidates model", "candidates model", "candidates strip", "candidates strip"],
}


def base_scene(s: Settings, plan: Plan, outcomes: Outcomes) -> Scene:
    """What every picture of a table's folds shares."""
    question, k = plan.question, len(plan.folds)
    notes = [*plan.notes, *outcomes.notes]
    if question.classes and len(question.columns) > 2:
        notes.append("The picture shows two columns, but the model uses them all.")
    ours = _logistic_formula(s) if question.classes else loss_formula(s.penalty)
    return Scene(
        [
            strip_panel(
                "strip",
                f"Folds, {SCHEMES[question.scheme].lower()}",
                outcomes,
                question.y if question.classes else None,
            )
        ],
        [f"Training on each of the {k} folds…"] * (k + 2),
        results=plan.results,
        guide=FOLDS if s.show == "folds" else CHOOSING,
        counter=Counter("Fold", [*range(k + 1), k]),
        layout=LAYOUTS[s.show],
        seconds=min(1.2, 8 / k),
        phases=[f"Validate on fold {fold + 1}" for fold in range(k)] + ["Finish", ""],
        notes=notes,
        notices=_notices(s, plan),
        chosen={
            "k": k,
            "degree": plan.degree,
            "scheme": question.scheme,
            "task": "classes" if question.classes else "number",
        },
        formula=[FOLDS_FORMULA] if plan.model else [FOLDS_FORMULA, ours],
    )


def waiting_scene(s: Settings, plan: Plan) -> Scene:
    """The rows and their folds, with no results yet."""
    outcomes, grid = Outcomes.pending(plan.folds, s.seed), curve_grid(plan.question)
    heights = None if grid is None else np.full((len(plan.folds) + 2, len(grid)), np.nan)
    base = base_scene(s, plan, outcomes)
    empty = Plot("losses" if s.show == "folds" else "candidates", "Working…", [], x=marks.HIDDEN, y=marks.HIDDEN)
    model = model_panel("The data", outcomes, plan.question, heights)
    if s.show == "folds":
        return replace(base, panels=[model, *base.panels, empty], metrics=[Metric("This fold", "–")])
    return replace(base, panels=[empty, model, *base.panels], metrics=[Metric("Best so far", "–")])


def examples(plan: Plan) -> str:
    """Those that are cross-validated."""
    return f"{len(plan.rows):,} {'sampled ' * plan.question.sampled}examples"


def written(question: Question, loss: float) -> str:
    return percent(loss) if question.classes else number(loss, 3)


def class_metrics(study: CrossValidation, candidate: int) -> list[Metric]:
    if not study.plan.question.classes:
        return []
    scores, waiting = study.class_scores(candidate), ["–"] * len(study.run.steps)
    balanced = Frames([*waiting, percent(1 - scores["balanced_accuracy"])])
    return [
        Metric(
            "Balanced error",
            balanced,
            "The mean of each class's error rate, so a rare class counts in full.",
            detail=True,
        ),
        Metric("Baseline error", percent(1 - scores["baseline_accuracy"]), "Of always answering the commonest class."),
    ]


def code_of(study: CrossValidation) -> Code:
    k = len(study.run.steps)
    return Code.following(study.run, mean_loss, steps=[0, *range(k), k - 1])


def _logistic_formula(s: Settings) -> str:
    strength = r", \quad \lambda = 1 / 2n" if s.show == "folds" else ""
    return r"\hat f \text{: 200 steps of Adam on} \quad \text{the mean logistic loss} + \lambda \sum_j w_j^2" + strength


def _notices(s: Settings, plan: Plan) -> list[Notice]:
    k, thing, notices = len(plan.folds), "group" if plan.question.scheme == "grouped" else "row", []
    if k < plan.wanted:
        text = f"{plan.wanted:,} folds are more than the {counted(k, thing)}, so each {thing} is a fold of its own."
        notices.append(Notice(text, Button.setting(f"Use {k} folds", {"k": k})))
    notices += copies_notices(plan.copies, key="scheme")
    fewest = min(len(fold.train) for fold in plan.folds)
    if s.show == "folds" and s.applies("penalty") and s.penalty == "none" and plan.terms > fewest:
        text = f"Degree {plan.degree} has {plan.terms} terms, too many for a fold's {counted(fewest, 'example')}."
        notices.append(Notice(f"{text} Some are left out.", Button.setting("Use ridge", {"penalty": "ridge"})))
    return notices
