"""A live class, with a presenter and phone-sized pages, on loopback only."""

import csv
import io
import re

import pytest
from playwright.sync_api import expect

from mlscope.tests.classes import class_server

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
PLACE, NUMBER, CHOICE = (f"lessons?lesson=recipe&step={step}" for step in (3, 6, 8))
MARKS = b"name,hours,mark,email\n" + b"".join(b"Ann%d,%d,%d,a%d@x.org\n" % (n, n % 9, 40 + n, n) for n in range(30))


@pytest.fixture(scope="module")
def server(lecture):
    return lecture.root


@pytest.fixture(scope="module")
def lecture(tmp_path_factory):
    with class_server(tmp_path_factory.mktemp("state")) as started:
        yield started


class Room:
    def __init__(self, lecture, new_tab):
        self.lecture, self.new_tab = lecture, new_tab
        self.tab = new_tab(lecture.root)
        self.page = self.tab.page
        self.page.goto(lecture.presenter_link)
        self.answered = self.page.get_by_test_id("answered")
        self.results = self.page.get_by_test_id("results")

    def present(self, address):
        self.tab.open(address)
        self.page.get_by_role("button", name="Present").click()
        expect(self.page.get_by_test_id("join-code")).to_be_visible()
        self.page.keyboard.press("PageDown")
        expect(self.page.get_by_role("dialog")).to_be_hidden()

    def phone(self):
        tab = self.new_tab(self.lecture.root, **PHONE)
        tab.heard, tab.fetched = [], []
        tab.page.on("websocket", lambda line: line.on("framereceived", lambda text: tab.heard.append(text)))
        tab.page.on("requestfinished", lambda request: tab.fetched.append(request))
        tab.page.goto(self.lecture.link)
        return tab

    def click(self, key, vote):
        """Press a key of the clicker, and wait for the vote to be in this phase."""
        self.page.keyboard.press(key)
        expect(self.page.locator(".ms-app")).to_have_attribute("data-vote", vote)

    def press(self, name):
        self.page.get_by_test_id("class").get_by_role("button", name=name).click()

    def choose(self, item):
        self.press("Class…")
        self.page.get_by_role("dialog").get_by_role("button", name=item).click()

    def count(self, number):
        expect(self.answered).to_have_text(re.compile(f"^{number} of"))


@pytest.fixture
def room(lecture, new_tab):
    room = Room(lecture, new_tab)
    yield room
    room.page.keyboard.press("Escape")
    if room.page.get_by_test_id("class").is_visible():
        room.choose("Stop presenting")
        expect(room.page.get_by_role("button", name="Present")).to_be_visible()


def weight(phone):
    return sum(request.sizes()["responseBodySize"] for request in phone.fetched)


def tap(phone, panel, x, y):
    expect(phone.player).to_have_attribute("data-final", "true")
    phone.page.touchscreen.tap(*phone.pixel(panel, x, y))


def type_number(phone, text):
    phone.page.get_by_label("Your number").fill(text)
    phone.page.get_by_role("button", name="Send").click()


def test_a_choice_is_voted_on_twice_and_revealed_by_the_clicker(room):
    room.present(CHOICE)
    phones = [room.phone() for _ in range(3)]
    for phone, choice in zip(phones, ["The data", "The data", "The parameters"], strict=True):
        phone.page.get_by_label("The kind of model").tap()
        phone.page.get_by_label(choice).tap()
        expect(phone.page.get_by_text("Your answer is in")).to_be_visible()
    room.count(3)
    expect(room.results).to_be_hidden()
    room.click("PageDown", "closed")
    expect(room.results.locator(".ms-tally b")).to_have_text(["67%", "33%", "0%"])
    room.click("PageUp", "open")
    for phone, choice in zip(phones, ["The data", "The parameters"], strict=False):
        expect(phone.page.get_by_text("Vote 2")).to_be_visible()
        phone.page.get_by_label(choice).tap()
    room.count(2)
    room.click("PageDown", "closed")
    expect(room.results.locator(".ms-tally b")).to_have_text(["67%", "50%", "33%", "50%", "0%", "0%"])
    expect(phones[0].page.get_by_text("The vote is closed")).to_be_visible()
    assert not re.search('"right"|never move|"answer"', "".join(phones[0].heard))
    room.click("PageDown", "revealed")
    expect(phones[0].page.locator(".ms-verdict")).to_contain_text("Not quite.Watch the dots")
    expect(phones[1].page.locator(".ms-verdict")).to_contain_text("Right.")
    assert weight(phones[0]) < 300_000
    assert not any("_stcore" in request.url or "plotly" in request.url for request in phones[0].fetched)
    assert room.lecture.secret not in room.page.url + room.page.content()
    with room.page.expect_download() as download:
        room.choose("Download the answers")
    rows = list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))
    assert sorted((row["vote"], row["right"]) for row in rows if row["choice"].startswith("The ")) == [
        ("1", "no"), ("1", "no"), ("1", "yes"), ("2", "no"), ("2", "yes"),
    ]  # fmt: skip


def test_numbers_make_a_dot_plot_and_outlive_a_reload_of_either_side(room):
    room.present(NUMBER)
    near, far = room.phone(), room.phone()
    box = near.page.get_by_label("Your number")
    assert box.get_attribute("inputmode") is None  # on iOS that would take the minus key away
    assert box.evaluate("box => parseFloat(getComputedStyle(box).fontSize)") >= 16
    type_number(near, "<b>4")
    expect(near.page.get_by_text("is not a number")).to_contain_text("<b>4")
    type_number(near, "3,5")
    type_number(far, "-2")
    room.count(2)
    near.page.reload()
    expect(box).to_have_value("3.5")
    room.page.reload()
    room.count(2)
    expect(room.page.locator(".ms-app")).to_have_attribute("data-vote", "open")
    room.click("PageDown", "closed")
    expect(room.results.locator(".ms-stack i")).to_have_count(2)
    room.click("PageDown", "revealed")
    expect(near.page.locator(".ms-nearness")).to_contain_text("The answer is 4. You said 3.5: 0.5 too low.")
    room.click("PageDown", "")
    expect(near.page.get_by_text("Eyes front")).to_be_visible()


def test_guesses_appear_on_the_lecturers_plot(room):
    room.present(PLACE)
    right, wrong = room.phone(), room.phone()
    tap(right, "data", 3, 5)
    tap(wrong, "data", 2, 4)
    room.count(2)
    assert weight(right) < 2_200_000
    area = room.tab.panel("data").locator("canvas").last.bounding_box()

    def is_marked(x, y):
        pixel = [place - area[start] for place, start in zip(room.tab.pixel("data", x, y), "xy", strict=True)]
        read = "(canvas, [x, y]) => canvas.getContext('2d').getImageData(x, y, 1, 1).data[3]"
        return room.tab.panel("data").locator("canvas").last.evaluate(read, pixel) > 0

    assert not is_marked(2.03, 4.9)
    tap(wrong, "data", 2.03, 4.9)
    expect(wrong.page.get_by_text("Your answer is in")).to_be_visible()
    assert not is_marked(2.03, 4.9)
    room.click("PageDown", "closed")
    assert is_marked(2.03, 4.9)
    room.click("PageDown", "revealed")
    expect(right.page.locator(".ms-verdict")).to_contain_text("Right.")
    expect(wrong.page.locator(".ms-nearness")).to_contain_text("too far left")


def test_a_quick_question_on_any_view(room):
    room.present("optimization")
    phone = room.phone()
    room.choose("Quick question")
    room.page.get_by_label("Question", exact=True).fill("Who wins? <i>")
    room.page.get_by_label("Choices, one a line").fill("Adam\n=1+1")
    room.page.get_by_role("button", name="Ask the room").click()
    expect(phone.page.get_by_text("Who wins? <i>")).to_be_visible()
    expect(room.tab.player).to_have_class(re.compile("ms-concealed"))
    phone.page.get_by_label("=1+1").tap()
    room.count(1)
    room.click("PageDown", "closed")
    room.results.get_by_role("button", name="=1+1").click()
    expect(phone.page.get_by_text("You were right.")).to_be_visible()
    expect(room.tab.player).not_to_have_class(re.compile("ms-concealed"))
    assert "'=1+1" in room.page.request.get(room.lecture.root + "mlscope/class/answers.csv").text()
    room.click("PageDown", "")
    room.choose("Quick question")
    room.page.get_by_label("Question", exact=True).fill("Where do they end?")
    room.page.get_by_label("A place on the plot").check()
    room.page.get_by_role("button", name="Ask the room").click()
    tap(phone, "map", 0.5, 0.5)
    room.count(1)
    room.click("PageDown", "closed")
    room.click("PageDown", "revealed")


def test_students_explore_and_are_called_back_and_an_upload_needs_a_yes(room):
    room.tab.open("estimation?view=fit")
    with room.tab.new_run():
        room.tab.upload("marks.csv", MARKS)
    room.page.get_by_role("button", name="Present").click()
    room.page.get_by_role("dialog").get_by_role("button", name="Close").click()
    phone = room.phone()
    room.press("Try it yourselves")
    expect(room.page.get_by_role("dialog")).to_contain_text("2 columns of marks.csv")
    room.page.get_by_role("button", name="No", exact=True).click()
    expect(room.page.get_by_text("Nothing was shared")).to_be_visible()
    expect(phone.page.get_by_text("Eyes front")).to_be_visible()
    room.press("Try it yourselves")
    room.page.get_by_role("button", name="Yes, share it").click()
    expect(phone.player).to_have_attribute("data-final", "true")
    assert phone.page.locator(".ms-caption").inner_text() == room.page.locator(".ms-caption").inner_text()
    expect(phone.page.get_by_role("button", name="Present")).to_be_hidden()
    room.press("Eyes front")
    expect(phone.page.get_by_test_id("phone")).to_contain_text("Eyes front")
    room.choose("Stop presenting")
    expect(phone.page.get_by_test_id("phone")).to_be_hidden()
    expect(phone.player).to_be_visible()


def test_the_class_is_the_data(room):
    room.present("optimization")
    phones = [room.phone() for _ in range(2)]
    room.choose("Collect points")
    for phone, place, group in zip(phones, (2, 7), "AB", strict=True):
        tap(phone, "class", place, place)
        phone.page.get_by_label(group, exact=True).tap()
    room.count(2)
    room.click("PageDown", "closed")
    room.press("Clustering")
    expect(room.page).to_have_url(re.compile("clustering.*upload=class.csv.*digest"))
    room.choose("Collect answers")
    room.page.get_by_role("button", name="Ask the room").click()
    for place, text in enumerate(["171", "40,5"]):
        phones[0].page.get_by_label("Your number").nth(place).fill(text)
    phones[0].page.get_by_label("Coffee").tap()
    phones[0].page.get_by_role("button", name="Send").click()
    room.count(1)
    table = room.page.request.get(room.lecture.root + "mlscope/class/table.csv").text()
    assert table == "Height (cm),Shoe size (EU),Tea or coffee?\n171,40.5,Coffee\n"


def test_the_rooms_descents_race(room):
    room.present("lessons?lesson=recipe")
    phones = [room.phone() for _ in range(2)]
    room.choose("Race")
    tap(phones[0], "race", 4, 3)
    tap(phones[1], "race", -3, -2)
    room.count(2)
    room.click("PageDown", "closed")
    room.click("PageDown", "revealed")
    expect(phones[0].page.locator(".ms-nearness")).to_contain_text("reached the minimum at (3, 2)")
    expect(phones[1].page.locator(".ms-nearness")).to_contain_text("(−3.78, −3.28)")
    expect(room.page.locator(".ms-caption", has_text="2 of 2 descents have arrived")).to_be_visible()


def test_a_share_link_asks_for_the_code_and_then_opens(lecture, new_tab):
    student = new_tab(**PHONE)
    for path in ["", "optimization", "class", "_stcore/health", "mlscope/samples/iris.png", "?join=wrong"]:
        assert student.page.request.get(lecture.root + path).status == 403
    student.page.goto(lecture.root + "optimization?view=descent&steps=7#optimizer=adam")
    student.page.get_by_label("join code").fill(f"{lecture.code[:3]} {lecture.code[3:]}".upper())
    student.page.keyboard.press("Enter")
    student.settle()
    assert student.number("frames") == 8
    assert student.linked()["optimizer"] == "adam"
    for private in ("answers.csv", "table.csv", "exhibit"):
        assert student.page.request.get(f"{lecture.root}mlscope/class/{private}").status == 403


def test_lessons_wait_for_the_reveal_and_the_lecturers_own_can_be_handed_out(room):
    room.tab.open("optimization")
    room.page.get_by_role("button", name="Share", exact=True).click()
    room.page.get_by_role("button", name="Save as a lesson").click()
    room.page.get_by_label("Title").fill("My own")
    room.page.get_by_label("Question, asked").fill("Where will it stop?")
    room.page.get_by_label("Students mark a guess").check()
    room.page.get_by_role("button", name="Add to my playlist").click()
    expect(room.page.get_by_text("Saved as lesson 1")).to_be_visible()
    room.page.goto(room.lecture.root + "lessons")
    room.page.get_by_role("link", name="My own").click()
    room.page.get_by_role("button", name="Present").click()
    room.page.get_by_role("dialog").get_by_role("button", name="Close").click()
    phone = room.phone()
    expect(phone.page.get_by_text("Where will it stop?")).to_be_visible()
    phone.page.goto(room.lecture.root + CHOICE)
    expect(phone.page.get_by_text("The lessons open again")).to_be_visible()
    phone.page.get_by_role("button", name="Back to the class").click()
    tap(phone, "map", 0.5, 0.5)
    room.count(1)
    room.choose("Hand out the lesson")
    expect(phone.page.get_by_test_id("lesson")).to_contain_text("My own")


def test_a_crash_of_the_server_loses_neither_the_question_nor_an_answer(new_tab, tmp_path):
    with class_server(tmp_path) as first:
        room = Room(first, new_tab)
        room.present(CHOICE)
        early, late = room.phone(), room.phone()
        early.page.get_by_label("The data").tap()
        room.count(1)
        expect(late.page.get_by_label("The data")).to_be_visible()
        while b'"cards"' not in b"".join(file.read_bytes() for file in tmp_path.glob("mlscope/*.json")):
            room.page.wait_for_timeout(50)
    expect(late.page.get_by_text("Reconnecting")).to_be_visible()
    late.page.get_by_label("The parameters").tap()
    expect(late.page.get_by_text("Sending")).to_be_visible()
    with class_server(tmp_path, port=first.port):
        room.count(2)
        room.click("PageDown", "closed")
        room.click("PageDown", "revealed")
        expect(late.page.locator(".ms-verdict")).to_contain_text("Right.")
        room.choose("End the class")
        room.page.get_by_role("dialog").get_by_role("button", name="End the class").click()
        expect(early.page.get_by_text("The class has ended")).to_be_visible()


def test_a_clicker_opens_the_class_menu_and_starts_a_race(room):
    room.present("optimization")
    for key in ["b", *["PageDown"] * 5, "PageUp"]:
        room.page.keyboard.press(key)
    expect(room.page.get_by_role("button", name="Race")).to_be_focused()
    room.click(".", "open")
    expect(room.page.get_by_test_id("exhibit")).to_contain_text("Drop a starting point")
