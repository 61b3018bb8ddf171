from playwright.sync_api import expect

NEW = "name,x,y\n<b>a</b>,1,\nb,900,\n"


def test_a_second_file_and_a_typed_row_are_predicted_and_the_table_stays(tab):
    tab.open("estimation?view=fit&degree=1")
    with tab.new_run():
        tab.upload("line.csv", ("x,y\n" + "".join(f"{x / 4},{x / 2 + 1}\n" for x in range(30))).encode())
    before = tab.linked()
    tab.page.get_by_role("button", name="Predict new rows").click()
    box = tab.page.get_by_role("dialog")
    box.get_by_role("textbox").fill("2.5")
    expect(box.get_by_test_id("one-row").locator("b")).to_have_text("6")

    drop = """(box, text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "new.csv"));
        box.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    box.evaluate(drop, NEW)
    expect(box.get_by_test_id("new-rows")).to_contain_text("<b>a</b>")
    expect(box.get_by_test_id("new-rows")).to_contain_text("“x” is far above")
    with tab.page.expect_download() as download:
        box.get_by_role("button", name="Download the predictions").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[0] == "name,x,y,prediction,warning"
    assert tab.linked() == before and before["upload"] == "line.csv"


def test_the_report_draws_its_pictures_and_prints_on_one_page(tab, tmp_path):
    tab.open("estimation?view=predict&sample=penguins&models=logistic,knn")
    (path := tmp_path / "report.html").write_bytes(tab.download("Printable report"))
    tab.page.goto(path.as_uri())
    expect(tab.page.locator("main[data-final] img")).to_have_count(2)
    titles = "decodeURIComponent(document.images[1].src).match(/<text class=.y.?title[^>]*/g)"
    assert (wide := tab.page.evaluate(titles))
    tab.page.set_viewport_size({"width": 800, "height": 720})
    tab.page.reload()
    expect(tab.page.locator("main[data-final] img")).to_have_count(2)
    assert tab.page.evaluate(titles) == wide  # a wide window zooms the page, which must not move them
    assert b"/Count 1\n" in tab.page.pdf(format="Letter")
