"""Agglomerative clustering: every point starts alone, and the two closest clusters merge until one is left."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Matrix, Vector
from ..neighbours import distance_table

# Each linkage says how far every cluster is from the union of A and B, given its distances a and b to them, the gap
# between them, their sizes, and every cluster's size n (the formulas of Lance and Williams).


def ward(a: Vector, b: Vector, gap: float, na: float, nb: float, n: Vector) -> Vector:
    """d(A, B) = √(2 n_A n_B / (n_A + n_B)) |μ_A − μ_B|. For a union, the distances to its two parts give it."""
    return np.sqrt(((na + n) * a**2 + (nb + n) * b**2 - n * gap**2) / (na + nb + n))


def single(a: Vector, b: Vector, *_: object) -> Vector:
    """The nearest pair lies in one of the two parts of a union."""
    return np.minimum(a, b)


def complete(a: Vector, b: Vector, *_: object) -> Vector:
    """The farthest pair lies in one of the two parts of a union."""
    return np.maximum(a, b)


def average(a: Vector, b: Vector, gap: float, na: float, nb: float, n: Vector) -> Vector:
    """The mean over all pairs, from the means a and b over the two parts of a union."""
    return (na * a + nb * b) / (na + nb)


LINKAGES: dict[str, Callable[..., Vector]] = {each.__name__: each for each in (ward, single, complete, average)}


class Merge(NamedTuple):
    """A cluster goes by the number of one of its points. The larger of the two keeps its name."""

    keeper: int
    absorbed: int
    height: float  # how far apart the two were
    size: int  # of their union


def agglomerate(points: Matrix, linkage: str = "ward") -> Iterator[Merge]:
    """Merge the closest pair of clusters, n − 1 times. It holds an n × n table of distances."""
    distances, sizes = distance_table(points), np.ones(len(points))
    np.fill_diagonal(distances, np.inf)
    partners, gaps = distances.argmin(axis=1), distances.min(axis=1)
    for _ in range(len(points) - 1):
        a, b, gap = closest_pair(distances, partners, gaps, sizes)
        union = LINKAGES[linkage](distances[a], distances[b], gap, sizes[a], sizes[b], sizes)
        sizes[a], sizes[b] = sizes[a] + sizes[b], 0
        union[sizes == 0] = union[a] = gaps[b] = np.inf
        distances[a] = distances[:, a] = union
        yield Merge(a, b, gap, int(sizes[a]))


def closest_pair(distances: Matrix, partners: Vector, gaps: Vector, sizes: Vector) -> tuple[int, int, float]:
    """The larger cluster of the closest pair, the smaller, and their distance.

    `partners` and `gaps` remember each cluster's nearest. A merge never brings a cluster closer than its
    nearest was, so a remembered gap is a lower bound, and only the smallest ever needs checking.
    """
    while True:
        a = int(gaps.argmin())
        b = int(partners[a])
        if sizes[b] and distances[a, b] <= gaps[a]:
            return (a, b, float(gaps[a])) if sizes[a] >= sizes[b] else (b, a, float(gaps[a]))
        row = np.where(sizes > 0, distances[a], np.inf)
        partners[a], gaps[a] = row.argmin(), row.min()


def cut(merges: Sequence[Merge], k: int) -> Vector:
    """Each point's cluster when k are left. Clusters are numbered by how long they last, the same at every cut."""
    count = len(merges) + 1
    owners = np.arange(count)
    done = np.array([merge[:2] for merge in merges[: max(count - k, 0)]], dtype=int).reshape(-1, 2)
    owners[done[:, 1]] = done[:, 0]
    while not np.array_equal(owners, owners[owners]):
        owners = owners[owners]
    return seniority(merges)[owners]


def seniority(merges: Sequence[Merge]) -> Vector:
    """For the cluster named after each point: 0 if it lasts to the end, 1 if it is absorbed last, and so on."""
    ranks = np.zeros(len(merges) + 1, dtype=int)
    ranks[[merge.absorbed for merge in merges]] = np.arange(len(merges), 0, -1)
    return ranks
