"""A classifier's whole animation, beside a scikit-learn loop that yields the same frames.

A frame is the model's scores on the picture's grid and on every row. The peer is told at which steps ours kept a
frame, trains incrementally wherever scikit-learn can, and scores all points in one call.
"""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import SGDClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from benchmarks.timing import Comparison, compare, report
from mlscope.engine.arrays import Matrix, Vector
from mlscope.engine.classification.linear import probabilities
from mlscope.engine.classification.models import MODELS, Classifier, train
from mlscope.engine.classification.neural.history import train_and_keep
from mlscope.engine.classification.neural.training import Recipe, classifying
from mlscope.engine.classification.problem import Problem, pose
from mlscope.engine.classification.studies.plane import Framing, plane_of
from mlscope.engine.data.samples import load_sample

FRAMES, MAP_CELLS = 60, 29 * 29
# From training rows, labels, the points to score, and our model (for its steps) to (points, classes) a frame.
Peer = Callable[[Matrix, Vector, Matrix, Classifier], Iterator[Matrix]]


class Rival(NamedTuple):
    title: str
    loop: Peer
    target: float


def logistic_loop(rows: Matrix, labels: Vector, points: Matrix, ours: Classifier) -> Iterator[Matrix]:
    model = SGDClassifier("log_loss", learning_rate="constant", eta0=0.01, random_state=0)
    return _partial_fits(model, rows, labels, points, ours)


def network_loop(rows: Matrix, labels: Vector, points: Matrix, ours: Classifier) -> Iterator[Matrix]:
    return _partial_fits(_peer_network(ours), rows, labels, points, ours)


def unit_maps_loop(rows: Matrix, labels: Vector, points: Matrix, ours: Classifier) -> Iterator[Matrix]:
    """The network view's frames, which also hold a small map of each unit's response."""
    model = _peer_network(ours)
    for frame in _partial_fits(model, rows, labels, points, ours):
        signal = points[-MAP_CELLS:]
        for weights, biases in zip(model.coefs_, model.intercepts_, strict=True):
            signal = np.tanh(signal @ weights + biases)
        yield frame


def _peer_network(ours: Classifier) -> MLPClassifier:
    hidden, rate, size, strength = (ours.settings[key] for key in ("hidden", "learning_rate", "batch_size", "strength"))
    return MLPClassifier(
        hidden, "tanh", learning_rate_init=rate, batch_size=size, alpha=2 * size * strength, shuffle=False,
        random_state=0,
    )  # fmt: skip


def _partial_fits(
    model: SGDClassifier | MLPClassifier, rows: Matrix, labels: Vector, points: Matrix, ours: Classifier
) -> Iterator[Matrix]:
    """One call a frame, with all the batches that lead to it, which is quicker than one call an update."""
    size, rng = min(ours.settings["batch_size"], len(rows)), np.random.default_rng(0)
    order = np.concatenate([rng.permutation(len(rows)) for _ in range(ours.run.numbers[-1] * size // len(rows) + 1)])
    for done, until in pairwise(ours.run.numbers):
        batches = order[done * size : until * size]
        model.partial_fit(rows[batches], labels[batches], classes=None if done else ours.classes)
        yield model.predict_proba(points)


def svm_loop(rows: Matrix, labels: Vector, points: Matrix, ours: Classifier) -> Iterator[Matrix]:
    machines = len(ours.run.last.trades)
    for pairs in ours.run.numbers[1:]:
        scores = SVC(max_iter=-(-pairs // machines)).fit(rows, labels).decision_function(points)
        yield scores if scores.ndim == 2 else np.column_stack([-scores, scores])


def tree_loop(rows: Matrix, labels: Vector, points: Matrix, ours: Classifier) -> Iterator[Matrix]:
    for splits in ours.run.numbers[1:]:
        yield DecisionTreeClassifier(max_leaf_nodes=splits + 1, random_state=0).fit(rows, labels).predict_proba(points)


def forest_loop(rows: Matrix, labels: Vector, points: Matrix, ours: Classifier) -> Iterator[Matrix]:
    total, kept, single = 0.0, set(ours.run.numbers), points.astype(np.float32)
    for number, tree in enumerate(RandomForestClassifier(random_state=0).fit(rows, labels).estimators_):
        total = total + tree.predict_proba(single)
        if number in kept:
            yield total / (number + 1)


def boosting_loop(rows: Matrix, labels: Vector, points: Matrix, ours: Classifier) -> Iterator[Matrix]:
    return GradientBoostingClassifier(random_state=0).fit(rows, labels).staged_predict_proba(points)


RIVALS = {
    "logistic": Rival("SGDClassifier.partial_fit, once a frame", logistic_loop, 10),
    "network": Rival("MLPClassifier.partial_fit, once a frame", network_loop, 8),
    "svm": Rival("SVC, refitted to each max_iter", svm_loop, 4),
    "tree": Rival("DecisionTreeClassifier, refitted to each size", tree_loop, 4),
    "forest": Rival("RandomForestClassifier, fitted once", forest_loop, 4),
    "boosting": Rival("GradientBoostingClassifier, staged", boosting_loop, 2),
}


def animation(name: str, problem: Problem, grid: Matrix) -> Classifier:
    model = train(name, *problem.training, frames=FRAMES)
    model.history(grid if MODELS[name].scale is False else grid.astype(np.float32))
    model.history(problem.rows)
    return model


def posed(sample: str, size: int | None, noise: float | None, scale: bool) -> tuple[Problem, Matrix]:
    """The problem, and the model's input at each cell of its picture."""
    problem = pose(load_sample(sample, size, noise), scale=scale)
    plane = plane_of(problem, Framing("slice"))
    return problem, plane.lift(plane.cells)


def race(
    what: str, problem: Problem, grid: Matrix, model: Classifier, ours: Callable[[], object], rival: Rival
) -> Comparison:
    points = np.vstack([problem.rows, grid])
    frames: list[Matrix] = []

    def theirs() -> None:
        with warnings.catch_warnings(action="ignore"):
            frames[:] = rival.loop(*problem.training, points, model)

    what = f"{what}, {len(model.run.steps)} frames ({len(problem.rows):,} rows)"
    timed = compare(what, ours, rival.title, theirs, target=rival.target)
    rows, labels = problem.held_out
    right = np.mean(model.predict(rows) == labels)
    their_right = np.mean(frames[-1][problem.test].argmax(axis=1) == labels)
    return timed._replace(quality=f"held-out accuracy {right:.3f} against {their_right:.3f}")


def boundary_race(name: str, sample: str, size: int | None, noise: float | None) -> Comparison:
    problem, grid = posed(sample, size, noise, MODELS[name].scale is not False)
    ours = partial(animation, name, problem, grid)
    return race(f"{MODELS[name].title} on {sample}", problem, grid, ours(), ours, RIVALS[name])


def network_view_race() -> Comparison:
    """The network view as it opens."""
    problem, grid = posed("spirals", None, None, True)
    model = train("network", *problem.training, frames=80, hidden=(7, 5), learning_rate=0.03, steps=900, strength=1e-4)
    recipe = Recipe(hidden=(7, 5), learning_rate=0.03, updates=900, strength=1e-4)
    points = np.asfortranarray(np.vstack([problem.rows, grid]), np.float32)

    def ours() -> None:
        history = train_and_keep(classifying(*problem.training, 2), recipe, 80)
        probabilities(history.scores(points).swapaxes(1, 2))
        history.signals(points[-MAP_CELLS:])

    rival = RIVALS["network"]._replace(loop=unit_maps_loop)
    return race("Neural network with unit maps on spirals", problem, grid, model, ours, rival)


def comparisons() -> Iterator[Comparison]:
    for sample, size, noise in [("moons", None, None), ("breast_cancer", None, None), ("blobs", 3000, 0.8)]:
        for name in RIVALS:
            yield boundary_race(name, sample, size, noise)
    yield network_view_race()


if __name__ == "__main__":
    report(comparisons())
