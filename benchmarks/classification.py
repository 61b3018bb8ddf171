"""A classifier's whole animation, beside a scikit-learn loop that yields the same frames.

A frame is the model's scores on the picture's grid and on every row. The peer is told at which steps ours kept a
frame, trains incrementally wherever scikit-learn can, and scores all points in one call.
"""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import SGDClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from benchmarks.timing import Comparison, compare, report
from mlscope.dashboard.views.classification.plane import plane_of
from mlscope.engine.arrays import Matrix, Vector
from mlscope.engine.classification.models import MODELS, Classifier, train
from mlscope.engine.classification.problem import Problem, pose
from mlscope.engine.data.samples import load_sample

FRAMES = 60
# From training rows, labels, the points to score, and our model (for its steps) to (points, classes) a frame.
Peer = Callable[[Matrix, Vector, Matrix, Classifier], Iterator[Matrix]]


def logistic_loop(rows: Matrix, labels: Vector, points: Matrix, ours: Classifier) -> Iterator[Matrix]:
    model = SGDClassifier("log_loss", learning_rate="constant", eta0=0.01, random_state=0)
    return _partial_fits(model, rows, labels, points, ours)


def network_loop(rows: Matrix, labels: Vector, points: Matrix, ours: Classifier) -> Iterator[Matrix]:
    hidden, activation, rate = (ours.settings[key] for key in ("hidden", "activation", "learning_rate"))
    model = MLPClassifier(hidden, activation, learning_rate_init=rate, batch_size=len(rows), random_state=0)
    return _partial_fits(model, rows, labels, points, ours)


def _partial_fits(
    model: SGDClassifier | MLPClassifier, rows: Matrix, labels: Vector, points: Matrix, ours: Classifier
) -> Iterator[Matrix]:
    order, size, kept = (
        np.random.default_rng(0).permutation(len(rows)),
        ours.settings["batch_size"],
        set(ours.run.numbers),
    )
    batches = cycle([(rows[part], labels[part]) for part in np.split(order, range(size, len(rows), size))])
    for update in range(1, ours.run.numbers[-1] + 1):
        model.partial_fit(*next(batches), classes=ours.classes if update == 1 else None)
        if update in kept:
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


PEERS: dict[str, tuple[str, Peer, float]] = {
    "logistic": ("SGDClassifier.partial_fit", logistic_loop, 10),
    "network": ("MLPClassifier.partial_fit", network_loop, 8),
    "svm": ("SVC, refitted to each max_iter", svm_loop, 4),
    "tree": ("DecisionTreeClassifier, refitted to each size", tree_loop, 4),
    "forest": ("RandomForestClassifier, fitted once", forest_loop, 4),
    "boosting": ("GradientBoostingClassifier, staged", boosting_loop, 2),
}


def animation(name: str, problem: Problem, grid: Matrix) -> Classifier:
    model = train(name, *problem.training, frames=FRAMES)
    model.history(grid if MODELS[name].scale is False else grid.astype(np.float32))
    model.history(problem.rows)
    return model


def race(name: str, sample: str, size: int | None, noise: float | None) -> Comparison:
    title, peer, target = PEERS[name]
    problem = pose(load_sample(sample, size, noise), scale=MODELS[name].scale is not False)
    plane = plane_of(problem, "slice", None, None)
    grid = plane.lift(plane.cells)
    ours, points = animation(name, problem, grid), np.vstack([problem.rows, grid])
    frames: list[Matrix] = []

    def theirs() -> None:
        with warnings.catch_warnings(action="ignore"):
            frames[:] = peer(*problem.training, points, ours)

    what = f"{MODELS[name].title}, {len(ours.run.steps)} frames, {sample} ({len(problem.rows):,} rows)"
    timed = compare(what, partial(animation, name, problem, grid), title, theirs, target=target)
    rows, labels = problem.held_out
    right, their_right = (
        np.mean(ours.predict(rows) == labels),
        np.mean(frames[-1][problem.test].argmax(axis=1) == labels),
    )
    return timed._replace(quality=f"held-out accuracy {right:.3f} against {their_right:.3f}")


def comparisons() -> Iterator[Comparison]:
    for sample, size, noise in [("moons", None, None), ("breast_cancer", None, None), ("blobs", 3000, 0.8)]:
        for name in PEERS:
            yield race(name, sample, size, noise)


if __name__ == "__main__":
    report(comparisons())
