from functools import partial

import pytest

from mlscope.tests.dashboard.scenes import view_results

pytestmark = pytest.mark.filterwarnings("error")
results = partial(view_results, "optimization/convexity")


def test_a_chord_disproves_convexity_only_where_it_cuts_under():
    assert results(chord=(-1.3, 1.1))["cuts_under"]
    assert not results(chord=(-2, -1))["cuts_under"]
    assert not results(function="parabola")["cuts_under"]


@pytest.mark.parametrize(
    ("epsilon", "verdict", "x"),
    [
        (0.05, "only the window's edge", 1.05),
        (0.5, "a local minimum", 1.1309),
        (3, "the global minimum in view", -1.30084),
    ],
)
def test_what_is_best_nearby_depends_on_the_window(epsilon, verdict, x):
    found = results(centre=1, epsilon=epsilon)
    assert (found["verdict"], found["lowest_nearby"][0]) == (verdict, pytest.approx(x, abs=1e-5))
