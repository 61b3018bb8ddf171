"""Firefox itself, and Chromium standing in for iOS and for Safari before 17.4."""

from xml.etree import ElementTree

from mlscope.scripts.firefox import firefox

PLAYER = "document.querySelector('[data-testid=player][data-final=true]')?.dataset"
ENTER = "\ue007"


def test_every_topic_draws_in_firefox_and_answers_a_typed_value(server):
    with firefox() as browser:
        page = browser.page(server)
        for topic in ("classification", "clustering", "estimation", "dimensionality", "optimization?steps=40"):
            page.open(server + topic)
            assert page.wait_for(f"{PLAYER}?.frames")
            assert page.text(".ms-caption")
        run, box = page.wait_for(f"{PLAYER}?.run"), "[data-setting=learning_rate] .ms-value"
        page.click(box)
        page.wait_for(f"document.querySelector('{box}').select() ?? true")
        page.type("0.0123" + ENTER)
        page.wait_for(f"{PLAYER} && {PLAYER}.run !== '{run}' && location.search.includes('learning_rate=0.0123')")
        assert browser.errors == []


def test_a_phone_gets_a_keyboard_that_can_type_the_number_and_no_field_makes_it_zoom(new_tab):
    phone = new_tab(viewport={"width": 390, "height": 760}, is_mobile=True, has_touch=True)
    phone.open("optimization?view=descent")
    fields = phone.player.locator("input[type=text], select, textarea")
    assert min(fields.evaluate_all("all => all.map((field) => parseFloat(getComputedStyle(field).fontSize))")) >= 16
    assert phone.control("learning_rate").locator(".ms-value").first.get_attribute("inputmode") == "text"
    assert phone.control("steps").locator(".ms-value").first.get_attribute("inputmode") == "numeric"


def test_a_picture_is_saved_without_check_visibility(tab):
    tab.page.add_init_script("delete Element.prototype.checkVisibility")
    tab.open("optimization?view=descent&optimizer=momentum,adam")
    words = "".join(ElementTree.fromstring(tab.download("SVG")).itertext())
    assert "Momentum" in words
    assert "Loss above" not in words or tab.page.get_by_text("Loss above").first.is_visible()
