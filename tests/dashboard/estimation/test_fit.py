"""The `fit` view, through its settings and gestures alone."""

import re

import numpy as np
import pandas as pd
import pytest

from mlscope.dashboard.scene import Gesture

X, NOISE = np.random.default_rng(0).normal(size=(2, 200))


def test_coefficients_come_in_the_files_units_column_by_column(results):
    a, b, kind = 2000 + X, 1e-3 * NOISE, np.where(np.arange(200) % 3, "new", "old")
    table = {"a": a, "b": b, "kind": kind, "y": 5 + (a - 2000) ** 2 + 3e3 * b + 7 * (kind == "new")}
    found = results("fit", table, degree=2)
    assert found["terms"] == ["intercept", "a", "a²", "b", "b²", "kind = new"]
    assert found["coefficients"] == pytest.approx([4e6 + 5, -4000, 1, 3000, 0, 7], abs=1e-5)
    assert found["r_squared"] == found["test_r_squared"] == 1


def test_under_and_overfitting_are_named(results):
    verdicts = [results("fit", degree=degree)["verdict"] for degree in (1, 3, 12)]
    assert verdicts == ["underfitting", "good fit", "overfitting"]
    verdicts = [results("fit", degree=15, penalty="ridge", strength=each)["verdict"] for each in (1e-8, 1e-3, 10)]
    assert verdicts == ["overfitting", "good fit", "underfitting"]


def test_revealing_the_sky_explains_most_of_the_noise(results):
    before, after = (results("fit", sample="weather", degree=1, reveal=reveal) for reveal in (False, True))
    assert before["terms"] == ["intercept", "daylight_hours"]
    assert after["test_error"] < before["test_error"] / 5


def test_an_unsupported_degree_is_explained_and_still_fits(results):
    found = results("fit", sample="three_points", degree=9, test_share=0)
    assert found["coefficients"] == pytest.approx([0, 2] + [0] * 8, abs=1e-12)
    assert found["test_r_squared"] is None
    assert "cannot support degree 9" in found["notes"][-1]


def test_collinear_columns_are_named(results):
    found = results("fit", {"metres": X, "feet": X / 0.3048, "y": X + NOISE}, degree=1)
    assert "collinear" in found["notes"][-1]
    assert "feet" in found["notes"][-1]


def test_dragging_a_point_refits_without_moving_the_axes(scene):
    before = scene("fit", sample="three_points", degree=1, test_share=0)
    after = scene(
        "fit", degree=1, test_share=0, **before.panel("curve").track("data").on_drag(Gesture(item=1, x=2, y=5.5))
    )
    assert after.results()["coefficients"] == pytest.approx([0.5, 2])
    assert (after.panel("curve").x, after.panel("curve").y) == (before.panel("curve").x, before.panel("curve").y)


def test_several_columns_get_a_plane_unless_a_degree_is_asked_for(results):
    assert [results("fit", sample=name)["degree"] for name in ("sine", "diabetes")] == [3, 1]


def test_the_true_rule_is_drawn_for_generated_curves_only(scene):
    x, y = scene("fit", truth=True).panel("curve").track("truth").xy.T
    assert y == pytest.approx(np.sin(np.pi * x))
    own = scene("fit", {"x": X, "y": NOISE}, truth=True).panel("curve")
    assert "truth" not in [track.name for track in own.tracks]


YEARS = np.arange(1960, 2021)
LEVELS = 315 + 0.8 * (YEARS - 1960) + 0.013 * (YEARS - 1960) ** 2 + np.random.default_rng(0).normal(0, 0.4, 61)


def at_years(written):
    """The value of text as a reader would type it into a calculator."""
    text = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: f"**{power[0]}", written)
    return eval(text.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−×·", "-0123456789-**", ",")), {"year": YEARS * 1.0})


@pytest.mark.parametrize("degree", [1, 4, 8, 12])
def test_what_is_printed_or_downloaded_reproduces_a_fit_over_years(scene, degree):
    built = scene("fit", {"year": YEARS, "level": LEVELS}, degree=degree, test_share=0, beside="coefficients")
    fitted = np.polynomial.Polynomial.fit(YEARS, LEVELS, degree)(YEARS)
    assert at_years(built.arithmetic[built.focus].split("≈")[1]) == pytest.approx(fitted, abs=0.003)
    shown = [(term, at_years(value)) for term, value, _ in built.panel("beside").rows.values[built.focus]]
    saved = built.downloads[0].make()[["term", "coefficient"]].to_numpy()
    for rows, within in ((shown, 0.003), (saved, 1e-5)):
        total = sum(value * at_years(term.replace("intercept", "1")) for term, value in rows)
        assert total == pytest.approx(fitted, abs=within)
    assert built.results()["terms"][1] == ("year" if degree <= 4 else "(year − 1990)")


def test_the_error_axis_holds_errors_that_fall_ten_millionfold(scene):
    x = np.linspace(1.5e5, 3e6, 40)
    built = scene("fit", {"x": x, "y": 7.3e-7 * x - 3e-15 * x**2 + np.random.default_rng(0).normal(0, 2e-4, 40)})
    (low, high), sweep = built.panel("error").y.range, built.results()["sweep"]
    errors = np.array([sweep["training_error"], sweep["test_error"]])
    assert low < errors.min() < 1e-7 and errors.max() < high


@pytest.mark.parametrize(("view", "panel"), [("fit", "curve"), ("folds", "model")])
def test_a_column_of_dates_gets_a_date_axis(scene, view, panel):
    plot = scene(view, {"day": pd.date_range("2020-01-01", periods=61), "level": LEVELS}).panel(panel)
    days = plot.track("data").xy[:, 0]
    assert plot.x.date and str(np.datetime64(int(days.min()), "D")) == "2020-01-01"
