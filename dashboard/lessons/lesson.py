"""A lesson: steps of text beside one view, each of which may change the picture or ask a question."""

import hashlib
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field

from ...engine.data.wording import quoted
from ...engine.errors import InputError
from ...engine.once import cached_property
from ..views.catalogue import find_view
from ..views.links import FILE, is_setting
from .fields import check_text
from .question import PLACE, Question

MAX_TITLE, MAX_TEXT, MAX_STEPS = 120, 2000, 40
END = -1  # as a frame: the one on which the run comes to rest


@dataclass(frozen=True)
class DataFile:
    """A user's table or photo."""

    name: str
    content: bytes = field(repr=False)
    options: tuple[tuple[str, str], ...] = ()  # the reader overrides

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()


@dataclass(frozen=True)
class Step:
    """One screen. It is whole in itself, so that a lesson can open on any of its steps."""

    text: str
    explanation: str = ""  # shown at the reveal
    _: KW_ONLY
    heading: str = ""
    ask: Question | None = None
    hold: bool = False  # wait for a reveal, even with nothing to ask or explain
    line: str = ""  # LaTeX: the next line of a derivation
    teaches: tuple[str, ...] = ()  # names in the concept index
    settings: Mapping[str, str] = field(default_factory=dict)  # those that differ from the lesson's
    controls: tuple[str, ...] = ()  # the keys of the settings that a student may change
    panels: tuple[str, ...] | None = None  # all unless given; none makes a slide of text
    tracks: tuple[str, ...] | None = None  # all unless given; before a reveal, those that the view calls given
    hide: tuple[str, ...] = ()  # tracks to leave out. A reveal shows them, and all others unless the step is bare
    spotlight: tuple[str, ...] = ()  # the tracks that the others fade behind
    frame: int | None = None  # END unless given; before a reveal, the first
    play: bool = False  # get to the frame by playing the run
    bare: bool = False  # no titles, scores, caption or timeline

    def __post_init__(self) -> None:
        check_text("question" if self.conceals else "text", self.text, MAX_TEXT, required=not self.line)
        check_text("explanation", self.explanation, MAX_TEXT)
        check_text("heading", self.heading, MAX_TITLE)
        check_text("line", self.line, MAX_TEXT)
        if self.frame is not None and self.frame < END:
            raise InputError(f"Frames count from 0, so there is no frame {self.frame}.")

    @property
    def conceals(self) -> bool:
        """Whether the run waits for a reveal."""
        return bool(self.ask or self.explanation or self.hold)


@dataclass(frozen=True)
class Lesson:
    title: str
    view: str  # empty for slides of text
    settings: Mapping[str, str]  # as text, as in a link
    steps: tuple[Step, ...]
    markdown: bool = False  # off for plain text, in which each line is a paragraph
    data: DataFile | None = None
    chapter: str = ""  # its title

    def __post_init__(self) -> None:
        check_text("title", self.title, MAX_TITLE, required=True)
        check_text("chapter's title", self.chapter, MAX_TITLE)
        if not 1 <= len(self.steps) <= MAX_STEPS:
            raise InputError(f"A lesson has from 1 to {MAX_STEPS} steps, not {len(self.steps)}.")
        if any(step.ask and step.ask.kind == PLACE and not self.has_picture(step) for step in self.steps):
            raise InputError("A step that asks for a place on the plot needs a plot.")

    @property
    def file(self) -> str | None:
        """The name of the user's file that it draws, whether or not it carries it."""
        return self.settings.get(FILE)

    def has_picture(self, step: Step) -> bool:
        return bool(self.view) and step.panels != ()

    def settings_at(self, step: Step) -> dict[str, str]:
        """A step gives a setting back its default with an empty text."""
        return {key: text for key, text in {**self.settings, **step.settings}.items() if step.settings.get(key) != ""}

    def checked(self) -> "Lesson":
        """This lesson, if its view has the keys that it names. `rehearse` checks all the rest, by running it."""
        declared = find_view(self.view).settings.declared if self.view else {}
        for step in self.steps:
            for key in [*filter(is_setting, self.settings_at(step)), *step.controls]:
                if key not in declared:
                    raise InputError(f"{self.view or 'A lesson without a view'} has no setting {quoted(key)}.")
        if self.data and self.data.name != self.file:
            raise InputError(f"It carries {quoted(self.data.name)}, which its settings do not name.")
        return self
