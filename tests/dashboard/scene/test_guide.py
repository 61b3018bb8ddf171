import numpy as np
import pandas as pd

from mlscope.dashboard.scene import marks
from mlscope.dashboard.scene.figure import figure_of
from mlscope.dashboard.views.catalogue import find_view

DESCENT = find_view("optimization/descent")


def test_an_experiment_returns_every_other_setting_to_its_default_but_keeps_the_picture():
    changes = DESCENT.scene({"noise": 1}).guide.experiments[0].changes
    assert changes["noise"] is None
    assert "show" not in changes


def test_a_scene_prints_as_one_short_line():
    assert len(repr(DESCENT.scene({}))) < 100


def test_a_legend_says_how_many_classes_it_leaves_out():
    assert len(marks.class_keys(list("abcdefghijkl"))) == 12
    assert marks.class_keys(list("abcdefghijklmno"))[-1].label.startswith("and 3 more")


def test_an_axis_of_dates_shows_dates():
    sales = pd.DataFrame({"day": pd.date_range("2021-06-01", periods=40, freq="MS"), "sold": np.arange(40.0) ** 1.5})
    scene = find_view("estimation/fit").scene({"columns": "day", "target": "sold"}, sales)
    assert (scene.panels[0].x.date, scene.panels[0].y.date) == (True, False)
    axis = figure_of(scene).layout.xaxis
    assert dict(zip(axis.ticktext, axis.tickvals, strict=True))["2022"] == 52 * 365 + 13


def test_the_figure_has_the_details_only_if_asked():
    scene = DESCENT.scene({"steps": 3})
    kinds = [{trace.type for trace in figure_of(scene, details=details).data} for details in (False, True)]
    assert kinds[1] - kinds[0] == {"table"}
