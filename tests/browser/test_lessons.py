"""Lessons, as a lecturer and a student use them."""

import pytest
from playwright.sync_api import expect

from mlscope.dashboard.lessons.course import course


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


def test_a_lesson_runs_from_question_to_the_next_lesson_on_clicker_keys(tab):
    tab.open("lessons?lesson=converged&lecture=true")
    expect(card(tab)).to_contain_text("Mark where the lower centroid ends.")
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
    expect(tab.page).to_have_url(f"{tab.server}lessons?lesson={following}&lecture=true")


def test_a_click_during_a_long_run_finishes_it(new_tab):
    tab = new_tab(reduced_motion="no-preference")
    tab.open("lessons?lesson=best-learner&lecture=true")
    tab.page.keyboard.press("PageDown")
    expect(tab.player).to_have_attribute("data-playing", "true")
    tab.page.keyboard.press("PageDown")
    assert tab.number("frame") == 255


def test_a_guess_stays_on_the_plot_and_only_the_lessons_controls_show(tab):
    plot = tab.page.locator("[data-panel=curve] .ms-plot-area")

    def picture(guess):
        tab.open("lessons?lesson=speed-limit")  # a reload could catch the address still in lecture mode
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


def test_a_phone_sees_what_the_step_is_about_and_can_take_a_change_back(new_tab):
    phone = new_tab(viewport={"width": 390, "height": 750}, is_mobile=True, has_touch=True)
    phone.open("lessons?lesson=line-gradient&step=10")
    undo = phone.page.get_by_role("button", name="Undo")
    for part in [phone.control("start"), phone.panel("bowl")]:  # the view itself has the data first
        expect(part).to_be_in_viewport(ratio=0.8)
    expect(undo).to_be_hidden()
    phone.type_in("start", "0, 1")
    phone.page.locator(".ms-caption").scroll_into_view_if_needed()
    expect(undo).to_be_in_viewport()
    with phone.new_run():
        undo.tap()
    expect(phone.control("start").locator("input")).not_to_have_value("0, 1")
    phone.page.get_by_role("button", name="‹ Back").tap()
    expect(card(phone).locator("h2")).to_be_in_viewport()


def test_a_phones_menu_leads_from_a_lesson_back_to_the_list(new_tab):
    phone = new_tab(viewport={"width": 390, "height": 750}, is_mobile=True, has_touch=True)
    phone.open("lessons?lesson=recipe")
    phone.page.get_by_test_id("stExpandSidebarButton").tap()
    phone.page.get_by_role("link", name="Lessons").tap()
    phone.page.get_by_role("link", name="Continue the course").tap(position={"x": 5, "y": 5})  # nothing covers it
    expect(card(phone)).to_contain_text("1 of 8")


def test_a_stray_click_paints_no_point_into_a_derivation(tab):
    tab.open("lessons?lesson=why-the-mean&step=3")
    before = tab.number("run")
    tab.page.mouse.click(*tab.pixel("points", 4, 3))
    tab.page.evaluate("async () => (await [...document.querySelectorAll('*')].find(e => e.mlscope).mlscope).settled()")
    expect(tab.page.get_by_role("button", name="Undo")).to_be_disabled()
    assert tab.number("run") == before


def test_a_question_can_wait_at_the_end_of_its_run(tab):
    tab.open("lessons?lesson=cross-validation&step=5")
    expect(card(tab)).to_have_attribute("data-revealed", "false")
    assert tab.number("frame") == tab.number("frames") - 1 > 0


def test_a_root_sign_covers_a_fraction_whatever_fonts_the_device_has(tab):
    tab.open("lessons?lesson=sigmoid&step=6")
    heights = (
        card(tab)
        .locator("math:has(msqrt)")
        .evaluate(
            """async (math) => {
            const part = "<mfrac><mi>a</mi><mi>b</mi></mfrac>";
            math.innerHTML = `<mo>(</mo><msqrt><mfrac>${part}${part}</mfrac></msqrt><mo>)</mo>`;
            await document.fonts.ready;
            return [...math.children].map((child) => child.getBoundingClientRect().height);
        }"""
        )
    )
    assert heights[0] > 0.8 * heights[1]  # a root has no element of its own, but it stretches if a bracket does


def test_a_student_works_through_steps_and_three_kinds_of_question_and_is_remembered(tab):
    reveal, onward = (tab.page.get_by_role("button", name=name) for name in ["Reveal", "Next ›"])
    names = """async () => {
        const { stage } = await [...document.querySelectorAll('*')].find(each => each.mlscope).mlscope;
        return [...stage.panels.values()].flatMap(({ tracks }) => tracks.map(({ name }) => name)).sort();
    }"""
    tab.open("lessons?lesson=recipe")
    assert tab.page.evaluate(names) == ["data"]
    with tab.new_run():
        press(tab, "Next")
    assert tab.page.evaluate(names) == ["data", "line"]
    expect(card(tab).locator("math").nth(-2)).to_have_text("a=0.2")
    with tab.new_run():
        press(tab, "Next")
    tab.page.keyboard.press("PageDown")
    expect(reveal).to_be_disabled()
    expect(onward).to_be_disabled()
    tab.page.mouse.click(*tab.pixel("data", 3.1, 4.9))
    reveal.click()
    expect(card(tab).locator(".ms-verdict")).to_have_text("Right.")
    for lines in [1, 2, 0]:
        press(tab, "Next")
        expect(card(tab).locator(".ms-derivation > *")).to_have_count(lines)
    card(tab).get_by_label("Your number").fill("2")
    tab.page.keyboard.press("Enter")
    expect(card(tab).locator(".ms-verdict")).to_contain_text("Not quite.That is how much longer the side is.")
    tab.page.goto(tab.server + "lessons")
    tab.page.get_by_role("link", name="Continue the course").click()
    expect(card(tab)).to_contain_text("6 of 8")
    tab.open("lessons?lesson=recipe&step=8")
    card(tab).get_by_label("The parameters").check()
    reveal.click()
    tab.page.goto(tab.server + "lessons")
    expect(tab.page.locator("[data-lesson=recipe]")).to_have_attribute("data-done", "true")
    expect(tab.page.locator("[data-lesson=xor]")).to_have_attribute("data-done", "false")


def test_no_button_names_the_next_lessons_answer(tab):
    tab.open("lessons?lesson=speed-limit")
    reveal_as_lecturer(tab)
    assert "0.25" not in " ".join(tab.page.get_by_role("button").all_inner_texts())
