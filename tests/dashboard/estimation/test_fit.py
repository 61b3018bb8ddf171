"""The `fit` view, through its settings and gestures alone."""

import numpy as np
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
