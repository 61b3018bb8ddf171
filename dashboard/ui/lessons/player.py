"""Lessons in the player."""

import hashlib
from collections.abc import Mapping
from functools import cache
from typing import Any

from ...lessons.cards import lesson_card
from ...lessons.course import course
from ...lessons.lesson import Lesson
from ..player import show_player
from ..tab import tab_workspace


def play_lessons(lessons: Mapping[str, Lesson], first: str, step: str) -> None:
    """`lessons` are by the names that they have in the address, where steps count from 1."""
    tab_workspace().on_show = list(lessons.values())
    key, cards = _course() if lessons is course() else _cards(lessons)
    steps = [str(number + 1) for number in range(len(lessons[first].steps))]
    place, at = list(lessons).index(first), steps.index(step) if step in steps else 0
    show_player(key, lessons=cards, place=place, step=at, view="", texts={})


@cache
def _course() -> tuple[str, list[dict[str, Any]]]:
    return _cards(course())


def _cards(lessons: Mapping[str, Lesson]) -> tuple[str, list[dict[str, Any]]]:
    """The player reads its lessons once, so another list needs another key."""
    cards = [
        lesson_card(lesson) | {"name": name, "own": name not in course(), "texts": dict(lesson.settings)}
        for name, lesson in lessons.items()
    ]
    return "player-lessons-" + hashlib.sha256(repr(cards).encode()).hexdigest()[:12], cards


def preview_lesson(lesson: Lesson, step: int) -> None:
    tab_workspace().on_show = [lesson]
    key, cards = _cards({"": lesson})
    show_player(f"{key}-{step}", lessons=cards, place=0, step=step, view="", texts={}, preview=True)
