import json

from playwright.sync_api import expect

CANVASES = "[...document.querySelectorAll('[data-panel=map] canvas')].map(canvas => canvas.toDataURL()).join()"
# Keeps back whatever follows the first picture, until `release()`.
HOLD = """async () => {
  const host = await document.querySelector(".ms-app").parentElement.mlscope;
  const [received, kept] = [host.received.bind(host), []];
  host.received = (message) => message.type === "rest" || kept.length ? kept.push(message) : received(message);
  window.release = () => (host.received = received) && kept.forEach(received);
}"""


def test_the_frame_on_screen_is_painted_in_full_before_the_others_arrive(tab):
    tab.open("classification?view=boundary&model=svm")
    tab.seek(20)
    tab.page.evaluate(HOLD)
    tab.control("c").locator("input[type=text]").fill("3")
    tab.page.keyboard.press("Enter")
    expect(tab.player).to_have_attribute("data-final", "false")
    expect(tab.player).to_have_attribute("data-current", "true")
    first, run = tab.page.evaluate(CANVASES), tab.number("run")

    tab.seek(5)
    expect(tab.player).to_have_attribute("data-current", "false")
    without = tab.page.evaluate(CANVASES)
    tab.page.evaluate("release()")
    tab.settle()
    expect(tab.player).to_have_attribute("data-current", "true")
    assert tab.page.evaluate(CANVASES) != without
    tab.seek(20)
    assert (tab.page.evaluate(CANVASES), tab.number("run")) == (first, run)


def test_a_new_run_does_not_restyle_the_whole_player_again_and_again(tab, browser):
    tab.open("classification?view=boundary&model=svm")
    browser.start_tracing(page=tab.page, categories=["devtools.timeline"])
    tab.type_in("c", "3")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = sum(event["args"].get("elementCount", 0) for event in events if event["name"] == "UpdateLayoutTree")
    assert 0 < restyled < tab.page.locator(".ms-app *").count()
