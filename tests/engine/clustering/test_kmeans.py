from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs, make_moons
from sklearn.metrics import adjusted_rand_score

from mlscope.engine.clustering.kmeans import Assign, Move, kmeans
from mlscope.engine.clustering.nearest import nearest
from mlscope.engine.clustering.starts import best, kmeans_plus_plus, last_assignment, restart

RECTANGLE = np.array([[0, 0], [0, 1], [4, 0], [4, 1]], dtype=float)


@pytest.mark.parametrize(("distance", "metric"), [("euclidean", "sqeuclidean"), ("manhattan", "cityblock")])
def test_nearest_agrees_with_scipy(distance, metric):
    rng = np.random.default_rng(0)
    points, centres = rng.normal(size=(1300, 5)), rng.normal(size=(7, 5))
    labels, costs = nearest(points, centres, distance)
    assert np.array_equal(labels, cdist(points, centres, metric).argmin(axis=1))
    assert costs == pytest.approx(cdist(points, centres, metric).min(axis=1))


def test_half_steps_by_hand():
    steps = list(kmeans(RECTANGLE, RECTANGLE[[0, 2]]))
    assert [(type(step), step.inertia) for step in steps] == [(Assign, 2), (Move, 1), (Assign, 1)]
    assert steps[-1].centres.tolist() == [[0, 0.5], [4, 0.5]]


def test_two_of_six_starts_on_the_rectangle_get_stuck():
    ends = [last_assignment(kmeans(RECTANGLE, np.array(pair))).inertia for pair in combinations(RECTANGLE, 2)]
    assert ends == [16, 1, 1, 1, 1, 16]


def test_restarts_cannot_fix_the_shape_of_moons():
    points, truth = make_moons(300, noise=0.05, random_state=0)
    labels, _ = nearest(points, best(restart(points, 2)).end.centres)
    assert adjusted_rand_score(truth, labels) == pytest.approx(0.241, abs=0.01)


@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_scikit_learn_from_the_same_start(seed):
    points, _ = make_blobs(700, n_features=2 + seed, centers=4, cluster_std=3, random_state=seed)
    weights = np.random.default_rng(seed).integers(1, 5, 700).astype(float)
    ours = last_assignment(kmeans(points, points[:6], weights=weights))
    theirs = KMeans(6, init=points[:6], n_init=1, tol=0).fit(points, sample_weight=weights)
    assert ours.centres == pytest.approx(theirs.cluster_centers_)
    assert ours.inertia == pytest.approx(theirs.inertia_)


def test_an_empty_cluster_takes_the_worst_served_point_as_in_scikit_learn():
    points, _ = make_blobs(200, random_state=1)
    start = np.vstack([points[:2], [500, 500]])
    steps = list(kmeans(points, start))
    assert steps[0].sizes[2] == 0
    assert steps[1].revived == ((2, cdist(points, start).min(axis=1).argmax()),)
    assert steps[-1].centres == pytest.approx(KMeans(3, init=start, n_init=1, tol=0).fit(points).cluster_centers_)


@pytest.mark.parametrize("distance", ["euclidean", "manhattan"])
@pytest.mark.parametrize("seed", range(25))
def test_inertia_never_rises_and_is_the_true_sum(seed, distance):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(rng.integers(1, 80), rng.integers(1, 4))).round(seed % 3)
    steps = list(kmeans(points, 3 * rng.normal(size=(rng.integers(1, 9), points.shape[1])), distance=distance))
    assert all(after.inertia <= before.inertia + 1e-9 for before, after in pairwise(steps))
    for assign, move in zip(steps[::2], steps[1::2], strict=False):
        labels, _ = nearest(points, assign.centres, distance)
        for cluster, point in move.revived:
            labels[point] = cluster
        gaps = np.abs(points - move.centres[labels])
        assert move.inertia == pytest.approx((gaps ** (2 if distance == "euclidean" else 1)).sum(), abs=1e-9)


def test_manhattan_centres_are_medians():
    points = np.array([[0.0], [1], [2], [3], [100]])
    end = last_assignment(kmeans(points, points[:1], distance="manhattan"))
    assert (end.centres.tolist(), end.inertia) == ([[2]], 102)
    heavy = last_assignment(kmeans(points, points[:1], weights=np.array([1, 1, 1, 1, 9]), distance="manhattan"))
    assert heavy.centres.tolist() == [[100]]


@pytest.mark.parametrize("start", ["random", "kmeans++"])
def test_there_are_never_more_centres_than_distinct_points(start):
    end = best(restart(np.array([[0], [0], [1], [1]]), 3, start=start)).end
    assert (sorted(end.centres.ravel()), end.sizes.tolist(), end.inertia) == ([0, 1], [2, 2], 0)


def test_plus_plus_draws_in_proportion_to_squared_distance():
    # From a centre at 0 the points 1 and 3 have chances 0.1 and 0.9; 1 wins only when both draws pick it.
    points, rng = np.array([[0.0], [1], [3]]), np.random.default_rng(0)
    seconds = [list(kmeans_plus_plus(points, 2, rng, placed=points[:1]))[-1].centres[1, 0] for _ in range(3000)]
    assert np.mean(np.equal(seconds, 1)) == pytest.approx(0.01, abs=0.005)


def test_a_huge_offset_changes_nothing():
    points, _ = make_blobs(500, centers=4, random_state=3)
    plain, shifted = best(restart(points, 4)).end, best(restart(points + 1e9, 4)).end
    assert shifted.centres - 1e9 == pytest.approx(plain.centres, abs=1e-5)
    assert shifted.inertia == pytest.approx(plain.inertia, rel=1e-6)
