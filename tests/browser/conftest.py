"""A real server and a real Chromium. If there is no browser these tests fail; they are never skipped."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from mlscope.scripts.chromium import chromium

PATIENCE = 90_000  # a first visit may have to compile kernels on a busy machine
expect.set_options(timeout=PATIENCE / 3)


@contextmanager
def running(*arguments, environment=None):
    """Start `mlscope` and give the link that it prints."""
    command = [Path(sys.executable).with_name("mlscope"), "--no-browser", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | (environment or {})) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.kill()


@pytest.fixture(scope="session")
def start_server():
    return running


@pytest.fixture(scope="session")
def server():
    with running("--port", "0") as link:
        yield link


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


class Tab:
    """One browser tab, with the things that a user does in it."""

    def __init__(self, page, server):
        self.page, self.server = page, server
        self.player = page.get_by_test_id("player")
        self.errors, self.outside = [], []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", lambda note: "Content Security Policy" in note.text and self.outside.append(note.text))
        page.route(lambda url: url.startswith("http") and not url.startswith(server), self._refuse)

    def _refuse(self, route):
        self.outside.append(route.request.url)
        route.abort()

    def open(self, address):
        self.page.goto(self.server + address)
        self.settle()

    def settle(self):
        self.page.wait_for_function(
            """() => document.querySelector('.ms-trouble:not([hidden])')
                || document.querySelector('[data-final=true]') && document.querySelector('.ms-progress[hidden]')"""
        )

    @contextmanager
    def new_run(self):
        before = self.player.get_attribute("data-run")
        yield
        expect(self.player).not_to_have_attribute("data-run", before)
        self.settle()

    def number(self, name):
        return int(self.player.get_attribute(f"data-{name}"))

    def control(self, key):
        return self.page.locator(f'[data-setting="{key}"]')

    def type_in(self, key, text):
        with self.new_run():
            self.control(key).locator("input[type=text]").fill(text)
            self.page.keyboard.press("Enter")
        self.page.evaluate("document.activeElement.blur()")

    def show_details(self):
        self.page.get_by_role("switch", name="Details").check()

    def seek(self, frame):
        self.page.get_by_label("Frame", exact=True).fill(str(frame))
        self.page.evaluate("document.activeElement.blur()")

    def upload(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.locator("input[type=file]").first.set_input_files(file)

    def panel(self, name):
        return self.page.locator(f"[data-panel={name}]")

    def axes(self, panel):
        return self.panel(panel).locator(".js-plotly-plot").evaluate("figure => figure.layout")

    def pixel(self, panel, x, y):
        """Where Plotly's axes put a point, so that the canvas is held to them."""
        layout, box = self.axes(panel), self.panel(panel).locator(".ms-plot-area").bounding_box()
        margin, (left, right), (bottom, top) = layout["margin"], layout["xaxis"]["range"], layout["yaxis"]["range"]
        width, height = layout["width"] - margin["l"] - margin["r"], layout["height"] - margin["t"] - margin["b"]
        return (
            box["x"] + margin["l"] + width * (x - left) / (right - left),
            box["y"] + margin["t"] + height * (top - y) / (top - bottom),
        )

    def drag(self, panel, start, end):
        self.drag_pixels(self.pixel(panel, *start), self.pixel(panel, *end))

    def drag_pixels(self, start, end):
        with self.new_run():
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=4)
            self.page.mouse.up()

    def swipe(self, start, end):
        """Draw a finger across the screen."""
        screen = self.page.context.new_cdp_session(self.page)
        for step in range(11):
            x, y = (a + (b - a) * step / 10 for a, b in zip(start, end, strict=True))
            touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            screen.send("Input.dispatchTouchEvent", touch)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def linked(self):
        """The settings in the address bar, once it has caught up."""
        self.page.wait_for_timeout(450)
        return dict(parse_qsl(urlsplit(self.page.url).query))

    def download(self, label):
        if not self.page.get_by_role("dialog").is_visible():
            self.page.get_by_role("button", name="Share", exact=True).click()
        with self.page.expect_download() as download:
            self.page.locator(".ms-card", has=self.page.get_by_text(label, exact=True)).click()
        return download.value.path().read_bytes()


@pytest.fixture
def new_tab(browser, server):
    tabs = []

    def make(server=server, **options):
        options = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"} | options
        tabs.append(Tab(browser.new_context(**options).new_page(), server))
        return tabs[-1]

    yield make
    for tab in tabs:
        tab.page.context.close()
    assert [(tab.errors, tab.outside) for tab in tabs] == [([], [])] * len(tabs)


@pytest.fixture
def tab(new_tab):
    return new_tab()
