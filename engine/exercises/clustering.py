"""One step of k-means."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import permutations, product

import numpy as np
from numpy.random import Generator

from ..arrays import Matrix, Vector
from .answers import Answer, close, written
from .clouds import blobs, squared_distances
from .exercise import Arguments, Case, Exercise, Slip, like

_STEPS = 5


def kmeans_step(points: Matrix, centres: Matrix) -> Matrix:
    """Take one step of k-means.

    points and centres have one position in each row. Give every point to its nearest centre, by Euclidean distance,
    and move each centre to the mean of its points. Break ties in any way you like. No centre is left without points.
    Return the new centres.
    """
    return _moved(points, centres, _nearest(points, centres))


def _nearest(points: Matrix, centres: Matrix) -> Vector:
    return squared_distances(points, centres).argmin(axis=1)


def _moved(points: Matrix, centres: Matrix, labels: Vector, middle: Callable[..., Vector] = np.mean) -> Matrix:
    groups = [points[labels == number] for number in range(len(centres))]
    return np.array([middle(group, axis=0) if len(group) else old for group, old in zip(groups, centres, strict=True)])


def _judge(arguments: Arguments, answer: Answer, _: Answer) -> str | None:
    """Each step is judged from where the student's run stands, since a tie can send a right run another way."""
    points, centres, mine = arguments["points"], arguments["centres"], answer["centres"]
    distances = squared_distances(points, centres)
    choices = [np.flatnonzero(np.isclose(row, row.min())) for row in distances]
    for labels in product(*choices):
        right = _moved(points, centres, np.array(labels))
        if any(close(mine[list(order)], right).all() for order in permutations(range(len(mine)))):
            return None
    right = kmeans_step(points, centres)
    first = np.argmin(close(mine, right).all(axis=1))
    return (
        f"Centre {first} goes to {written(mine[first], 6)}, but the mean of its points is {written(right[first], 6)}."
    )


def _keeps_every_centre(points: Matrix, centres: Matrix) -> bool:
    for _ in range(_STEPS):
        if np.bincount(_nearest(points, centres), minlength=len(centres)).min() < 2:
            return False
        centres = kmeans_step(points, centres)
    return True


def _cases(rng: Generator) -> Iterator[Case]:
    corners = np.array([[0.0, 0], [0, 1], [4, 0], [4, 1]])
    yield Case("four corners", {"points": corners, "centres": corners[[0, 2]]})
    for count, features, k in ((60, 2, 3), (30, 2, 2), (48, 2, 4), (30, 3, 3), (20, 1, 2), (10, 2, 1)):
        points, _ = blobs(rng, count, features, k)
        starts = (rng.choice(points, k, replace=False) + rng.normal(0, 0.3, (k, features)).round(2) for _ in range(999))
        centres = next(filter(partial(_keeps_every_centre, points), starts))
        yield Case(f"{count} random points, with k = {k}", {"points": points, "centres": centres}, _STEPS)
    row = np.array([[0.0, 0], [1, 1], [2, 0], [3, 1], [4, 0]])
    yield Case("a point that is halfway between two centres", {"points": row, "centres": row[[0, 4]]}, 2)


def _slip(advice: str, labels: Callable[..., Vector] = _nearest, middle: Callable[..., Vector] = np.mean) -> Slip:
    def shows(arguments: Arguments, answer: Answer) -> bool:
        points, centres = arguments["points"], arguments["centres"]
        chosen = labels(points, centres)
        used = np.unique(chosen)  # a mistaken step can empty a cluster, and then do anything with its centre
        return bool(close(answer["centres"][used], _moved(points, centres, chosen, middle)[used]).all())

    return Slip(advice, shows)


def _to_the_end(points: Matrix, centres: Matrix) -> Matrix:
    for _ in range(30):
        centres = kmeans_step(points, centres)
    return centres


EXERCISES = (
    Exercise(
        "kmeans_step",
        "clustering",
        kmeans_step,
        ["centres"],
        _cases,
        judge=_judge,
        advance=lambda _, answer: answer,
        slips=[
            Slip("The centres have not moved. Return the new ones.", like(lambda points, centres: centres)),
            _slip("That is the sum of each centre's points. Take their mean.", middle=np.sum),
            _slip("That is the median. For squared distances the mean is the best centre.", middle=np.median),
            _slip(
                "The mean is taken over all coordinates at once. Average the rows, with axis=0.",
                middle=lambda group, axis: np.full(group.shape[1], group.mean()),
            ),
            _slip(
                "Points join their farthest centre. Use argmin, not argmax.",
                lambda points, centres: squared_distances(points, centres).argmax(axis=1),
            ),
            _slip(
                "That is Manhattan distance. Square the differences.",
                lambda points, centres: np.abs(points[:, None] - centres).sum(axis=-1).argmin(axis=1),
            ),
            Slip("That is where k-means ends. Take only one step.", like(_to_the_end)),
        ],
    ),
)
