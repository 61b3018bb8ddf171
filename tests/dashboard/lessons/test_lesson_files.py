"""Lesson files of both versions."""

import json
import re
from pathlib import Path

import pytest

from mlscope.dashboard.lessons.cards import derivation, step_card
from mlscope.dashboard.lessons.lesson import END, Lesson, Step
from mlscope.dashboard.lessons.lesson_file import MAX_LESSON_BYTES, read_lesson
from mlscope.dashboard.lessons.playlist import Playlist, read_playlist, write_playlist
from mlscope.dashboard.lessons.question import Question
from mlscope.dashboard.session.playlists import filled_card, rehearse
from mlscope.dashboard.session.workspace import Workspace
from mlscope.dashboard.views.catalogue import find_view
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
    assert (lesson.title, lesson.view, lesson.settings) == ("A bowl", "optimization/descent", expected)
    assert lesson.steps == (
        Step("Where does it *end*?", "At the bottom.", ask=Question("place"), controls=("learning_rate",)),
    )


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


STEPS = r"""+++
version = 2
view = "optimization/line"
panels = ["data"]
spotlight = ["data"]

[settings]
sample = "five_points"
steps = 1
+++

# Steps

The data.

## A line
+++
tracks = ["data"]
frame = 0
line = 'a = @{slope:.2f}'
settings.learning_rate = 0.01
+++
```python
## a comment
```

## Its squares
+++
add = ["data/squares"]
line = '\lit{b} = @{intercept}'
settings.steps = ""
+++

## A question
+++
tracks = "all"
frame = "end"
[ask]
kind = "number"
answers = [{ value = 0.7, within = 0.1, right = true }, { value = [1, inf], say = "Too steep." }]
+++
What slope?
### Explanation
It is @{least_squares.slope}.

## Words alone
+++
panels = []
+++
The end.
"""


def test_steps_keep_the_picture_of_the_step_before_but_not_its_emphasis():
    lesson = rehearse(Workspace(), read_lesson(STEPS.encode()))
    assert [(step.heading, step.tracks, step.frame, step.spotlight) for step in lesson.steps] == [
        ("", None, None, ("data",)),
        ("A line", ("data",), 0, ()),
        ("Its squares", ("data", "data/squares"), 0, ()),
        ("A question", None, END, ()),
        ("Words alone", None, END, ()),
    ]
    assert [lesson.has_picture(step) for step in lesson.steps] == [True] * 4 + [False]
    assert [len(derivation(lesson, place)) for place in range(5)] == [0, 1, 2, 0, 0]
    assert lesson.settings_at(lesson.steps[3]) == {"sample": "five_points", "learning_rate": "0.01"}
    assert read_playlist(write_playlist(Playlist(lessons=(lesson,)))).lessons == (lesson,)


def test_a_line_keeps_the_numbers_of_its_own_settings():
    steps = [Step("", line="@{settings.steps}", settings=changes) for changes in ({"steps": "3"}, {}, {})]
    lesson = Lesson("Lines", "optimization/line", {"steps": "5"}, tuple(steps), markdown=True)
    view, moved = find_view(lesson.view), {"steps": "7"}  # the student has changed a control
    card = filled_card(Workspace(), lesson, 2, view.scene(moved), view.settings(moved))
    assert re.findall(r"\d", str(card["lines"])) == ["3", "7", "7"]


def test_only_the_key_of_a_question_gives_its_answer_away():
    card = step_card(read_lesson(STEPS.encode()), 3, lambda _: {"least_squares": {"slope": 0.625}})
    for secret in ["0.625", "0.8", "Too steep", "right"]:
        assert secret in json.dumps(card)
        assert secret not in json.dumps(card | {"key": None})


@pytest.mark.parametrize(
    "old, new, cause",
    [
        ("version = 2", "version = 3", "Upgrade mlscope"),
        ("version = 2", "", "Put version = 2"),
        ("steps = 1", 'steps = "many"', "Step 1: .*steps cannot be"),
        ("0.01", "-1", "Step 2: .*learning_rate"),
        ('panels = ["data"]', 'panels = ["date"]', "no panel “date”. It has data, "),
        ("data/squares", "bowl/squares", "Step 3: .*no track “bowl/squares”"),
        ('tracks = ["data"]', "", "Step 3: To add tracks"),
        ("frame = 0", "frame = 9", "Step 2: There is no frame 9"),
        ("frame = 0", "frame = -2", "count from 0"),
        ("@{intercept}", "@{intercep}", "no “intercep”.*intercept"),
        ("The end.", "@{slope}", "slide of text has no run"),
        ("## A line\n", "## A line\nWords.\n", "Step 2: .*straight under its heading"),
        ('"number"', '"essay"', "kinds are choice, number, place"),
        ('"number"', '"choice"', "Answer 1: There is no field “value”"),
        ("[1, inf]", "[2, 1]", "Answer 2: No number fits"),
        ("0.7,", "nan,", "No number fits"),
        ("0.7,", '"0.7",', "must be a number"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_step_that_could_not_be_shown_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(InputError, match=cause):
        rehearse(Workspace(), read_lesson(STEPS.replace(old, new).encode()))


def test_a_version_1_text_has_no_blanks_and_no_steps():
    lesson = read_lesson(WRITTEN.replace("Where does it *end*?", "@{x} costs $5 or $6\n\n## Hint").encode())
    assert step_card(lesson, 0)["text"] == [("p", {}, ["@{x} costs $5 or $6"]), ("p", {}, ["## Hint"])]


def test_the_guides_examples_are_lessons_that_run():
    guide = (Path(__file__).parents[3] / "docs" / "lessons.md").read_text("utf-8")
    examples = re.findall(r"```markdown\n(.*?)```", guide, re.DOTALL)
    first, *_ = (rehearse(Workspace(), read_lesson(text.encode())) for text in examples)
    assert find_view(first.view).scene(first.settings).results()["runs"][0]["position"] == pytest.approx([0])
