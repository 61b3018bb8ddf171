"""The `folds` view, through its settings and gestures alone."""

import numpy as np
import pytest

from mlscope.dashboard.scene import Gesture
from mlscope.dashboard.views.catalogue import find_view
from mlscope.engine.errors import InputError

X, NOISE = np.random.default_rng(0).normal(size=(2, 200))


def test_sorted_folds_score_nothing_on_iris(results):
    found = results("folds", show="sorted")
    assert found["sorted_accuracy"] == 0 == results("folds", sample="iris", k=3, scheme="in_order")["accuracy"]
    assert found["honest_accuracy"] == pytest.approx(0.953, abs=0.015)


def test_selecting_before_the_split_finds_signal_in_noise(results):
    found = results("folds", show="selection")
    assert found["peeking_accuracy"] == pytest.approx(0.927, abs=5e-4)
    assert found["honest_accuracy"] == pytest.approx(0.48, abs=5e-4)


def test_more_folds_than_rows_leave_one_out_with_a_note(results):
    found = results("folds", sample="five_points", k=50, degree=0)
    assert (found["k"], found["loss"]) == (5, pytest.approx(1.2 * 25 / 16))
    assert "more than the 5 rows" in found["notes"][-1]


def test_repeated_rows_get_a_warning_and_grouping_stops_the_leak(scene, results):
    table = {"x": np.tile(np.linspace(0, 1, 9), 3), "y": np.tile(NOISE[:9], 3)}
    leaky = scene("folds", table, degree=8, k=27, scheme="shuffled")
    assert leaky.results()["loss"] == pytest.approx(0, abs=1e-12)
    assert results("folds", table, degree=8, k=27, **leaky.notices[0].remedy.action(Gesture()))["loss"] > 1


def test_cross_validation_finds_the_true_degree_without_the_final_rows(results):
    table = {"x": X, "y": X**2 + 0.1 * NOISE}
    found = results("folds", table, show="choose")
    assert found["losses"][2] == pytest.approx(min(found["losses"]), rel=0.05)
    assert found["test_loss"] == pytest.approx(0.01, rel=0.5)


def test_a_fold_that_trains_on_one_label_predicts_its_mean(results):
    table = {"kind": ["elm"] * 3 + ["oak"] * 3, "y": [1.0, 2, 3, 4, 5, 9]}
    found = results("folds", table, k=2, scheme="in_order")
    assert found["fold_losses"] == pytest.approx([(25 + 16 + 9) / 3, (4 + 9 + 49) / 3])


def test_slow_folds_are_shown_before_they_are_trained():
    view = find_view("estimation/folds")
    early, full = view.scenes(view.settings({"sample": "iris", "show": "choose", "seed": "71"}))
    assert [panel.name for panel in early.panels] == [panel.name for panel in full.panels]
    assert (early.layout, len(early.captions)) == (full.layout, len(full.captions))


def test_a_continuous_target_called_classes_is_one_click_from_a_fit(scene, results):
    with pytest.raises(InputError, match="is continuous") as refusal:
        scene("folds", task="classes")
    assert results("folds", **refusal.value.remedy.changes) == results("folds")


@pytest.mark.parametrize("show", ["folds", "choose"])
def test_a_sampled_table_is_not_called_whole(scene, monkeypatch, show):
    monkeypatch.setattr("mlscope.engine.estimation.studies.folds.plan.MOST_ROW_FITS", 500)
    x, noise = np.random.default_rng(7).normal(size=(2, 300))
    built = scene("folds", {"x": x, "y": x + noise}, show=show)
    said = " ".join([*built.captions, *built.panel("model").title.values]).lower()
    assert f"{100 if show == 'folds' else 80} sampled examples" in said
    assert "every row" not in said and "all rows" not in said
