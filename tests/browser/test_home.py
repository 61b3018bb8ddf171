"""The Home page."""

import re
from pathlib import Path

import pytest
import segno
from playwright.sync_api import expect

from mlscope.tests.classes import class_server

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def test_one_click_reaches_a_playing_animation_and_back_returns(new_tab):
    tab = new_tab(reduced_motion="no-preference")
    tab.page.goto(tab.server)
    expect(tab.page.get_by_role("link", name=re.compile("^Dimensionality PCA"))).to_be_in_viewport(ratio=1)
    expect(tab.page.get_by_text("Join this class")).to_have_count(0)
    tab.page.get_by_role("link", name="Watch gradient descent").click()
    expect(tab.player).to_have_attribute("data-playing", "true")
    tab.page.go_back()
    expect(tab.page.get_by_role("heading", name="Watch machine learning happen")).to_be_visible()


def test_a_search_leads_to_the_concepts_own_settings(tab):
    tab.page.goto(tab.server)
    tab.page.get_by_role("link", name="Find a concept").click()
    box = tab.page.get_by_label("Search the concepts")
    expect(box).to_be_in_viewport()
    box.fill("<b>sourdough")
    expect(tab.page.get_by_text("No concept matches “<b>sourdough”")).to_be_visible()
    box.fill("rbf")
    expect(tab.page.locator(".ms-index li")).to_have_count(1)
    tab.page.get_by_role("link", name="Kernel trick").click()
    tab.settle()
    assert tab.linked().items() >= {"view": "boundary", "model": "svm", "kernel": "gaussian"}.items()
    expect(tab.page.get_by_test_id("guide")).to_contain_text("Kernel trick")
    tab.page.get_by_role("button", name="Back to the index").click()
    expect(box).to_have_value("rbf")
    expect(tab.page.get_by_role("link", name="Kernel trick")).to_be_in_viewport()


def test_a_concept_leads_to_the_step_that_teaches_it(tab):
    tab.page.goto(tab.server)
    entry = tab.page.locator(".ms-index li", has_text="Mean squared error")
    entry.get_by_role("link", name="Learn it in the course").click()
    expect(tab.page.get_by_test_id("lesson")).to_contain_text("The loss is one score for the whole line")


def test_an_upload_survives_a_visit_to_the_gallery(tab):
    tab.open("estimation?view=fit")
    with tab.new_run():
        tab.upload("marks.csv", b"hours,mark\n1,3\n2,5\n3,8\n4,9\n5,11\n6,12\n7,16\n8,17\n")
    tab.page.get_by_role("link", name="Home", exact=True).first.click()
    tab.page.get_by_role("link", name="PCA", exact=True).click()
    tab.settle()
    assert tab.linked().items() >= {"view": "pca", "upload": "marks.csv"}.items()
    expect(tab.page.locator(".ms-trouble")).to_be_hidden()


def test_the_bandit_can_be_played_by_keyboard_and_hides_its_odds(tab):
    tab.page.goto(tab.server)
    game = tab.page.locator("#bandit")
    tab.page.get_by_role("button", name="Pull B").focus()
    for pulls in ["1 pull", "2 pulls"]:
        tab.page.keyboard.press("Enter")
        expect(game).to_contain_text(f"in {pulls}")
    expect(game.get_by_text("Not tried")).to_have_count(2)
    expect(game.get_by_text("Pays ?")).to_have_count(3)
    tab.page.get_by_role("button", name="Let a learner").click()
    expect(game).to_contain_text("in 32 pulls")
    tab.page.get_by_role("button", name="Show the chances").click()
    expect(game).to_contain_text("would average 22.4")


def test_a_classroom_shows_the_presenter_its_link_and_the_code_to_scan(tmp_path, new_tab):
    with class_server(tmp_path) as lecture:
        tab, link = new_tab(lecture.root), lecture.link
        tab.page.goto(lecture.presenter_link)
        expect(tab.page.get_by_text(link)).to_be_in_viewport()
        code = tab.page.get_by_alt_text("QR code")
        expect(code).to_have_attribute("src", segno.make_qr(link).svg_data_uri(light="white", omitsize=True))
        assert code.evaluate("image => image.decode().then(() => image.clientHeight)") > 200
        tab.page.close()


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    "address, last", [("", ".ms-index"), ("lessons", ".ms-heading"), ("lessons?lesson=xor", ".ms-reveal:visible")]
)
def test_no_serious_accessibility_fault(new_tab, address, last, scheme):
    tab = new_tab(color_scheme=scheme)
    tab.page.goto(tab.server + address)
    expect(tab.page.locator(last)).to_be_visible()
    tab.page.add_script_tag(path=AXE)
    faults = tab.page.evaluate("axe.run('.ms-sheet, .ms-app').then(report => report.violations)")
    serious = [fault for fault in faults if fault["impact"] in ("serious", "critical")]
    assert [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in serious] == []


def test_each_starter_notebook_downloads_whole(tab):
    tab.page.goto(tab.server)
    notebooks = list((Path(__file__).parents[2] / "assets" / "notebooks").glob("*.ipynb"))
    expect(tab.page.locator("#notebooks a")).to_have_count(len(notebooks))
    for notebook in notebooks:
        with tab.page.expect_download() as download:
            tab.page.get_by_role("link", name=notebook.name).click()
        assert download.value.suggested_filename == notebook.name
        assert download.value.path().read_bytes() == notebook.read_bytes()
