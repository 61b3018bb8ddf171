"""Opening the lesson files and playlists of earlier versions."""

from collections.abc import Mapping
from typing import Any

from ...engine.errors import InputError
from .fields import texts
from .lesson import MAX_TEXT, Step
from .question import PLACE, Question

VERSION = 2


def check_version(version: Any) -> int:
    if type(version) is not int or version < 1:
        raise InputError("It does not say which version of the format it has: version must be a whole number.")
    if version > VERSION:
        raise InputError(
            f"It has format version {version}, and this mlscope reads up to {VERSION}. Upgrade mlscope to open it."
        )
    return version


def steps_of_version_1(record: Mapping[str, Any], markdown: bool) -> tuple[Step, ...]:
    """A lesson was one question, whose run always waited for the reveal, and whose guess nobody judged."""
    question, explanation = record["question"], record.get("explanation", "")
    if markdown:
        question, explanation = (_without_blanks(text) for text in (question, explanation))
    ask = Question(PLACE) if record.get("guess") else None
    controls = tuple(texts("controls", record.get("controls", [])))
    return (Step(question, explanation, ask=ask, controls=controls, hold=not (ask or explanation)),)


def _without_blanks(text: str) -> str:
    escaped = text.replace("@{", r"\@{")
    return escaped if len(escaped) <= MAX_TEXT else text
