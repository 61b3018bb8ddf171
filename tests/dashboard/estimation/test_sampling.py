"""The `sampling` view, through its settings and gestures alone."""

import numpy as np
import pandas as pd
import pytest

X, NOISE = np.random.default_rng(0).normal(size=(2, 200))


@pytest.mark.parametrize(
    ("divisor", "theory", "simulated"),
    [("n-1", (4, 8), (4.012, 8.09)), ("n", (3.2, 5.76), (3.210, 5.80)), ("n+1", (8 / 3, 16 / 3), (2.675, 5.35))],
)
def test_the_unbiased_variance_is_not_the_most_accurate(results, divisor, theory, simulated):
    found = results("sampling", estimator="variance", divisor=divisor, repeats=100_000)
    assert (found["theory"]["expectation"], found["theory"]["mse"]) == pytest.approx(theory)
    assert (found["simulated"]["expectation"], found["simulated"]["mse"]) == pytest.approx(simulated, abs=0.005)


def test_the_standard_error_of_a_mean_halves_with_four_times_the_data(results):
    errors = [results("sampling", n=n)["theory"]["standard_error"] for n in (5, 20)]
    assert errors == pytest.approx([0.8944, 0.4472], abs=5e-5)


def test_the_bootstrap_takes_numbers_and_labels(results):
    table = {"size": X, "answer": np.where(np.arange(200) < 150, "yes", "no")}
    assert results("sampling", table)["standard_error"] == pytest.approx(X.std() / 200**0.5, rel=0.05)
    found = results("sampling", table, column="answer", estimator="rate", label="no")
    assert (found["estimate"], found["standard_error"]) == (0.25, pytest.approx((0.25 * 0.75 / 200) ** 0.5, rel=0.05))
    assert not {"truth", "bias", "theory"} & set(found)


def test_an_interval_that_breaks_its_promise_is_explained(results):
    found = results("sampling", show="intervals", estimator="variance", population="exponential", n=50)
    assert found["coverage"] < 0.85
    assert "assumes a normal population" in found["notes"][-1]


def test_an_interval_has_the_digits_that_its_standard_error_needs(scene):
    built = scene("sampling", {"year": np.resize([2007, 2008, 2009], 345)}, show="bootstrap", column="year")
    low, high = (float(end.replace(",", "")) for end in built.metrics[-1].value.values[-1].split(" to "))
    assert (low, high) == pytest.approx(built.results()["interval"], abs=5e-4)
    assert (high - low) / 2 == pytest.approx(1.96 * np.sqrt(2 / 3 / 345), rel=0.1)


def test_the_mean_of_dates_is_a_date_on_a_date_axis(scene):
    built = scene("sampling", {"day": pd.date_range("2020-01-01", "2020-12-30")}, show="bootstrap", column="day")
    assert built.metrics[0].value == "2020-07-01"
    assert all(panel.x.date for panel in built.panels)
