"""The course's worked numbers, reached through the views by settings alone."""

import numpy as np
import pytest

from mlscope.dashboard.views.catalogue import find_view


def results(view, **settings):
    return find_view(f"estimation/{view}").scene({key: str(value) for key, value in settings.items()}).results()


def test_two_lemon_cookies():
    found = results("likelihood", cookies="LL")
    assert found["likelihood"] == pytest.approx([0, 0.0625, 0.25, 0.5625, 1])
    assert found["joint"] == pytest.approx([0, 0.0125, 0.1, 0.1125, 0.1])
    assert found["posterior"] == pytest.approx([0, 1 / 26, 4 / 13, 9 / 26, 4 / 13])
    assert (found["mle_bag"], found["map_bag"], found["next_lemon"]) == (5, 4, pytest.approx(19 / 26))


def test_map_joins_mle_at_the_third_lemon():
    assert results("likelihood", cookies="lemon, lemon, l")["map_bags"] == [3, 4, 5]


@pytest.mark.parametrize(
    ("divisor", "theory", "simulated"),
    [("n-1", (4, 8), (4.012, 8.09)), ("n", (3.2, 5.76), (3.210, 5.80)), ("n+1", (8 / 3, 16 / 3), (2.675, 5.35))],
)
def test_the_unbiased_variance_is_not_the_most_accurate(divisor, theory, simulated):
    found = results("sampling", estimator="variance", divisor=divisor, repeats=100_000)
    assert (found["theory"]["expectation"], found["theory"]["mse"]) == pytest.approx(theory)
    assert (found["simulated"]["expectation"], found["simulated"]["mse"]) == pytest.approx(simulated, abs=0.005)


def test_the_standard_error_of_a_mean_halves_with_four_times_the_data():
    errors = [results("sampling", n=n)["theory"]["standard_error"] for n in (5, 20)]
    assert errors == pytest.approx([0.8944, 0.4472], abs=5e-5)


def test_a_cubic_predicts_twelve_points_of_a_sine_best():
    found = results("tradeoff")
    table = np.transpose(
        [found[f"exact_{key}"] for key in ("bias_squared", "variance", "test_error", "training_error")]
    )
    right = [[0.2147, 0.0139, 0.3185, 0.3289], [0.0061, 0.0253, 0.1214, 0.0666], [0, 3.0654, 3.1554, 0]]
    np.testing.assert_allclose(table[[1, 3, 11]], right, atol=5e-5)
    assert found["best_degree"] == 3


def test_more_data_supports_a_higher_degree():
    found = results("tradeoff", show="learning", degree=5)
    at = [found["sizes"].index(size) for size in (12, 100, 1000)]
    assert (found["best_degree"][at[1]], found["best_test_error"][at[1]]) == (5, pytest.approx(0.0952, abs=5e-5))
    assert found["training_error"][at] == pytest.approx([0.045, 0.085, 0.089], abs=5e-4)


def test_no_model_gets_under_the_bayes_error():
    found = results("limits")
    assert found["bayes_error"] == pytest.approx(0.158655, abs=5e-7)
    assert found["training_error"]["1-NN"] == 0
    assert found["test_error"]["1-NN"] == pytest.approx(0.2235, abs=0.015)
    assert found["bayes_error"] < found["test_error"]["logistic"] < 0.16


def test_there_is_no_free_lunch():
    assert set(results("limits", show="cube")["mean_accuracy"].values()) == {0.5}


def test_sorted_folds_score_nothing_on_iris():
    found = results("folds", show="sorted")
    assert found["sorted_accuracy"] == 0 == results("folds", sample="iris", k=3, scheme="in_order")["accuracy"]
    assert found["honest_accuracy"] == pytest.approx(0.953, abs=0.015)


def test_selecting_before_the_split_finds_signal_in_noise():
    found = results("folds", show="selection")
    assert found["peeking_accuracy"] == pytest.approx(0.927, abs=5e-4)
    assert found["honest_accuracy"] == pytest.approx(0.48, abs=5e-4)


def test_the_product_underflows_while_the_log_sum_does_not():
    found = results("likelihood", show="gaussian")
    assert found["likelihood"] == 0
    assert -2000 < found["log_likelihood"] < -745


@pytest.mark.parametrize("show", ["line", "logistic"])
def test_loss_and_likelihood_are_best_at_the_same_slope(show):
    found = results("likelihood", show=show)
    assert found["slope"] == found["least_loss_slope"] > 0
