import pytest

from mlscope.dashboard.scene import Gesture, Plot, Points, Scene
from mlscope.dashboard.scene.files import content_of
from mlscope.dashboard.views.catalogue import find_view
from mlscope.dashboard.views.exports import script_of
from mlscope.dashboard.views.painting import MOST_PAINTED, PaintedSettings, drag_rows, paintable, with_painting
from mlscope.dashboard.views.sources import source
from mlscope.dashboard.views.spelling import spell
from mlscope.dashboard.views.view import View
from mlscope.engine.data.targets import class_labels


class Settings(PaintedSettings):
    sample = source("six_points", paintable=True)


class Unlabelled(Settings):
    paints_classes = False


@with_painting
def build(s):
    labels = class_labels(s.table)
    plot = Plot("model", "Model", [Points(s.table.frame.iloc[:, :2].to_numpy())])
    return Scene([paintable(s, plot)], ["Done."], results=lambda: {"classes": labels.classes})


VIEW = View("A test view.", Settings, build)
TWO = {"sample": "painted", "painted": "1,1,0,-2,2,1"}


def after(texts, changes):
    merged = {**texts, **changes}
    return {key: spell(value) for key, value in merged.items() if value is not None}


def stroke(texts, *path):
    plot = VIEW.scene(texts).panels[0]
    return after(texts, plot.on_brush(Gesture(*path[-1], path=path)))


def test_clicks_paint_points_until_the_model_has_enough():
    texts = stroke({"sample": "painted"}, (1.0, 2.0))
    assert "one class" in VIEW.scene(texts).notices[0].text
    texts = stroke({**texts, "brush": "3"}, (-1.234, 0.5))
    assert texts["painted"] == "1,2,0,-1.23,0.5,2"
    scene = VIEW.scene(texts)
    assert scene.results() == {"classes": ["A", "C"]}
    assert content_of(scene.downloads[-1]).decode("utf-8-sig").split() == ["x1,x2,class", "1,2,A", "-1.23,0.5,C"]


def test_a_growing_stroke_keeps_its_earlier_points():
    short, long = stroke(TWO, (0, 0), (1, 0)), stroke(TWO, (0, 0), (1, 0), (1, 2))
    assert long["painted"].startswith(short["painted"] + ",")


def test_the_canvas_fills_up():
    texts = stroke(TWO, *[(-4, -3), (4, 3)] * 20)
    assert len(Settings(texts).points) == MOST_PAINTED
    assert "full" in VIEW.scene(texts).notices[0].text


def test_the_eraser_takes_only_points_near_its_path():
    assert stroke({**TWO, "tool": "erase"}, (0, 1), (3, 1))["painted"] == "-2,2,1"


def test_a_point_moves_and_stays_in_the_window():
    grips = VIEW.scene({**TWO, "tool": "move"}).panels[0].tracks[-1]
    assert spell(grips.on_drag(Gesture(9, -1, item=1))["painted"]) == "1,1,0,4,-1,1"


def test_dragging_a_sample_turns_it_into_painted_points():
    before = Settings({})
    painted = Settings(after({}, drag_rows(before, "x1", "x2")(Gesture(1.5, 2.5, item=0))))
    assert not painted.faults
    assert painted.table.frame.iloc[0].tolist() == [1.5, 2.5, "1"]
    assert painted.table.frame.iloc[1:].values.tolist() == before.table.frame.iloc[1:].values.tolist()


@pytest.mark.parametrize("texts", [{"sample": "iris"}, {"sample": "moons", "size": "5000"}])
def test_a_table_that_painting_cannot_hold_is_not_draggable(texts):
    settings = Settings(texts)
    assert drag_rows(settings, *settings.table.columns[:2]) is None


def test_the_script_clusters_the_same_points():
    texts, scope = {"sample": "painted", "painted": "1,1,0,-2,2,1,0.5,0,-1", "k": "1"}, {}
    exec(script_of("clustering/points", find_view("clustering/points").settings(texts)), scope)
    assert scope["run"].results["centres"] == [pytest.approx([-1 / 6, 1])]
