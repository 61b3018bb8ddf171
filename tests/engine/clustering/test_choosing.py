import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs
from sklearn.metrics import silhouette_score
from sklearn.mixture import GaussianMixture

from mlscope.engine.clustering.choosing import score_each_k, structureless


def test_scores_agree_with_scikit_learn_and_pick_the_true_k():
    points, _ = make_blobs(300, centers=[[0, 0], [6, 0], [3, 6]], random_state=0)
    scores = list(score_each_k(points, 6))
    theirs = KMeans(3, n_init=5, random_state=0).fit(points)
    assert scores[2].inertia == pytest.approx(theirs.inertia_)
    assert scores[2].silhouette == pytest.approx(silhouette_score(points, theirs.labels_))
    assert scores[2].bic == pytest.approx(GaussianMixture(3, random_state=0).fit(points).bic(points), abs=0.5)
    assert np.nanargmax([each.silhouette for each in scores]) == np.argmin([each.bic for each in scores]) == 2


def test_an_empty_square_still_has_a_silhouette():
    square = structureless(np.random.default_rng(0).random((1500, 2)))
    assert list(score_each_k(square, 4))[-1].silhouette == pytest.approx(0.41, abs=0.02)


def test_the_reference_follows_a_slanted_cloud():
    along = np.random.default_rng(0).normal(size=(400, 2)) * [5, 0.2] @ [[1, 1], [-1, 1]]
    assert np.corrcoef(structureless(along).T)[0, 1] > 0.95


def test_it_stops_at_the_number_of_distinct_points():
    assert [each.k for each in score_each_k(np.array([[0.0], [0], [1], [1]]), 5)] == [1, 2]
