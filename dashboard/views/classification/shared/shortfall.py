"""What is said of a descent that diverged or stopped short, with a button that was tried and gets there."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from .....engine.arrays import Vector
from .....engine.cache import Cached
from .....engine.classification.studies.shortfall import is_still_falling
from .....engine.data.wording import counted
from .....engine.optimization.judgement import Effort
from .....engine.own.optimizer import optimizer_named
from ....scene import Button, Notice, Scene
from ....scene.words import number
from ...step_size import check_update, take


def overshoot(optimizer: str, rate: float, losses: Vector, diverged_by: int | None) -> str:
    """The trouble, if the step size has ruined the run."""
    if diverged_by is not None:
        trouble = f"Diverged by step {diverged_by:,}"
    elif losses[-1] > 1.5 * losses[0]:
        trouble = "The training loss ends higher than it began"
    else:
        return ""
    if optimizer_named(optimizer).is_own:
        return f"{trouble}: {check_update(optimizer, rate)}."
    return f"{trouble}: a step size of {number(rate)} overshoots."


def still_falling(steps: Vector, training: Vector, test: Vector) -> str:
    """The trouble, if a network stopped short. One that has begun to overfit gains nothing by going on."""
    if not steps[-1] or test[-1] > 1.3 * np.min(test) + 0.05 or not is_still_falling(steps, training):
        return ""
    return f"Stopped short: after {counted(int(steps[-1]), 'step')} the training loss is still falling."


def with_remedy(
    scene: Scene, trouble: str, optimizer: str, tried: Effort, search: Cached[..., Effort | None], *question: Any
) -> Iterator[Scene]:
    """The scene with its trouble, and then with the button. `search` is a cached study of the `question`."""
    is_own = optimizer_named(optimizer).is_own  # the user's code is not run behind their back
    if is_own or not search.known(*question):
        yield replace(scene, notices=[Notice(trouble), *scene.notices])
    if not is_own:
        effort = search(*question)
        yield replace(scene, notices=[Notice(trouble, effort and _button(effort, tried)), *scene.notices])


def _button(effort: Effort, tried: Effort) -> Button:
    size = "" if effort.learning_rate == tried.learning_rate else number(effort.learning_rate)
    return Button.setting(take(effort.steps, size), effort._asdict())
