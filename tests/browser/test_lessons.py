"""Lessons and playlists, as a lecturer and a student use them."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mlscope.dashboard.lessons.course import course

MARKS = b"hours,mark\n1,3\n2,5\n3,7\n4,9\n5,11\n"
HOSTILE = "<img src=x> ![a](http://example.invalid/a) x**2 + y**2"


def card(tab):
    return tab.page.get_by_test_id("lesson")


def press(tab, name):
    tab.page.get_by_role("button", name=name, exact=True).click()


def reveal_as_lecturer(tab):
    for key in ["l", "PageDown", "l"]:
        tab.page.keyboard.press(key)
    expect(card(tab)).to_have_attribute("data-revealed", "true")


def answer_somehow(phone):
    for choice in card(phone).get_by_role("radio").all()[:1]:
        choice.tap()
    for box in card(phone).get_by_label("Your number").all():
        box.fill("1")
    phone.page.locator(".ms-panel:visible").first.tap()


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
    expect(tab.page.locator(".ms-playlist a")).to_have_text(titles)


def open_file(tab, name, content):
    expect(tab.page.get_by_text("Open a playlist, or")).to_be_visible()
    tab.upload(name, content)


def downloaded(tab, label):
    with tab.page.expect_download() as download:
        press(tab, label)
    return download.value.path().read_bytes()


def test_a_lesson_runs_from_question_to_the_next_lesson_on_clicker_keys(tab):
    tab.open("lessons?lesson=converged&lecture=true")
    expect(card(tab)).to_contain_text("Where do the centres end?")
    assert "16" not in tab.page.locator(".ms-app").inner_text()
    tab.page.keyboard.press("PageDown")
    expect(card(tab)).to_contain_text("inertia of 16")
    expect(tab.page.locator(".ms-metrics")).to_contain_text("16")
    last = tab.number("frames") - 1
    for key, frame in [("PageUp", last - 1), ("PageDown", last)]:
        tab.page.keyboard.press(key)
        expect(tab.player).to_have_attribute("data-frame", str(frame))
    tab.page.keyboard.press("PageDown")
    following = list(course())[list(course()).index("converged") + 1]
    expect(card(tab)).to_contain_text(course()[following].title)
    assert tab.linked() == {"lesson": following, "lecture": "true"}


def test_a_click_during_a_long_run_finishes_it(new_tab):
    tab = new_tab(reduced_motion="no-preference")
    tab.open("lessons?lesson=best-learner&lecture=true")
    tab.page.keyboard.press("PageDown")
    expect(tab.player).to_have_attribute("data-playing", "true")
    tab.page.keyboard.press("PageDown")
    assert tab.number("frame") == 255


def test_a_guess_stays_on_the_plot_and_only_the_lessons_controls_show(tab):
    tab.open("lessons?lesson=speed-limit")
    plot = tab.page.locator("[data-panel=curve] .ms-plot-area")

    def picture(guess):
        tab.page.reload()
        tab.settle()
        if guess:
            tab.page.mouse.click(*tab.pixel("curve", -1, 3))
        expect(tab.control("learning_rate")).to_be_hidden()
        reveal_as_lecturer(tab)
        return plot.locator("canvas").last.evaluate("canvas => canvas.toDataURL()")

    assert picture(guess=False) == picture(guess=False) != picture(guess=True)
    expect(tab.page.locator("[data-setting]")).to_have_count(2)
    tab.type_in("learning_rate", "0.25")
    expect(tab.page.locator(".ms-caption")).to_contain_text("converged at step 1")


def test_every_steps_words_fit_a_projector(tab):
    tab.open("lessons?lesson=speed-limit&lecture=true")
    too_long = tab.page.evaluate(
        """async () => {
            const { lesson } = await [...document.querySelectorAll('*')].find(each => each.mlscope).mlscope;
            const side = document.querySelector('.ms-side');
            const tall = () => side.scrollHeight > side.clientHeight;
            lesson.open = lesson.stage.refresh = () => {};
            return lesson.lessons.flatMap(({ name, steps }, place) => steps.flatMap((step, at) => {
                lesson.go(place, at);
                const asked = tall();
                if (step.conceals) lesson.setRevealed(true);
                const wide = [...side.querySelectorAll('.ms-equation')].some(e => e.scrollWidth > e.clientWidth + 4);
                return asked || tall() || wide ? [`${name} ${at + 1}`] : [];
            }));
        }"""
    )
    assert too_long == []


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
    other.page.get_by_role("link", name=HOSTILE).click()
    other.settle()
    press(other, "Reveal")
    expect(other.page.locator(".ms-caption")).to_have_text(caption)

    offline = new_tab(server="nowhere", offline=True)
    offline.page.goto((tmp_path / "week.html").as_uri())
    expect(card(offline)).to_contain_text("Where is it after 20 steps?")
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
    tab.page.keyboard.press("Enter")
    expect(card(tab)).to_contain_text("Mine")
    tab.page.get_by_role("link", name="Done").click()
    expect_playlist(tab, ["Mine"])
    theirs = json.loads(downloaded(tab, "Download"))
    theirs["lessons"][0]["title"] = "Theirs"
    open_file(tab, "newer.json", json.dumps(theirs | {"version": 3}).encode())
    expect(tab.page.get_by_role("alert")).to_contain_text("Upgrade mlscope")
    open_file(tab, "theirs.json", json.dumps(theirs).encode())
    press(tab, "Add after mine")
    expect_playlist(tab, ["Mine", "Theirs"])


@pytest.mark.parametrize("name", ["watershed", "cookies"])
def test_a_phone_can_follow_a_lesson(new_tab, name):
    phone = new_tab(viewport={"width": 390, "height": 750}, is_mobile=True, has_touch=True)
    phone.open(f"lessons?lesson={name}")
    picture = phone.page.locator(".ms-panel").first
    expect(phone.page.locator(".ms-question")).to_be_in_viewport(ratio=1)
    expect(picture).to_be_in_viewport(ratio=0.9)
    answer_somehow(phone)
    phone.page.get_by_role("button", name="Reveal").tap()
    expect(phone.page.locator(".ms-explanation")).to_be_in_viewport(ratio=0.9)
    expect(picture).to_be_in_viewport(ratio=0.7)
    assert phone.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390
    title = card(phone).locator("h2").inner_text()
    phone.page.get_by_role("button", name="Next ›").tap()
    expect(card(phone).locator("h2")).not_to_have_text(title)
