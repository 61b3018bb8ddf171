"""The browser that the tests, the benchmarks and the gallery drive. `setup-browser` makes sure that there is one."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright


def installed() -> str | None:
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    """The Chromium on PATH, or else Playwright's own: headless and without a GPU."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed(), args=["--disable-gpu"])


if __name__ == "__main__":
    raise SystemExit(installed() is None)
