"""Lessons in the player."""

import hashlib
from collections.abc import Mapping

from ..lessons.lesson import Lesson
from ..lessons.lesson_file import course
from .player import show_player
from .tab import tab_workspace


def play_lessons(lessons: Mapping[str, Lesson], first: str) -> None:
    """`lessons` are by the names that they have in the address."""
    tab_workspace().on_show = list(lessons.values())
    cards = [
        {
            **lesson.card(),
            "name": name,
            "view": lesson.view,
            "texts": dict(lesson.settings),
            "controls": lesson.controls,
            "own": name not in course(),
        }
        for name, lesson in lessons.items()
    ]
    # The player reads its lessons once, so another list needs another player.
    key = "player-lessons-" + hashlib.sha256(repr(cards).encode()).hexdigest()[:12]
    place = list(lessons).index(first)
    show_player(key, lessons=cards, place=place, view=cards[place]["view"], texts=cards[place]["texts"])
