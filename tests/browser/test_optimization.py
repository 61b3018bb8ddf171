import pytest
from playwright.sync_api import expect


def numbers(tab, key):
    return [float(part) for part in tab.linked()[key].split(",")]


def test_a_typed_formula_is_descended_from_a_dragged_start(tab):
    tab.open("optimization?view=descent&optimizer=gd")
    tab.type_in("formula", "max(0, x)^2 + min(0, x + 1)^2")
    expect(tab.page.locator(".ms-formula")).to_contain_text("max")
    tab.open("optimization?view=descent&function=parabola&optimizer=gd")
    tab.drag("curve", (2, 7), (-2, 5))
    assert numbers(tab, "start") == pytest.approx([-2], abs=0.03)


def test_a_click_on_the_sweep_tries_a_rate_and_the_remedy_mends_it(tab):
    tab.open("optimization?view=descent&function=parabola&optimizer=gd&show=sweep")
    with tab.new_run():
        tab.page.mouse.click(*tab.pixel("sweep", 0, 1))  # logarithmic axes count in powers of ten
    assert numbers(tab, "learning_rate") == pytest.approx([1], rel=0.05)
    with tab.new_run():
        tab.page.get_by_role("button", name="Use 0.25").click()
    assert numbers(tab, "learning_rate") == [0.25]


def test_the_standings_choose_whose_basins_are_mapped(tab):
    tab.open("optimization?view=descent")
    tab.show_details()
    with tab.new_run():
        tab.page.locator("[data-panel=standings]").get_by_text("Adam").click()
    with tab.new_run():
        tab.control("show").get_by_text("Basins").click()
    expect(tab.page.locator("[data-panel=map]")).to_contain_text("Where Adam is")


def test_a_dragged_chord_stops_cutting_under(tab):
    tab.open("optimization?view=convexity&chord=-1,1")
    expect(tab.page.locator(".ms-caption")).to_contain_text("not convex")
    tab.drag("chord", (1, -1), (-1.8, 0))
    expect(tab.page.locator(".ms-caption")).to_contain_text("never cuts under")


def test_the_line_follows_a_dragged_start_and_a_dragged_point(tab):
    tab.open("optimization?view=line&sample=three_points&scale=false")
    tab.drag("bowl", (0, 0), (1, 1))
    assert numbers(tab, "start") == pytest.approx([1, 1], abs=0.03)
    tab.drag("data", (2, 4), (2, 5.5))
    assert tab.linked()["sample"] == "painted"
    expect(tab.page.locator(".ms-caption")).to_contain_text("y = 2x + 0.")


def test_the_batch_size_is_dragged_along_the_scatter(tab):
    tab.open("optimization?view=minibatches")
    tab.drag("noise", (2, 1.189), (6, 0.5))
    expect(tab.page.locator(".ms-caption")).to_contain_text("whole table")


def test_an_input_and_a_logit_are_dragged(tab):
    tab.open("optimization?view=activations")
    tab.drag("outputs", (1.5, -1.05), (5, -1.05))
    expect(tab.page.locator(".ms-caption")).to_contain_text("0.00665")
    tab.open("optimization?view=activations&show=softmax")
    tab.drag("logits", (1, 0), (1, 3))
    assert numbers(tab, "logits") == pytest.approx([3, 1, 2], abs=0.1)
