"""The built-in course: every step runs, and every number that it states is the engine's."""

import json
import re
from importlib import import_module

import numpy as np
import pytest

from mlscope.dashboard.lessons.cards import lesson_card
from mlscope.dashboard.lessons.concepts import concepts
from mlscope.dashboard.lessons.course import chapters, course
from mlscope.dashboard.lessons.numbers import BLANK
from mlscope.dashboard.lessons.question import CHOICE, judge
from mlscope.dashboard.scene import Plot
from mlscope.dashboard.session.playlists import rehearse, spelled_out
from mlscope.dashboard.session.workspace import Workspace
from mlscope.dashboard.views.catalogue import find_view

from .claims import run_of

WORDS = "zero two three four five six seven eight nine ten eleven twelve twenty hundred thousand twice half"
NUMBER = re.compile(rf"(?:(?<![\d\w])−)?(?<![A-Za-z])\d(?:,\d{{3}}|\d)*(?:\.\d+)?%?|\b(?i:{WORDS.replace(' ', '|')})\b")
UNSTATED = re.compile(rf"{BLANK.pattern}|```[\s\S]*?```|`.*?`|\$\$[^$]+\$\$|\$[^$]+\$|^\d+\. |\]\(\S+\)", re.MULTILINE)
RELEASED = """speed-limit fastest-rate fixed-stride stride-by-slope watershed flat-ground raw-units change-of-units
minibatches softmax perfect-score penalty through-the-origin xor xor-feature xor-kernel xor-learned
colour-codes small-tree diagonal turned counting-evidence empty-count cookies divisor standard-error
capacity more-data overlap best-learner file-order pure-noise converged moons few-colours shuffled-pixels
wine-units wine-standardised flat-digits denoising empty-space string more-neighbours"""

every_lesson = pytest.mark.parametrize(
    "chapter, name", [(chapter, name) for chapter, each in chapters().items() for name in each.lessons]
)


def from_the_engine(chapter, table, name):
    claims = getattr(import_module(f".claims.{chapter.replace('-', '_')}", __package__), table)
    return claims[name](run_of(name)) if name in claims else []


def stated(lesson):
    """Its words, without what the run fills in. Only an explained question must write its numbers in digits."""
    parts = [lesson.title]
    for step in lesson.steps:
        words = f"{step.heading}\n{step.text}\n{step.explanation}"
        parts.append(words if step.explanation else in_digits_only(words))
    for ask in filter(None, (step.ask for step in lesson.steps)):
        parts += map(in_digits_only, [*(answer.say for answer in ask.answers), ask.otherwise])
    return UNSTATED.sub(" ", "\n".join(parts))


def in_digits_only(text):
    return NUMBER.sub(lambda number: "" if number[0].isalpha() else number[0], text)


def disagreements(text, claims):
    """What is wrong with the numbers in `text`. A decimal may be rounded; a whole number must be exact, to 1e-4."""
    values = [claim for claim in claims if not isinstance(claim, bool | np.bool_)]
    faults = [f"statement {at} is false" for at, claim in enumerate(claims) if claim is False or claim is np.False_]
    stated = NUMBER.findall(text)
    if len(stated) != len(values):
        return [*faults, f"the text states {stated}, but the claims are {values}"]
    for word, value in zip(stated, values, strict=True):
        digits = word.removesuffix("%").replace(",", "").replace("−", "-")
        if digits.isalpha():
            faults.append(f"write {word} in digits, so that it can be checked")
            continue
        decimals = len(digits.partition(".")[2])
        allowed = 0.50001 * 10**-decimals if decimals else 1e-4 * max(abs(float(digits)), 1)
        if abs(float(digits) - value * (100 if word.endswith("%") else 1)) > allowed:
            faults.append(f"{word} should be {value}")
    return faults


@every_lesson
def test_every_number_in_a_lesson_is_the_engines(chapter, name):
    assert disagreements(stated(course()[name]), from_the_engine(chapter, "CLAIMS", name)) == []


@every_lesson
def test_the_engines_answer_is_judged_right(chapter, name):
    asked = [step.ask for step in course()[name].steps if step.ask and step.ask.answers and step.ask.kind != CHOICE]
    replies = from_the_engine(chapter, "ANSWERS", name)
    assert [judge(ask, reply).right for ask, reply in zip(asked, replies, strict=True)] == [True] * len(asked)


@every_lesson
def test_every_step_can_be_shown_and_its_controls_work(chapter, name):
    lesson = rehearse(Workspace(), course()[name])
    assert "untypeset" not in json.dumps(lesson_card(lesson))
    assert {concept for step in lesson.steps for concept in step.teaches} <= {each.name for each in concepts()}
    for step in filter(lesson.has_picture, lesson.steps):
        view, texts = find_view(lesson.view), lesson.settings_at(step)
        settings, scene = view.settings(texts), view.scene(texts)
        assert [key for key in step.controls if settings.declared[key].hidden or not settings.applies(key)] == []
        given = any(track.given for plot in scene.panels if isinstance(plot, Plot) for track in plot.tracks)
        assert given or step.tracks or not step.conceals, "the question has no picture"
        assert view.scene(spelled_out(lesson).settings_at(step)).captions == scene.captions


def test_each_name_means_one_lesson_and_released_links_still_lead_to_theirs():
    assert len(course()) == sum(len(chapter.lessons) for chapter in chapters().values())
    assert [name for name in RELEASED.split() if not course()[name].view] == []


@pytest.mark.parametrize(
    "text, claims",
    [
        ("It takes 12 steps, not 13.", [12]),
        ("It takes twelve steps.", []),
        ("It takes 12 steps.", [12.4]),
        ("It ends at −0.125.", [0.125]),
        ("It scores 93.8%.", [0.9386]),
        ("It never arrives.", [np.False_]),
    ],
)
def test_an_unchecked_or_wrong_number_is_noticed(text, claims):
    assert len(disagreements(text, claims)) == 1
