"""The main gesture of each estimation view."""

import pytest
from playwright.sync_api import expect


def click(tab, at):
    with tab.new_run():
        tab.page.mouse.click(*at)


def bare(tab, panel, across, up, *, shape=None):
    """The pixel at these shares of a panel with no axes. With equal aspect, `shape` is its width over its height."""
    box = tab.page.locator(f"[data-panel={panel}] .ms-plot-area").bounding_box()
    width = min(box["width"], shape * box["height"]) if shape else box["width"]
    height = width / shape if shape else box["height"]
    return box["x"] + box["width"] / 2 + (across - 0.5) * width, box["y"] + box["height"] / 2 - (up - 0.5) * height


def numbers(text):
    return [float(each) for each in text.split(",")]


def test_a_dragged_point_is_refitted(tab):
    tab.open("estimation?view=fit&sample=three_points&degree=1&test_share=0")
    tab.drag_pixels(tab.pixel("curve", 2, 4), tab.pixel("curve", 2, 5.5))
    assert tab.linked()["sample"] == "painted"
    intercept = tab.download("Coefficients").decode().splitlines()[1].split(",")[1]
    assert float(intercept) == pytest.approx(0.5, abs=0.03)


def test_a_bar_picks_its_degree_and_the_aim_moves(tab):
    tab.open("estimation?view=tradeoff")
    click(tab, tab.pixel("stack", 9, 0.05))
    assert tab.linked()["degree"] == "9"
    tab.open("estimation?view=tradeoff&show=darts")
    tab.drag_pixels(bare(tab, "board", 2 / 3, 5 / 8, shape=1), bare(tab, "board", 0.25, 0.5, shape=1))
    assert numbers(tab.linked()["aim"]) == pytest.approx([-0.6, 0], abs=0.05)


def test_a_class_is_dragged_by_its_peak_and_a_corner_joins_the_training_set(tab):
    tab.open("estimation?view=limits")
    tab.drag_pixels(tab.pixel("overlap", 1, 0.2), tab.pixel("overlap", 3, 0.2))
    assert numbers(tab.linked()["means"]) == pytest.approx([-1, 3], abs=0.06)
    tab.open("estimation?view=limits&show=cube")
    click(tab, bare(tab, "cube", 0.83, 0.91, shape=1.08))
    assert tab.linked()["known"] == "000,001,010,011,111"


def test_a_click_on_a_fold_shows_its_turn(tab):
    tab.open("estimation?view=folds")
    tab.page.mouse.click(*tab.pixel("strip", 20, -2))
    expect(tab.player).to_have_attribute("data-frame", "2")


def test_bags_and_cookies_are_edited_on_the_picture(tab):
    tab.open("estimation?view=likelihood&cookies=LL")
    tab.drag_pixels(tab.pixel("bags", 2, 0.25), tab.pixel("bags", 2, 0.6))
    click(tab, tab.pixel("bags", 6.75, 0.96))
    linked = tab.linked()
    assert numbers(linked["shares"]) == pytest.approx([0, 0.6, 0.5, 0.75, 1], abs=0.02)
    assert linked["cookies"] == "LP"


def test_the_prior_on_a_mean_is_dragged(tab):
    tab.open("estimation?view=likelihood&show=gaussian&prior_mean=190")
    tab.show_details()
    tab.drag_pixels(tab.pixel("belief", 190, 1), tab.pixel("belief", 215, 1))
    assert float(tab.linked()["prior_mean"]) == pytest.approx(215, abs=0.5)


def test_an_upload_is_bootstrapped(tab):
    tab.open("estimation?view=sampling&show=bootstrap")
    tab.upload("marks.csv", b"mark\n3.5\n9\n4\n7.5\n6\n")
    expect(tab.player).to_contain_text("draws 5 values")


def test_the_test_set_opens_on_a_click_and_undo_does_not_seal_it_again(tab):
    tab.open("estimation?view=predict&models=ridge,tree")
    expect(tab.player).to_contain_text("sealed")
    with tab.new_run():
        tab.page.get_by_role("button", name="Open the test set").click()
    expect(tab.player).to_contain_text("95% interval")
    with tab.new_run():
        tab.page.get_by_role("button", name="Undo").click()
    tab.control("model").locator("select").select_option("tree")
    expect(tab.player).to_contain_text("the test set is now used")
    expect(tab.player).not_to_contain_text("95% interval")


def test_predicts_verdict_waits_for_the_pick(tab):
    tab.open("estimation?view=predict&sample=uniform&models=ridge")
    verdict = tab.page.locator(".ms-notice", has_text="Nothing beats the baseline")
    expect(verdict).to_be_visible()
    tab.seek(4)
    expect(verdict).to_be_hidden()
