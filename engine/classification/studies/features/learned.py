"""One linear rule on three kinds of feature: raw, made by hand, and learned by a hidden layer."""

from dataclasses import dataclass, replace
from typing import Any

from ....arrays import Array, Matrix
from ....cache import cached
from ....progress import tracked
from ...linear import probabilities
from ...neural.history import History, train_and_keep
from ...neural.training import Recipe, classifying
from .lift import FRAMES, STEPS, Lifting

STARTS = 20


@dataclass(frozen=True, eq=False)
class LearnedFeatures:
    flat: Lifting
    history: History
    successes: int | None  # how many of STARTS random starts get every row right

    def scores(self, points: Matrix) -> list[Array]:
        """(steps, classes, points) probabilities from the raw, the hand-made and the learned features."""
        flat = self.flat
        return [flat.raw.history(points), flat.hand_made.history(flat.lifted(points)), _scores(self.history, points)]

    def results(self) -> dict[str, Any]:
        learned = _finally_right(self.flat, self.history)
        return self.flat.results() | {"right_with_learned": learned, "successful_starts": self.successes}


@cached
def learned_features(flat: Lifting, units: int, *, retry: bool = False, seed: int = 0) -> LearnedFeatures:
    recipe = Recipe(hidden=(units,), learning_rate=0.05, batch_size=256, penalty="none", updates=STEPS, seed=seed)
    history = train_and_keep(classifying(flat.points, flat.labels, 2), recipe, FRAMES)
    if not retry:
        return LearnedFeatures(flat, history, None)
    runs = _restarts(flat.points, flat.labels, recipe)
    return LearnedFeatures(flat, history, sum(_finally_right(flat, run) == len(flat.labels) for run in runs))


@cached
def _restarts(points: Matrix, labels: Array, recipe: Recipe) -> list[History]:
    data, starts = classifying(points, labels, 2), tracked(range(STARTS), STARTS)
    return [train_and_keep(data, replace(recipe, seed=recipe.seed + start), 2) for start in starts]


def _finally_right(flat: Lifting, history: History) -> int:
    return int(flat.right(_scores(history.ending, flat.points))[0])


def _scores(history: History, points: Matrix) -> Array:
    return probabilities(history.scores(points).swapaxes(1, 2))
