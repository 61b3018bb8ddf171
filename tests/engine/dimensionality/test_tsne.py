import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.spatial.distance import pdist, squareform
from sklearn.datasets import load_digits
from sklearn.manifold import TSNE, trustworthiness

from mlscope.engine.dimensionality.tsne import Forces, affinities, tsne
from mlscope.engine.errors import InputError
from mlscope.engine.run import record


def slow_divergence(p, points):
    closeness = squareform(1 / (1 + pdist(points, "sqeuclidean")))
    linked = p > 0
    return np.sum(p[linked] * np.log(p[linked] * closeness.sum() / closeness[linked]))


def test_gradient_and_divergence_match_the_definition():
    rng = np.random.default_rng(0)
    p, points = affinities(rng.normal(size=(40, 5)), 5), rng.normal(size=(2, 40)).astype(np.float32)
    pull, push, divergence = Forces(p).at(points)
    dense = p.toarray().astype(float)
    slopes = approx_fprime(points.ravel().astype(float), lambda flat: slow_divergence(dense, flat.reshape(2, -1).T))
    assert divergence == pytest.approx(slow_divergence(dense, points.T), rel=1e-5)
    np.testing.assert_allclose((pull - push).ravel(), slopes, atol=1e-6)


@pytest.mark.parametrize("perplexity", [2.5, 10, 25])
def test_points_on_a_circle_each_get_the_perplexity_asked_for(perplexity):
    angles = np.linspace(0, 2 * np.pi, 60, endpoint=False)
    p = affinities(np.column_stack([np.cos(angles), np.sin(angles)]), perplexity).toarray()
    shares = 60 * p[0][p[0] > 0]
    assert p.sum() == pytest.approx(1)
    assert np.exp(-shares @ np.log(shares)) == pytest.approx(perplexity, rel=1e-3)


def test_reaches_the_quality_of_scikit_learn():
    rows = load_digits().data[:400]
    oracle, last = TSNE(random_state=0).fit(rows), record(tsne(rows), 1000, keep={0}).last
    assert last.divergence <= 1.02 * oracle.kl_divergence_
    assert trustworthiness(rows, last.points) >= trustworthiness(rows, oracle.embedding_) - 0.002


def test_repeated_rows_and_a_single_column_stay_finite():
    last = record(tsne(np.repeat([[0.0], [1.0], [5.0]], 12, axis=0), 3), 300).last
    assert np.isfinite(last.points).all() and np.isfinite(last.divergence)


def test_a_perplexity_above_the_row_count_is_refused():
    with pytest.raises(InputError, match="10 rows allow 1 to 9"):
        next(tsne(np.eye(10), 30))
