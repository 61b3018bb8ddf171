import numpy as np
import pandas as pd
import pytest
from scipy.optimize import approx_fprime
from sklearn.datasets import load_digits
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from mlscope.dashboard.scene import Gesture
from mlscope.dashboard.views.classification.network import VIEW
from mlscope.dashboard.views.spelling import spell
from mlscope.engine.classification.studies.network import network_fit
from mlscope.engine.data.table import Table
from mlscope.engine.errors import InputError

SMALL = {"sample": "circles", "steps": "150"}


def test_opens_on_a_network_that_finds_the_spiral():
    assert VIEW.scene({}).results()["test_accuracy"] >= 0.95


def test_without_hidden_layers_only_hand_made_features_part_the_circles():
    plain, squared = (
        VIEW.scene({**SMALL, "hidden": "0", "features": features}).results()
        for features in ("x1,x2", "x1_squared,x2_squared")
    )
    assert plain["sizes"] == (2, 1)
    assert plain["train_accuracy"] < 0.65
    assert squared["test_accuracy"] == 1


def test_buttons_add_and_remove_units_and_layers():
    tracks = VIEW.scene({**SMALL, "hidden": "1,3"}).panel("network").tracks
    buttons = next(track for track in tracks if track.name == "buttons")  # their signs have the same name
    shapes = [buttons.on_click(Gesture(item=item))["hidden"] for item in buttons.ids]
    assert shapes == [[3], [2, 3], [1, 2], [1, 4], [1], [1, 3, 3]]


def test_clicking_an_input_switches_it():
    inputs = VIEW.scene(SMALL).panel("network").track("inputs")
    assert inputs.on_click(Gesture(item=4))["features"] == ["x1", "x2", "product"]
    assert inputs.on_click(Gesture(item=0))["features"] == ["x2"]


def test_a_unit_map_is_that_units_response_and_its_links_carry_its_weights():
    scene = VIEW.scene({**SMALL, "hidden": "3"})
    maps, settings = scene.panel("network").track("units"), VIEW.settings(SMALL)
    weights = scene.panel("network").track("links").hover["weight"].values[-1][2:4]
    side, (left, right, bottom, top) = maps.values.values.shape[-1], settings.plane.extent
    shares = (np.arange(side) + 0.5) / side
    places = np.stack(np.meshgrid(left + shares * (right - left), bottom + shares * (top - bottom)), axis=-1)
    expected = np.tanh(settings.problem.encoder.from_units(places) @ weights + maps.hover["bias"].values[-1][1])
    assert maps.values.values[-1, 1] / 127 == pytest.approx(expected, abs=0.01)


def test_a_weight_set_by_hand_changes_the_answer():
    texts = {**SMALL, "hidden": "0", "features": "x1_squared,x2_squared"}
    scene = VIEW.scene(texts)
    taken = scene.panel("network").track("links").on_click(Gesture(item=0, frame=len(scene.captions) - 1))
    same = VIEW.scene(texts | {key: spell(value) for key, value in taken.items()})
    flipped = VIEW.scene(texts | {"link": spell(taken["link"]), "weight": spell(-taken["weight"])})
    assert same.results()["train_loss"] == pytest.approx(scene.results()["train_loss"], rel=0.02)
    assert flipped.results()["train_accuracy"] < 0.8


@pytest.mark.parametrize("sample", ["moons", "blobs"])
def test_one_pass_shows_the_true_slopes_and_lowers_the_loss(sample):
    texts = {"sample": sample, "show": "pass", "hidden": "3,2", "after": "20", "learning_rate": "0.01"}
    found, settings = VIEW.scene(texts).results(), VIEW.settings(texts)
    study = network_fit(settings.feed, settings.recipe, 2)
    row = found["row"] - 1

    def loss(parameters):
        signal = study.problem.rows[row]
        *hidden, (weights, biases) = study.network.layers(parameters)
        for layer in hidden:
            signal = np.tanh(layer.weights @ signal + layer.biases)
        scores = weights @ signal + biases
        scores = np.append(0, scores) if len(scores) == 1 else scores
        return np.log(np.exp(scores).sum()) - scores[study.problem.labels[row]]

    parameters = study.history.parameters[-1]
    assert found["loss"] == pytest.approx(loss(parameters))
    assert found["gradient"] == pytest.approx(approx_fprime(parameters, loss, 1e-7), abs=1e-5)
    assert found["loss_after"] < found["loss"]


def test_predicting_a_number_answers_in_the_files_units():
    x = np.random.default_rng(0).uniform(-1, 1, (200, 2))
    table = Table.from_frame(pd.DataFrame({"a": x[:, 0], "b": x[:, 1], "y": 5000 + 100 * x[:, 0] * x[:, 1]}))
    scene = VIEW.scene({"sample": "upload", "task": "number"}, table)
    predictions = scene.downloads[0].make()
    assert scene.results()["test_r_squared"] > 0.95
    assert np.abs(predictions["predicted"] - predictions["y"]).mean() < 5


def test_divergence_is_explained_with_a_remedy_that_works():
    texts = {"task": "number", "optimizer": "gd", "activation": "linear", "learning_rate": "5"}
    scene = VIEW.scene(texts)
    assert scene.results()["status"] == "diverged"
    slower = scene.notices[0].remedy.action(Gesture())["learning_rate"]
    assert not VIEW.scene(texts | {"learning_rate": str(slower)}).notices


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_defaults_come_within_three_points_of_scikit_learn_on_ten_classes():
    rows, labels = load_digits(return_X_y=True)
    problem = VIEW.settings({"sample": "digits"}).problem
    rows = StandardScaler().fit(rows[problem.train]).transform(rows)
    peer = MLPClassifier(random_state=0).fit(rows[problem.train], labels[problem.train])
    ours = VIEW.scene({"sample": "digits"}).results()["test_accuracy"]
    assert ours > peer.score(rows[problem.test], labels[problem.test]) - 0.03


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ({"hidden": "2.5"}, "whole numbers"),
        ({"link": "999"}, "no such link"),
        ({"show": "pass", "row": "999"}, "Row 999"),
    ],
)
def test_bad_settings_name_the_cause(texts, cause):
    with pytest.raises(InputError, match=cause):
        VIEW.scene(SMALL | texts)
