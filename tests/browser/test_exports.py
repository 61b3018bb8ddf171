import io
import json
import subprocess
import sys
from xml.etree import ElementTree

import av
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA

RACE = "optimization?view=descent&steps=12"


def test_an_exported_page_plays_with_the_network_blocked(tab, new_tab, tmp_path):
    tab.open(RACE)
    (tmp_path / "race.html").write_bytes(tab.download("HTML"))
    offline = new_tab(server="nowhere", offline=True)
    offline.page.goto((tmp_path / "race.html").as_uri())
    expect(offline.player).to_have_attribute("data-frames", "13")
    offline.seek(2)
    offline.page.keyboard.press("Space")
    expect(offline.player).to_have_attribute("data-frame", "12")
    assert offline.page.locator(".ms-caption").inner_text() == tab.page.locator(".ms-caption").inner_text()
    expect(offline.page.locator(".xtick").first).to_be_visible()


def test_the_frame_as_png_and_svg_and_the_run_as_gif(tab):
    tab.open(RACE)
    assert len(np.unique(Image.open(io.BytesIO(tab.download("PNG"))).convert("L"))) > 100
    drawing = ElementTree.fromstring(tab.download("SVG"))
    assert "Momentum" in "".join(drawing.itertext())
    assert Image.open(io.BytesIO(tab.download("GIF"))).n_frames == 13


def test_an_exported_script_gives_the_same_numbers(tab, tmp_path):
    tab.open("dimensionality?view=pca&sample=iris&scale=false")
    (tmp_path / "iris.py").write_bytes(tab.download("Python"))
    printed = subprocess.run([sys.executable, "iris.py"], cwd=tmp_path, capture_output=True, text=True, check=True)
    expected = PCA().fit(load_iris().data).explained_variance_ratio_
    assert json.loads(printed.stdout)["explained_variance_ratio"] == pytest.approx(expected)


def test_a_picture_of_a_sample_photo_carries_its_credit(tab):
    tab.open("clustering?view=image&sample=china")
    assert "CC BY" in "".join(ElementTree.fromstring(tab.download("SVG")).itertext())


def test_one_panel_at_a_chosen_size_with_a_title(tab):
    tab.open(RACE)
    before = tab.panel("map").bounding_box()
    tab.page.get_by_role("button", name="Share", exact=True).click()
    box = tab.page.get_by_role("dialog")
    box.get_by_label("Picture").select_option("map")
    box.get_by_role("combobox", name="Size").select_option("1280,720")
    box.get_by_label("Your title").fill("Week 2 <b>")
    assert Image.open(io.BytesIO(tab.download("PNG"))).size == (1280, 720)
    words = "".join(ElementTree.fromstring(tab.download("SVG")).itertext())
    assert ["Week 2 <b>" in words, "Momentum" in words, "Loss above" in words] == [True, True, False]
    with av.open(io.BytesIO(tab.download("MP4"))) as video:
        assert (video.streams.video[0].width, video.streams.video[0].height) == (1280, 720)
    assert tab.panel("map").bounding_box() == before
