"""Runs in a real JupyterLab and a real marimo. Each has one server and one page, which its tests share."""

import ast
import io
import json
import re
import runpy
import shutil
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbconvert import HTMLExporter
from PIL import Image
from playwright.sync_api import expect

from mlscope.scripts.notebooks import jupyterlab, lab_command, marimo, open_in_lab, write_notebook

Tab = runpy.run_path(str(Path(__file__).with_name("conftest.py")))["Tab"]

CELLS = [
    """import json, sys, mlscope, numpy as np
def mine(gradient, x, learning_rate):
    while True:
        yield x
        x = x - learning_rate * np.sign(gradient(x))
race = mlscope.optimization.descent(formula="x^2 + 5y^2", optimizer=mine, start=(-2, 1), learning_rate=0.1, steps=4)
race""",
    """import pandas as pd
table = pd.DataFrame({"a": [0, 1, 0, 10, 11, 10, 30, 31, 30], "b": [0, 0, 1, 9, 9, 10, 0, 0, 1]}) + 0.5
groups = mlscope.clustering.points(table, k=2)
groups""",
    'mlscope.check("descent_step", lambda gradient, x, rate: x + rate * gradient(x))',
]

MARIMO = """import marimo
app = marimo.App()

@app.cell
def _():
    import marimo as mo
    import mlscope
    run = mlscope.optimization.descent(formula="x^2 + 5y^2", optimizer="gd", start=(-2, 1), learning_rate=0.05)
    player = mo.ui.anywidget(run.widget())
    player
    return mlscope, player, run

@app.cell
def _(player, run):
    player.value
    "The rate is {learning_rate}, from x = {start[0]:.1f}.".format(**run.settings)
    return

@app.cell
def _(mlscope):
    mlscope.optimization.descent(steps=7)
    return
"""

IN_KERNEL = """async code => {
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  const { content } = await kernel.requestExecute({ code: "", silent: true, user_expressions: { code } }).done;
  return content.user_expressions.code;
}"""


class Output(Tab):
    """One player among the several on a page."""

    def __init__(self, page, place):
        self.page, self.box = page, page.locator(".ms-notebook").nth(place)
        self.player = self.box.get_by_test_id("player")

    def settle(self):
        expect(self.player).to_have_attribute("data-final", "true", timeout=120_000)
        expect(self.box.locator(".ms-progress:not([hidden])")).to_have_count(0)

    def control(self, key):
        return self.box.locator(f'[data-setting="{key}"]')

    def panel(self, name):
        return self.box.locator(f"[data-panel={name}]")

    def pixel(self, panel, x, y):
        self.panel(panel).scroll_into_view_if_needed()
        return super().pixel(panel, x, y)

    def download(self, label):
        self.box.get_by_role("button", name="Share", exact=True).click()
        with self.page.expect_download() as download:
            self.box.locator(".ms-card", has=self.page.get_by_text(label, exact=True)).click()
        self.box.get_by_role("button", name="Close").click()
        return download.value.path().read_bytes()


def in_kernel(page, expression):
    answer = page.evaluate(IN_KERNEL, f"json.dumps({expression})")
    assert answer["status"] == "ok", answer
    return json.loads(ast.literal_eval(answer["data"]["text/plain"]))


def new_page(browser, address):
    context = browser.new_context(viewport={"width": 1280, "height": 900}, reduced_motion="reduce")
    return Tab(context.new_page(), address)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="module")
def lab(folder):
    with jupyterlab(folder) as server:
        yield server


@pytest.fixture(scope="module")
def page(browser, lab, folder):
    write_notebook(folder / "course.ipynb", CELLS)
    tab = new_page(browser, lab[0])
    tab.page.add_init_script(
        """window.scripts = []; const make = URL.createObjectURL;
        URL.createObjectURL = blob => (blob.type === "text/javascript" && scripts.push(blob.size), make(blob))"""
    )
    open_in_lab(tab.page, lab, "course.ipynb")
    lab_command(tab.page, "notebook:run-all-cells")
    expect(tab.page.locator(".ms-notebook")).to_have_count(len(CELLS), timeout=120_000)
    for place in range(len(CELLS)):
        Output(tab.page, place).settle()
    yield tab.page
    tab.page.context.close()
    assert (tab.errors, tab.outside) == ([], [])


def test_players_share_one_plotly_and_need_no_server(page):
    assert page.evaluate("scripts.filter(size => size > 1e6).length") == 1
    assert in_kernel(page, "[name for name in ('streamlit', 'uvicorn', 'starlette') if name in sys.modules]") == []
    expect(Output(page, 0).box.get_by_test_id("purpose")).to_be_visible()
    expect(Output(page, 2).box.locator(".ms-caption")).to_contain_text("The runs parted at step 1")
    expect(page.locator(".ms-still:visible")).to_have_count(0)


def test_jupyterlabs_styles_leave_the_play_button_round(page):
    expect(page.locator(".ms-notebook .ms-play").first).to_have_css("border-radius", "50%")


def test_python_reads_back_a_drag_and_a_change_to_the_users_own_optimizer(page):
    race = Output(page, 0)
    race.type_in("learning_rate", "0.125")
    race.drag("map", (-2, 1), (-1.5, 0.8))
    settings = in_kernel(page, "race.settings")
    assert settings["learning_rate"] == 0.125
    assert settings["start"] == pytest.approx([-1.5, 0.8], abs=0.08)
    # Four steps of 0.125 against the slope's sign.
    path = in_kernel(page, "race.table()[['x', 'y']].values.tolist()")
    assert path[-1] == pytest.approx(np.add(settings["start"], [0.5, -0.5]))


def test_new_rows_are_predicted_without_touching_the_dataframe(page):
    groups, before = Output(page, 1), in_kernel(page, "groups.table()['cluster'].tolist()")
    groups.box.get_by_role("button", name="Predict new rows").click()
    box = groups.box.get_by_role("dialog")
    file = {"name": "new.csv", "mimeType": "text/csv", "buffer": b"B,A\n0.5,30\n0.5,1\n"}
    box.locator("input[type=file]").set_input_files(file)
    with page.expect_download() as download:
        box.get_by_role("button", name="Download the predictions").click()
    box.get_by_role("textbox").first.fill("")
    box.get_by_role("textbox").first.press_sequentially("30")
    expect(box.get_by_test_id("one-row").locator("b")).to_have_text(str(before[-1]))
    box.get_by_role("button", name="Close").click()
    assert pd.read_csv(download.value.path())["cluster"].tolist() == [before[-1], before[0]]
    assert in_kernel(page, "groups.table()['cluster'].tolist()") == before


def test_a_dataframe_stays_on_show_through_changes_a_large_upload_and_undo(page):
    groups = Output(page, 1)
    groups.type_in("k", "3")
    found = "sorted(groups.table()['cluster'].value_counts().tolist())"
    assert in_kernel(page, found) == [3, 3, 3]
    label = in_kernel(page, "groups.scene.downloads[0].label")
    assert len(pd.read_csv(io.BytesIO(groups.download(label)))) == 9

    # More than Jupyter's server takes in one message.
    rows = "".join(f"{row % 3 * 10},{row % 7},{'note ' * 2500}{row}\n" for row in range(900))
    file = {"name": "long.csv", "mimeType": "text/csv", "buffer": f"a,b,note\n{rows}".encode()}
    with groups.new_run():
        groups.box.locator("input[type=file]").first.set_input_files(file)
    assert in_kernel(page, "len(groups.table())") == 900
    with groups.new_run():
        groups.box.get_by_role("button", name="Undo").click()
    assert in_kernel(page, found) == [3, 3, 3]


def test_what_is_painted_is_read_back(page):
    groups = Output(page, 1)
    with groups.new_run():
        groups.box.locator(".ms-source").click()
        groups.box.locator("[data-sample=painted]").click()
    panel = groups.player.locator("[data-panel]").first.get_attribute("data-panel")
    before = in_kernel(page, "len(groups.table())")
    groups.drag(panel, (1, 1), (2, 2))
    painted = np.array(in_kernel(page, "groups.table().iloc[:, :2].values.tolist()"))[before:]
    assert len(painted) > 1
    assert np.abs(painted - 1.5).max() < 1.5


def test_keys_act_on_the_focused_player_alone(page):
    race, groups = Output(page, 0), Output(page, 1)
    before = race.number("frame"), groups.number("frame")
    race.box.locator(".ms-caption").click()
    # In JupyterLab these would add a cell, delete one and make one Markdown.
    for key in ["ArrowLeft", "a", "d", "d", "m"]:
        page.keyboard.press(key)
    expect(race.player).to_have_attribute("data-frame", str(before[0] - 1))
    assert groups.number("frame") == before[1]
    cells = page.evaluate("jupyterapp.shell.currentWidget.content.model.toJSON().cells")
    assert [(cell["cell_type"], cell["source"]) for cell in cells] == [("code", source) for source in CELLS]

    page.keyboard.press("l")
    expect(race.box.locator(".ms-lecture:popover-open")).to_be_visible()
    assert race.box.locator(".ms-app").bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 900}
    page.keyboard.press("Escape")
    expect(race.box.locator(".ms-lecture")).to_have_count(0)


def test_an_animation_can_be_downloaded(page):
    assert Image.open(io.BytesIO(Output(page, 0).download("GIF"))).n_frames == 5


def test_the_theme_is_followed(page):
    for theme, grid in (("Dark", "rgb(31, 38, 49)"), ("Light", "rgb(238, 240, 243)")):
        lab_command(page, "apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(page.locator(f".ms-app[data-theme={theme.lower()}]")).to_have_count(len(CELLS))
        for place in range(len(CELLS)):
            expect(Output(page, place).box.locator(".xgrid").first).to_have_css("stroke", grid)


def test_a_saved_notebook_is_small_and_shows_its_pictures_without_a_kernel(page, browser, lab, folder):
    race = Output(page, 0)
    race.type_in("learning_rate", "0.25")
    expect(page.locator(".ms-still img")).to_have_count(len(CELLS))
    expect(page.locator(".ms-still img").first).to_have_attribute("alt", race.box.locator(".ms-caption").text_content())
    lab_command(page, "docmanager:save")
    saved = shutil.copy(folder / "course.ipynb", folder / "saved.ipynb")
    assert saved.stat().st_size < len(CELLS) * 150_000

    def shows_pictures(other):
        pictures = other.locator(".ms-still img:visible")
        expect(pictures).to_have_count(len(CELLS))
        assert np.asarray(Image.open(io.BytesIO(pictures.first.screenshot())).convert("L")).std() > 10
        expect(other.get_by_text(re.compile("Error displaying|Loading widget")).filter(visible=True)).to_have_count(0)

    other = new_page(browser, lab[0]).page
    open_in_lab(other, lab, "saved.ipynb")
    shows_pictures(other)
    other.goto("about:blank")
    other.set_content(HTMLExporter(require_js_url="", mathjax_url="").from_notebook_node(nbformat.read(saved, 4))[0])
    shows_pictures(other)
    other.context.close()


def test_a_player_says_when_its_kernel_has_gone(page):
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    race = Output(page, 0)
    race.box.get_by_role("button", name="Pin").click()
    expect(race.box.get_by_role("alert")).to_contain_text("The kernel is not answering")


def test_in_marimo_a_change_runs_the_cells_that_use_the_player(browser, tmp_path):
    (notebook := tmp_path / "course.py").write_text(MARIMO)
    with marimo(notebook) as address:
        tab = new_page(browser, address)
        page = tab.page
        page.goto(address)
        first, second = Output(page, 0), Output(page, 1)
        second.settle()
        first.settle()
        assert second.number("frames") == 8
        first.type_in("learning_rate", "0.02")
        first.drag("map", (-2, 1), (-1, 0.5))
        expect(page.get_by_text("The rate is 0.02, from x = -1.0.")).to_be_visible()

        first.box.locator(".ms-caption").click()
        page.keyboard.press("Home")
        expect(first.player).to_have_attribute("data-frame", "0")
        assert second.number("frame") == 7
        assert first.download("HTML").startswith(b"<!doctype html>")
        page.emulate_media(color_scheme="dark")
        expect(page.locator(".ms-app[data-theme=dark]")).to_have_count(2)
        page.context.close()
    assert (tab.errors, tab.outside) == ([], [])
