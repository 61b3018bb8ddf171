"""What every picture of k-means shares: its frames, their names, the rule, and the code that each frame ran."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ....engine.arrays import Matrix, Vector
from ....engine.clustering.kmeans import Assign, Move, kmeans, move_to_means, move_to_medians
from ....engine.clustering.starts import Seed
from ....engine.run import Ending, Run
from ...scene import Code


class Edited(NamedTuple):
    """The user has moved, added or removed a centre."""

    centres: Matrix
    verb: str
    centre: int


Step = Seed | Edited | Assign | Move


class Frame(NamedTuple):
    step: Step
    line: int = kmeans.__code__.co_firstlineno  # the source line that yielded it


_PHASES = {Seed: "Place a centre", Edited: "Your change", Assign: "Assign", Move: "Move centres"}
_ASSIGN = r"\text{{assign: }} c_i = \arg\min_j {cost}"
_INERTIA = r"\text{{inertia: }} J = \sum_i {cost}"


def frames_of(run: Run[Assign | Move]) -> list[Frame]:
    return [Frame(step, line) for step, line in zip(run.steps, run.lines, strict=True)]


def inertias(steps: Sequence[Step]) -> Vector:
    """NaN where the points have not yet been assigned to the centres on show."""
    return np.array([step.inertia if isinstance(step, Assign | Move) else np.nan for step in steps])


def phases(frames: Sequence[Frame]) -> list[str]:
    return [_PHASES[type(frame.step)] for frame in frames[1:]] + [""]


def formula(distance: str = "euclidean") -> list[str]:
    if distance == "manhattan":
        cost, move = r"\| x_i - \mu_{} \|_1", r"\operatorname{median} \{ x_i : c_i = j \}"
    else:
        cost, move = r"\| x_i - \mu_{} \|^2", r"\frac{1}{n_j} \sum_{i : c_i = j} x_i"
    return [
        _ASSIGN.format(cost=cost.replace("{}", "j")),
        r"\text{move: } \mu_j = " + move,
        _INERTIA.format(cost=cost.replace("{}", "{c_i}")),
    ]


def code(frames: Sequence[Frame], distance: str = "euclidean") -> Code:
    steps, lines = [frame.step for frame in frames], [frame.line for frame in frames]
    run = Run(steps, list(range(len(steps))), Ending.CONVERGED, kmeans.__code__, lines)
    return Code.following(run, move_to_medians if distance == "manhattan" else move_to_means)
