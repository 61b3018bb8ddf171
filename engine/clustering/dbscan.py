"""DBSCAN: a cluster is everything that can be reached by short hops from one crowded point to the next."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array, vstack
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree

from ..arrays import Matrix, Vector
from ..data.wording import significant
from ..errors import InputError, Remedy
from ..neighbours import Index
from ..progress import checkpoint

NOISE = -1
MOST_PAIRS = 20_000_000
_SEARCHED_POINTS = 2500


class Found(NamedTuple):
    """A core point has at least `min_points` points, itself included, within the radius."""

    core: Vector  # (n,) true or false


class Grow(NamedTuple):
    """A cluster has taken in these points. Its first step is the core point that it starts from, with any copies."""

    cluster: int
    joined: Vector


def dbscan(points: Matrix, *, radius: float, min_points: int) -> Iterator[Found | Grow]:
    """Grow one cluster at a time, a wave of neighbours a step. Points that no cluster reaches are noise."""
    places, copies, place_of = distinct_places(points)
    rows_at = csr_array((np.ones(len(points), dtype=bool), (place_of, np.arange(len(points)))))
    neighbours, counts = neighbourhoods(places, copies, radius)  # the y with |x − y| ≤ ε, and how many
    core = counts >= min_points
    yield Found(core[place_of])

    free, cluster = np.ones(len(places), dtype=bool), 0
    for first in place_of[core[place_of]]:
        if free[first]:
            wave = np.array([first])
            while len(wave):
                free[wave] = False
                yield Grow(cluster, rows_at[wave].indices)
                reached = neighbours[wave[core[wave]]].indices  # only core points pass the cluster on
                wave = np.unique(reached[free[reached]])
            cluster += 1


def distinct_places(points: Matrix) -> tuple[Matrix, Vector, Vector]:
    """The distinct points, the copies of each, and every row's place. Copies would square the pairs of neighbours."""
    places, place_of, copies = np.unique(points, axis=0, return_inverse=True, return_counts=True)
    return places, copies, place_of


def labels_of(steps: list[Found | Grow], count: int) -> Vector:
    """Each point's cluster, or NOISE, after these steps."""
    labels = np.full(count, NOISE)
    for step in steps:
        if isinstance(step, Grow):
            labels[step.joined] = step.cluster
    return labels


def neighbourhoods(points: Matrix, copies: Vector, radius: float) -> tuple[csr_array, Vector]:
    """Row i lists the points within `radius` of point i, itself included. Each count includes their copies."""
    index = Index(points)
    if (pairs := _estimated_pairs(index, radius)) > MOST_PAIRS:
        raise InputError(
            f"A radius of {radius:.3g} makes about {pairs:,.0f} pairs of neighbours; the limit is {MOST_PAIRS:,}.",
            Remedy("Use the suggested radius", {"radius": None}),
        )
    blocks, counts = [], []
    for near, rows, _ in index.pairs_within(points, radius):  # a block's points are in a run, each paired with itself
        ends = (near - near.min()).astype(np.int32), rows.astype(np.int32)
        blocks.append(csr_array((np.ones(len(rows), dtype=bool), ends), shape=(np.ptp(near) + 1, len(points))))
        counts.append(np.bincount(ends[0], copies[rows]))
    checkpoint()
    return csr_array(vstack(blocks)), np.concatenate(counts)


def core_distances(points: Matrix, min_points: int) -> Vector:
    """The radius at which each point becomes a core point, sorted. Empty if there are too few points."""
    distances = _reach(points, min_points)
    return np.sort(distances[np.isfinite(distances)])


def suggest_radius(points: Matrix, min_points: int, distances: Vector) -> float:
    """A radius well inside the widest range of radii that give the same number of clusters, two or more.

    Where there is no such range, or there are too many points to search, it makes 95% of them core points,
    or as many as the limit on pairs allows. `distances` are the points' `core_distances`.
    """
    if not distances.any():  # too few points for a core, or every point has enough copies
        apart = core_distances(np.unique(points, axis=0), 2)
        return _round_up(apart[0] / 2) if len(apart) else 1.0
    middle, high = np.quantile(distances, [0.5, 0.95]).clip(distances[distances > 0][0])
    if len(points) > _SEARCHED_POINTS:
        index = Index(np.unique(points, axis=0))
        while _estimated_pairs(index, high) > MOST_PAIRS / 2:
            high *= 0.8
        return _round_up(high)
    radii = np.geomspace(middle, 2 * high, 24)
    counts = _cluster_counts(points, min_points, radii)
    ranges = [list(places) for count, places in groupby(range(len(radii)), counts.__getitem__) if count > 1]
    widest = max(reversed(ranges), key=len, default=[])
    return _round_up(radii[widest[3 * len(widest) // 4]] if widest else high)


def _cluster_counts(points: Matrix, min_points: int, radii: Vector) -> list[int]:
    """For each radius, how many linked groups of core points hold at least 2% of the data."""
    reach, shape = _reach(points, min_points), (len(points), len(points))
    links = csr_array(shape)
    for first, second, apart in Index(points).pairs_within(points, radii[-1]):
        # Two points are linked once both are core points and each lies within the other's radius.
        needed, once = np.maximum.reduce([reach[first], reach[second], apart]) + radii[0] * 1e-9, first < second
        # A spanning tree joins the same groups at every radius as all the links do.
        links = minimum_spanning_tree(links + coo_array((needed[once], (first[once], second[once])), shape=shape))
    counts = []
    for radius in radii[::-1]:
        links.data[links.data > radius] = 0
        links.eliminate_zeros()
        sizes = np.bincount(connected_components(links, directed=False)[1])
        counts.append(int(np.count_nonzero(sizes >= max(0.02 * len(points), 2))))
    return counts[::-1]


def _reach(points: Matrix, min_points: int) -> Vector:
    """Each point's distance to its `min_points`-th nearest, counting itself."""
    places, copies, place_of = distinct_places(points)
    return Index(places.repeat(np.minimum(copies, min_points), axis=0)).reach(places, min_points)[place_of]


def _estimated_pairs(index: Index, radius: float) -> float:
    probes = index.rows[:: len(index.rows) // 500 or 1]
    return len(index.rows) * index.count_within(probes, radius) / len(probes) / 2


def _round_up(radius: float) -> float:
    """To three digits, upwards, so that neighbours at exactly this distance, as on a grid, stay inside."""
    return significant(1.006 * radius, 3)
