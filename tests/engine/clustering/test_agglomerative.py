import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.metrics import adjusted_rand_score

from mlscope.engine.clustering.agglomerative import LINKAGES, agglomerate, cut


@pytest.mark.parametrize(("name", "last"), [("single", 4), ("complete", 5), ("average", 4.5), ("ward", 27**0.5)])
def test_three_points_by_hand(name, last):
    merges = list(agglomerate(np.array([[0.0], [1], [5]]), name))
    assert [merge.height for merge in merges] == pytest.approx([1, last])
    assert [cut(merges, k).tolist() for k in (1, 2, 9)] == [[0, 0, 0], [0, 0, 1], [0, 2, 1]]


@pytest.mark.parametrize("name", LINKAGES)
@pytest.mark.parametrize("seed", range(4))
def test_agrees_with_scipy(name, seed):
    points = np.random.default_rng(seed).normal(size=(200, 1 + 2 * seed))
    merges, theirs = list(agglomerate(points, name)), linkage(points, name)
    assert [merge.height for merge in merges] == pytest.approx(theirs[:, 2])
    assert [merge.size for merge in merges] == theirs[:, 3].tolist()
    for k in (2, 7, 50):
        assert adjusted_rand_score(cut(merges, k), fcluster(theirs, k, "maxclust")) == 1


@pytest.mark.parametrize("name", LINKAGES)
def test_ties_and_duplicates_merge_in_rising_order(name):
    points = np.random.default_rng(0).integers(0, 5, (120, 2)) / 10
    heights = np.array([merge.height for merge in agglomerate(points, name)])
    assert np.all(np.diff(heights) >= 0)
    assert np.count_nonzero(heights) == len(np.unique(points, axis=0)) - 1
