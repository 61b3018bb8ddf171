import numpy as np
import pytest
from scipy.stats import ortho_group

from mlscope.engine.dimensionality.pca import fit_pca
from mlscope.engine.dimensionality.turning import trade_off, turn


def test_kept_and_lost_match_shadows_and_misses_measured_directly():
    points = np.random.default_rng(0).normal(size=(30, 2)) @ [[2, 1], [0, 1]] + 5
    centred, axis = points - points.mean(axis=0), np.array([np.cos(np.pi / 6), np.sin(np.pi / 6)])
    kept, lost = trade_off(points, np.array([30.0]))
    assert kept[0] == pytest.approx(np.var(centred @ axis, ddof=1))
    assert lost[0] == pytest.approx(np.sum((centred - np.outer(centred @ axis, axis)) ** 2) / 29)
    assert trade_off(points, np.arange(0, 180, 0.05)).kept.max() == pytest.approx(fit_pca(points).variances[0])


@pytest.mark.parametrize(("count", "columns"), [(2, 2), (3, 3), (2, 3), (4, 7), (3, 40), (6, 6)])
@pytest.mark.parametrize("seed", range(4))
def test_axes_stay_perpendicular_turn_steadily_and_arrive(count, columns, seed):
    start, end = np.eye(count, columns), ortho_group.rvs(columns, random_state=seed)[:count]
    frames = turn(start, end, np.linspace(0, 1, 6))
    if count == columns:
        end[-1] *= np.linalg.det(end)
    np.testing.assert_allclose(frames[[0, -1]], [start, end], atol=1e-9)
    np.testing.assert_allclose(frames @ frames.swapaxes(1, 2), np.tile(np.eye(count), (6, 1, 1)), atol=1e-9)
    strides = np.linalg.norm(np.diff(frames, axis=0), axis=(1, 2))
    np.testing.assert_allclose(strides, strides[0], atol=1e-9)


def test_a_half_turn_passes_through_a_quarter_turn():
    frames = turn(np.eye(2), -np.eye(2), np.array([0.5, 1]))
    np.testing.assert_allclose(np.abs(frames[0]), [[0, 1], [1, 0]], atol=1e-12)
    np.testing.assert_allclose(frames[1], -np.eye(2), atol=1e-12)
