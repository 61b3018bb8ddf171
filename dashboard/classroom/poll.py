"""One thing that the room is asked, and the room's replies. A reply is a few numbers, as in lessons/question.py."""

import math
import re
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from ...engine.data.wording import quoted
from ...engine.errors import InputError
from ..lessons.question import CHOICE, NUMBER, PLACE

MOST_ANSWERS, MOST_ROUNDS, LARGEST_NUMBER = 1000, 5, 1e15

Reply: TypeAlias = list[float]

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.ASCII | re.IGNORECASE)
_THOUSANDS_OR_DECIMAL = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


@dataclass
class Poll:
    """Every field is plain JSON, so that the room can be kept in a file."""

    key: str  # a lesson's step has the same one each time that it is shown
    purpose: Literal["lesson", "quick", "table", "race"]
    cards: list[dict[str, Any]]  # one for each part of the reply, as lessons/cards.py makes them
    labels: list[str]  # each part's question, as plain text
    choices: list[list[str]]  # each part's choices, as plain text
    view: str = ""
    texts: dict[str, str] = field(default_factory=dict)  # the settings of a race
    hides: bool = False  # a quick question hides the run until the reveal
    window: list[float] = field(default_factory=list)  # left, right, bottom, top: a place is kept within it
    answer: list[list[float | None]] | None = None  # the box of the right replies; None is an open end
    outcomes: dict[str, str] = field(default_factory=dict)  # after a race, how each device's descent ended
    phase: Literal["open", "closed", "revealed"] = "open"
    rounds: list[dict[str, Reply]] = field(default_factory=lambda: [{}])  # each vote's replies, by device

    @property
    def kinds(self) -> list[str]:
        return [card["ask"]["kind"] for card in self.cards]

    @property
    def replies(self) -> dict[str, Reply]:
        return self.rounds[-1]

    def last_reply(self, device: str) -> Reply | None:
        return next((replies[device] for replies in reversed(self.rounds) if device in replies), None)

    def vote(self, device: str, parts: object) -> None:
        """`parts` has a choice's place, a number as it was typed, or [x, y], for each card."""
        if self.phase != "open":
            raise InputError("The vote closed before this answer arrived.")
        if device not in self.replies and len(self.replies) >= MOST_ANSWERS:
            raise InputError(f"This question already has {MOST_ANSWERS:,} answers, which is the limit.")
        self.replies[device] = self.read(parts)

    def read(self, parts: object) -> Reply:
        if not isinstance(parts, list) or len(parts) != len(self.cards):
            raise InputError("That is not an answer to this question.")
        return [value for each in zip(self.kinds, self.choices, parts, strict=True) for value in self._part(*each)]

    def _part(self, kind: str, choices: list[str], part: object) -> Reply:
        if kind == CHOICE and type(part) is int and 0 <= part < len(choices):
            return [part]
        if kind == NUMBER and isinstance(part, str):
            return [typed_number(part)]
        if kind == PLACE and isinstance(part, list) and len(part) == 2 and all(map(_is_number, part)):
            left, right, bottom, top = self.window or [-math.inf, math.inf] * 2
            return [float(min(max(part[0], left), right)), float(min(max(part[1], bottom), top))]
        raise InputError(f"That is not an answer to a question that asks for a {kind}.")

    def close(self) -> None:
        """A later vote that nobody took part in is forgotten."""
        self.rounds = [replies for replies in self.rounds if replies] or [{}]
        self.phase = "closed"

    def again(self) -> None:
        """A table or a race takes more answers. Any other question gets a fresh vote, to set beside the last."""
        if self.purpose in ("lesson", "quick") and self.replies:
            if len(self.rounds) >= MOST_ROUNDS:
                raise InputError(f"A question can be put to the vote {MOST_ROUNDS} times at most.")
            self.rounds.append({})
        self.phase = "open"


def typed_number(text: str) -> float:
    """Many phones offer only a comma for the decimal point."""
    tidy = text.strip().replace("−", "-").replace("–", "-")
    if _THOUSANDS_OR_DECIMAL.fullmatch(tidy):
        raise InputError(f"{tidy} could mean {tidy.replace(',', '')} or {tidy.replace(',', '.')}. Type one of those.")
    if not _NUMBER.fullmatch(tidy):
        raise InputError(f"{quoted(text)} is not a number. Type one such as 12 or -0.5.")
    if abs(value := float(tidy.replace(",", "."))) > LARGEST_NUMBER:
        raise InputError(f"{quoted(text)} is too large. The limit is {LARGEST_NUMBER:.0e}.")
    return value


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= 1e300
