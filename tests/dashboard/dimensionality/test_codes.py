import numpy as np
import pytest

from mlscope.dashboard.scene import Gesture
from mlscope.dashboard.views.catalogue import find_view


def test_dragging_in_the_latent_map_decodes_without_training_again(scene):
    built = scene("codes", updates=600)
    changes = built.panel("map").on_click(Gesture(x=1.5, y=-0.25))
    view = find_view("dimensionality/codes")
    [moved] = view.scenes(view.settings({"updates": "600", "code": ",".join(map(str, changes["code"]))}))
    assert moved.results()["loss"] == built.results()["loss"]
    assert np.abs(moved.results()["decoded"] - built.results()["decoded"]).max() > 0.2


def test_too_strong_a_pull_collapses_the_codes_and_says_so(scene):
    assert "collapsed" in scene("codes", updates=300, kl_weight=10).notices[0].text


@pytest.mark.parametrize("effort", [{"updates": 100}, {"learning_rate": 1e-4}])
def test_a_run_that_stops_short_says_so_and_its_button_gets_there(scene, effort):
    built = scene("codes", **effort)
    [notice] = built.notices
    changes = {key: value for key, value in notice.remedy.action(Gesture()).items() if value is not None}
    mended = scene("codes", **changes)
    assert "stopped short" in notice.text and f"reach {mended.results()['loss']:.1f}" in notice.text
    assert mended.results()["loss"] < built.results()["loss"] - 1 and not mended.notices


def test_the_three_codes_hold_as_many_numbers_and_ica_rebuilds_what_pca_does(results):
    found = results("codes", show="kinds", numbers=5)
    assert [(len(code), np.count_nonzero(code)) for code in found["codes"].values()] == [(5, 5), (80, 5), (5, 5)]
    assert found["mse"]["independent"] == pytest.approx(found["mse"]["low_dimensional"])


@pytest.mark.parametrize("leak", [0.1, 0.6, 0.95])
def test_ica_unmixes_what_pca_only_decorrelates(results, leak):
    found = results("codes", show="ica", leak=leak)
    assert found["correlation"]["pca"] == pytest.approx(0, abs=1e-9)
    assert found["mutual_information"]["pca"] > 0.1 > 0.03 > found["mutual_information"]["ica"]
    assert found["match"]["ica"] > 0.999
