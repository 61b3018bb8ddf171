"""A lesson: a view and its settings, with a question to ask first and an explanation to give after."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ...engine.data.wording import quoted
from ...engine.errors import InputError
from ..views.catalogue import find_view
from ..views.links import FILE, is_setting
from .prose import paragraphs

MAX_TITLE, MAX_TEXT = 120, 2000


@dataclass(frozen=True)
class DataFile:
    """A user's table or photo, exactly as it was uploaded."""

    name: str
    content: bytes = field(repr=False)
    options: tuple[tuple[str, str], ...] = ()  # the reader overrides


@dataclass(frozen=True)
class Lesson:
    title: str
    view: str
    settings: Mapping[str, str]  # as text, as in a link
    question: str
    explanation: str = ""
    controls: tuple[str, ...] = ()  # the keys of the settings that a student may change after the reveal
    guess: bool = False  # students mark a guess on the plot
    markdown: bool = False  # off for typed text, where x**2 + y**2 must not turn bold
    data: DataFile | None = None

    def __post_init__(self) -> None:
        check_text("title", self.title, MAX_TITLE)
        check_text("question", self.question, MAX_TEXT)
        check_text("explanation", self.explanation, MAX_TEXT, required=False)

    @property
    def file(self) -> str | None:
        """The name of the user's file that it draws, whether or not it carries it."""
        return self.settings.get(FILE)

    def card(self) -> dict[str, Any]:
        """What the player shows beside the picture."""
        question, explanation = (paragraphs(text, self.markdown) for text in (self.question, self.explanation))
        return {"title": self.title, "question": question, "explanation": explanation, "guess": self.guess}

    def checked(self) -> "Lesson":
        """This lesson, if its view has the keys that it names. Their values are checked when it is shown."""
        declared = find_view(self.view).settings.declared
        for key in [*filter(is_setting, self.settings), *self.controls]:
            if key not in declared:
                raise InputError(f"{self.view} has no setting {quoted(key)}.")
        if self.data and self.data.name != self.file:
            raise InputError(f"It carries {quoted(self.data.name)}, which its settings do not name.")
        return self


def check_text(name: str, text: str, longest: int, required: bool = True) -> None:
    if required and not text.strip():
        raise InputError(f"The {name} is empty.")
    if len(text) > longest:
        raise InputError(f"The {name} has {len(text):,} characters, and the limit is {longest:,}.")
