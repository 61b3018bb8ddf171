from functools import partial

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression

from mlscope.dashboard.scene import Gesture
from mlscope.dashboard.views.catalogue import find_view
from mlscope.dashboard.views.classification.features import VIEW
from mlscope.engine.classification.studies.features.lift import lifting
from mlscope.engine.data.samples import load_sample
from mlscope.tests.dashboard.scenes import view_results

results = partial(view_results, "classification/features")


def test_xor_defeats_every_line_but_not_the_product():
    found = results(sample="xor_corners")
    assert found["raw_probability_range"] == pytest.approx([0.5, 0.5])
    assert (found["right_with_best_line"], found["feature"], found["right_with_hand_made"]) == (3, "product", 4)


def test_a_gaussian_kernel_solves_xor_too():
    texts = {"sample": "xor_corners", "model": "svm", "kernel": "gaussian", "gamma": "0.5", "c": "10"}
    assert find_view("classification/boundary").scene(texts).results()["train_accuracy"] == 1


def test_two_hidden_units_solve_xor_from_some_starts_and_eight_from_nearly_all():
    two, eight = (results(show="learned", sample="xor_corners", units=units, retry="true") for units in "28")
    assert 0 < two["successful_starts"] < 18
    assert eight["successful_starts"] >= 19


def test_circles_need_their_radius_and_a_poor_feature_does_not_help():
    found = results()
    assert (found["feature"], found["right_with_hand_made"]) == ("radius_squared", found["rows"])
    assert results(feature="sin_x1")["right_with_hand_made"] < 0.7 * found["rows"]


def test_the_plane_that_is_drawn_is_where_the_model_answers_one_half():
    settings = VIEW.settings({})
    flat = lifting(settings.table, settings.question)
    corners = VIEW.scene({}).panel("space").track("boundary").xy.values[-1]
    as_seen = np.column_stack([flat.problem.encoder.from_units(corners[:, :2]), corners[:, 2]])
    assert flat.hand_made.scores(as_seen)[1] == pytest.approx(0.5)


def test_integer_codes_fail_on_colours_where_one_hot_succeeds():
    found = results(show="encoding")
    assert found["labels"] == ["black", "green", "blue", "red"]
    assert [found[f"right_with_{way}"] for way in ("codes", "best_threshold", "one_hot")] == [2, 3, 4]
    assert found["one_hot_distance"] == pytest.approx(2**0.5)
    for way, inputs in ("codes", np.arange(4)[:, None]), ("one_hot", np.eye(4)):
        expected = LogisticRegression(tol=1e-9).fit(inputs, [0, 1, 0, 1]).predict_proba(inputs)[:, 1]
        assert found[f"probabilities_with_{way}"] == pytest.approx(expected, abs=1e-4)


def test_a_luckier_order_of_codes_changes_the_answer():
    codes = VIEW.scene({"show": "encoding"}).panel("codes")
    order = codes.track("order").on_drag(Gesture(x=2.2, item=1))["order"]
    assert order == ["black", "blue", "green", "red"]
    assert results(show="encoding", order=",".join(order))["right_with_codes"] == 4


def test_a_number_can_be_treated_as_a_category():
    texts = {"show": "kinds", "sample": "tips", "target": "time"}
    as_number, as_labels = results(**texts), results(**texts, as_category="size")
    size = as_number["columns"].index("size")
    assert (as_number["kinds"][size], as_number["encoded_widths"][size]) == ("whole number", 1)
    assert (as_labels["kinds"][size], as_labels["encoded_widths"][size]) == ("category", 6)


def test_an_example_is_the_pixels_of_its_row():
    assert results(show="example", row="12")["example"] == load_digits().data[11].tolist()


def test_both_tasks_beat_a_constant_answer():
    found, prices = results(show="task", cut="15000"), load_sample("used_cars").numbers("price")
    assert found["mean_miss"] < 0.4 * np.abs(prices - np.median(prices)).mean()
    assert found["train_accuracy"] > max(np.mean(prices > 15000), np.mean(prices <= 15000)) + 0.2


@pytest.mark.parametrize("show", ["lift", "learned"])
def test_of_many_classes_the_commonest_stands_against_the_rest(show):
    assert results(show=show, sample="wine")["classes"] == [
        load_sample("wine").frame[load_sample("wine").target].mode()[0],
        "the others",
    ]
