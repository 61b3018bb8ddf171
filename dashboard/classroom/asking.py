"""From what the presenter's tab shows, to a poll or a handout. This may compute, so it leaves the room alone."""

import hashlib
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias
from urllib.parse import urlencode

from ...engine.errors import InputError
from ..lessons.cards import blanks, step_card
from ..lessons.course import course
from ..lessons.fields import check_text
from ..lessons.lesson import Lesson, Step
from ..lessons.question import CHOICE, MAX_NAME, NUMBER, PLACE, Answer, Question
from ..scene import Plot
from ..session.carrying import carrying, what_is_carried
from ..session.controls import link_of
from ..session.playlists import filled_card
from ..session.state import State
from ..session.uploads import FileRef, Upload
from ..session.workspace import Workspace
from ..views.links import FILE
from .exhibits import CANVAS, crowd_of, exhibit, race_outcomes
from .poll import Poll
from .stills import still

Order: TypeAlias = Mapping[str, Any]  # a presenter's message: docs/architecture.md lists them

RACE_VIEW, RACE_SETTINGS = "optimization/descent", {"function": "himmelblau", "optimizer": "gd"}
CLASS_LESSON = "class"  # the name in the address of a lesson of the presenter's own
LONGEST_QUERY = 7000  # servers refuse very long addresses, but never see what follows a #


class NeedsConsent(Exception):
    """It would give students some of the presenter's file. The message says what."""


class Handout(NamedTuple):
    link: str
    files: Sequence[Upload] = ()
    lesson: Lesson | None = None


def poll_for(order: Order, workspace: Workspace) -> tuple[Poll, bytes]:
    """The poll, and its picture for phones if it needs one."""
    if order["purpose"] in ("table", "race"):
        poll = _race(order) if order["purpose"] == "race" else _table(order)
        return poll, _exhibit_still(poll)
    poll = _from_lesson(order, workspace) if order["purpose"] == "lesson" else _quick(order)
    if poll.kinds != [PLACE]:
        return poll, b""
    picture, state = _still(order, workspace), _state(order, workspace)
    if state.file and FILE in link_of(state, workspace.settings(state)) and not order.get("consent"):
        raise NeedsConsent(f"Every phone will be shown this plot of {state.file.name}, but not the file itself.")
    return poll, picture


def revealed(poll: Poll, order: Order, workspace: Workspace) -> tuple[Poll, bytes]:
    """A copy of the closed `poll` as it is after the reveal, and its new picture."""
    poll = replace(poll, phase="revealed")
    if poll.purpose == "race":
        poll.outcomes = race_outcomes(poll)
        return poll, _exhibit_still(poll)
    if poll.purpose == "quick":
        poll.answer = None if order.get("answer") is None else [[each, each] for each in poll.read(order["answer"])]
    # On another view the presenter's screen is not the question's, and may hold a file that they never agreed to show.
    same = order.get("shown") and order["view"] == poll.view and _file_of(order) == poll.texts
    return poll, _still(order, workspace) if poll.kinds == [PLACE] and same else b""


def handout_for(order: Order, workspace: Workspace) -> Handout:
    """The presenter's present settings or, with `whole`, their lesson. A file is cut down to what that needs."""
    lesson = workspace.lesson(order.get("lesson")) if order.get("whole") else None
    if name := next((name for name, known in course().items() if known is lesson), None):
        return Handout("lessons?" + urlencode({"lesson": name, "step": order["step"] + 1}))
    if not lesson:
        state = _state(order, workspace)
        settings = workspace.settings(state)
        if settings.faults:
            raise settings.faults[0]
        upload = workspace.find(state.file) if state.file and FILE in link_of(state, settings) else None
        given = Lesson("Handout", state.view, link_of(state, settings), (Step("Try it."),))
    else:
        file = None if lesson.data else FileRef.from_link(lesson.settings)
        given, upload = lesson, file and workspace.find(file)
    given = carrying(workspace, given, upload) if upload else given
    if given.data and not order.get("consent"):
        raise NeedsConsent(f"Every student will be able to see and download {what_is_carried(given.data)}.")
    if lesson:
        return Handout("lessons?" + urlencode({"lesson": CLASS_LESSON, "step": order["step"] + 1}), lesson=given)
    student = Workspace()
    state = student.with_carried(State.from_link(given.view, given.settings), given)
    (topic, _, view), query = state.view.partition("/"), urlencode(state.link(), safe=",")
    link = f"{topic}?view={view}{'#' if len(query) > LONGEST_QUERY else '&'}{query}"
    return Handout(link, [student.unpack(given.data)] if given.data else [])


def _state(order: Order, workspace: Workspace) -> State:
    state, lesson = State.from_link(order["view"], order["texts"]), workspace.lesson(order.get("lesson"))
    return workspace.with_carried(state, lesson) if lesson else state


def _file_of(order: Order) -> dict[str, str]:
    file = FileRef.from_link(order.get("texts", {}))
    return file.link() if file else {}


def _still(order: Order, workspace: Workspace) -> bytes:
    shown = order.get("shown")
    plot = shown and workspace.scene(_state(order, workspace)).panel(shown["panel"])
    if not shown or not isinstance(plot, Plot) or plot.z:
        raise InputError("A guess needs a flat plot, and this picture has none.")
    return still(plot, shown["frame"], shown["tracks"], shown["ranges"])


def _exhibit_still(poll: Poll) -> bytes:
    """Phones get the bare ground: the room's replies are for the projector."""
    plot = exhibit(replace(poll, rounds=[{}])).panels[0]
    return still(plot, 0) if PLACE in poll.kinds and isinstance(plot, Plot) else b""


def _from_lesson(order: Order, workspace: Workspace) -> Poll:
    lesson, place = workspace.lesson(order["lesson"]), order["step"]
    if lesson is None or (ask := (step := lesson.steps[place]).ask) is None:
        raise InputError("This tab has lost its lesson. Reload the page.")
    if blanks(lesson, place) and lesson.has_picture(step):
        state = _state(order, workspace)
        card = filled_card(workspace, lesson, place, workspace.scene(state), workspace.settings(state))
    else:
        card = step_card(lesson, place)
    card["heading"] = card["heading"] or lesson.title
    if ask.kind == PLACE and order.get("shown"):
        card["ask"]["panel"] = order["shown"]["panel"]
    key = hashlib.sha256(repr((lesson.title, lesson.view, lesson.settings, step)).encode()).hexdigest()[:16]
    label = ": ".join(filter(None, [lesson.title, step.heading]))
    right = next((answer["box"] for answer in card["key"]["answers"] if answer["right"]), None)
    return Poll(key, "lesson", [card], [label], [_choices(ask)], lesson.view, _file_of(order), answer=right)


def _quick(order: Order) -> Poll:
    panel = order["shown"]["panel"] if order["kind"] == PLACE and order.get("shown") else ""
    ask = _question(order["choices"]) if order["kind"] == CHOICE else Question(order["kind"], panel=panel)
    if order["kind"] == CHOICE and ask.kind != CHOICE:
        raise InputError("A choice needs at least 2 answers to choose from.")
    poll = _written("quick", [(order["text"].strip(), ask)])
    return replace(poll, view=order["view"], texts=_file_of(order), hides=bool(order.get("hides")))


def _table(order: Order) -> Poll:
    if "fields" not in order:
        parts = [("Add a point anywhere.", Question(PLACE)), ("Which group is it in?", _question(["A", "B"]))]
        return replace(_written("table", parts), labels=["Add a point", "group"], window=CANVAS)
    parts = [(text.strip(), _question(choices)) for text, choices in order["fields"] if text.strip()]
    if len({text.casefold() for text, _ in parts}) < max(len(parts), 2):
        raise InputError("A table needs at least two questions, each with words of its own.")
    for text, _ in parts:
        check_text("question", text, MAX_NAME)
    return _written("table", parts)


def _race(order: Order) -> Poll:
    poll = _written("race", [("Drop a starting point. Where will it end, and how soon?", Question(PLACE))])
    poll.texts = dict(State.from_link(RACE_VIEW, order["texts"]).texts) if order["view"] == RACE_VIEW else RACE_SETTINGS
    terrain = crowd_of(poll).terrain
    return replace(poll, window=[*map(float, terrain.window), -1e300, 1e300][:4])


def _written(purpose: Any, parts: Sequence[tuple[str, Question]]) -> Poll:
    steps = tuple(Step(text, ask=ask) for text, ask in parts)
    cards = [step_card(Lesson("Poll", RACE_VIEW, {}, steps), place) for place in range(len(steps))]
    return Poll(secrets.token_hex(8), purpose, cards, [text for text, _ in parts], [_choices(ask) for _, ask in parts])


def _question(choices: Sequence[str]) -> Question:
    """With no choices, it asks for a number."""
    texts = dict.fromkeys(text.strip() for text in choices if text.strip())
    answers = tuple(Answer(((place, place),), text=text) for place, text in enumerate(texts))
    return Question(CHOICE, answers) if answers else Question(NUMBER)


def _choices(ask: Question) -> list[str]:
    return [answer.text for answer in ask.answers if ask.kind == CHOICE]
