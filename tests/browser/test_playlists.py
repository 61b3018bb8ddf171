"""Making, editing and keeping a playlist, as a lecturer does."""

import base64
import io
import json
import zipfile
from pathlib import Path

import pandas as pd
from PIL import ExifTags, Image
from playwright.sync_api import expect

MARKS = b"hours,mark\n1,3\n2,5\n3,7\n4,9\n5,11\n"
HOSTILE = "<img src=x> ![a](http://example.invalid/a) x**2 + y**2"


def card(tab):
    return tab.page.get_by_test_id("lesson")


def press(tab, name):
    tab.page.get_by_role("button", name=name, exact=True).click()


def save_as_lesson(tab, title, carry=False):
    press(tab, "Share")
    tab.page.get_by_text("Save as a lesson").click()
    tab.page.get_by_label("Title").fill(title)
    tab.page.get_by_label("Question").fill(f"What about {title}?")
    if carry:
        tab.page.get_by_label("Carry").check()
    press(tab, "Add to my playlist")
    expect(tab.page.get_by_role("dialog")).to_contain_text("Saved as lesson")
    press(tab, "Close")


def go_to_lessons(tab):
    tab.page.get_by_role("link", name="Lessons", exact=True).first.click()


def expect_playlist(tab, titles):
    expect(tab.page.locator(".ms-entry > a")).to_have_text(titles)


def open_file(tab, name, content):
    expect(tab.page.get_by_text("Open a playlist, or")).to_be_visible()
    tab.upload(name, content)


def downloaded(tab, label):
    with tab.page.expect_download() as download:
        press(tab, label)
    return download.value.path().read_bytes()


def test_a_playlist_is_saved_ordered_downloaded_reopened_and_exported(tab, new_tab, tmp_path):
    tab.open("estimation?view=fit&degree=1&test_share=0")
    with tab.new_run():
        tab.upload("marks.csv", MARKS)
    caption = tab.page.locator(".ms-caption").inner_text()
    save_as_lesson(tab, HOSTILE, carry=True)
    go_to_lessons(tab)
    tab.page.get_by_role("combobox").fill("speed limit")
    tab.page.get_by_role("option", name="The speed limit").click()
    press(tab, "Move up: The speed limit")
    expect_playlist(tab, ["The speed limit", HOSTILE])
    file = downloaded(tab, "Download")

    other = new_tab()
    other.page.goto(other.server + "lessons")
    open_file(other, "week.mlscope.json", file)
    expect_playlist(other, ["The speed limit", HOSTILE])
    assert downloaded(other, "Download") == file
    press(other, "Export as HTML")
    (tmp_path / "week.html").write_bytes(downloaded(other, "Save the HTML file"))
    other.page.keyboard.press("Escape")
    other.page.get_by_role("link", name=HOSTILE, exact=True).click()
    other.settle()
    press(other, "Reveal")
    expect(other.page.locator(".ms-caption")).to_have_text(caption)

    offline = new_tab(server="nowhere", offline=True)
    offline.page.goto((tmp_path / "week.html").as_uri())
    expect(card(offline)).to_contain_text("where it is after 20 steps")
    for key in ["l", "PageDown", "PageDown", "PageDown"]:
        offline.page.keyboard.press(key)
    expect(card(offline)).to_contain_text(f"What about {HOSTILE}?")
    expect(offline.page.locator(".ms-caption")).to_have_text(caption)


def test_a_reload_or_a_second_tab_loses_no_saved_lesson(tab):
    for title in ["First", "Second"]:
        tab.open("optimization?steps=5")
        save_as_lesson(tab, title)
    tab.open("lessons?lesson=mine-2")
    expect(card(tab)).to_contain_text("What about Second?")
    go_to_lessons(tab)
    expect_playlist(tab, ["First", "Second"])
    second = type(tab)(tab.page.context.new_page(), tab.server)
    second.page.goto(tab.server + "lessons")
    press(second, "Remove: First")
    expect_playlist(tab, ["Second"])
    press(second, "Undo")
    expect_playlist(tab, ["First", "Second"])


def test_opening_files_never_costs_the_playlist_that_is_there(tab):
    written = (Path(__file__).parents[2] / "assets" / "lessons" / "02-descent" / "010-speed-limit.md").read_bytes()
    tab.page.goto(tab.server + "lessons")
    open_file(tab, "mine.md", written)
    press(tab, "Edit: The speed limit")
    tab.page.get_by_label("Title", exact=True).fill("Mine")
    press(tab, "Done")
    expect_playlist(tab, ["Mine"])
    theirs = json.loads(downloaded(tab, "Download"))
    theirs["lessons"][0]["title"] = "Theirs"
    open_file(tab, "newer.json", json.dumps(theirs | {"version": 3}).encode())
    expect(tab.page.get_by_role("alert")).to_contain_text("Upgrade mlscope")
    open_file(tab, "theirs.json", json.dumps(theirs).encode())
    press(tab, "Add after mine")
    expect_playlist(tab, ["Mine", "Theirs"])


def lesson_file(title, settings="steps = 5"):
    head = f'view = "optimization/descent"\n[settings]\n{settings}'
    return f"+++\n{head}\n+++\n# {title}\nWhy?\n## Explanation\nSo.".encode()


def lesson_on_file(tab, address, name, content, carry):
    tab.open(address)
    with tab.new_run():
        tab.upload(name, content)
    save_as_lesson(tab, name, carry)


def carried(tab):
    return [base64.b64decode(file["base64"]) for file in json.loads(downloaded(tab, "Download"))["files"]]


def test_a_double_click_removes_one_lesson_and_undo_goes_back_step_by_step(tab):
    tab.page.goto(tab.server + "lessons")
    for count, title in enumerate("ABC", 1):
        open_file(tab, "lesson.md", lesson_file(title))
        expect_playlist(tab, list("ABC")[:count])
    tab.page.get_by_role("button", name="Remove: A").hover()
    for count in [1, 2]:  # the second click comes when B has moved up under the pointer
        tab.page.mouse.down(click_count=count)
        tab.page.mouse.up(click_count=count)
        expect_playlist(tab, ["B", "C"])
    press(tab, "Move up: C")
    expect_playlist(tab, ["C", "B"])
    for titles in ["BC", "ABC", "AB"]:
        press(tab, "Undo")
        expect_playlist(tab, list(titles))
    open_file(tab, "bad.md", lesson_file("Bad", 'steps = "many"'))
    expect(tab.page.get_by_role("alert")).to_contain_text("steps cannot be “many”")
    expect_playlist(tab, ["A", "B"])


def test_carried_files_hold_only_what_is_used_and_outlive_a_reload_and_a_second_tab(tab):
    exif, photo = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Artist] = "Secret"
    Image.radial_gradient("L").resize((40, 30)).save(photo, "JPEG", exif=exif)
    named = b"name,hours,mark\n" + b"".join(b"Secret %d,%d,%d\n" % (n, n * n % 11, n * n % 11 * 2) for n in range(9))
    lesson_on_file(tab, "estimation?view=fit&degree=1&test_share=0", "marks.csv", named, carry=True)
    lesson_on_file(tab, "clustering?view=image&k=2", "me.jpg", photo.getvalue(), carry=True)
    tab.page.goto(tab.server + "lessons")
    table, picture = carried(tab)
    assert list(pd.read_parquet(io.BytesIO(table))) == ["hours", "mark"]
    assert b"Secret" not in picture
    second = type(tab)(tab.page.context.new_page(), tab.server)
    second.page.goto(tab.server + "lessons")
    press(second, "Move up: me.jpg")
    expect_playlist(tab, ["me.jpg", "marks.csv"])
    assert carried(tab) == [picture, table]
    tab.open("lessons?lesson=mine-2")
    press(tab, "Reveal")
    expect(tab.page.locator(".ms-trouble")).to_be_hidden()


def test_an_export_that_lacks_its_tables_says_how_to_carry_them(tab):
    for name in ["a.csv", "b.csv"]:
        lesson_on_file(tab, "estimation?view=fit&degree=1&test_share=0", name, MARKS + b"9,%d\n" % ord(name[0]), False)
    go_to_lessons(tab)
    press(tab, "Export as HTML")
    expect(tab.page.get_by_role("dialog")).to_contain_text("lesson 1, a.csv, needs a.csv")
    expect(tab.page.get_by_role("dialog")).to_contain_text("choose Carry it")
    tab.page.keyboard.press("Escape")
    press(tab, "Carry the file: b.csv")
    expect(tab.page.locator(".ms-playlist")).to_contain_text("Carries 2 columns of b.csv")


def test_the_editor_writes_steps_and_a_question_beside_a_preview(tab):
    def write(label, text, nth=0):
        box = tab.page.locator(".st-key-lesson_form").get_by_label(label, exact=True).nth(nth)
        box.fill(text)
        box.blur()

    tab.page.goto(tab.server + "lessons")
    open_file(tab, "lesson.md", lesson_file("A"))
    press(tab, "Edit: A")
    press(tab, "Add a step")
    expect(card(tab)).to_contain_text("2 of 2")
    write("Text", "- $x^2$\n- <b>@{settings.steps}</b> steps")
    expect(card(tab).locator("li")).to_have_text(["x2", "<b>5</b> steps"])
    tab.page.get_by_role("tab", name="Picture").click()
    write("Changed settings", "steps = many")
    expect(tab.page.get_by_text("This change is not kept yet")).to_be_visible()
    write("Changed settings", "steps = 7")
    expect(card(tab)).to_contain_text("<b>7</b> steps")
    tab.page.get_by_role("tab", name="Question").click()
    tab.page.get_by_text("A choice", exact=True).click()
    write("Choice 1", "Yes")
    write("Choice 2", "No")
    expect(card(tab).locator(".ms-choice")).to_have_text(["Yes", "No"])
    write("Feedback", "Think again.", 1)
    tab.page.wait_for_function("localStorage['mlscope-playlist'].includes('Think again.')")
    tab.open("lessons?lesson=mine-1&step=2")
    card(tab).get_by_label("No").check()
    press(tab, "Reveal")
    expect(card(tab).locator(".ms-verdict")).to_have_text("Think again.")


def test_a_playlist_becomes_a_site_in_a_zip(tab):
    tab.page.goto(tab.server + "lessons")
    tab.page.get_by_role("combobox", name="Add a lesson from the course").fill("What is learning")
    tab.page.get_by_role("option", name="What is learning?", exact=True).click()
    press(tab, "Export as a site")
    archive = zipfile.ZipFile(io.BytesIO(downloaded(tab, "Save the zip")))
    assert b'href="lessons/mine-1.html"' in archive.read("index.html")
    assert archive.read("lessons/mine-1.html").startswith(b"<!doctype html>")


def test_a_saved_lesson_keeps_its_pinned_run_after_a_reload_and_in_an_export(tab, new_tab, tmp_path):
    tab.open("estimation?view=fit&degree=1")
    press(tab, "Pin")
    tab.type_in("degree", "3")
    difference = tab.page.locator(".ms-difference").inner_text()
    assert "1" in difference
    save_as_lesson(tab, "Pinned")
    tab.open("lessons?lesson=mine-1")
    press(tab, "Reveal")
    expect(tab.page.locator(".ms-difference")).to_have_text(difference)
    numbers = tab.page.locator(".ms-metrics").inner_text()
    go_to_lessons(tab)
    press(tab, "Export as HTML")
    (tmp_path / "week.html").write_bytes(downloaded(tab, "Save the HTML file"))
    offline = new_tab(server="nowhere", offline=True)
    offline.page.goto((tmp_path / "week.html").as_uri())
    press(offline, "Reveal")
    expect(offline.page.locator(".ms-difference")).to_have_text(difference)
    expect(offline.page.locator(".ms-metrics")).to_have_text(numbers, use_inner_text=True)
