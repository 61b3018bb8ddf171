"""The winner is trained on the whole training set. Only `open_test` ever scores the test set."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ....arrays import Matrix, Vector
from ....cache import cached
from ....progress import stage, tracked
from ....validation.inspection import Score
from ....validation.measures import answers
from ...intervals import for_rate, percentile
from .contenders import BASELINE, Learned, learn
from .plan import Plan
from .race import scorer

LEVEL = 0.95
_RESAMPLES, _MOST_RESAMPLED = 400, 2000


@cached
def final_model(plan: Plan, name: str, value: Any) -> Learned:
    with stage("Training the winner on the whole training set"):
        return learn(plan, name, (value,), plan.parts.train)


@dataclass(frozen=True, eq=False)
class Exam:
    outputs: Matrix  # (outputs, test rows)
    score: float
    baseline: float
    interval: tuple[float, float] | None  # 95%, for the luck of which rows are in the test set
    notes: list[str]


@cached
def open_test(plan: Plan, measure: str, name: str, value: Any) -> Exam:
    """Score the winner and the baseline on rows that no choice has depended on."""
    rows, score, winner = plan.parts.test, scorer(plan, measure), final_model(plan, name, value)
    y, groups = plan.y[rows], np.arange(len(rows)) if plan.groups is None else plan.groups[rows]
    outputs, plain = (each.predict(each.encode(rows))[0] for each in (winner, final_model(plan, BASELINE, None)))
    right = answers(outputs) == y
    if measure == "accuracy" and (plan.groups is None or right.all()):  # resampling finds no doubt in a perfect score
        low, high = for_rate(right[None, : len(np.unique(groups))], LEVEL)[0].clip(0, 1)
    else:
        low, high = _bootstrap(score, outputs, y, groups, plan.seed)
    interval = (float(low), float(high)) if low < high else None
    return Exam(outputs, score(outputs, y), score(plain, y), interval, winner.notes)


def _bootstrap(score: Score, outputs: Matrix, y: Vector, groups: Vector, seed: int) -> Vector:
    """Whole groups are drawn. From a large test set fewer are, and their scatter is scaled down by √n to match."""
    rng, order = np.random.default_rng(seed), np.argsort(groups, kind="stable")
    _, firsts, sizes = np.unique(groups[order], return_index=True, return_counts=True)
    count = min(len(sizes), max(_MOST_RESAMPLED * len(sizes) // len(y), 30))
    scores = np.empty(_RESAMPLES)
    for turn in tracked(range(_RESAMPLES), _RESAMPLES):
        drawn = rng.integers(len(sizes), size=count)
        lengths = sizes[drawn]
        rows = order[np.repeat(firsts[drawn] + lengths - lengths.cumsum(), lengths) + np.arange(lengths.sum())]
        scores[turn] = score(outputs[:, rows], y[rows])
    scores, whole = scores[np.isfinite(scores)], score(outputs, y)
    if len(scores) < _RESAMPLES / 2:
        return np.full(2, np.nan)
    return whole + (percentile(scores, LEVEL) - whole) * np.sqrt(count / len(sizes))
