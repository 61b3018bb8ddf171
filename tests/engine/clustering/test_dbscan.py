import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN
from sklearn.datasets import make_moons
from sklearn.metrics import adjusted_rand_score

from mlscope.engine.clustering.dbscan import core_distances, dbscan, labels_of, suggest_radius
from mlscope.engine.errors import InputError
from mlscope.engine.neighbours import any_within


def test_waves_by_hand():
    found, *waves = dbscan(np.array([[0.0], [1], [2], [3], [9]]), radius=1, min_points=3)
    assert found.core.tolist() == [False, True, True, False, False]
    assert [wave.joined.tolist() for wave in waves] == [[1], [0, 2], [3]]


@pytest.mark.parametrize("seed", range(12))
def test_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    points, radius, least = rng.normal(size=(300, 1 + seed % 3)).round(1), rng.uniform(0.05, 0.5), 1 + seed
    steps = list(dbscan(points, radius=radius, min_points=least))
    theirs = DBSCAN(radius, min_samples=least).fit(points)
    assert np.array_equal(labels_of(steps, 300), theirs.labels_)
    assert np.array_equal(np.flatnonzero(steps[0].core), theirs.core_sample_indices_)
    assert np.count_nonzero(core_distances(points, least) <= radius) == len(theirs.core_sample_indices_)


def test_the_suggested_radius_finds_the_moons():
    points, truth = make_moons(300, noise=0.05, random_state=0)
    steps = list(dbscan(points, radius=suggest_radius(points, 8, core_distances(points, 8)), min_points=8))
    assert adjusted_rand_score(truth, labels_of(steps, 300)) > 0.95


def test_copies_do_not_count_towards_the_limit_on_pairs():
    points = np.tile([[0.0, 0], [5, 5]], (30_000, 1))
    steps = list(dbscan(points, radius=suggest_radius(points, 5, core_distances(points, 5)), min_points=5))
    assert np.array_equal(labels_of(steps, 60_000), np.tile([0, 1], 30_000))


def test_too_many_neighbours_are_refused_before_they_are_listed():
    with pytest.raises(InputError, match="pairs of neighbours"):
        next(dbscan(np.random.default_rng(0).random((20_000, 2)), radius=2, min_points=5))


@pytest.mark.parametrize(("columns", "radius"), [(2, 0.05), (12, 2.3)])
def test_a_neighbour_within_the_radius_is_found_wherever_there_is_one(columns, radius):
    points, known = np.random.default_rng(0).normal(size=(2, 500, columns))
    near, found = cdist(points, known) <= radius, any_within(points, known, radius)
    assert 0 < np.count_nonzero(found >= 0) < len(points)
    assert np.array_equal(found >= 0, near.any(axis=1))
    assert near[found >= 0, found[found >= 0]].all()


@pytest.mark.parametrize("apart", [0, 1e9])
def test_wide_points_exactly_a_radius_apart_are_neighbours(apart):
    points = (np.random.default_rng(0).random((700, 24)) < 0.12) + apart * (np.arange(700) % 2)[:, None]
    steps, every = list(dbscan(points, radius=1, min_points=6)), cdist(points, points)
    theirs = DBSCAN(1, min_samples=6, metric="precomputed").fit_predict(every)
    assert -1 in theirs
    assert 0 in theirs
    assert np.array_equal(labels_of(steps, 700), theirs)


def test_core_distances_of_a_wide_table_with_copies():
    points = np.random.default_rng(0).normal(size=(300, 30))[np.arange(500) % 300] + 1e6
    np.testing.assert_allclose(core_distances(points, 2), np.sort(np.sort(cdist(points, points))[:, 1]))
