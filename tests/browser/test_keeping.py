"""Nothing is lost: not to a slow network, a cut connection or a restart of the server."""

import io
import re
import socket

import pytest
from PIL import Image
from playwright.sync_api import expect

TABLE = b"hours,mark\n" + b"".join(b"%d,%d\n" % (n, 2 * n + n % 3) for n in range(1, 21))
CANVAS = "classification?view=boundary&sample=painted"
BOWL = "optimization?view=descent&formula=x^2%2B3y^2&start=-2,1&window=-4,4,-3,3&learning_rate=0.01&steps=100"

# The page's own WebSocket, with a switch that holds back what the player sends.
SLOW_LINE = """{
  const send = WebSocket.prototype.send;
  window.line = { held: null, release() { const held = line.held; line.held = null; held.forEach(go => go()); } };
  WebSocket.prototype.send = function (data) {
    if (this.url.endsWith("/live")) line.socket = this;
    if (line.held && line.socket === this) line.held.push(() => send.call(this, data));
    else send.call(this, data);
  };
}"""


@pytest.fixture
def slow(tab):
    tab.page.add_init_script(SLOW_LINE)
    return tab


def points(tab):
    tab.settle()
    return len(tab.linked().get("painted", "").split(",")) // 3


def dab(tab, *places):
    box = tab.page.locator(".ms-plot-area").first.bounding_box()
    for across in places:
        tab.page.mouse.click(box["x"] + box["width"] * across, box["y"] + box["height"] / 2)


def pick(tab, sample):
    with tab.new_run():
        tab.control("sample").locator(".ms-source").click()
        tab.page.locator(f"[data-sample={sample}]").click()


def test_strokes_made_before_any_answer_all_stay(slow):
    slow.open(CANVAS)
    slow.page.evaluate("line.held = []")
    dab(slow, 0.4, 0.5, 0.6)
    slow.page.evaluate("line.release()")
    assert points(slow) == 3


def test_four_quick_clicks_on_plus_add_four_units(slow):
    slow.open("classification?view=network&hidden=1")
    spot = slow.page.evaluate(
        """async () => {
          const { stage } = await document.querySelector(".ms-app").parentElement.mlscope;
          const isButtons = ({ name }) => name === "buttons";
          const panel = [...stage.panels.values()].find(({ tracks }) => tracks?.some(isButtons));
          const [[x, y], box] = [panel.tracks.find(isButtons).xy.row(1).data, panel.area.getBoundingClientRect()];
          return [box.left + panel.flat.toX(x), box.top + panel.flat.toY(y)];
        }"""
    )
    slow.page.evaluate("line.held = []")
    slow.page.mouse.click(*spot, click_count=4)
    slow.page.evaluate("line.release()")
    slow.settle()
    assert slow.linked()["hidden"] == "5"


def test_a_stroke_and_an_export_that_are_cut_off_are_made_again(slow):
    slow.open(CANVAS)
    dab(slow, 0.4)
    assert points(slow) == 1
    slow.page.evaluate("line.held = []")
    dab(slow, 0.6)
    slow.page.evaluate("line.held = null, line.socket.close()")
    assert points(slow) == 2
    slow.page.get_by_role("button", name="Share", exact=True).click()
    slow.page.evaluate("line.held = { push() { line.held = null; line.socket.close(); } }")
    assert len(slow.download("Painted points").splitlines()) == 3


def test_an_upload_that_is_cut_off_is_sent_again_or_reported(tab):
    tab.open("estimation?view=fit")
    tab.page.route("**/mlscope/upload*", lambda route: route.abort(), times=2)
    with tab.new_run():
        tab.upload("marks.csv", TABLE)
    tab.page.route("**/mlscope/upload*", lambda route: route.abort())
    tab.upload("other.csv", TABLE)
    expect(tab.page.get_by_role("alert")).to_contain_text("other.csv did not arrive")


def test_a_painting_keeps_its_undo_and_is_the_same_everywhere(tab):
    tab.open(CANVAS + "&painted=-2,0,0,0,1,1,2,0,0,1,-1,1")
    with tab.new_run():
        tab.page.get_by_role("button", name="Clear").click()
    with tab.new_run():
        tab.page.keyboard.press("Control+z")
    pick(tab, "moons")
    assert "painted" not in tab.linked()
    pick(tab, "painted")
    assert points(tab) == 4
    with tab.new_run():
        tab.page.locator("[data-view='classification/network']").click()
    pick(tab, "painted")
    assert points(tab) == 4
    tab.page.get_by_role("link", name="Data", exact=True).click()
    tab.page.get_by_role("link", name="Paint your own points").click()
    assert points(tab) == 4


def test_a_double_click_undoes_the_zoom_and_nothing_else(tab):
    tab.open(BOWL)
    tab.page.mouse.move(*tab.pixel("map", 1, 2.5))
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.pixel("map", 3, 1), steps=3)
    tab.page.mouse.up()
    expect(tab.page.get_by_text("Reset view").first).to_be_visible()
    tab.page.mouse.dblclick(*tab.pixel("map", 2, 2))
    expect(tab.page.get_by_text("Reset view").first).to_be_hidden()
    tab.type_in("learning_rate", "0.02")
    assert tab.linked()["start"] == "-2,1"


def test_a_table_does_not_hide_the_photo_from_compression(tab):
    Image.effect_noise((64, 64), 40).save(photo := io.BytesIO(), "PNG")
    tab.open("dimensionality?view=compress")
    with tab.new_run():
        tab.upload("noise.png", photo.getvalue())
    tab.page.get_by_role("link", name="Estimation").click()
    expect(tab.page.locator("[data-view='estimation/fit'][aria-current]")).to_be_visible()
    tab.settle()
    with tab.new_run():
        tab.upload("marks.csv", TABLE)
    tab.page.get_by_role("link", name="Dimensionality").click()
    tab.page.locator("[data-view='dimensionality/compress']").click()
    expect(tab.control("sample")).to_contain_text("noise.png")
    expect(tab.page.get_by_role("alert")).to_be_hidden()


def test_long_work_is_named(tab):
    tab.open("dimensionality?view=manifold&show=tsne&sample=iris")
    tab.control("sample").locator(".ms-source").click()
    tab.page.locator("[data-sample=digits]").click()
    tab.page.wait_for_function("/t-SNE/.test(document.querySelector('.ms-progress').textContent)", polling=20)


def test_a_stale_picture_is_dimmed_until_the_new_one_comes(slow):
    slow.open(BOWL)
    slow.page.evaluate("line.held = []")
    slow.control("learning_rate").locator("[type=text]").fill("0.02")
    slow.page.keyboard.press("Enter")
    expect(slow.page.locator(".ms-picture")).to_have_css("opacity", "0.35")
    slow.page.evaluate("line.release()")
    expect(slow.page.locator(".ms-picture")).to_have_css("opacity", "1")


def test_after_a_restart_a_tab_is_back_with_its_file_frame_painting_and_undo(new_tab, start_server):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    with start_server("--port", port) as link:
        tab = new_tab(link)
        tab.open("optimization?view=line&sample=painted&painted=-2,0,0,0,1,0,2,3,0")
        with tab.new_run():
            tab.upload("marks.csv", TABLE)
        tab.page.get_by_role("button", name="Lecture").click()
        tab.seek(3)
        caption, address = tab.page.locator(".ms-caption").inner_text(), tab.linked()
    expect(tab.page.locator(".ms-progress")).to_contain_text("Trying again")
    with start_server("--port", port):
        tab.settle()
        expect(tab.page.get_by_test_id("stApp")).to_have_attribute("data-test-connection-state", "CONNECTED")
        expect(tab.page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
        tab.settle()
        expect(tab.page.get_by_role("alert")).to_be_hidden()
        assert (tab.page.locator(".ms-caption").inner_text(), tab.linked()) == (caption, address)
        assert not re.search("CORS|internet", tab.page.inner_text("body"))
        with tab.new_run():
            tab.page.keyboard.press("Control+z")
        assert points(tab) == 3
