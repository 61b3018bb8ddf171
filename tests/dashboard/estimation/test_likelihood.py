"""The `likelihood` view, through its settings and gestures alone."""

import pytest

from mlscope.dashboard.scene import Gesture
from mlscope.engine.errors import InputError


def test_two_lemon_cookies(results):
    found = results("likelihood", cookies="LL")
    assert found["likelihood"] == pytest.approx([0, 0.0625, 0.25, 0.5625, 1])
    assert found["joint"] == pytest.approx([0, 0.0125, 0.1, 0.1125, 0.1])
    assert found["posterior"] == pytest.approx([0, 1 / 26, 4 / 13, 9 / 26, 4 / 13])
    assert (found["mle_bag"], found["map_bag"], found["next_lemon"]) == (5, 4, pytest.approx(19 / 26))


def test_map_joins_mle_at_the_third_lemon(results):
    assert results("likelihood", cookies="lemon, lemon, l")["map_bags"] == [3, 4, 5]


def test_the_product_underflows_while_the_log_sum_does_not(results):
    found = results("likelihood", show="gaussian")
    assert found["likelihood"] == 0
    assert -2000 < found["log_likelihood"] < -745


@pytest.mark.parametrize("show", ["line", "logistic"])
def test_loss_and_likelihood_are_best_at_the_same_slope(results, show):
    found = results("likelihood", show=show)
    assert found["slope"] == found["least_loss_slope"] > 0


def test_a_dragged_prior_bar_keeps_the_total_at_one(scene):
    handles = scene("likelihood").panel("posterior").track("handles")
    assert handles.on_drag(Gesture(item=2, y=0.7))["prior"] == pytest.approx([0.05, 0.1, 0.7, 0.1, 0.05])


def test_a_cookie_is_added_after_those_drawn_so_far(scene):
    assert scene("likelihood").buttons[1].action(Gesture(frame=2)) == {"order": "listed", "cookies": "LLP", "frame": 3}


def test_unknown_cookies_are_refused(scene):
    with pytest.raises(InputError, match="L for lemon"):
        scene("likelihood", cookies="LLX")
