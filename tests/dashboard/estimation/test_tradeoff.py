"""The `tradeoff` view, through its settings and gestures alone."""

import numpy as np
import pytest


def test_a_cubic_predicts_twelve_points_of_a_sine_best(results):
    found = results("tradeoff")
    table = np.transpose(
        [found[f"exact_{key}"] for key in ("bias_squared", "variance", "test_error", "training_error")]
    )
    right = [[0.2147, 0.0139, 0.3185, 0.3289], [0.0061, 0.0253, 0.1214, 0.0666], [0, 3.0654, 3.1554, 0]]
    np.testing.assert_allclose(table[[1, 3, 11]], right, atol=5e-5)
    assert found["best_degree"] == 3


def test_more_data_supports_a_higher_degree(results):
    found = results("tradeoff", show="learning", degree=5)
    at = [found["sizes"].index(size) for size in (12, 100, 1000)]
    assert (found["best_degree"][at[1]], found["best_test_error"][at[1]]) == (5, pytest.approx(0.0952, abs=5e-5))
    assert np.take(found["training_error"], at) == pytest.approx([0.045, 0.085, 0.089], abs=5e-4)
