"""A lesson's text, the numbers that its run fills in, and the judging of an answer."""

import math

import pytest

from mlscope.dashboard.lessons.numbers import BLANK, spelled
from mlscope.dashboard.lessons.prose import formula, prose
from mlscope.dashboard.lessons.question import judge
from mlscope.dashboard.lessons.records import question_record, read_question
from mlscope.dashboard.views.catalogue import find_view
from mlscope.engine.errors import InputError

FACTS = {"runs": [{"value": -0.00012}, {"value": 1234.5}], "share": 0.928, "name": "*a* <b>", "lost": None}
NUMBER = {
    "kind": "number",
    "otherwise": "No.",
    "answers": [{"value": 0.7, "within": 0.1, "right": True}, {"value": [0.8, math.inf], "say": "High."}],
}
PLACE = {"kind": "place", "answers": [{"x": 1, "y": 2, "within": 0.5, "right": True}, {"x": 1, "say": "Lower."}]}
CHOICE = {"kind": "choice", "answers": [{"text": "A", "say": "Not A."}, {"text": "B", "right": True}]}


def markup(nodes):
    return "".join(
        node if isinstance(node, str) else f"<{' '.join([node[0], *node[1].values()])}>{markup(node[2])}</>"
        for node in nodes
    )


@pytest.mark.parametrize(
    "text, expected",
    [
        ("**Yes**, `a*b`\nand η = 1.", "<p><strong>Yes</>, <code>a*b</> and η\xa0=\xa01.</>"),
        ("So:\n- one\n- *two*", "<p>So:</><ul><li>one</><li><em>two</></></>"),
        ("3. three\n4. four", "<ol 3><li>three</><li>four</></>"),
        ("[a](https://b.example)", "<p><a https://b.example _blank noopener noreferrer>a</></>"),
        ("$x_1$", "<p><math><mrow><msub><mi>x</><mn>1</></></></></>"),
        (r"$x^$", r"<p><code.untypeset This is not valid LaTeX.>x^</></>"),
        (r"$\nope$", r"<p><code.untypeset This is not valid LaTeX.>\nope</></>"),
        ("```\nif a:\n    b\n```", "<pre>if a:\n    b</>"),
    ],
)
def test_markdown_and_latex(text, expected):
    assert markup(prose(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "<b>x</b> <script>y</script> &amp;",
        "![a](http://b.example/c.png)",
        "[a](javascript:b) [c](data:text/html,d) [e](/f) [g](//h) <mailto:i@j.example>",
        "x**2 + y**2 - 2*x*y",
        "It costs $5, or $6 with tax.",
    ],
)
def test_all_else_stays_the_text_that_was_typed(text):
    assert prose(text) == [("p", {}, [text])]


def test_latex_can_light_a_term_but_not_link_style_or_hold_markup():
    line = markup(formula(r"\lit{a} \href{http://b.example}{c} \style{background:url(d)}{e} \text{<i>}"))
    assert "ms-term" in line
    assert "<mtext><i></>" in line
    assert not [word for word in ["example", "url"] if word in line]


def filled(blank):
    settings = find_view("optimization/descent").settings({"adam.learning_rate": "0.25", "start": "3"})
    return spelled(BLANK.fullmatch(blank), FACTS | {"settings": settings})


@pytest.mark.parametrize(
    "blank, expected",
    [
        ("@{runs.0.value}", "−0.00012"),
        ("@{runs.0.value:.2f}", "0.00"),
        ("@{runs.-1.value:,}", "1,234.5"),
        ("@{share : .1%}", "92.8%"),
        ("@{-settings.start.0^2 * (1 - settings.adam.learning_rate):+.2f}", "−6.75"),
        ("@{runs.0.value^2 / 1e-8}", "1.44"),
    ],
)
def test_a_blank_is_filled_from_the_run(blank, expected):
    assert filled(blank) == expected


@pytest.mark.parametrize(
    "blank", ["runs", "runs.2.value", "lost", "share:999999d", "1/0", "9^9^9", "name*2", "share(1)", "(-1)^0.5", "'a'"]
)
def test_a_blank_that_comes_to_no_number_is_named(blank):
    with pytest.raises(InputError, match="cannot be filled in"):
        filled(f"@{{{blank}}}")


def test_a_filled_word_stays_text():
    assert prose("@{name}!", fill=lambda blank: spelled(blank, FACTS)) == [("p", {}, ["*a* <b>!"])]


@pytest.mark.parametrize(
    "record, reply, verdict",
    [
        (NUMBER, [0.6], (True, "")),
        (NUMBER, [0.8], (True, "")),
        (NUMBER, [0.81], (False, "High.")),
        (NUMBER, [0.59], (False, "No.")),
        (PLACE, [1.5, 1.5], (True, "")),
        (PLACE, [1, 9], (False, "Lower.")),
        (CHOICE, [0], (False, "Not A.")),
        (CHOICE, [1], (True, "")),
        ({"kind": "place"}, [0, 0], (None, "")),
    ],
)
def test_the_first_answer_that_holds_a_reply_judges_it(record, reply, verdict):
    question = read_question(record)
    assert judge(question, reply) == verdict
    assert read_question(question_record(question)) == question


@pytest.mark.parametrize("reply", [[], [1, 2], [math.nan]])
def test_a_reply_of_the_wrong_shape_is_refused(reply):
    with pytest.raises(InputError, match="not an answer"):
        judge(read_question(NUMBER), reply)
