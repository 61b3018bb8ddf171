import pytest
from playwright.sync_api import expect

CORNERS = "clustering?view=points&sample=four_corners&centres=0,0,0,1"


def click(tab, panel, x, y):
    with tab.new_run():
        tab.page.mouse.click(*tab.pixel(panel, x, y))


def caption(tab):
    return tab.page.locator(".ms-caption")


def test_the_photo_is_wiped_picked_and_isolated(tab):
    tab.open("clustering?view=image&sample=china_small&k=4")
    photo, palette = (
        tab.page.locator(f"[data-panel={name}] .ms-plot-area").bounding_box() for name in ("photo", "palette")
    )
    width = min(photo["width"], photo["height"] * 160 / 107)

    def across(share):
        return photo["x"] + photo["width"] / 2 + (share - 0.5) * width, photo["y"] + photo["height"] / 2

    tab.page.mouse.move(*across(0.3))
    with tab.new_run():
        tab.page.mouse.down()
        tab.page.mouse.move(*across(0.75), steps=4)
        tab.page.mouse.up()
    assert float(tab.linked()["wipe"]) == pytest.approx(0.75, abs=0.02)
    with tab.new_run():
        tab.page.mouse.click(palette["x"] + palette["width"] / 8, palette["y"] + palette["height"] / 2)
    assert "isolate" in tab.linked()
    with tab.new_run():
        tab.page.mouse.click(*across(0.25))
    assert [int(part) for part in tab.linked()["picks"].split(",")] == pytest.approx([40, 53], abs=2)
    expect(caption(tab)).to_contain_text("the pixel that you picked")


def test_a_stuck_run_is_freed_by_dragging_a_centre(tab):
    tab.open(CORNERS)
    expect(caption(tab)).to_contain_text("Inertia ends at 16")
    tab.drag("points", (2, 1), (4.1, 0.5))
    tab.seek(tab.number("frames") - 1)
    expect(caption(tab)).to_contain_text("Inertia ends at 1;")


def test_centres_are_added_and_removed_in_mid_run(tab):
    tab.open(CORNERS)
    click(tab, "points", 3.2, 0.5)
    expect(caption(tab)).to_contain_text("You added centroid 3")
    click(tab, "points", 2, 0)
    expect(caption(tab)).to_contain_text("You removed centroid 1")


def test_a_restart_opens_on_the_same_data(tab):
    tab.open("clustering?view=points&show=restarts")
    with tab.new_run():
        tab.page.locator("[data-panel=start1] .ms-plot-area").click()
    expect(tab.page.locator("[data-panel=points]")).to_contain_text(
        f"Stretched: k-means, restart {tab.linked()['attempt']} of"
    )


def test_a_mean_of_the_mixture_is_dragged(tab):
    tab.open(CORNERS + "&method=mixture")
    tab.seek(0)
    tab.drag("points", (0, 1), (3, 0.5))
    assert [float(part) for part in tab.linked()["centres"].split(",")] == pytest.approx([0, 0, 3, 0.5], abs=0.05)


def test_the_radius_is_dragged(tab):
    tab.open("clustering?view=points&method=dbscan&radius=0.3")
    tab.drag("radius", (12, 0.3), (12, 0.15))
    assert float(tab.linked()["radius"]) == pytest.approx(0.15, abs=0.02)


def test_the_cut_is_dragged(tab):
    tab.open("clustering?view=points&method=agglomerative&cut=11")
    tab.drag("tree", (289.5, 11), (289.5, 20.5))
    assert tab.linked()["k"] == "1"


def test_a_k_is_chosen_on_a_chart(tab):
    tab.open("clustering?view=choose")
    click(tab, "silhouette", 5, 0.5)
    expect(caption(tab)).to_contain_text("k = 5:")
