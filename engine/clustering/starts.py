"""Where k-means starts, and restarts: the start decides which local optimum it reaches."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from ..arrays import Matrix, Vector
from ..progress import stage, tracked
from .kmeans import Assign, Move, kmeans
from .nearest import Distance, best_addition, nearest

Start = Literal["kmeans++", "random"]

MOST_HALF_STEPS = 600  # an even number, so that a run cut short still ends on an Assign
RESTART_ROWS = 30_000  # restarts on more unweighted points than this are compared on a weighted sample


class Seed(NamedTuple):
    """Starting centres have been placed."""

    centres: Matrix


class Attempt(NamedTuple):
    """One restart: where it began and where it ended."""

    start: Matrix
    end: Assign
    half_steps: int


def candidate_count(k: int) -> int:
    """How many points k-means++ draws for each centre."""
    return 2 + int(np.log(k))


def kmeans_plus_plus(
    points: Matrix,
    k: int,
    rng: np.random.Generator,
    *,
    weights: Vector | None = None,
    distance: Distance = "euclidean",
    placed: Matrix | None = None,
    thorough: bool = False,
) -> Iterator[Seed]:
    """Greedy k-means++: draw a few points, each with a chance in proportion to its cost, and keep the best.

    It goes on from any centres already `placed`, and stops short of k when every point is a centre.
    `thorough` draws twice as many and adds the costliest point, so that a small, distant group is not overlooked.
    """
    points = np.asfortranarray(points, dtype=float)
    weights = np.ones(len(points)) if weights is None else weights
    centres = placed if placed is not None and len(placed) else points[_draw(weights, 1, rng)]
    costs = nearest(points, centres, distance)[1]
    yield Seed(centres)
    while len(centres) < k and costs.any():
        drawn = _draw(weights * costs, candidate_count(k) * (1 + thorough), rng)
        candidates = points[np.append(drawn, costs.argmax()) if thorough else drawn]
        winner, costs = best_addition(points, weights, costs, candidates, distance)
        centres = np.concatenate([centres, candidates[winner : winner + 1]])
        yield Seed(centres)


def random_start(
    points: Matrix, k: int, rng: np.random.Generator, *, weights: Vector | None = None, placed: Matrix | None = None
) -> Matrix:
    """Fill up to k centres with different points picked at random; fewer when the data runs out of them."""
    points = np.asfortranarray(points, dtype=float)
    chances = np.ones(len(points)) if weights is None else weights
    centres = placed if placed is not None and len(placed) else points[_draw(chances, 1, rng)]
    chances = chances * (nearest(points, centres)[1] > 0)
    while len(centres) < k and chances.any():
        centres = np.vstack([centres, points[_draw(chances, 1, rng)]])
        chances = chances * (nearest(points, centres[-1:])[1] > 0)
    return centres


@stage("Running k-means from each start")
def restart(
    points: Matrix,
    k: int,
    *,
    restarts: int = 10,
    seed: int = 0,
    start: Start = "kmeans++",
    weights: Vector | None = None,
    distance: Distance = "euclidean",
    placed: Matrix | None = None,
    thorough: bool = False,
    tolerance: float = 0.0,
) -> list[Attempt]:
    """Run k-means to its end from several starts.

    When `thorough`, the last of several gives its last centre to the farthest point whatever that costs at
    first: a small, distant group may only prove worth a centre once the others have settled.
    """
    points = everything = np.asfortranarray(points, dtype=float)
    rng, attempts = np.random.default_rng(seed), []
    if weights is None and len(points) > RESTART_ROWS:
        points, weights = _weighted_sample(points, max(RESTART_ROWS // 2, 600 * k), rng)
        tolerance = max(tolerance, 1e-3)
    for attempt in tracked(range(restarts), restarts):
        if start == "random":
            centres = random_start(points, k, rng, weights=weights, placed=placed)
        else:
            *_, (centres,) = kmeans_plus_plus(
                points, k, rng, weights=weights, distance=distance, placed=placed, thorough=thorough
            )
            last_of_several = restarts > 1 and attempt == restarts - 1
            if thorough and last_of_several and len(centres) > 1:
                centres[-1] = points[nearest(points, centres[:-1], distance)[1].argmax()]
        if len(centres) < k:  # a sample may have missed some of very few distinct points
            centres = random_start(everything, k, rng, placed=centres)
        steps = kmeans(points, centres, weights=weights, distance=distance, tolerance=tolerance)
        half_steps, end = deque(enumerate(islice(steps, MOST_HALF_STEPS + 1)), maxlen=1).pop()  # only the last is kept
        assert isinstance(end, Assign)
        attempts.append(Attempt(centres, end, half_steps))
    return attempts


def optima(attempts: list[Attempt]) -> list[Attempt]:
    """One attempt for each different ending, lowest inertia first. Of equals, the longest: it has most to show."""
    found: list[Attempt] = []
    remaining = attempts
    while remaining:
        level = min(attempt.end.inertia for attempt in remaining) * (1 + 1e-9)  # rounding is no difference
        found.append(max((each for each in remaining if each.end.inertia <= level), key=lambda each: each.half_steps))
        remaining = [attempt for attempt in remaining if attempt.end.inertia > level]
    return found


def best(attempts: list[Attempt]) -> Attempt:
    return optima(attempts)[0]


def last_assignment(steps: Iterator[Assign | Move]) -> Assign:
    """Where a run of k-means ends, when the way there is of no interest."""
    *_, last = islice(steps, MOST_HALF_STEPS + 1)
    assert isinstance(last, Assign)
    return last


def _weighted_sample(points: Matrix, size: int, rng: np.random.Generator) -> tuple[Matrix, Vector]:
    """Far points are likelier to be drawn, and weigh less for it, so that a small, distant group is not missed."""
    costs = nearest(points, points.mean(axis=0, keepdims=True))[1]
    chances = 0.5 + 0.5 * costs / (costs.mean() or 1.0)
    rows = np.sort(_draw(chances, size, rng))
    return np.asfortranarray(points[rows]), chances.sum() / (size * chances[rows])


def _draw(chances: Vector, count: int, rng: np.random.Generator) -> Vector:
    totals = chances.cumsum()
    return totals.searchsorted(rng.random(count) * totals[-1], side="right")
