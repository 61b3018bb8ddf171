from functools import partial

import pytest

from mlscope.tests.dashboard.scenes import view_results

pytestmark = pytest.mark.filterwarnings("error")
results = partial(view_results, "optimization/minibatches")


@pytest.mark.parametrize(("size", "scatter", "iterations"), [(1, 1.880, 6), (2, 1.189, 3), (3, 0.841, 2), (6, 0, 1)])
def test_batches_are_noisy_but_fair(size, scatter, iterations):
    found = results(batch_size=size)
    assert found["mean_gradient"] == pytest.approx([0.25, -1 / 3, 0])
    assert (found["scatter"], found["iterations_per_epoch"]) == (pytest.approx(scatter, abs=5e-4), iterations)
