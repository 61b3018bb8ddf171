"""k-fold cross-validation: fold by fold, as a way to choose a model, and two mistakes that spoil it."""

from collections.abc import Iterator
from typing import cast

from .....engine.data.task import Task
from .....engine.errors import InputError, Remedy
from .....engine.estimation.regression import Penalty
from .....engine.estimation.studies.folds.plan import plan_folds
from .....engine.estimation.studies.folds.scores import cross_validation, model_choice
from .....engine.own.named import Own
from ....scene import Scene
from ...view import View
from .base import waiting_scene
from .choosing import choosing_scene
from .file_order import sorted_scene
from .leakage import selection_scenes
from .settings import Settings
from .testing import folds_scene


def build(s: Settings) -> Iterator[Scene]:
    own = s.model if isinstance(s.model, Own) else None
    if own and s.show != "folds":
        message = f"This picture has models of its own, so it would not use {own}."
        raise InputError(message, Remedy(f"Test {own} fold by fold", {"show": "folds"}))
    if s.show == "selection":
        yield from selection_scenes(s)
    elif s.show == "sorted":
        yield sorted_scene(s)
    else:
        plan = plan_folds(
            s.table, _task_of(s), k=s.k, stratify={"stratified": True, "shuffled": False}.get(s.scheme or ""),
            model=own, choosing=s.show == "choose", final_test=s.final_test,
            degree=s.degree, penalty=cast(Penalty, s.penalty), strength=s.strength, seed=s.seed,
        )  # fmt: skip
        if plan.slow and not cross_validation.known(plan):
            yield waiting_scene(s, plan).as_draft()
        yield folds_scene(s, cross_validation(plan)) if s.show == "folds" else choosing_scene(s, model_choice(plan))


def _task_of(s: Settings) -> Task:
    try:
        return s.table_task
    except InputError as refusal:
        target = s.target or s.table.target
        if s.task == "classes" and target and s.table.kinds[target] == "number":
            raise InputError(str(refusal), Remedy("Predict it as a number", {"task": "number"})) from None
        raise


VIEW = View(
    "Validate a model fold by fold, choose among models, and see two mistakes that spoil the score.", Settings, build
)
