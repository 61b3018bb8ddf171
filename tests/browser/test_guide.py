"""How a picture explains itself, and the ways of looking closer."""

import json

import pytest
from playwright.sync_api import expect


@pytest.fixture
def descent(tab):
    tab.open("optimization?view=descent")
    return tab


def press(tab, name):
    tab.page.get_by_role("button", name=name, exact=True).first.click()


def panels(tab):
    return tab.page.locator("[data-panel]").evaluate_all("all => all.map(panel => panel.dataset.panel)")


def strong_pixels(tab):
    return tab.page.locator("[data-panel=map] .ms-plot-area > canvas").evaluate(
        """canvas => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height)
            .data.filter((value, i) => i % 4 == 3 && value > 200).length"""
    )


def test_how_to_read_this_fades_all_but_one_mark_at_a_time(descent):
    expect(descent.page.get_by_test_id("purpose")).to_be_in_viewport(ratio=1)
    whole, strip = strong_pixels(descent), descent.page.get_by_test_id("guide")
    press(descent, "How to read this")
    expect(descent.page.locator("[data-panel=loss]")).to_have_class("ms-panel ms-faded")
    descent.page.keyboard.press("PageDown")
    expect(strip).to_contain_text("2 of")
    assert 0 < strong_pixels(descent) < whole / 20
    descent.page.keyboard.press("Escape")
    expect(strip).to_be_hidden()
    assert strong_pixels(descent) == pytest.approx(whole, rel=0.02)


def test_an_experiment_starts_from_the_defaults_and_its_notice_goes_with_the_next_change(descent):
    descent.type_in("momentum.beta", "0.5")
    before, strip = descent.linked(), descent.page.get_by_test_id("guide")
    press(descent, "Try this")
    with descent.new_run():
        strip.locator(".ms-pill").last.click()
    expect(strip).to_contain_text("What to notice")
    assert descent.linked().get("momentum.beta") != "0.5"
    with descent.new_run():
        press(descent, "Undo")
    expect(strip).not_to_contain_text("What to notice")
    assert descent.linked() == before


def test_details_are_remembered_and_a_panel_can_be_enlarged(descent):
    assert panels(descent) == ["map", "loss"]
    descent.show_details()
    descent.page.reload()
    descent.settle()
    assert panels(descent) == ["map", "loss", "standings"]
    descent.page.locator("[data-panel=loss]").get_by_label("Enlarge this panel").click()
    assert panels(descent) == ["loss"]
    assert descent.axes("loss")["width"] > 900
    descent.page.keyboard.press("Escape")
    assert len(panels(descent)) == 3


def test_help_opens_from_the_keyboard(descent):
    control = descent.control("learning_rate")
    control.locator(".ms-label").press("Enter")
    expect(control.locator(".ms-about")).to_be_visible()


def test_lecture_mode_keeps_the_main_controls_and_can_show_the_formula(descent):
    press(descent, "Lecture")
    descent.page.locator(".ms-aids").get_by_text("Formula").click()
    expect(descent.control("function")).to_have_count(0)
    sums = descent.page.locator(".ms-arithmetic")
    before = sums.inner_text()
    descent.type_in("learning_rate", "0.02")
    expect(sums).not_to_have_text(before)
    expect(descent.page.locator(".ms-formula")).to_be_in_viewport()
    expect(descent.page.locator("[data-panel=map]")).to_be_in_viewport(ratio=1)
    press(descent, "Lecture")
    expect(descent.control("function")).to_be_visible()


def test_a_name_in_the_code_opens_its_source(tab):
    tab.open("clustering?view=points")
    press(tab, "Code")
    call = tab.page.locator(".ms-call").first
    call.click()
    expect(tab.page.locator(".ms-helper")).to_contain_text(f"def {call.inner_text().rpartition('.')[2]}(")
    expect(tab.page.locator(".ms-helper")).to_be_in_viewport()


def test_a_notice_is_clear_of_the_plots(tab):
    tab.open("optimization?view=descent&function=bowl&optimizer=gd&learning_rate=1.5")
    expect(tab.page.locator(".ms-notice").first).to_be_in_viewport(ratio=1)
    notices, board = (tab.page.locator(part).bounding_box() for part in (".ms-notices", ".ms-panels"))
    assert board["y"] + board["height"] <= notices["y"]


def test_download_and_plotly_buttons(descent):
    press(descent, "Download")
    assert descent.download("Every step").count(b"\n") > 120
    press(descent, "Close")
    press(descent, "Plotly")
    expect(descent.page.locator(".ms-figure .modebar-btn").first).to_be_visible()
    expect(descent.page.locator(".ms-figure [data-title*=Share], .ms-figure [data-title*=Cloud]")).to_have_count(0)
    with descent.page.expect_download() as download:
        press(descent, "Download the figure")
    assert len(json.loads(download.value.path().read_bytes())["frames"]) > 10
