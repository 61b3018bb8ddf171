import numpy as np
import pytest
from playwright.sync_api import expect

from mlscope.dashboard.scene import Frames
from mlscope.dashboard.views.catalogue import find_view


def visit(tab, view, **texts):
    """Open a view, and give the scene that it shows, which knows where the handles are."""
    tab.open(f"classification?view={view}" + "".join(f"&{key}={text}" for key, text in texts.items()))
    return find_view(f"classification/{view}").scene(texts)


def places(scene, panel, track):
    """Where a track's points are in the last frame."""
    xy = scene.panel(panel).track(track).xy
    return xy.values[-1] if isinstance(xy, Frames) else xy


def arrow_ends(scene):
    return [places(scene, "map", end)[0] for end in ("foot", "tip")]


def click(tab, scene, name, x, y):
    """For a diagram, which has no axes to aim by."""
    panel = scene.panel(name)
    box = tab.page.locator(f"[data-panel={name}] .ms-plot-area").bounding_box()
    size, ranges = np.array([box["width"], box["height"]]), np.array([panel.x.range, panel.y.range])
    scale = size / np.ptp(ranges, axis=1)
    offset = ([x, y] - ranges.mean(axis=1)) * (scale.min() if panel.equal else scale) * [1, -1]
    with tab.new_run():
        tab.page.mouse.click(*([box["x"], box["y"]] + size / 2 + offset).tolist())


def numbers(tab, key):
    return [float(part) for part in tab.linked()[key].split(",")]


def test_dragging_the_query_asks_its_new_neighbours(tab):
    (query,) = places(visit(tab, "boundary", model="knn"), "map", "query")
    tab.drag("map", query, (0, 1))
    assert numbers(tab, "query") == pytest.approx([0, 1], abs=0.02)
    expect(tab.page.locator(".ms-caption")).to_contain_text("The vote is 5 for A")


def test_dragging_the_arrow_turns_the_boundary_and_dragging_its_foot_moves_it(tab):
    foot, tip = arrow_ends(visit(tab, "boundary", weights="1,-3,0.5", learn="false"))
    tab.drag("map", tip, (foot[0] - 0.5, foot[1]))
    across, up, bias = numbers(tab, "weights")
    assert across < 0
    assert (up / across, -bias / across) == pytest.approx((0, foot[0]), abs=0.03)
    foot, _ = arrow_ends(find_view("classification/boundary").scene(settings_of(tab)))
    tab.drag("map", foot, (-0.5, foot[1]))
    across, _, bias = numbers(tab, "weights")
    assert -bias / across == pytest.approx(-0.5, abs=0.03)


def test_dragging_the_arrow_of_a_learned_model_takes_over_from_it(tab):
    foot, tip = arrow_ends(visit(tab, "boundary"))
    tab.drag("map", tip, (foot[0] - 0.5, foot[1]))
    assert numbers(tab, "weights")[0] < 0
    expect(tab.page.locator(".ms-caption")).to_contain_text("set by hand")


def settings_of(tab):
    return {key: text for key, text in tab.linked().items() if key not in ("view", "frame")}


@pytest.mark.parametrize(("panel", "end"), [("roc", (0.6, 1)), ("precision", (1, 0.6))])
def test_dragging_along_a_curve_sets_the_threshold(tab, panel, end):
    (dot,) = places(visit(tab, "boundary", sample="moons", report="roc"), panel, "threshold")
    tab.show_details()
    tab.drag(panel, dot, end)
    assert 0 < numbers(tab, "threshold")[0] < 0.2
    expect(tab.player).to_contain_text("Recall100.0%")


def test_painting_with_a_later_brush_brings_the_model(tab):
    visit(tab, "boundary", sample="painted", painted="-2,0,0,-2,1,0", brush="3")
    tab.drag("canvas", (2, -1), (2, 1))
    assert numbers(tab, "painted")[2::3].count(2) > 5
    expect(tab.page.locator(".ms-caption")).to_contain_text("Step 200")


def test_the_network_gains_a_unit_and_an_input_and_opens_one_pass(tab):
    scene = visit(tab, "network", hidden="3", steps="50")
    buttons = places(scene, "network", "buttons")
    click(tab, scene, "network", *buttons[1])
    assert tab.linked()["hidden"] == "4"
    click(tab, scene, "network", 24, 43)
    assert tab.linked()["features"] == "x1,x2,x2_squared"
    with tab.new_run():
        tab.page.get_by_role("button", name="Backpropagate from here").click()
    assert (tab.linked()["show"], tab.linked()["after"]) == ("pass", "50")


def test_dragging_a_code_reorders_the_labels(tab):
    codes = places(visit(tab, "features", show="encoding"), "codes", "order")
    tab.drag("codes", codes[2], codes[1])
    assert tab.linked()["order"] == "black,blue,green,red"
    expect(tab.player).to_contain_text("Right with codes4 of 4")


def test_an_upload_stays_when_the_picture_changes(tab):
    tab.open("classification?view=features")
    rows = [f"{row % 7}.5,{row % 5}.25,{['elm', 'oak'][row % 2]}" for row in range(40)]
    with tab.new_run():
        tab.upload("trees.csv", "\n".join(["height,girth,kind", *rows]).encode())
    with tab.new_run():
        tab.control("show").locator("select").select_option("kinds")
    expect(tab.page.locator("[data-panel=columns]")).to_contain_text("girth")
    tab.control("show").locator("select").select_option("encoding")
    tab.page.get_by_role("button", name="Use the Car colours sample").click()
    expect(tab.page.locator("[data-panel=table]")).to_contain_text("is green")


def test_clicking_a_value_changes_the_bayes_query(tab):
    scene = visit(tab, "bayes")
    click(tab, scene, "query", 1, -1.15)
    assert tab.linked()["query"] == "31-40,male,worker,medium"
