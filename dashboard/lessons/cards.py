"""Lessons as the player takes them. What gives a step's answer away is all under its `key`."""

import re
from collections.abc import Mapping
from itertools import takewhile
from typing import Any

from ...engine.errors import InputError
from .lesson import Lesson, Step
from .numbers import BLANK, UNKNOWN, spelled
from .prose import formula, prose
from .question import CHOICE
from .records import ends

_STAGING = "controls", "panels", "tracks", "hide", "spotlight", "frame", "play", "bare"


def lesson_card(lesson: Lesson) -> dict[str, Any]:
    steps = [step_card(lesson, place) for place in range(len(lesson.steps))]
    return {"title": lesson.title, "chapter": lesson.chapter, "view": lesson.view, "steps": steps}


def step_card(lesson: Lesson, place: int, facts: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """`facts` come from the step's run. Without them, or where a changed setting took one away, a blank shows dots."""

    def fill(blank: re.Match[str]) -> str:
        try:
            return spelled(blank, facts) if facts else UNKNOWN
        except InputError:
            return UNKNOWN

    step = lesson.steps[place]
    card = {name: getattr(step, name) for name in _STAGING} | {
        "heading": step.heading,
        "text": prose(step.text, lesson.markdown, fill),
        "lines": [formula(line, fill) for line in derivation(lesson, place)],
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


def public(card: Mapping[str, Any]) -> dict[str, Any]:
    """What a student may have of a step's card before the reveal."""
    return {name: value for name, value in card.items() if name != "key"}


def derivation(lesson: Lesson, place: int) -> list[str]:
    """A step's line, after those of the steps that lead up to it without a break."""
    return [step.line for step in takewhile(lambda step: step.line, lesson.steps[place::-1])][::-1]


def blanks(lesson: Lesson, place: int) -> list[re.Match[str]]:
    """All that the step's card takes from its run."""
    texts = written(lesson.steps[place]) if lesson.markdown else []
    return [blank for text in [*derivation(lesson, place), *texts] for blank in BLANK.finditer(text)]


def written(step: Step) -> list[str]:
    feedback = [step.ask.otherwise, *(answer.say for answer in step.ask.answers)] if step.ask else []
    return [step.text, step.explanation, *feedback]
