"""Draw the manual's pictures, docs/pictures/<name>.webp, from the running product. Name some to draw only those."""

import io
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps
from playwright.sync_api import Browser, Page

from mlscope.scripts.chromium import chromium
from mlscope.scripts.notebooks import jupyterlab, lab_command, open_in_lab, write_notebook

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
PLAYED = "[data-final=true]"
PATIENCE_MS = 120_000  # a first visit compiles kernels
PLACE_QUESTION, CHOICE_QUESTION = (f"lessons?lesson=recipe&step={step}&lecture=true" for step in (3, 8))
CELL = 'import mlscope\n\nmlscope.classification.boundary(sample="iris", model="tree", depth=3)'


class Picture(NamedTuple):
    address: str
    button: str = ""  # pressed once the page is ready
    ready: str = PLAYED


PICTURES = {
    "optimization": Picture("optimization"),
    "formula": Picture("optimization?formula=x^2&optimizer=gd&start=3&learning_rate=0.8&steps=3", "Formula"),
    "classification": Picture("classification?sample=moons&model=svm"),
    "network": Picture("classification?view=network&sample=spirals"),
    "clustering": Picture("clustering"),
    "estimation": Picture("estimation?view=fit&sample=sine&degree=9"),
    "dimensionality": Picture("dimensionality?view=pca&sample=wine"),
    "project": Picture("estimation?view=predict&sample=penguins&target=sex"),
    "share": Picture("clustering?view=points", "Share"),
    "lesson": Picture("lessons?lesson=recipe&step=5&lecture=true"),
    "home": Picture("", ready=".ms-gallery"),
}


@contextmanager
def dashboard(*arguments: str) -> Iterator[Iterator[str]]:
    """The links that a server on loopback prints."""
    command = [Path(sys.executable).with_name("mlscope"), "--no-browser", "--port=0", *arguments]
    with TemporaryDirectory() as state:
        environment = os.environ | {"MLSCOPE_ADDRESS": "127.0.0.1", "XDG_STATE_HOME": state}
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=environment) as process:
            try:
                yield (found[0] for line in process.stdout or () if (found := re.search(r"http://\S+", line)))
            finally:
                process.kill()


def new_page(browser: Browser, width: int = 1280, height: int = 720) -> Page:
    is_phone = width < 500
    page = browser.new_page(
        viewport={"width": width, "height": height}, reduced_motion="reduce", is_mobile=is_phone, has_touch=is_phone
    )
    page.set_default_timeout(PATIENCE_MS)
    return page


def photograph(page: Page) -> Image.Image:
    page.wait_for_timeout(1500)  # for fonts, thumbnails and a new layout
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def save(name: str, picture: Image.Image) -> None:
    picture.save(FOLDER / f"{name}.webp", quality=85, method=6)


def draw_dashboard(browser: Browser, names: list[str]) -> None:
    with dashboard() as links, new_page(browser) as page:
        server = next(links)
        for name in names:
            picture = PICTURES[name]
            page.goto(server + picture.address)
            page.wait_for_selector(picture.ready)
            if picture.ready == PLAYED:
                page.wait_for_selector(".ms-progress[hidden]", state="attached")
            if picture.button:
                page.get_by_role("button", name=picture.button, exact=True).last.click()  # a control may share its name
                page.mouse.move(0, 0)
            save(name, photograph(page))


def draw_notebook(browser: Browser) -> None:
    with TemporaryDirectory() as folder, jupyterlab(Path(folder)) as lab, new_page(browser, height=900) as page:
        write_notebook(Path(folder) / "iris.ipynb", [CELL])
        open_in_lab(page, lab, "iris.ipynb")
        lab_command(page, "application:toggle-left-area")
        lab_command(page, "notebook:run-cell")
        page.wait_for_selector(PLAYED)
        save("notebook", photograph(page))


def guess(phone: Page, link: str, across: float, down: float) -> None:
    """Join as a new device, and tap at these shares of the plot's width and height."""
    phone.context.clear_cookies()
    phone.goto(link)
    phone.wait_for_selector(PLAYED)
    plot = phone.locator(".ms-plot-area")
    box = plot.bounding_box()
    assert box
    plot.tap(position={"x": across * box["width"], "y": down * box["height"]})
    phone.get_by_text("Your answer is in").wait_for()


def click_to(projector: Page, phase: str) -> None:
    projector.keyboard.press("PageDown")
    projector.wait_for_selector(f"[data-vote={phase}]")


def draw_class(browser: Browser) -> None:
    """A vote by simulated students, on the projector and on the last one's phone."""
    places = np.repeat([(0.91, 0.26), (0.57, 0.26)], [4, 8], axis=0)
    places += np.random.default_rng(0).normal(0, 0.02, places.shape)
    with dashboard("--classroom") as links, new_page(browser) as projector, new_page(browser, 390, 720) as phone:
        students_link, presenter_link = (next(link for link in links if key in link) for key in ("join=", "presenter="))
        server = students_link.partition("?")[0]
        projector.goto(presenter_link)
        projector.goto(server + PLACE_QUESTION)
        projector.wait_for_selector(PLAYED)
        projector.get_by_role("button", name="Present").click()
        projector.get_by_test_id("join-code").wait_for()
        projector.keyboard.press("PageDown")
        projector.mouse.move(0, 0)
        for across, down in places.tolist():
            guess(phone, students_link, across, down)
        screens = [photograph(phone)]
        click_to(projector, "closed")
        save("vote", photograph(projector))
        click_to(projector, "revealed")
        screens.append(photograph(phone))
        projector.goto(server + CHOICE_QUESTION)
        phone.get_by_label("The parameters").tap()
        screens.append(photograph(phone))
    framed = [ImageOps.expand(ImageOps.expand(screen, 2, "#555b66"), 16, "white") for screen in screens]
    save("phones", Image.fromarray(np.hstack(framed)))


def main() -> None:
    others = {"notebook": draw_notebook, "class": draw_class}
    names = sys.argv[1:] or [*PICTURES, *others]
    with chromium() as browser:
        if plain := [name for name in names if name not in others]:
            draw_dashboard(browser, plain)
        for name in others.keys() & names:
            others[name](browser)


if __name__ == "__main__":
    main()
