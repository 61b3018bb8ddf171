"""Draw the Home page's pictures, assets/gallery/<name>-<theme>.webp, from the views, in Chromium."""

import io
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import parse_qsl

from PIL import Image, ImageOps
from playwright.sync_api import Page

from mlscope.dashboard.scene import Plot, Text
from mlscope.dashboard.site.pages import scene_page
from mlscope.dashboard.views.catalogue import find_view
from mlscope.scripts.chromium import chromium

FOLDER = Path(__file__).parent.parent / "assets" / "gallery"


class Picture(NamedTuple):
    view: str
    settings: str
    panel: int = 0
    frame: int | None = None  # the one that the view rests on, unless given
    drawn: tuple[int, int] = (400, 300)  # lines and points keep their width, so a larger drawing has finer ones
    saved: tuple[int, int] = (440, 330)
    stretch: bool = False  # fill the picture, where equal axes would leave margins


PICTURES = {
    "race": Picture("optimization/descent", "", drawn=(560, 280), saved=(960, 480), stretch=True),
    "optimization": Picture("optimization/descent", "function=himmelblau&optimizer=gd&show=basins"),
    "classification": Picture("classification/network", "sample=spirals", stretch=True),
    "clustering": Picture("clustering/image", "sample=coffee&k=4&wipe=0.5", drawn=(450, 301)),
    "estimation": Picture("estimation/tradeoff", "degree=5&repeats=40"),
    "dimensionality": Picture("dimensionality/manifold", "sample=swiss_roll", frame=0),
    "classes": Picture("classification/boundary", "sample=blobs&size=120", stretch=True),
    "numbers": Picture("estimation/fit", "sample=sine", drawn=(300, 225)),
    "density": Picture("clustering/points", "show=three&sample=blobs", 0),
    "projection": Picture("clustering/points", "show=three&sample=blobs", 1),
    "groups": Picture("clustering/points", "show=three&sample=blobs", 2),
}


def bare_page(picture: Picture) -> bytes:
    """One panel of a view, without its axes and words."""
    scene = find_view(picture.view).scene(dict(parse_qsl(picture.settings)))
    plot = scene.panels[picture.panel]
    assert isinstance(plot, Plot)
    axes = {name: replace(axis, hidden=True) for name in "xyz" if (axis := getattr(plot, name))}
    tracks = [track for track in plot.tracks if not isinstance(track, Text)]
    plot = replace(plot, tracks=tracks, equal=plot.equal and not picture.stretch, **axes)
    focus = scene.focus if picture.frame is None else picture.frame
    return scene_page("", replace(scene, panels=[plot], layout=(), notices=(), focus=focus))


def photograph(page: Page, picture: Picture) -> Image.Image:
    width, height = picture.drawn
    page.add_style_tag(content=f".ms-plot-area {{ flex: none; width: {width}px; height: {height}px; }}")
    page.wait_for_selector("[data-final=true]")
    page.wait_for_timeout(500)
    shot = Image.open(io.BytesIO(page.locator(".ms-plot-area").screenshot())).convert("RGB")
    return ImageOps.fit(ImageOps.crop(shot, 8), picture.saved, Image.Resampling.LANCZOS)


def main() -> None:
    with chromium() as browser, TemporaryDirectory() as folder:
        page = browser.new_page(device_scale_factor=2, reduced_motion="reduce")
        for name, picture in PICTURES.items():
            file = Path(folder) / f"{name}.html"
            file.write_bytes(bare_page(picture))
            for theme in ("light", "dark"):
                page.emulate_media(color_scheme=theme)
                page.goto(file.as_uri())
                photograph(page, picture).save(FOLDER / f"{name}-{theme}.webp", quality=78, method=6)


if __name__ == "__main__":
    main()
