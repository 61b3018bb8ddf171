import numpy as np
import pytest
from scipy.sparse.csgraph import floyd_warshall
from scipy.stats import spearmanr
from sklearn import manifold
from sklearn.datasets import make_swiss_roll

from mlscope.engine.dimensionality.distances import rank_correlation, trustworthiness
from mlscope.engine.dimensionality.graph import neighbour_graph, path_lengths, shortest_path
from mlscope.engine.dimensionality.isomap import isomap
from mlscope.engine.dimensionality.pca import fit_pca
from mlscope.engine.errors import InputError


@pytest.mark.parametrize("count", [150, 600])
def test_agrees_with_scikit_learn_up_to_sign(count):
    rows = make_swiss_roll(count, random_state=0)[0]
    expected = manifold.Isomap(n_neighbors=10, eigen_solver="dense").fit_transform(rows)
    points = list(isomap(rows + 1e6, 10))[-1].points
    np.testing.assert_allclose(points * np.sign(np.sum(points * expected, axis=0)), expected, atol=1e-4)


@pytest.mark.parametrize("neighbours", [1, 3, 12])
def test_path_lengths_match_floyd_and_warshall(neighbours):
    graph = neighbour_graph(np.random.default_rng(neighbours).random((300, 3)), neighbours)
    np.testing.assert_allclose(path_lengths(graph), floyd_warshall(graph.matrix()))


def test_a_bent_line_is_straightened_by_hand():
    linked, measured, unrolled = isomap(np.array([[0, 0], [1, 0], [3, 0], [3, 3.0]]), 1)
    assert shortest_path(linked.graph, *measured.farthest) == ([0, 1, 2, 3], 6)
    np.testing.assert_allclose(unrolled.points, [[-2.5, 0], [-1.5, 0], [0.5, 0], [3.5, 0]], atol=1e-6)


def test_pieces_are_joined_across_their_narrowest_gaps_and_twins_stay_together():
    places = np.array([0, 0, 10, 11, 13, 14, 40, 41.0])
    linked, _, unrolled = isomap(places[:, None], 1)
    assert (linked.pieces, linked.bridges) == (4, 3)
    assert sorted(linked.graph.lengths[-3:]) == [2, 10, 26]
    np.testing.assert_allclose(unrolled.points[:, 0], places - places.mean(), atol=1e-6)


def test_too_many_neighbours_are_refused():
    with pytest.raises(InputError, match="1 to 2 neighbours"):
        next(isomap(np.eye(3), 3))


def test_trustworthiness_matches_scikit_learn():
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(700, 6))
    maps = [fit_pca(rows, 2).encode(rows), rng.normal(size=(700, 2)), rows]
    assert trustworthiness(rows, maps) == pytest.approx([manifold.trustworthiness(rows, each) for each in maps])


def test_rank_correlation_matches_scipy_with_ties():
    first, second = np.random.default_rng(0).integers(0, 6, (2, 50))
    assert rank_correlation(first, second - first) == pytest.approx(-spearmanr(first, second - first).statistic)
