"""What you see is what you get: the screen, the link and every download tell of the same run."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

BOWL = "optimization?view=descent&formula=x^2%2B3y^2&start=-2,1&window=-4,4,-3,3&learning_rate=0.01&steps=100"
LINE = b"hours,mark\n" + b"".join(b"%d.25,%d.125\n" % (n, 2 * n + n % 3) for n in range(1, 21))
CODED = LINE + b"21.25,-7\n22.25,-7\n"


def shown(tab, key):
    return tab.control(key).locator("[type=text]")


def test_stepping_through_k_moves_the_control_the_link_and_the_download(tab):
    tab.open("clustering?view=choose&k=3")
    for _ in range(2):
        tab.page.keyboard.press("ArrowRight")
    rows = pd.read_csv(io.BytesIO(tab.download("Table with clusters")))
    assert rows["cluster"].nunique() == 5
    assert "k=5" in tab.page.get_by_label("Link").input_value()
    expect(shown(tab, "k")).to_have_value("5")
    assert (tab.number("frame"), tab.linked()["k"]) == (4, "5")
    tab.page.keyboard.press("Escape")
    with tab.new_run():
        tab.page.keyboard.press("Control+z")
    assert (tab.number("frame"), tab.linked()["k"]) == (2, "3")


def test_a_degree_typed_during_the_opening_play_is_where_it_rests_and_where_the_gif_ends(new_tab):
    tab = new_tab(reduced_motion="no-preference")
    tab.open("estimation?view=fit&degree=11")
    expect(tab.player).to_have_attribute("data-playing", "true")
    tab.type_in("degree", "2")
    expect(tab.player).to_have_attribute("data-playing", "false")
    assert (tab.number("frame"), tab.linked()["degree"]) == (2, "2")
    assert Image.open(io.BytesIO(tab.download("GIF"))).n_frames == 3
    assert (tab.number("frame"), tab.linked()["degree"]) == (2, "2")
    tab.page.keyboard.press("Escape")
    tab.page.get_by_label("Speed").select_option("4")
    tab.page.get_by_label("Play", exact=True).click()
    last = str(tab.number("frames") - 1)
    expect(shown(tab, "degree")).to_have_value(last)
    expect(tab.page).to_have_url(re.compile(f"degree={last}"))


def test_corrections_are_in_the_link_and_outlive_a_reload_and_a_second_upload(tab):
    tab.page.goto(tab.server + "data")
    tab.upload("marks.csv", CODED)
    tab.page.get_by_text("Change how it is read").click()
    tab.page.get_by_role("textbox", name="Also missing").fill("-7")
    tab.page.keyboard.press("Enter")
    expect(tab.page).to_have_url(re.compile(r"read\.missing=-7"))
    tab.page.get_by_role("link", name="Fit a curve").click()
    tab.settle()
    caption, link = tab.page.locator(".ms-caption").inner_text(), tab.linked()
    assert link["read.missing"] == "-7"
    for reload in (True, False):
        if reload:
            tab.page.reload()
            expect(tab.page.get_by_role("alert")).to_contain_text("marks.csv")
        tab.upload("marks.csv", CODED)
        expect(tab.page.get_by_role("alert")).to_be_hidden()
        tab.settle()
        assert (tab.page.locator(".ms-caption").inner_text(), tab.linked()) == (caption, link)


def test_another_file_of_the_same_name_is_said_to_differ(tab):
    tab.open("estimation?view=fit")
    with tab.new_run():
        tab.upload("marks.csv", LINE)
    digest = tab.linked()["digest"]
    tab.page.reload()
    expect(tab.page.get_by_role("alert")).to_contain_text("not loaded")
    tab.upload("marks.csv", CODED)
    expect(tab.page.get_by_role("alert")).to_contain_text("differs")
    tab.page.get_by_role("button", name="Use it anyway").click()
    expect(tab.player).to_have_attribute("data-final", "true")
    assert tab.linked()["digest"] != digest


def test_dragging_a_point_of_an_upload_links_the_move_and_not_the_rows(tab):
    tab.open("estimation?view=fit")
    with tab.new_run():
        tab.upload("marks.csv", LINE)
    tab.drag("curve", (9.25, 18.125), (9.25, 30))
    link = tab.linked()
    assert [float(part) for part in link["moved"].split(",")] == pytest.approx([9, 9.25, 30], abs=0.3)
    assert (link["sample"], ".125" in tab.page.url) == ("upload", False)
    assert pd.read_csv(io.BytesIO(tab.download("Predictions")))["actual"][8] == pytest.approx(30, abs=0.3)


def test_a_pinned_run_is_in_the_link_and_the_html_file(tab, tmp_path):
    tab.open(BOWL)
    tab.page.get_by_role("button", name="Pin", exact=True).click()
    tab.type_in("learning_rate", "0.05")
    assert tab.linked()["pinned.learning_rate"] == "0.01"
    tab.page.reload()
    expect(tab.page.locator(".ms-difference")).to_contain_text("0.01 → 0.05")
    (page := tmp_path / "run.html").write_bytes(tab.download("HTML"))
    tab.page.goto(page.as_uri())
    expect(tab.page.locator(".ms-difference")).to_contain_text("0.01 → 0.05")
    expect(tab.page.locator(".ms-metrics")).to_contain_text("was f = 0.0704")


def test_share_on_a_lesson_shares_the_lesson(tab, tmp_path):
    tab.open("lessons?lesson=speed-limit")
    (page := tmp_path / "lesson.html").write_bytes(tab.download("HTML"))
    assert tab.page.get_by_label("Link").input_value() == tab.server + "lessons?lesson=speed-limit"
    tab.page.goto(page.as_uri())
    expect(tab.page.get_by_test_id("lesson")).to_have_attribute("data-revealed", "false")


def test_a_picture_keeps_the_whole_of_a_long_axis_label(tab):
    tab.open("classification?view=boundary")
    tab.show_details()
    rows = b"".join(b"%d,%d,%d\n" % (n * 7 % 31, n * n % 23 + n, n > 19) for n in range(40))
    with tab.new_run():
        tab.upload("trees.csv", b"mean_width_measured_in_mm,height,class\n" + rows)
    label = tab.page.locator(".ytick text", has_text="mean_width").bounding_box()
    stage = tab.page.locator(".ms-picture").bounding_box()
    picture = np.asarray(Image.open(io.BytesIO(tab.download("PNG"))).convert("L"))
    left, top = (round(2 * (label[axis] - stage[axis] + 12)) for axis in "xy")
    inked = np.flatnonzero(picture[top : top + round(2 * label["height"]), left - 12 : left + 12].min(axis=0) < 200)
    assert 10 <= inked[0] <= 18  # its first letter starts where it does on screen
