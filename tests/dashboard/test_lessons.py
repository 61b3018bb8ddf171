"""Lesson files, their words, and the built-in course."""

import re
from itertools import groupby
from pathlib import Path

import pytest

from mlscope.dashboard.lessons.lesson_file import MAX_LESSON_BYTES, course, read_lesson
from mlscope.dashboard.lessons.prose import paragraphs
from mlscope.dashboard.scene import Grid
from mlscope.dashboard.session.playlists import spelled_out
from mlscope.dashboard.views.catalogue import TOPICS, find_view
from mlscope.engine.errors import InputError

WRITTEN = """+++
view = "optimization/descent"
controls = ["learning_rate"]
guess = true

[settings]
formula = "x^2 + 3y^2"
start = [2, -1.5]
adam.learning_rate = 0.25
balance = false
+++

# A bowl

Where does it *end*?

## Explanation

At the bottom.
"""


def test_a_lesson_file_gives_its_settings_as_a_link_spells_them():
    lesson = read_lesson(WRITTEN.encode()).checked()
    expected = {"formula": "x^2 + 3y^2", "start": "2,-1.5", "adam.learning_rate": "0.25", "balance": "false"}
    assert (lesson.view, lesson.settings, lesson.controls) == ("optimization/descent", expected, ("learning_rate",))
    assert lesson.card() == {
        "title": "A bowl",
        "question": [[("", "Where does it "), ("em", "end"), ("", "?")]],
        "explanation": [[("", "At the bottom.")]],
        "guess": True,
    }


def test_a_file_as_another_editor_saves_it_is_the_same_lesson():
    untidy = "\n" + WRITTEN.replace("+++\n", "+++ \n").replace("## Explanation", "## EXPLANATION ")
    assert read_lesson(untidy.replace("\n", "\r\n").encode("utf-8-sig")) == read_lesson(WRITTEN.encode())


@pytest.mark.parametrize(
    "old, new, cause",
    [
        ("+++\nview", "view", r"two lines of \+\+\+"),
        ('"x^2 + 3y^2"', "x^2", "not valid TOML.*line 7"),
        ("guess", "gues", "no field “gues”"),
        ("guess = true", 'guess = "yes"', "guess must be true or false"),
        ("[2, -1.5]", "[[2, -1.5]]", "“start” must be"),
        ("balance", "balanse", "no setting “balanse”"),
        ('["learning_rate"]', '["speed"]', "no setting “speed”"),
        ("/descent", "/ascent", "no view"),
        ("# A bowl", "A bowl", "title"),
        ("## Explanation", "## Answer", "## Explanation"),
        ("Where does it *end*?", "", "question is empty"),
        ("At the bottom.", "a" * 2001, "limit is 2,000"),
        ("At the bottom.", "a" * MAX_LESSON_BYTES, "limit of 200 kB"),
        ("bowl", "b\udcf6wl", "UTF-8"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_faulty_lesson_file_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(InputError, match=cause):
        read_lesson(WRITTEN.replace(old, new).encode(errors="surrogateescape")).checked()


def test_markdown_gives_emphasis_and_code_and_leaves_the_rest_as_text():
    hostile = "<b>x</b> ![a](http://b) [c](d) &amp;"
    assert paragraphs(f"**Yes**, `a*b`\nand η = 1.\n\n{hostile}", markdown=True) == [
        [("strong", "Yes"), ("", ", "), ("code", "a*b"), ("", " and η\xa0=\xa01.")],
        [("", hostile)],
    ]


def test_typed_text_keeps_its_asterisks():
    assert paragraphs("x**2 + y**2\n2*x*y", markdown=False) == [[("", "x**2 + y**2")], [("", "2*x*y")]]


def test_the_guides_example_is_a_lesson_that_runs():
    guide = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text("utf-8")
    lesson = read_lesson(re.search(r"```markdown\n(.*?)```", guide, re.DOTALL)[1].encode()).checked()
    assert find_view(lesson.view).scene(lesson.settings).results()["runs"][0]["position"] == pytest.approx([0])


def test_the_course_takes_each_topic_in_turn():
    topics = [topic for topic, _ in groupby(lesson.view.partition("/")[0] for lesson in course().values())]
    assert sorted(topics) == sorted(TOPICS)
    assert len({lesson.title for lesson in course().values()}) == len(course()) >= 20


@pytest.mark.parametrize("name", course())
def test_a_lesson_has_a_picture_to_ask_about_and_controls_that_work(name):
    lesson = course()[name].checked()
    view = find_view(lesson.view)
    settings, scene = view.settings(lesson.settings), view.scene(lesson.settings)
    assert [key for key in lesson.controls if settings.declared[key].hidden or not settings.applies(key)] == []
    plots = [panel for panel in scene.panels if not isinstance(panel, Grid)]
    assert any(track.given for plot in plots for track in plot.tracks)
    assert view.scene(spelled_out(lesson).settings).captions == scene.captions
