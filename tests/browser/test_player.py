import pytest
from playwright.sync_api import expect

from mlscope.dashboard.views.catalogue import TOPICS, titles

BOWL = "optimization?view=descent&formula=x^2%2B3y^2&start=-2,1&window=-4,4,-3,3&learning_rate=0.01&steps=100"


def start_of(tab):
    return [float(part) for part in tab.linked()["start"].split(",")]


@pytest.mark.parametrize("topic", TOPICS)
def test_every_view_paints_and_fits_the_window(tab, topic):
    tab.open(topic)
    for title in titles(topic).values():
        with tab.new_run():
            tab.page.get_by_role("navigation", name="Views").get_by_role("button", name=title, exact=True).click()
        expect(tab.page.locator(".ms-trouble")).to_be_hidden()
        box = tab.player.bounding_box()
        assert box["y"] + box["height"] <= 720
        assert tab.page.locator(".ms-caption").inner_text()


def test_a_view_plays_once_by_itself_unless_motion_is_reduced(new_tab):
    moving, still = new_tab(reduced_motion="no-preference"), new_tab()
    moving.open(BOWL)
    expect(moving.player).to_have_attribute("data-playing", "true")
    expect(moving.player).to_have_attribute("data-frame", "100")
    expect(moving.player).to_have_attribute("data-playing", "false")
    still.open(BOWL)
    assert (still.number("frame"), still.player.get_attribute("data-playing")) == (100, "false")


def test_scrubbing_stepping_and_playing(tab):
    tab.open(BOWL)
    tab.seek(10)
    caption = tab.page.locator(".ms-caption").inner_text()
    for key, frame in [("ArrowRight", 11), ("ArrowRight", 12), ("ArrowLeft", 11)]:
        tab.page.keyboard.press(key)
        assert tab.number("frame") == frame
    assert tab.page.locator(".ms-caption").inner_text() != caption
    tab.page.get_by_label("Step back").click()
    assert tab.page.locator(".ms-caption").inner_text() == caption
    tab.page.keyboard.press("Space")
    expect(tab.player).not_to_have_attribute("data-frame", "10")
    tab.page.keyboard.press("Space")
    expect(tab.player).to_have_attribute("data-playing", "false")


def test_looping_starts_again(tab):
    tab.open(BOWL)
    tab.seek(98)
    tab.page.get_by_label("Loop").click()
    tab.page.get_by_label("Play", exact=True).click()
    tab.page.wait_for_function("+document.querySelector('[data-testid=player]').dataset.frame < 90")
    assert tab.player.get_attribute("data-playing") == "true"


def test_paths_follow_a_drag_before_it_ends_and_one_undo_takes_it_back(tab):
    tab.open(BOWL)
    tab.page.mouse.move(*tab.pixel("map", -2, 1))
    tab.page.mouse.down()
    for x, y in [(0, 2), (3, -2)]:
        with tab.new_run():
            tab.page.mouse.move(*tab.pixel("map", x, y), steps=5)
    assert start_of(tab) == pytest.approx([3, -2], abs=0.04)
    tab.page.mouse.up()
    with tab.new_run():
        tab.page.keyboard.press("Control+z")
    assert start_of(tab) == [-2, 1]


def test_a_finger_drags_too(new_tab):
    tab = new_tab(has_touch=True)
    tab.open(BOWL)
    with tab.new_run():
        tab.swipe(tab.pixel("map", -2, 1), tab.pixel("map", -1.8, -1))
    assert start_of(tab) == pytest.approx([-1.8, -1], abs=0.04)


def test_a_finger_beside_the_handle_scrolls_the_page_and_leaves_the_plot_alone(new_tab):
    phone = new_tab(viewport={"width": 390, "height": 750}, is_mobile=True, has_touch=True)
    phone.open(BOWL)
    x, y = phone.pixel("map", 1, -1)
    phone.swipe((x, y), (x - 30, y - 150))
    phone.page.wait_for_function("document.querySelector('[data-testid=stMain]').scrollTop > 50")
    expect(phone.panel("map").get_by_text("Reset view")).to_be_hidden()
    assert start_of(phone) == [-2, 1]


def test_the_keyboard_drags_too(tab):
    tab.open(BOWL)
    tab.page.locator("[data-panel=map] .ms-plot-area").focus()
    with tab.new_run():
        for key in ["Enter", "Shift+ArrowRight", "Shift+ArrowRight", "Enter"]:
            tab.page.keyboard.press(key)
    x, y = start_of(tab)
    assert tab.pixel("map", x, y) == pytest.approx([tab.pixel("map", -2, 1)[0] + 60, tab.pixel("map", -2, 1)[1]], abs=2)


def test_a_slider_responds_while_it_is_held(tab):
    tab.open(BOWL)
    box = tab.control("learning_rate").locator("[type=range]").bounding_box()
    with tab.new_run():
        tab.page.mouse.move(box["x"] + box["width"] * 0.2, box["y"] + 10)
        tab.page.mouse.down()
        tab.page.mouse.move(box["x"] + box["width"] * 0.7, box["y"] + 10, steps=4)
    assert float(tab.linked()["learning_rate"]) != 0.01
    tab.page.mouse.up()


def test_zoom_and_the_place_on_the_timeline_survive_a_change_of_setting(tab):
    tab.open(BOWL)
    tab.seek(7)
    corner = tab.pixel("map", 3, 1)
    tab.page.mouse.move(*tab.pixel("map", 1, 2.5))
    tab.page.mouse.down()
    tab.page.mouse.move(*corner, steps=3)
    tab.page.mouse.up()
    zoomed = tab.axes("map")["yaxis"]["range"]
    assert zoomed == pytest.approx([1, 2.5], abs=0.2)
    tab.type_in("learning_rate", "0.02")
    assert (tab.axes("map")["yaxis"]["range"], tab.number("frame")) == (zoomed, 7)


def test_switching_data_in_mid_play_starts_afresh(new_tab):
    tab = new_tab(reduced_motion="no-preference")
    tab.open("dimensionality?view=pca&sample=wine&columns=alcohol,ash,hue")
    expect(tab.player).to_have_attribute("data-frame", "3")
    with tab.new_run():
        tab.control("sample").locator(".ms-source").click()
        tab.page.locator("[data-sample=iris]").click()
    assert tab.number("frame") < 3
    assert "columns" not in tab.linked()


def test_hovering_links_an_item_across_panels(tab):
    tab.open(BOWL)
    tab.show_details()
    expect(tab.page.get_by_role("cell", name="Momentum")).to_be_visible()
    canvas = tab.page.locator("[data-panel=map] canvas").last
    before = canvas.evaluate("canvas => canvas.toDataURL()")
    tab.page.get_by_role("cell", name="Momentum").hover()
    expect(tab.player).not_to_have_attribute("data-hovered", "")
    assert canvas.evaluate("canvas => canvas.toDataURL()") != before


def test_a_link_holds_every_setting_and_a_reload_restores_them(tab):
    tab.open("clustering?view=image")
    tab.type_in("k", "5")
    assert tab.linked().items() >= {"view": "image", "k": "5", "space": "lab", "seed": "0"}.items()
    tab.page.reload()
    tab.settle()
    expect(tab.control("k").locator("[type=text]")).to_have_value("5")


@pytest.mark.parametrize(("query", "named"), [("k=banana", "k cannot be “banana”"), ("kk=3", "no setting “kk”")])
def test_an_invalid_link_names_the_fault_and_offers_a_way_out(tab, query, named):
    tab.open(f"clustering?view=image&{query}")
    expect(tab.page.get_by_role("alert")).to_contain_text(named)
    tab.page.get_by_role("alert").get_by_role("button").click()
    expect(tab.player).to_have_attribute("data-final", "true")


def test_a_pinned_run_stays_as_a_ghost_and_the_difference_is_named(tab):
    tab.open(BOWL)
    tab.page.get_by_role("button", name="Pin", exact=True).click()
    tab.type_in("learning_rate", "0.05")
    expect(tab.page.locator(".ms-difference")).to_contain_text("0.01 → 0.05")
    canvas = tab.page.locator("[data-panel=map] canvas").last
    with_ghost = canvas.evaluate("canvas => canvas.toDataURL()")
    with tab.new_run():
        tab.page.get_by_role("button", name="Pin", exact=True).click()
    assert canvas.evaluate("canvas => canvas.toDataURL()") != with_ghost


@pytest.mark.parametrize(
    ("address", "key", "metric"),
    [
        ("classification?view=boundary&model=tree&depth=5", "depth", "Training accuracy"),
        ("estimation?view=fit&degree=5", "degree", "Training"),
    ],
)
def test_a_pinned_run_shows_its_own_outcome_whatever_the_length_of_the_next(tab, address, key, metric):
    tab.open(address)
    number = tab.page.locator(".ms-metric", has_text=metric).first
    pinned = number.locator("b").inner_text()
    with tab.new_run():
        tab.page.get_by_role("button", name="Pin", exact=True).click()
    tab.type_in(key, "1")
    expect(number.locator(".ms-was")).to_have_text(f"was {pinned}")


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
def test_lecture_mode_is_large_fits_and_follows_a_clicker(new_tab, size):
    tab = new_tab(viewport={"width": size[0], "height": size[1]})
    tab.open(BOWL)
    tab.seek(3)
    tab.control("learning_rate").locator("[type=range]").focus()
    tab.page.keyboard.press("PageDown")
    assert (tab.number("frame"), tab.linked()["learning_rate"]) == (4, "0.01")
    tab.page.get_by_role("button", name="Lecture").click()
    expect(tab.control("function")).to_be_hidden()
    expect(tab.control("learning_rate")).to_be_visible()
    # What the room reads keeps its size. The lecturer's controls are smaller, and ticks shrink with their panel.
    sizes = tab.page.locator(".ms-caption, .ms-metrics, .ms-panel-head").evaluate_all(
        """boxes => boxes.flatMap(box => [box, ...box.querySelectorAll('*')])
            .filter(part => part.checkVisibility() && [...part.childNodes].some(node => node.nodeValue?.trim()))
            .map(part => parseFloat(getComputedStyle(part).fontSize))"""
    )
    assert min(sizes) >= 20
    box = tab.player.bounding_box()
    assert box["y"] + box["height"] <= size[1]
    assert box["x"] + box["width"] <= size[0]


def test_lecture_mode_keeps_the_notes_within_reach(tab):
    tab.open("classification?view=boundary&sample=diagonal&size=10000")
    tab.page.get_by_role("button", name="Lecture").click()
    note = tab.page.get_by_text("Drawing a random sample").locator("visible=true")
    expect(note).to_have_count(0)
    tab.page.get_by_text("1 note").click()
    expect(note).to_have_count(1)


def test_a_long_formula_wraps_rather_than_run_off(tab):
    tab.open("classification?view=network&optimizer=adam")
    assert tab.page.locator(".ms-formula").evaluate("formula => formula.scrollWidth - formula.clientWidth") <= 2
