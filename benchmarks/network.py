"""The network's animation, beside a scikit-learn loop that yields the same frames.

A frame is the network after some updates, asked at every cell of the picture and at every row, with a small map
of each hidden unit's response. Both sides make the same number of updates on batches of the same size.
"""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import numpy as np
from sklearn.neural_network import MLPClassifier

from benchmarks.timing import Comparison, compare, report
from mlscope.engine.arrays import Matrix
from mlscope.engine.classification.linear import probabilities
from mlscope.engine.classification.network_history import train_and_keep
from mlscope.engine.classification.network_training import Recipe, classifying, suited_recipe
from mlscope.engine.classification.problem import Problem, pose
from mlscope.engine.data.samples import load_sample
from mlscope.engine.run import spaced

FRAMES, CELLS, MAP_CELLS, MOST_ROWS_DRAWN = 80, 76 * 64, 29 * 29, 3000


def ours(problem: Problem, recipe: Recipe, points: Matrix) -> float:
    history = train_and_keep(classifying(*problem.training, len(problem.classes)), recipe, FRAMES)
    points = np.asfortranarray(points, np.float32)
    probabilities(history.scores(points).swapaxes(1, 2))
    history.signals(points[:MAP_CELLS])
    rows, labels = problem.held_out
    return float(np.mean(probabilities(history.ending.scores(rows)[0].T).argmax(axis=0) == labels))


def theirs(problem: Problem, recipe: Recipe, points: Matrix, merged: bool) -> float:
    """`partial_fit` is called once an update or, if `merged`, once with all the batches that lead to a frame."""
    (rows, labels), size, rng = problem.training, recipe.batch_size, np.random.default_rng(0)
    order = np.concatenate([rng.permutation(len(rows)) for _ in range(recipe.updates * size // len(rows) + 1)])
    model = MLPClassifier(
        recipe.hidden, "tanh", batch_size=size, learning_rate_init=recipe.learning_rate,
        alpha=2 * size * recipe.l2, shuffle=False, random_state=0,
    )  # fmt: skip
    for done, until in pairwise(sorted(spaced(recipe.updates, FRAMES))):
        for batches in np.split(order[done * size : until * size], 1 if merged else until - done):
            model.partial_fit(rows[batches], labels[batches], classes=None if done else range(len(problem.classes)))
        model.predict_proba(points)
        signal = points[:MAP_CELLS]
        for weights, biases in zip(model.coefs_, model.intercepts_, strict=True):
            signal = np.tanh(signal @ weights + biases)
    return float(model.score(*problem.held_out))


def comparisons() -> Iterator[Comparison]:
    small = Recipe(hidden=(7, 5), learning_rate=0.03, updates=900)
    for sample, size in ("spirals", 400), ("blobs", 3000), ("digits", None), ("moons", 100_000):
        problem = pose(load_sample(sample, size))
        recipe = small if size and size <= 3000 else suited_recipe(*problem.training[0].shape)
        cells = np.random.default_rng(0).normal(size=(CELLS, problem.rows.shape[1]))
        points = np.vstack([cells, problem.rows[:MOST_ROWS_DRAWN]])
        mine = partial(ours, problem, recipe, points)
        what = f"Network of {recipe.hidden} units, {recipe.updates:,} updates: {sample}, {len(problem.rows):,} rows"
        for merged, calls in (False, "an update"), (True, "a frame"):
            peer = partial(theirs, problem, recipe, points, merged)
            quality = f"held-out accuracy {mine():.3f} against {peer():.3f}"
            yield compare(what, mine, f"MLPClassifier.partial_fit, one call {calls}", peer, target=8, quality=quality)


if __name__ == "__main__":
    report(comparisons())
