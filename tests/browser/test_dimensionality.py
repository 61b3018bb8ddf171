import re

import numpy as np
import pytest
from playwright.sync_api import expect

from mlscope.dashboard.views.catalogue import find_view


def test_the_axis_is_turned_by_hand(tab):
    ends = find_view("dimensionality/pca").scene({"show": "hand"}).panel("canvas").track("handles").xy.values[0]
    tab.open("dimensionality?view=pca&show=hand")
    tab.seek(0)
    tab.drag("canvas", ends[0], ends.mean(axis=0) + 0.7)
    assert float(tab.linked()["angle"]) == pytest.approx(45, abs=1)
    expect(tab.page.locator(".ms-caption")).to_contain_text("At 4")


@pytest.mark.parametrize(
    ("view", "panel", "caption"),
    [("pca&sample=wine", "scree", "5 of the 13"), ("compress&sample=digits", "errors", "Component 5 takes")],
)
def test_a_click_chooses_how_many_components_to_keep(tab, view, panel, caption):
    tab.open(f"dimensionality?view={view}")
    height = sum(tab.axes(panel)["yaxis"]["range"]) / 2
    with tab.new_run():
        tab.page.mouse.click(*tab.pixel(panel, 5, height))
    expect(tab.page.locator(".ms-caption")).to_contain_text(caption)


def hover_first_point(tab, shares):
    """Maps have no axes to aim by, so feel along the diagonal until a hover box opens, and read its row."""
    box, tooltip = tab.page.locator("[data-panel=map] .ms-plot-area").bounding_box(), tab.page.locator(".ms-tooltip")
    for share in shares:
        tab.page.mouse.move(box["x"] + share * box["width"], box["y"] + share * box["height"])
        if tooltip.is_visible():
            return re.search(r"row\s*(\d+)", tooltip.inner_text())[1]
    pytest.fail("No point answered.")


def test_two_clicks_choose_the_ends_of_the_path(tab):
    tab.open("dimensionality?view=manifold&sample=string")
    tab.seek(2)
    rows = []
    for shares in (np.linspace(0.1, 0.5, 40), np.linspace(0.9, 0.5, 40)):
        rows.append(hover_first_point(tab, shares))
        with tab.new_run():
            tab.page.mouse.down()
            tab.page.mouse.up()
    assert tab.linked()["ends"].split(",") == rows


def test_hovering_on_the_tsne_map_names_the_digit(tab):
    tab.open("dimensionality?view=manifold&show=tsne&rows=400")
    tab.seek(0)
    hover_first_point(tab, np.linspace(0.3, 0.7, 40))
    expect(tab.page.locator(".ms-tooltip")).to_contain_text("digit")


def test_the_duck_is_turned_and_a_code_is_decoded_by_dragging(tab):
    tab.open("dimensionality?view=manifold&show=angles")
    tab.drag("angles", (-45, 15), (30, -15))
    expect(tab.page.locator(".ms-caption")).to_contain_text("Turn 30°, tilt −15°")
    tab.open("dimensionality?view=codes&updates=300")
    tab.drag("map", (-0.7, -1.4), (1, 1))
    assert np.array(tab.linked()["code"].split(","), float) == pytest.approx([1, 1], abs=0.05)
