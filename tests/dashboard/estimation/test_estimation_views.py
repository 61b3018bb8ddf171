"""The estimation views on users' tables, and under their gestures."""

import numpy as np
import pandas as pd
import pytest

from mlscope.dashboard.scene import Gesture
from mlscope.dashboard.scene.files import results_of
from mlscope.dashboard.views.catalogue import find_view
from mlscope.dashboard.views.settings import spell
from mlscope.engine.data.table import Table
from mlscope.engine.errors import InputError

X, NOISE = np.random.default_rng(0).normal(size=(2, 200))


def scene(view, columns=None, **settings):
    texts = {key: spell(value) for key, value in settings.items() if key != "frame" and value is not None}
    upload = None if columns is None else Table.from_frame(pd.DataFrame(columns))
    return find_view(f"estimation/{view}").scene(texts | ({"sample": "upload"} if upload else {}), upload)


def results(view, columns=None, **settings):
    return results_of(scene(view, columns, **settings))


def dragged(track, **gesture):
    return track.on_drag(Gesture(**gesture))


def test_coefficients_come_in_the_files_units_column_by_column():
    a, b, kind = 2000 + X, 1e-3 * NOISE, np.where(np.arange(200) % 3, "new", "old")
    table = {"a": a, "b": b, "kind": kind, "y": 5 + (a - 2000) ** 2 + 3e3 * b + 7 * (kind == "new")}
    found = results("fit", table, degree=2)
    assert found["terms"] == ["intercept", "a", "a²", "b", "b²", "kind = new"]
    assert found["coefficients"] == pytest.approx([4e6 + 5, -4000, 1, 3000, 0, 7], abs=1e-5)
    assert found["r_squared"] == found["test_r_squared"] == 1


def test_under_and_overfitting_are_named():
    verdicts = [results("fit", degree=degree)["verdict"] for degree in (1, 3, 12)]
    assert verdicts == ["underfitting", "good fit", "overfitting"]
    verdicts = [results("fit", degree=15, penalty="ridge", strength=each)["verdict"] for each in (1e-8, 1e-3, 10)]
    assert verdicts == ["overfitting", "good fit", "underfitting"]


def test_revealing_the_sky_explains_most_of_the_noise():
    before, after = (results("fit", sample="weather", degree=1, reveal=reveal) for reveal in (False, True))
    assert before["terms"] == ["intercept", "daylight_hours"]
    assert after["test_error"] < before["test_error"] / 5


def test_an_unsupported_degree_is_explained_and_still_fits():
    found = results("fit", sample="three_points", degree=9, test_share=0)
    assert found["coefficients"] == pytest.approx([0, 2] + [0] * 8, abs=1e-12)
    assert found["test_r_squared"] is None
    assert "cannot support degree 9" in found["notes"][-1]


def test_collinear_columns_are_named():
    found = results("fit", {"metres": X, "feet": X / 0.3048, "y": X + NOISE}, degree=1)
    assert "collinear" in found["notes"][-1]
    assert "feet" in found["notes"][-1]


def test_dragging_a_point_refits_without_moving_the_axes():
    before = scene("fit", sample="three_points", degree=1, test_share=0)
    after = scene("fit", degree=1, test_share=0, **dragged(before.panel("curve").track("data"), item=1, x=2, y=5.5))
    assert after.results()["coefficients"] == pytest.approx([0.5, 2])
    assert (after.panel("curve").x, after.panel("curve").y) == (before.panel("curve").x, before.panel("curve").y)


def test_more_folds_than_rows_leave_one_out_with_a_note():
    found = results("folds", sample="five_points", k=50, degree=0)
    assert (found["k"], found["loss"]) == (5, pytest.approx(1.2 * 25 / 16))
    assert "more than the 5 rows" in found["notes"][-1]


def test_repeated_rows_get_a_warning_and_grouping_stops_the_leak():
    table = {"x": np.tile(np.linspace(0, 1, 9), 3), "y": np.tile(NOISE[:9], 3)}
    leaky = scene("folds", table, degree=8, k=27)
    assert leaky.results()["loss"] == pytest.approx(0, abs=1e-12)
    assert results("folds", table, degree=8, k=27, **leaky.notices[0].remedy.action(Gesture()))["loss"] > 1


def test_cross_validation_finds_the_true_degree_without_the_final_rows():
    table = {"x": X, "y": X**2 + 0.1 * NOISE}
    found = results("folds", table, show="choose")
    assert found["losses"][2] == pytest.approx(min(found["losses"]), rel=0.05)
    assert found["test_loss"] == pytest.approx(0.01, rel=0.5)


def test_the_bootstrap_takes_numbers_and_labels():
    table = {"size": X, "answer": np.where(np.arange(200) < 150, "yes", "no")}
    assert results("sampling", table)["standard_error"] == pytest.approx(X.std() / 200**0.5, rel=0.05)
    found = results("sampling", table, column="answer", estimator="rate", label="no")
    assert (found["estimate"], found["standard_error"]) == (0.25, pytest.approx((0.25 * 0.75 / 200) ** 0.5, rel=0.05))
    assert not {"truth", "bias", "theory"} & set(found)


def test_an_interval_that_breaks_its_promise_is_explained():
    found = results("sampling", show="intervals", estimator="variance", population="exponential", n=50)
    assert found["coverage"] < 0.85
    assert "assumes a normal population" in found["notes"][-1]


def test_a_dragged_prior_bar_keeps_the_total_at_one():
    handles = scene("likelihood").panel("prior").track("handles")
    assert dragged(handles, item=2, y=0.7)["prior"] == pytest.approx([0.05, 0.1, 0.7, 0.1, 0.05])


def test_a_cookie_is_added_after_those_drawn_so_far():
    assert scene("likelihood").buttons[1].action(Gesture(frame=2)) == {"order": "listed", "cookies": "LLP", "frame": 3}


def test_unknown_cookies_are_refused():
    with pytest.raises(InputError, match="L for lemon"):
        scene("likelihood", cookies="LLX")


@pytest.mark.parametrize("method", ["histogram", "kernel", "mixture"])
def test_held_out_likelihood_is_in_the_columns_own_units(method):
    found = results("density", {"x": 1000 * np.random.default_rng(1).normal(size=3000)}, method=method)
    assert found["held_out_log_likelihood"] == pytest.approx(-np.log(1000 * np.sqrt(2 * np.pi * np.e)), abs=0.1)


@pytest.mark.parametrize("method", ["histogram", "kernel"])
@pytest.mark.parametrize("seed", range(3))
def test_a_planted_point_is_flagged_whether_or_not_it_was_trained_on(method, seed):
    table = {"a": np.append(X, 2), "b": np.append(X + 0.1 * NOISE, -2)}
    assert 201 in results("density", table, show="anomalies", method=method, cutoff=0.01, seed=seed)["anomalies"]


@pytest.mark.parametrize("method", ["histogram", "kernel", "mixture"])
def test_the_density_imputes_better_than_the_mean_which_loses_all_spread(method):
    found = results("density", {"a": X, "b": 2 * X + 0.3 * NOISE}, show="impute", method=method)
    assert found["density_rmse"] < found["mean_rmse"] / 2
    assert found["spreads"]["mean"] == 0


def test_several_columns_get_a_plane_unless_a_degree_is_asked_for():
    assert [results("fit", sample=name)["degree"] for name in ("sine", "diabetes")] == [3, 1]


def test_the_true_rule_is_drawn_for_generated_curves_only():
    x, y = scene("fit", truth=True).panel("curve").track("truth").xy.T
    assert y == pytest.approx(np.sin(np.pi * x))
    own = scene("fit", {"x": X, "y": NOISE}, truth=True).panel("curve")
    assert "truth" not in [track.name for track in own.tracks]


@pytest.mark.parametrize(
    ("view", "settings", "frame"),
    [
        ("fit", {}, 7),
        ("fit", {"penalty": "lasso"}, 5),
        ("density", {}, 3),
        ("density", {"method": "mixture"}, 6),
        ("density", {"show": "anomalies"}, 25),
    ],
)
def test_a_frame_is_a_preview_until_it_is_taken_up(view, settings, frame):
    before = scene(view, **settings)
    titles = before.panel({"fit": "curve", "density": "density"}[view]).title.values
    assert [title.endswith("(preview)") for title in titles].index(False) == before.focus
    after = scene(view, **settings, **before.buttons[0].action(Gesture(frame=frame)))
    assert before.focus != after.focus == frame
    assert after.captions[frame] == before.captions[frame]


def test_a_fold_that_trains_on_one_label_predicts_its_mean():
    table = {"kind": ["elm"] * 3 + ["oak"] * 3, "y": [1.0, 2, 3, 4, 5, 9]}
    found = results("folds", table, k=2, scheme="in_order")
    assert found["fold_losses"] == pytest.approx([(25 + 16 + 9) / 3, (4 + 9 + 49) / 3])


def test_slow_folds_are_shown_before_they_are_trained():
    view = find_view("estimation/folds")
    early, full = view.scenes(view.settings({"sample": "iris", "show": "choose", "seed": "71"}))
    assert [panel.name for panel in early.panels] == [panel.name for panel in full.panels]
    assert (early.layout, len(early.captions)) == (full.layout, len(full.captions))


def test_a_continuous_target_called_classes_is_one_click_from_a_fit():
    with pytest.raises(InputError, match="is continuous") as refusal:
        scene("folds", task="classes")
    assert results("folds", **refusal.value.remedy.changes) == results("folds")
