"""Draw the manual's pictures, docs/pictures/<name>.webp, from the running dashboard. Name some to draw only those."""

import io
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from playwright.sync_api import Page

from mlscope.scripts.chromium import chromium

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
PLAYED = "[data-final=true]"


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
    "lesson": Picture("lessons?lesson=recipe&step=3&lecture=true"),
    "home": Picture("", ready=".ms-gallery"),
}


@contextmanager
def dashboard() -> Iterator[str]:
    command = [Path(sys.executable).with_name("mlscope"), "--no-browser", "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield next(found[0] for line in process.stdout or () if (found := re.search(r"http://\S+", line)))
        finally:
            process.kill()


def photograph(page: Page, server: str, picture: Picture) -> Image.Image:
    page.goto(server + picture.address)
    page.wait_for_selector(picture.ready)
    if picture.ready == PLAYED:
        page.wait_for_selector(".ms-progress[hidden]", state="attached")
    if picture.button:
        page.get_by_role("button", name=picture.button, exact=True).last.click()  # a control may have that name too
        page.mouse.move(0, 0)
    page.wait_for_timeout(1500)  # for fonts, thumbnails and a new layout
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with dashboard() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
        page.set_default_timeout(120_000)  # a first visit compiles kernels
        for name in sys.argv[1:] or PICTURES:
            photograph(page, server, PICTURES[name]).save(FOLDER / f"{name}.webp", quality=85, method=6)


if __name__ == "__main__":
    main()
