import io

from PIL import Image
from playwright.sync_api import expect

TRAP = "![x](http://example.invalid/x.png) :smile: www.example.invalid"


def open_page(tab):
    tab.page.goto(tab.server + "data")
    expect(tab.page.get_by_role("heading", name="Samples")).to_be_visible()
    return tab.page


def grid_cell(page, row, column):
    return page.get_by_test_id("stDataFrame").first.get_by_test_id(f"glide-cell-{column}-{row}")


def test_a_file_is_explained_overridden_and_used_on_another_page(tab):
    page = open_page(tab)
    rows = "".join(f'"1,{200 + 7 * row}",{-200 if row == 3 else row % 5},{"ab"[row % 2]}\n' for row in range(30))
    tab.upload("marks.csv", f"{TRAP}\nprice,size,kind\n{rows}".encode())
    expect(page.get_by_text("“1,200” is ambiguous")).to_be_visible()
    expect(page.get_by_role("alert").or_(page.get_by_role("status")).locator("img, a")).to_have_count(0)
    page.get_by_role("button", name="Read it as 1.2").click()
    expect(grid_cell(page, 0, 5)).to_contain_text("1.2 to 1.403")
    page.get_by_text("Change how it is read").click()
    page.get_by_role("textbox", name="Also missing").fill("-200")
    page.keyboard.press("Enter")
    expect(grid_cell(page, 1, 3)).to_have_text("1")
    page.get_by_role("link", name="Classify").click()
    tab.settle()
    expect(tab.control("sample")).to_contain_text("marks.csv")


def test_the_grids_own_download_is_hidden_since_it_would_let_formulas_through(tab):
    page = open_page(tab)
    tab.upload("marks.csv", b"name,mark\n=1+1,2\nb,3\n")
    grid = page.get_by_test_id("stDataFrame").last
    grid.hover()
    expect(grid.get_by_label("Search", exact=True)).to_be_visible()
    expect(grid.get_by_label("Download as CSV")).to_have_count(1)
    expect(grid.get_by_label("Download as CSV")).to_be_hidden()


def test_a_refused_file_leaves_the_data_and_can_be_rescued(tab):
    page = open_page(tab)
    page.get_by_role("tab", name="Paste a table").click()
    page.get_by_role("textbox", name="Cells copied").fill("x\ty\n1\t2\n3\t5")
    page.get_by_role("button", name="Use this table").click()
    expect(page.get_by_text("2 rows, 2 columns")).to_be_visible()
    page.get_by_role("tab", name="Open a file").click()
    tab.upload("cut.csv", b"a,b,c\n1,2,3\n4,5,6\n7,8")
    expect(page.get_by_text("it seems truncated")).to_be_visible()
    expect(page.get_by_text("2 rows, 2 columns")).to_be_visible()
    page.get_by_role("button", name="Skip the last line").click()
    expect(page.get_by_text("2 rows, 3 columns")).to_be_visible()


def test_a_photo_is_private_to_its_tab(new_tab):
    first, file = new_tab(), io.BytesIO()
    Image.new("RGBA", (30, 20), (9, 9, 9, 99)).save(file, "PNG")
    page = open_page(first)
    first.upload("mine.png", file.getvalue())
    expect(page.get_by_text("30 × 20 pixels, partly transparent")).to_be_visible()
    expect(open_page(new_tab()).get_by_text("mine.png")).to_have_count(0)


def test_a_sample_card_opens_its_table(tab):
    page = open_page(tab)
    page.get_by_role("link", name="Iris").click()
    expect(page.get_by_text("150 rows, 5 columns")).to_be_visible()


def test_points_are_painted_erased_and_undone(tab):
    tab.open("clustering?view=points&sample=painted&painted=-2,-2,0,-1,2,0,2,-1,0")

    def count_after_click(x, y):
        with tab.new_run():
            tab.page.mouse.click(*tab.pixel("points", x, y))
        return len(tab.linked()["painted"].split(",")) // 3

    assert count_after_click(1, 1) == 4
    with tab.new_run():
        tab.control("tool").get_by_role("button", name="Erase").click()
    assert count_after_click(-2, -2) == 3
    with tab.new_run():
        tab.page.keyboard.press("Control+z")
    assert tab.linked()["painted"].startswith("-2,-2,0,")


def test_a_stroke_on_the_bare_canvas_goes_on_when_the_model_appears(tab):
    tab.open("clustering?view=points&sample=painted")
    start, middle, end = (tab.pixel("canvas", x, 0) for x in (-3, -1, 3))
    tab.page.mouse.move(*start)
    with tab.new_run():
        tab.page.mouse.down()
        tab.page.mouse.move(*middle, steps=4)
    with tab.new_run():
        tab.page.mouse.move(*end, steps=4)
        tab.page.mouse.up()
    assert max(map(float, tab.linked()["painted"].split(",")[::3])) > 2
