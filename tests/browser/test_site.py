"""A small site, from disk and from a plain file server, in Chromium and Firefox."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from mlscope.dashboard.lessons.lesson_file import read_lesson
from mlscope.dashboard.session.state import State
from mlscope.dashboard.session.workspace import Workspace
from mlscope.dashboard.site import pages
from mlscope.dashboard.site.folder import build_site, write_site
from mlscope.dashboard.site.recorder import Budget
from mlscope.scripts.firefox import firefox

DESCENT = "optimization/descent"
RATES = b"""+++
version = 2
view = "optimization/descent"
[settings]
steps = 6
optimizer = "gd"
+++
# Rates
## Guess
+++
[ask]
kind = "choice"
answers = [{ text = "Downhill", right = true }, { text = "Uphill" }]
+++
Which way?
## Try
+++
controls = ["learning_rate"]
+++
Try 0.0123, or drag the start. The rate is now @{settings.learning_rate}.
"""
DEGREES = b"""+++
version = 2
view = "estimation/fit"
controls = ["degree"]
+++
# Degrees
The degree is @{settings.degree}.
"""


def caption(view, **texts):
    scene = Workspace().scene(State(view, texts))
    return scene.captions[-1 if scene.focus is None else scene.focus]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "a course" / "week"
    lessons = {"rates": read_lesson(RATES), "degrees": read_lesson(DEGREES)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pages, "ONE_VIEW", Budget(500e3, 600))
        write_site(build_site(Workspace(), "Week 1", lessons), folder)
        patch.setattr(pages, "ONE_VIEW", Budget(1e6, 600))
        (folder / "one.html").write_bytes(pages.view_page(Workspace(), State(DESCENT, {"steps": "6"})).content)
    return folder


@pytest.fixture(scope="module", params=["disk", "server"])
def address(request, site):
    if request.param == "disk":
        yield site.as_uri() + "/"
        return
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site.parents[1])) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}/a%20course/week/"
        host.shutdown()


def test_a_lesson_asks_and_its_control_gives_the_live_numbers(new_tab, address):
    tab = new_tab(server=address)
    page = tab.page
    page.goto(address + "index.html")
    page.get_by_role("link", name="Rates").click()
    tab.settle()
    page.get_by_text("Downhill", exact=True).click()
    page.get_by_role("button", name="Reveal").click()
    with tab.new_run():
        page.get_by_role("button", name="Next", exact=True).click()
    tab.type_in("learning_rate", "0.0124")
    expect(page.get_by_test_id("lesson")).to_contain_text("The rate is now 0.0123.")
    expect(page.locator(".ms-caption")).to_have_text(
        caption(DESCENT, steps="6", optimizer="gd", learning_rate="0.0123")
    )
    expect(tab.player).to_have_attribute("data-current", "true")
    with tab.new_run():
        page.get_by_role("button", name="Next ›").click()
    tab.seek(7)
    expect(page.get_by_test_id("lesson")).to_contain_text("The degree is 7.")
    expect(page.locator(".ms-caption")).to_have_text(caption("estimation/fit", degree="7"))
    page.wait_for_url("**/*degrees*")
    page.reload()
    expect(page.get_by_test_id("lesson")).to_contain_text("The degree is")


def test_firefox_plays_the_site(address):
    with firefox() as browser:
        page = browser.page(address + "lessons/rates.html#step=2", 1280, 720)
        page.wait_for("document.querySelector('[data-current=true]')")
        box = "document.querySelector('[data-setting=learning_rate] [type=text]')"
        page.wait_for(f"Object.assign({box}, {{value: '0.0123'}}).dispatchEvent(new Event('change'))")
        page.wait_for("document.querySelector('.ms-lesson').textContent.includes('is now 0.0123')")
        assert page.text(".ms-caption") == caption(DESCENT, steps="6", optimizer="gd", learning_rate="0.0123")
        assert browser.errors == []


def test_one_views_page_has_its_handle_pictures_and_experiments(new_tab, site):
    tab = new_tab(server=site.as_uri(), offline=True)
    page = tab.page
    tab.open("/one.html")
    expect(page.get_by_test_id("purpose")).to_be_visible()
    expect(page.get_by_role("button", name="Pin", exact=True)).to_have_count(0)
    with tab.new_run():
        page.mouse.click(*tab.pixel("map", 0.5, 2))
    page.wait_for_url("**/*handle=*")
    start = page.url.partition("handle=")[2]
    expect(page.locator(".ms-caption")).to_have_text(caption(DESCENT, steps="6", start=start))
    page.reload()
    expect(page.locator(".ms-caption")).to_have_text(caption(DESCENT, steps="6", start=start))
    experiment = Workspace().scene(State(DESCENT)).guide.experiments[0]
    page.get_by_role("button", name="Try this").click()
    with tab.new_run():
        page.get_by_role("button", name=experiment.label).click()
    expect(page.locator(".ms-caption")).to_have_text(
        Workspace().scene(State(DESCENT).changed(experiment.changes)).captions[-1]
    )
    with tab.new_run():
        page.get_by_role("button", name="Undo").click()
    expect(tab.player).to_have_attribute("data-frames", "7")
    with tab.new_run():
        tab.control("show").get_by_role("button", name="3D").click()
    expect(page.locator(".ms-caption")).to_have_text(caption(DESCENT, steps="6", show="surface"))
