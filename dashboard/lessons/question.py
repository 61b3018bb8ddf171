"""A question that takes an answer, and the one rule that judges it.

Every reply is a few numbers: a choice is (its place,), a number is (itself,), and a place on the plot is (x, y).
Every answer that the writer foresaw is a box around such numbers, so to judge is only to compare.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ...engine.data.wording import quoted
from ...engine.errors import InputError
from .fields import check_text

CHOICE, NUMBER, PLACE = KINDS = "choice", "number", "place"
MAX_ANSWERS, MAX_FEEDBACK, MAX_NAME = 8, 500, 60

Span: TypeAlias = tuple[float, float]  # both ends belong to it
ANYWHERE: Span = (-math.inf, math.inf)


@dataclass(frozen=True)
class Answer:
    box: tuple[Span, ...]
    right: bool = False
    say: str = ""  # the feedback
    text: str = ""  # a choice's words


@dataclass(frozen=True)
class Question:
    """With no right answer it is a poll."""

    kind: str
    answers: tuple[Answer, ...] = ()  # the first that holds a reply is the one that counts
    otherwise: str = ""  # the feedback on a reply that none holds
    unit: str = ""  # of a number
    panel: str = ""  # the plot on which to mark a place; by default, any

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(f"There is no kind of question {quoted(self.kind)}. The kinds are {', '.join(KINDS)}.")
        if len(self.answers) > MAX_ANSWERS:
            raise InputError(f"A question lists at most {MAX_ANSWERS} answers, not {len(self.answers)}.")
        if self.kind == CHOICE and len(self.answers) < 2:
            raise InputError("A choice needs at least 2 answers to choose from.")
        check_text("unit", self.unit, MAX_NAME)
        check_text("panel's name", self.panel, MAX_NAME)
        check_text("feedback", self.otherwise, MAX_FEEDBACK)
        for answer in self.answers:
            check_text("feedback", answer.say, MAX_FEEDBACK)
            check_text("text of a choice", answer.text, MAX_FEEDBACK, required=self.kind == CHOICE)


class Verdict(NamedTuple):
    right: bool | None  # None in a poll
    say: str


def judge(question: Question, reply: Sequence[float]) -> Verdict:
    if len(reply) != (2 if question.kind == PLACE else 1) or not all(map(math.isfinite, reply)):
        raise InputError(f"That is not an answer to a question that asks for a {question.kind}.")
    wrong = False if any(answer.right for answer in question.answers) else None
    for answer in question.answers:
        if all(low <= value <= high for value, (low, high) in zip(reply, answer.box, strict=True)):
            return Verdict(answer.right or wrong, answer.say)
    return Verdict(wrong, question.otherwise)
