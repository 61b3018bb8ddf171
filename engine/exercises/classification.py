"""The logistic gradient, nearest neighbours and a tree's best split."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from ..arrays import Matrix, Vector
from ..classification.activations import sigmoid
from .answers import Answer, written
from .clouds import blobs, squared_distances
from .exercise import Arguments, Case, Exercise, Slip, like

_SIX_POINTS = np.array([[1.0, 2], [2, 3], [3, 4], [2, 1], [3, 1], [4, 3]]), np.array([1, 1, 1, 0, 0, 0])


def logistic_gradient(points: Matrix, labels: Vector, weights: Vector, bias: float) -> tuple[Vector, float]:
    """Find the gradient of logistic regression's loss.

    points has one example in each row, and labels are 0 or 1. The probability of label 1 is
    p = sigmoid(points @ weights + bias), and the loss is the mean of -(y log p + (1 - y) log(1 - p)).
    Return (weight_slopes, bias_slope), the loss's derivatives.
    """
    return _slopes(points, sigmoid(points @ weights + bias) - labels)


def knn_predict(points: Matrix, labels: Vector, queries: Matrix, k: int) -> Vector:
    """Classify each query by a vote of its k nearest neighbours.

    points and queries have one example in each row, and labels are 0, 1, 2 and so on. Use Euclidean distance.
    Return one label for each query. Break ties in any way you like.
    """
    return np.array([_winners(distances, labels, k)[0] for distances in squared_distances(queries, points)])


def best_split(points: Matrix, labels: Vector) -> tuple[int, float]:
    """Find the best question for a decision tree to ask.

    Rows with points[:, feature] <= threshold go left, and the others go right. A side's Gini impurity is 1 minus
    the sum of its squared class shares. A split costs the mean of the two impurities, weighted by the sides' sizes.
    Return the (feature, threshold) that costs least. Any split that ties for it is right.
    """
    return min(_splits(points), key=lambda split: split_cost(points, labels, *split))


def _slopes(points: Matrix, errors: Vector) -> tuple[Vector, float]:
    return points.T @ errors / len(points), errors.mean()


def _logistic_cases(rng: Generator) -> Iterator[Case]:
    def case(name: str, points: Matrix, labels: Vector, weights: Vector, bias: float, steps: int = 20) -> Case:
        return Case(name, {"points": points, "labels": labels, "weights": weights, "bias": bias}, steps)

    yield case("six points", *_SIX_POINTS, np.array([0.5, 0.25]), -2.0)
    for count, features in ((30, 2), (9, 2), (20, 3), (4, 4), (12, 1)):
        weights, bias = rng.normal(0, 0.5, features).round(1), round(rng.normal(), 1)
        yield case(f"{count} random points", *blobs(rng, count, features, 2), weights, bias)
    yield case("very large weights", *_SIX_POINTS, np.array([900.0, -900]), 0.0, steps=1)


def _logistic_descent(arguments: Arguments, answer: Answer) -> Arguments:
    weights, bias = arguments["weights"] - 0.3 * answer["weight_slopes"], arguments["bias"] - 0.3 * answer["bias_slope"]
    return {"weights": weights, "bias": float(bias)}


def _errors_slip(advice: str, errors: Callable[[Vector, Vector, float], Vector]) -> Slip:
    """`errors(scores, labels, bias)` is what a mistaken gradient has in place of p − y."""

    def mistaken(points: Matrix, labels: Vector, weights: Vector, bias: float) -> tuple[Vector, float]:
        return _slopes(points, errors(points @ weights + bias, labels, bias))

    return Slip(advice, like(mistaken))


def _winners(distances: Vector, labels: Vector, k: int) -> list[int]:
    """Every label that can win, or tie for the win, with some choice among the equally distant neighbours."""
    edge = np.sort(distances)[min(k, len(distances)) - 1]
    tied = np.isclose(distances, edge)
    sure, spare = (np.bincount(labels[rows], minlength=labels.max() + 1) for rows in ((distances < edge) & ~tied, tied))
    best = sure + np.minimum(spare, k - sure.sum())  # each label's votes, if it gets all the ties that it can
    # It wins if the k votes can be handed out with no other label getting more.
    return [
        label for label, votes in enumerate(best) if votes >= sure.max() and np.minimum(sure + spare, votes).sum() >= k
    ]


def wrong_votes(arguments: Arguments, answer: Answer, distances: Matrix | None = None, k: int = 0) -> list[int]:
    """The queries whose label no tie explains."""
    distances = squared_distances(arguments["queries"], arguments["points"]) if distances is None else distances
    winners = [_winners(row, arguments["labels"], k or arguments["k"]) for row in distances]
    return [query for query, label in enumerate(answer["labels"]) if label not in winners[query]]


def _judge_votes(arguments: Arguments, answer: Answer, right: Answer) -> str | None:
    for query in wrong_votes(arguments, answer):
        place = arguments["queries"][query]
        nearest = np.argsort(squared_distances(place[None], arguments["points"])[0], kind="stable")[: arguments["k"]]
        return (
            f"Query {query}, at {written(place)}, gets the label {answer['labels'][query]:g}, but it should get "
            f"{right['labels'][query]:g}. Its nearest neighbours' labels are {written(arguments['labels'][nearest])}."
        )
    return None


def _vote_slip(advice: str, distance: Callable[[Any], Matrix], voters: Callable[[int], int] = lambda k: k) -> Slip:
    """`distance` gets the (queries, points, features) differences."""

    def shows(arguments: Arguments, answer: Answer) -> bool:
        distances = distance(arguments["queries"][:, None] - arguments["points"])
        return not wrong_votes(arguments, answer, distances, voters(arguments["k"]))

    return Slip(advice, shows)


def _lengths(differences: Any) -> Matrix:
    return np.linalg.norm(differences, axis=-1)


def _without_nearest(differences: Any) -> Matrix:
    lengths = _lengths(differences)
    lengths[np.arange(len(lengths)), lengths.argmin(axis=1)] = np.inf
    return lengths


def _knn_cases(rng: Generator) -> Iterator[Case]:
    def case(name: str, points: Matrix, labels: Vector, queries: Matrix, k: int) -> Case:
        return Case(name, {"points": points, "labels": labels, "queries": queries, "k": k})

    yield case("six points", *_SIX_POINTS, np.array([[4.0, 5], [1, 3], [4, 1], [3.75, 3.25], [1.25, 1.5]]), 3)
    for count, features, classes, k in ((40, 2, 3, 5), (30, 2, 2, 1), (40, 2, 3, 3), (40, 3, 2, 7), (40, 4, 4, 4)):
        points, labels = blobs(rng, count + 30, features, classes, apart=1)
        yield case(f"{count} random points, with k = {k}", points[:count], labels[:count], points[count:], k)
    grid = np.indices((3, 3), float).reshape(2, -1).T
    yield case("a grid, where distances and votes tie", grid, np.arange(9) % 2, grid / 2, 2)


def _splits(points: Matrix) -> list[tuple[int, float]]:
    columns = [np.unique(column) for column in points.T]
    return [(feature, cut) for feature, values in enumerate(columns) for cut in (values[1:] + values[:-1]) / 2]


def _gini(shares: Vector) -> float:
    return 1 - float(shares @ shares)


def split_cost(
    points: Matrix,
    labels: Vector,
    feature: float,
    threshold: float,
    impurity: Callable[[Vector], float] = _gini,
    weighted: bool = True,
) -> float:
    """NaN if there is no such feature."""
    if feature not in range(points.shape[1]):
        return np.nan
    left = points[:, int(feature)] <= threshold
    sides = [side for side in (labels[left], labels[~left]) if len(side)]
    impurities = [impurity(np.bincount(side) / len(side)) for side in sides]
    return float(np.average(impurities, weights=[len(side) if weighted else 1 for side in sides]))


def _judge_split(arguments: Arguments, answer: Answer, right: Answer) -> str | None:
    mine, best = ((float(each["feature"]), float(each["threshold"])) for each in (answer, right))
    cost, least = (split_cost(arguments["points"], arguments["labels"], *split) for split in (mine, best))
    if np.isnan(cost):
        return f"There is no feature {mine[0]:g}. Return a column's number, counting from 0, and then the threshold."
    if cost > least + 1e-6:
        return (
            f"Your split, feature {mine[0]:g} ≤ {mine[1]:.6g}, costs {cost:.4f}. "
            f"Feature {best[0]:g} ≤ {best[1]:.6g} costs only {least:.4f}."
        )
    return None


def _split_slip(advice: str, features: int | None = None, nudge: float = 0, **costing: Any) -> Slip:
    """The answer is the best split, but of the first few features, after a nudge, or by another cost."""

    def shows(arguments: Arguments, answer: Answer) -> bool:
        points, labels = arguments["points"][:, :features], arguments["labels"]
        least = min(split_cost(points, labels, *split, **costing) for split in _splits(points))
        cost = split_cost(points, labels, float(answer["feature"]), float(answer["threshold"]) + nudge, **costing)
        return abs(cost - least) < 1e-6

    return Slip(advice, shows)


def _split_cases(rng: Generator) -> Iterator[Case]:
    def case(name: str, points: Matrix, labels: Vector) -> Case:
        return Case(name, {"points": points, "labels": labels})

    tree = np.array([[2.0, 1], [3, 2], [4, 1], [1, 2], [2, 3], [1, 4]])
    yield case("six points, where four splits tie", tree, _SIX_POINTS[1])
    for count, features, classes in (
        (30, 2, 2),
        (40, 2, 3),
        (24, 2, 2),
        (30, 3, 3),
        (20, 4, 2),
        (15, 1, 2),
        (36, 2, 4),
    ):
        yield case(f"{count} random points", *blobs(rng, count, features, classes, apart=1))
    repeats = np.array([[0.0, 0], [0, 1], [1, 0], [1, 0], [1, 1], [1, 1], [2, 1], [2, 1]])
    yield case("points with repeated values", repeats, np.array([0, 0, 0, 0, 1, 1, 1, 1]))


EXERCISES = (
    Exercise(
        "logistic_gradient",
        "classification",
        logistic_gradient,
        ["weight_slopes", "bias_slope"],
        _logistic_cases,
        advance=_logistic_descent,
        slips=[
            _errors_slip("The sign is wrong: each row's error is p − y.", lambda z, y, _: y - sigmoid(z)),
            _errors_slip(
                "That is a sum over the rows, but the loss is their mean. Divide by n.",
                lambda z, y, _: (sigmoid(z) - y) * len(y),
            ),
            _errors_slip("The sigmoid is missing.", lambda z, y, _: z - y),
            _errors_slip("The sigmoid has the wrong sign: it is 1 / (1 + e⁻ᶻ).", lambda z, y, _: sigmoid(-z) - y),
            _errors_slip("The bias is left out of the score.", lambda z, y, bias: sigmoid(z - bias) - y),
            _errors_slip(
                "The factor p(1 − p) does not belong: the logarithm's derivative cancels it.",
                lambda z, y, _: (sigmoid(z) - y) * sigmoid(z) * sigmoid(-z),
            ),
            _errors_slip(
                "That is overflow: eᶻ / (1 + eᶻ) is ∞ / ∞ for a large score. Use 1 / (1 + e⁻ᶻ).",
                lambda z, y, _: np.exp(z) / (1 + np.exp(z)) - y,
            ),
        ],
    ),
    Exercise(
        "knn_predict",
        "classification",
        knn_predict,
        ["labels"],
        _knn_cases,
        judge=_judge_votes,
        slips=[
            _vote_slip("The farthest points are voting. Take the smallest distances.", lambda d: -_lengths(d)),
            _vote_slip("Only the nearest point is voting. Ask k of them.", _lengths, lambda k: 1),
            _vote_slip("One neighbour too many is voting.", _lengths, lambda k: k + 1),
            _vote_slip("The nearest point is skipped, but a query is not one of the points.", _without_nearest),
            _vote_slip("That is Manhattan distance. Square the differences.", lambda d: np.abs(d).sum(axis=-1)),
            _vote_slip("Square the differences before adding them, or they cancel.", lambda d: np.abs(d.sum(axis=-1))),
        ],
    ),
    Exercise(
        "best_split",
        "classification",
        best_split,
        ["feature", "threshold"],
        _split_cases,
        judge=_judge_split,
        slips=[
            _split_slip("Rows that equal the threshold go left: compare with <=, not <.", nudge=-1e-3),
            _split_slip("The two sides count equally. Weight each by its number of rows.", weighted=False),
            _split_slip("That is the split that costs most. Keep the lowest cost.", impurity=lambda p: -_gini(p)),
            _split_slip("Only the first feature is tried.", features=1),
            _split_slip(
                "That is the best split by entropy. Use the Gini impurity.",
                impurity=lambda p: -p[p > 0] @ np.log(p[p > 0]),
            ),
        ],
    ),
)
