"""The network view's pictures of handwritten digits."""

import numpy as np
import pytest
from sklearn.datasets import load_digits

from mlscope.dashboard.scene import Gesture
from mlscope.dashboard.views.catalogue import find_view
from mlscope.engine.classification.studies.digits import readers
from mlscope.engine.classification.studies.digits.images import TEST_DIGITS, digit_sets, from_strokes, in_every_place

VIEW = find_view("classification/network")
TURN = np.linspace(0, 2 * np.pi, 20)
DRAWINGS = {
    0: [list(zip(50 + 22 * np.cos(TURN), 50 + 35 * np.sin(TURN), strict=True))],
    1: [[(50, 85), (50, 15)]],
    2: [[(30, 72), (42, 85), (62, 83), (69, 66), (28, 15), (75, 15)]],
    4: [[(58, 85), (25, 38), (78, 38)], [(60, 85), (60, 15)]],
    7: [[(27, 85), (72, 85), (45, 15)], [(38, 50), (76, 50)]],
}


def after_drawing(strokes, **settings):
    settings = {"show": "digits", **settings}
    for path in strokes:
        settings |= VIEW.scene(settings).panel("pad").on_brush(Gesture(path=tuple(path)))
    return VIEW.scene(settings)


def experiments(show):
    scene = VIEW.scene({"show": show})
    changes = [{key: text for key, text in each.changes.items() if text} for each in scene.guide.experiments]
    return [scene.results(), *(VIEW.scene({"show": show} | each).results() for each in changes)]


@pytest.mark.parametrize("network", ["dense", "convolutional"])
def test_drawn_digits_are_read_and_train_nothing(network, monkeypatch):
    VIEW.scene({"show": "digits", "network": network})
    monkeypatch.delattr(readers, "record")
    read = [after_drawing(strokes, network=network).results()["prediction"] for strokes in DRAWINGS.values()]
    assert read == list(DRAWINGS)


def test_the_size_and_place_of_a_drawing_do_not_matter_and_lifting_the_pen_does():
    seven = np.array([[27, 85, 0], [72, 85, 0], [45, 15, 0]], float)
    np.testing.assert_array_equal(from_strokes(seven), from_strokes(seven * [0.25, 0.25, 1] + [60, 3, 0]))
    assert from_strokes(seven + np.diag([0, 0, 1])).sum() < 0.7 * from_strokes(seven).sum()


@pytest.mark.parametrize("path", [[(50, 50)], [(0, 50), (100, 50)], [(-900, 3), (900, 900)], [(0, 0), (99, 99)] * 300])
def test_a_dot_a_dash_and_a_scribble_are_read_too(path):
    assert sum(after_drawing([path]).results()["probabilities"]) == pytest.approx(1)


def test_the_sets_are_apart_and_no_shift_loses_or_wraps_ink():
    training, test = digit_sets(0)
    assert len(test.rows) == TEST_DIGITS and sorted([*training.rows, *test.rows]) == list(range(1797))
    squares = test.images.reshape(-1, 12, 12)
    np.testing.assert_array_equal(16 * squares[:, 2:10, 2:10], load_digits().images[test.rows])
    moved = in_every_place(test.images).reshape(5, 5, -1, 12, 12)
    for right, down in np.ndindex(5, 5):
        np.testing.assert_array_equal(moved[right, down, :, down : down + 8, right : right + 8], squares[:, 2:10, 2:10])


def test_the_accuracy_is_that_of_the_downloaded_predictions():
    scene = VIEW.scene({"show": "digits"})
    table = scene.downloads[0].make()
    assert np.mean(table.prediction == load_digits().target[table.row - 1]) == scene.results()["test_accuracy"]


def test_what_the_reading_experiments_say_happens():
    usual, linear, moved, filtered = experiments("digits")
    assert round(linear["test_accuracy"], 2) == 0.96
    assert usual["digit"] == usual["prediction"] == filtered["prediction"] != moved["prediction"]


def test_what_the_comparing_experiments_say_happens():
    usual, far, taught, linear = experiments("structure")
    assert far["dense"]["shifted"] <= 0.1 and far["convolutional"]["shifted"] > 0.96
    assert usual["dense"]["shifted"] + 0.2 < taught["dense"]["shifted"] < taught["convolutional"]["shifted"] - 0.1
    assert taught["dense"]["shuffled"] > taught["convolutional"]["shuffled"] + 0.2
    assert max(linear["dense"]["ordinary"], linear["dense"]["shifted"]) < 0.5


@pytest.mark.parametrize("show", ["digits", "structure"])
@pytest.mark.parametrize("optimizer", ["adam", "gd"])
def test_a_huge_step_is_explained_with_a_way_out(show, optimizer):
    scene = VIEW.scene({"show": show, "optimizer": optimizer, "learning_rate": 100, "steps": 40, "layers": 4})
    assert scene.notices[0].remedy.action(Gesture()) == {"learning_rate": None}
