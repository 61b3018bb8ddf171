"""Debian's Firefox, driven over WebDriver BiDi. Playwright needs commands that its long-term release lacks."""

import base64
import json
import re
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from websockets.sync.client import ClientConnection, connect

PATIENCE_SECONDS = 90
PREFERENCES = {"network.dns.disabled": True, "ui.prefersReducedMotion": 1}  # with no names, it calls nobody
ABORTED = "status=2152398850"  # NS_BINDING_ABORTED: Firefox logs a font that was still loading when the page was left


class Firefox:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.numbers = socket, count()
        self.errors: list[str] = []  # what its pages' scripts have thrown
        self.call("session.new", capabilities={"alwaysMatch": {"acceptInsecureCerts": True}})
        self.call("session.subscribe", events=["log.entryAdded"])

    def call(self, method: str, **params: Any) -> Any:
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self.socket.recv(PATIENCE_SECONDS))).get("id") != number:
            if answer.get("params", {}).get("type") == "javascript" and answer["params"]["level"] == "error":
                text = answer["params"]["text"]
                self.errors += [] if ABORTED in text else [text]
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['message']}")
        return answer["result"]

    def page(self, address: str, width: int = 1280, height: int = 720) -> "Page":
        """A window with cookies of its own."""
        user = self.call("browser.createUserContext")["userContext"]
        page = Page(self, self.call("browsingContext.create", type="window", userContext=user)["context"])
        page.call("browsingContext.setViewport", viewport={"width": width, "height": height})
        page.open(address)
        return page


class Page:
    def __init__(self, browser: Firefox, context: str) -> None:
        self.browser, self.context = browser, context

    def call(self, method: str, **params: Any) -> Any:
        return self.browser.call(method, context=self.context, **params)

    def open(self, address: str) -> None:
        self.call("browsingContext.navigate", url=address, wait="interactive")

    def wait_for(self, expression: str) -> Any:
        """The value of a JavaScript expression, once it is truthy."""
        end, script = time.monotonic() + PATIENCE_SECONDS, f"JSON.stringify(({expression}) || null)"
        while time.monotonic() < end:
            found = self.browser.call(
                "script.evaluate", expression=script, target={"context": self.context}, awaitPromise=False
            )
            if (value := json.loads(found.get("result", {}).get("value", "null"))) is not None:
                return value
            time.sleep(0.1)
        raise TimeoutError(expression)

    def text(self, selector: str, containing: str = "") -> str:
        return self.wait_for(f"{_find(selector, containing)}.textContent")

    def click(self, selector: str, containing: str = "") -> None:
        box = self.wait_for(f"{_find(selector, containing)}.getBoundingClientRect()")
        move = {"type": "pointerMove", "x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        actions = [move, *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))]
        self.call("input.performActions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])

    def type(self, keys: str) -> None:
        """WebDriver's own characters stand for other keys: \\ue007 is Enter, and \\ue00f is PageDown."""
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.call("input.performActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def screenshot(self) -> bytes:
        return base64.b64decode(self.call("browsingContext.captureScreenshot")["data"])


def _find(selector: str, containing: str) -> str:
    test = f"(each) => each.checkVisibility() && each.textContent.includes({json.dumps(containing)})"
    return f"[...document.querySelectorAll({json.dumps(selector)})].find({test})"


def _drain(pipe: Iterable[str]) -> None:
    """A full pipe would stop the browser."""
    with suppress(ValueError):  # it has been closed
        list(pipe)


@contextmanager
def firefox() -> Iterator[Firefox]:
    program = shutil.which("firefox-esr") or "firefox"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
        Path(profile, "user.js").write_text("".join(lines), "utf-8")
        command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
            try:
                address = next(filter(None, (re.search(r"ws://\S+", line) for line in process.stderr or ())))[0]
                threading.Thread(target=_drain, args=[process.stderr], daemon=True).start()
                with connect(f"{address}/session", max_size=None, proxy=None, open_timeout=PATIENCE_SECONDS) as socket:
                    yield Firefox(socket)
            finally:
                process.terminate()
