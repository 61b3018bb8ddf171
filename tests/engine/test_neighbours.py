import numpy as np
import pytest
from scipy.spatial.distance import cdist

from mlscope.engine.neighbours import Index, nearest_others, nearest_row
from mlscope.engine.progress import watching


@pytest.mark.parametrize("features", [2, 40])
def test_blocks_give_the_nearest_rows_and_report_between_them(features):
    rng, shares = np.random.default_rng(0), []
    rows, points = rng.normal(size=(400, features)), rng.normal(size=(3000, features))
    with watching(shares.append):
        distances, found = Index(rows).nearest(points, 200)
    every = cdist(points, rows)
    np.testing.assert_array_equal(found, every.argsort(axis=1)[:, :200])
    np.testing.assert_allclose(distances, np.sort(every, axis=1)[:, :200])
    assert len(set(shares)) > 2


@pytest.mark.parametrize("features", [2, 40])
def test_a_large_offset_loses_no_neighbour(features):
    rows = np.random.default_rng(1).normal(size=(100, features))
    every = cdist(rows, rows)
    np.testing.assert_array_equal(nearest_others(rows + 1e9, 1)[0][:, 0], every.argsort(axis=1)[:, 1])
    np.testing.assert_array_equal(nearest_row(rows[:50] + 1e9, rows[50:] + 1e9)[0], every[:50, 50:].argmin(axis=1))
