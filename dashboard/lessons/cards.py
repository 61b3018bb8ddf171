"""Lessons as the player takes them. What gives a step's answer away is all under its `key`."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from itertools import takewhile
from typing import Any, TypeAlias

from ...engine.errors import InputError
from .lesson import Lesson, Step
from .numbers import BLANK, UNKNOWN, spelled
from .prose import formula, prose
from .question import CHOICE
from .records import ends

Facts: TypeAlias = Callable[[Step], Mapping[str, Any]]  # those of a step's run

_STAGING = "controls", "panels", "tracks", "hide", "spotlight", "frame", "play", "bare"


def lesson_card(lesson: Lesson) -> dict[str, Any]:
    steps = [step_card(lesson, place) for place in range(len(lesson.steps))]
    return {"title": lesson.title, "chapter": lesson.chapter, "view": lesson.view, "steps": steps}


def step_card(lesson: Lesson, place: int, facts: Facts | None = None) -> dict[str, Any]:
    """Without `facts`, or where a changed setting took one away, a blank shows dots."""

    def number_in(step: Step, blank: re.Match[str]) -> str:
        try:
            return spelled(blank, facts(step)) if facts else UNKNOWN
        except InputError:
            return UNKNOWN

    step = lesson.steps[place]
    fill = partial(number_in, step)
    card = {name: getattr(step, name) for name in _STAGING} | {
        "heading": step.heading,
        "text": prose(step.text, lesson.markdown, fill),
        "lines": [formula(each.line, partial(number_in, each)) for each in derivation(lesson, place)],
        "picture": lesson.has_picture(step),
        "changes": dict(step.settings),
        "conceals": step.conceals,
    }
    key: dict[str, Any] = {"explanation": prose(step.explanation, lesson.markdown, fill)}
    if ask := step.ask:
        choices = [prose(answer.text, lesson.markdown) for answer in ask.answers if ask.kind == CHOICE]
        card["ask"] = {"kind": ask.kind, "choices": choices, "unit": ask.unit, "panel": ask.panel}
        key["otherwise"] = prose(ask.otherwise, lesson.markdown, fill)
        key["answers"] = [
            {"box": list(map(ends, answer.box)), "right": answer.right, "say": prose(answer.say, lesson.markdown, fill)}
            for answer in ask.answers
        ]
    return card | {"key": key}


def derivation(lesson: Lesson, place: int) -> list[Step]:
    """The steps whose lines this one shows: itself, after those that lead up to it without a break."""
    return list(takewhile(lambda step: step.line, lesson.steps[place::-1]))[::-1]


def blanks(lesson: Lesson, place: int, earlier_lines: bool = True) -> list[re.Match[str]]:
    """All that the step's card takes from a run."""
    step = lesson.steps[place]
    lines = [each.line for each in (derivation(lesson, place) if earlier_lines else [step])]
    return [blank for text in [*lines, *written(step) * lesson.markdown] for blank in BLANK.finditer(text)]


def written(step: Step) -> list[str]:
    feedback = [step.ask.otherwise, *(answer.say for answer in step.ask.answers)] if step.ask else []
    return [step.text, step.explanation, *feedback]
