from functools import partial

import numpy as np
import pytest
from scipy.stats import linregress

from mlscope.dashboard.scene import Gesture
from mlscope.dashboard.scene.files import results_of
from mlscope.engine.errors import InputError
from mlscope.tests.dashboard.scenes import view_results, view_scene

pytestmark = pytest.mark.filterwarnings("error")


scene = partial(view_scene, "optimization/line")
results = partial(view_results, "optimization/line")


@pytest.mark.parametrize("scale", ["true", "false"])
@pytest.mark.parametrize(
    ("table", "settings"),
    [({"x": [1, 2, 3], "y": [3, 5, 7]}, {}), (None, {"sample": "painted", "painted": "1,3,0,2,5,0,3,7,0"})],
)
def test_coefficients_are_in_the_users_units(scale, table, settings):
    fit = results(table, scale=scale, **settings)
    assert (fit["slope"], fit["intercept"], fit["status"]) == (pytest.approx(2), pytest.approx(1), "converged")


def test_the_worked_line_gradient():
    assert results(sample="three_points", scale="false")["first_gradient"] == pytest.approx([-56 / 3, -8])


@pytest.mark.parametrize(("scale", "rate", "steps"), [("false", 0.05, 190), ("true", 0.05, 47), ("true", 0.5, 1)])
def test_scaling_speeds_up_learning(scale, rate, steps):
    fit = results(sample="five_points", scale=scale, learning_rate=rate, target_loss=0.481)
    assert fit["steps_to_target_loss"] == steps
    assert (fit["slope"], fit["intercept"], fit["mse"]) == pytest.approx((0.6, 2.2, 0.48))
    expected = (1, 1) if scale == "true" else (69.99, 0.08452)
    assert (fit["condition_number"], fit["rate_limit"]) == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(
    ("x_unit", "x_shift", "y_unit"), [(1e4, 1e9, 1), (1e-9, 0, 1e9), (1, 2000, 1e-12), (1, 0, 1e20)]
)
def test_default_settings_fit_data_in_any_units(x_unit, x_shift, y_unit):
    rng = np.random.default_rng(0)
    x, noise = rng.normal(size=(2, 50))
    x, y = x * x_unit + x_shift, (3 * x + 7 + noise) * y_unit
    fit = results({"x": np.append(x, [np.nan, x[0]]), "y": np.append(y, [1, np.nan])})
    assert (fit["slope"], fit["intercept"]) == pytest.approx(linregress(x, y)[:2], rel=1e-5, abs=0)
    assert sum("Left out 1 row" in note for note in fit["notes"]) == 2


def test_counters_follow_the_batches():
    built = scene(sample="five_points", batch="mini", batch_size=2, steps=4)
    counters = [metric.value.values for metric in built.metrics[1:3]]
    assert counters == [["0", "0.33", "0.67", "1", "1.33"], ["1 of 3", "2 of 3", "3 of 3", "1 of 3", "2 of 3"]]
    assert built.panel("data").track("data").group.values.sum(axis=1).tolist() == [2, 2, 1, 2, 2]


def test_residual_squares_are_square_on_screen():
    plot = scene(sample="used_cars").panel("data")
    corners = plot.track("squares").xy.values[-1]
    width, height = np.abs(corners[:, 2] - corners[:, 0]).T
    np.testing.assert_allclose(width, plot.equal * height)


@pytest.mark.parametrize("batch", ["all", "single"])
def test_a_diverged_line_offers_a_rate_that_works(batch):
    [notice] = scene(batch=batch, learning_rate=2).notices
    assert notice.text.startswith("Diverged") and notice.remedy.action(Gesture()) == {"learning_rate": None}
    fit = results(batch=batch)
    assert fit["mse"] < 2 * fit["least_squares"]["mse"]


def test_a_line_needs_two_different_inputs():
    with pytest.raises(InputError, match="different values of “x”"):
        scene({"x": [1, 1, 1], "y": [3, 5, 7]})


def made_up(kind):
    rng = np.random.default_rng(0)
    if kind == "weak":  # whole-number scores that depend a little on x
        x = rng.normal(0.5, 0.18, 1600)
        return {"x": x, "y": np.round(6.5 - 1.2 * x + rng.normal(0, 0.75, 1600))}
    x = rng.lognormal(7, 0.75, 4000)  # a few rows lie very far out
    return {"x": x, "y": 200 + 0.35 * x * rng.lognormal(0, 0.25, 4000)}


@pytest.mark.parametrize("kind", ["weak", "skewed"])
@pytest.mark.parametrize("batch", ["mini", "single"])
@pytest.mark.parametrize("seed", [0, 1])
def test_batches_land_on_the_least_squares_line_by_default(kind, batch, seed):
    columns = made_up(kind)
    built = scene(columns, target="y", batch=batch, seed=seed)
    fit = results_of(built)
    assert fit["slope"] == pytest.approx(linregress(columns["x"], columns["y"]).slope, rel=0.1)
    assert fit["steps"] % fit["iterations_per_epoch"] == 0 and not built.notices


@pytest.mark.parametrize(
    "settings",
    [
        {"steps": 3},
        {"learning_rate": 1e-5},
        {"scale": "false"},
        {"batch": "single", "steps": 20},
        {"batch": "mini", "learning_rate": 1e-5},
    ],
)
def test_a_line_that_stops_short_says_so_and_its_button_gets_there(settings):
    columns, settings = made_up("skewed"), {"target": "y"} | settings
    [notice] = scene(columns, **settings).notices
    assert notice.text.startswith("It stopped short of the least-squares line")
    settings |= notice.remedy.action(Gesture())
    finished = scene(columns, **{key: value for key, value in settings.items() if value is not None})
    assert results_of(finished)["slope"] == pytest.approx(linregress(columns["x"], columns["y"]).slope, rel=0.05)
    assert not finished.notices


def test_the_least_squares_line_is_printed_beside_the_fitted_one():
    caption = scene(sample="five_points", scale="true", learning_rate=0.25, steps=1).captions[-1]
    assert "y = 0.3x + 1.1" in caption and "Least squares gives y = 0.6x + 2.2 (error 0.48)" in caption


def test_a_partial_epoch_does_not_claim_every_row():
    notes = " ".join(results(made_up("weak"), target="y", batch="mini", steps=50)["notes"])
    assert "used 400 of the 1,600 rows" in notes and "every row" not in notes


def test_a_slow_blow_up_is_divergence():
    settings = {"sample": "five_points", "scale": "true", "steps": 50}
    assert [results(**settings, learning_rate=rate)["status"] for rate in (1, 1.01)] == ["out_of_steps", "diverged"]


def test_each_step_is_written_with_the_rate_that_it_used():
    built = scene(sample="five_points", batch="single", learning_rate=0.1, schedule="cosine", steps=2)
    assert "− 0.1 ×" in built.arithmetic[1] and "− 0.05 ×" in built.arithmetic[2]
