"""What every picture of k-means shares: its frames, their names, the rule, and the code that each frame ran."""

from collections.abc import Sequence
from itertools import accumulate

from .....engine.clustering.kmeans import Assign, Move, kmeans, move_to_means, move_to_medians
from .....engine.clustering.starts import Seed
from .....engine.clustering.studies.steering import Edited, HalfStep
from .....engine.run import Ending, Run
from ....scene import Code, Counter

_PHASES = {Seed: "Place a centroid", Edited: "Your change", Assign: "Assign", Move: "Move centroids"}
_ASSIGN = r"\text{{assign: }} c_i = \arg\min_j {cost}"
_INERTIA = r"\text{{inertia: }} J = \sum_i {cost}"


def phases(frames: Sequence[HalfStep]) -> list[str]:
    return [_PHASES[type(frame.step)] for frame in frames[1:]] + [""]


def counter(frames: Sequence[HalfStep]) -> Counter:
    """An iteration is an Assign and the Move after it."""
    return Counter("Iteration", list(accumulate(int(isinstance(frame.step, Assign)) for frame in frames)))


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


def code(frames: Sequence[HalfStep], distance: str = "euclidean") -> Code:
    steps, lines = [frame.step for frame in frames], [frame.line for frame in frames]
    run = Run(steps, list(range(len(steps))), Ending.CONVERGED, kmeans.__code__, lines)
    return Code.following(run, move_to_medians if distance == "manhattan" else move_to_means)
