"""The `limits` view, through its settings and gestures alone."""

import pytest


def test_no_model_gets_under_the_bayes_error(results):
    found = results("limits")
    assert found["bayes_error"] == pytest.approx(0.158655, abs=5e-7)
    assert found["training_error"]["1-NN"] == 0
    assert found["test_error"]["1-NN"] == pytest.approx(0.2235, abs=0.015)
    assert found["bayes_error"] < found["test_error"]["logistic"] < 0.16


def test_there_is_no_free_lunch(results):
    assert set(results("limits", show="cube")["mean_accuracy"].values()) == {0.5}
