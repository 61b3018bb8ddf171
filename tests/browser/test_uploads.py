import io
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from mlscope.scripts import walk

MARKUP = ["<a href='http://outside.invalid'>a</a>", "![b](http://outside.invalid/b.png)", "%{y}<img src=x>"]


def table(names=("height", "weight", "kind")):
    rng = np.random.default_rng(0)
    rows = [f"{rng.normal(i % 2 * 3):.3f},{rng.normal():.3f},{['oak', 'elm'][i % 2]}" for i in range(60)]
    return "\n".join([",".join(names), *rows]).encode()


def test_a_table_is_uploaded_once_and_used_on_other_pages(tab):
    tab.open("classification?view=boundary")
    with tab.new_run():
        tab.upload("trees.csv", table())
    expect(tab.player).to_contain_text("oak")
    tab.page.get_by_role("link", name="Dimensionality").click()
    expect(tab.page.get_by_role("button", name="PCA", exact=True)).to_be_visible()
    expect(tab.control("sample")).to_contain_text("trees.csv")


def test_a_photo_is_repainted_in_its_own_colours(tab):
    picture = Image.new("RGB", (60, 40), (255, 0, 0))
    picture.paste((0, 0, 255), (0, 0, 20, 40))
    picture.save(file := io.BytesIO(), "PNG")
    tab.open("clustering?view=image&k=2")
    with tab.new_run():
        tab.upload("flag.png", file.getvalue())
    tab.page.get_by_role("button", name="Share", exact=True).click()
    with tab.page.expect_download() as download:
        tab.page.locator(".ms-card", has_text=".png").first.click()
    np.testing.assert_array_equal(Image.open(download.value.path()).convert("RGB"), picture)


def test_a_bad_file_is_explained_and_the_data_stays(tab):
    tab.open("dimensionality?view=pca")
    with tab.new_run():
        tab.upload("trees.csv", table())
    tab.upload("nothing.csv", b"")
    expect(tab.page.get_by_role("alert")).to_contain_text("empty")
    with tab.new_run():
        tab.page.get_by_role("alert").get_by_role("button").click()
    expect(tab.control("sample")).to_contain_text("trees.csv")


def test_another_tab_never_sees_an_upload_and_is_asked_for_it_by_name(new_tab):
    first, second = new_tab(), new_tab()
    first.open("dimensionality?view=pca")
    with first.new_run():
        first.upload("trees.csv", table())
    with first.new_run():
        first.control("scale").get_by_role("switch").click()
    settings = first.linked()
    second.open(first.page.url.removeprefix(first.server))
    expect(second.page.get_by_role("alert")).to_contain_text("trees.csv")
    second.upload("trees.csv", table())
    expect(second.player).to_have_attribute("data-final", "true")
    assert second.linked() == settings


def test_markup_in_column_names_stays_text(tab):
    tab.page.add_init_script(path=Path(walk.__file__).with_suffix(".js"))  # it notes the words on each canvas
    tab.open("classification?view=boundary&model=logistic")
    with tab.new_run():
        tab.upload("<b>odd.csv", table(MARKUP).replace(b"oak", b"<a href=/>o</a>", 15))  # a third class
    words = tab.panel("map").locator(".ms-plot-area canvas").evaluate("canvas => canvas.words.map(({text}) => text)")
    assert MARKUP[0] in words
    expect(tab.page.locator(".ms-axes text").filter(has_text="<a").first).to_be_visible()
    expect(tab.page.locator(".ms-app a, .ms-app img[src=x]")).to_have_count(0)
