"""Drawing a digit for the network to read."""

from playwright.sync_api import expect


def test_a_digit_drawn_with_a_finger_is_read_and_travels_in_the_link(new_tab):
    tab = new_tab(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    tab.open("classification?view=network&show=digits")
    pad = tab.panel("pad").locator(".ms-plot-area")
    pad.scroll_into_view_if_needed()
    box, screen = pad.bounding_box(), tab.page.context.new_cdp_session(tab.page)
    side, x, y = min(box["width"], box["height"]), box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    seven = [{"x": x + side * right, "y": y + side * down} for right, down in [(-0.2, -0.3), (0.2, -0.3), (-0.1, 0.3)]]
    for kind, places in [("Start", seven[:1]), ("Move", seven[1:2]), ("Move", seven[2:]), ("End", [])]:
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": places})
    tab.page.wait_for_function("new URL(location).searchParams.get('strokes')?.split(',').length === 9")
    tab.page.reload()
    tab.settle()
    expect(tab.page.get_by_text("It reads your drawing as 7").first).to_be_visible()
