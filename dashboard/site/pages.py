"""A view, or some lessons, as one HTML file that plays with no server and no network."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ..lessons.cards import lesson_card
from ..lessons.course import course
from ..lessons.fields import within
from ..lessons.lesson import Lesson
from ..scene import Scene
from ..session.errands import Answer, run_errand
from ..session.playlists import check_files_at_hand
from ..session.state import State
from ..session.workspace import Workspace
from ..views.catalogue import find_view, titles
from ..views.settings import Settings
from .disclosure import Disclosure
from .grids import Grid, listing, runs_of
from .html import library, page, waiting_room
from .pieces import Store
from .recorder import Budget, Recorder
from .takes import keep, playable

# Base64 adds a third to the runs, and the player with plotly.js takes 2.1 MB.
ONE_VIEW = Budget(2.05e6, 4)
MOST_FOR_LESSONS = Budget(30e6, 60)

Watch = Callable[[float], object]


class Export(NamedTuple):
    content: bytes
    holds: str  # in words, which of the user's data is in it


def view_page(workspace: Workspace, state: State, identifiers: bool = False) -> Export:
    guide = workspace.scene(state).guide  # before the clock starts
    recorder = Recorder(workspace, ONE_VIEW, identifiers)
    grids = recorder.view(state, weight=25)  # most goes to the picture that the user chose
    recorder.fill()
    title, purpose = (guide.method, guide.purpose) if guide else about_view(state.view)
    return _whole(recorder, title, purpose, {"view": state.view}, grids)


def lessons_page(
    workspace: Workspace,
    title: str,
    lessons: Mapping[str, Lesson],
    watch: Watch = lambda _: None,
    identifiers: bool = False,
    budget: Budget | None = None,
) -> Export:
    """It holds the lessons' words and what they draw, not their files."""
    recorder = Recorder(workspace, budget or budget_for(len(lessons), MOST_FOR_LESSONS), identifiers)
    cards, grids = record_lessons(recorder, lessons, watch)
    recorder.fill(watch)
    return _whole(recorder, title, "Lessons to play in a browser.", {"lessons": cards}, grids)


def scene_page(title: str, scene: Scene) -> bytes:
    """A scene that no settings stand for, which can only be watched."""
    store, grid = Store(), Grid(State(""), 1)
    grid.takes[()] = keep(store, Disclosure(), scene, Settings({}), {"controls": [], "subject": ""})
    setup = {"title": title, "view": "", "grids": listing([grid])}
    return page(title, "", waiting_room(title, ""), setup, [*library().items(), *store.pieces(runs_of([grid]))])


def budget_for(count: int, most: Budget) -> Budget:
    """Each lesson or view may add as much as one view's page has."""
    return Budget(*(min(one * count, limit) for one, limit in zip(ONE_VIEW, most, strict=True)))


def about_view(name: str) -> tuple[str, str]:
    topic, view = name.split("/")
    return titles(topic)[view], find_view(name).summary


def record_lessons(recorder: Recorder, lessons: Mapping[str, Lesson], watch: Watch) -> tuple[list[Any], list[Grid]]:
    """The lessons' cards, in which `grids` has each step's place among the grids."""
    check_files_at_hand(recorder.workspace, lessons.values())
    cards, grids = [], []
    for number, (name, whole) in enumerate(lessons.items(), 1):
        lesson = playable(whole)
        with within(f"Lesson {number}, {lesson.title}"):
            steps = recorder.lesson(lesson)
        grids += dict.fromkeys(filter(None, steps))
        places = [grid and grids.index(grid) for grid in steps]
        cards.append(lesson_card(lesson) | {"name": name, "own": name not in course(), "grids": places})
        watch(min(recorder.used, 1.0))
    return cards, grids


def _whole(recorder: Recorder, title: str, purpose: str, setup: Mapping[str, Any], grids: Sequence[Grid]) -> Export:
    holds = recorder.disclosure.words()
    setup = {**setup, "title": title, "grids": listing(grids), "holds": holds if recorder.disclosure else ""}
    pieces = [*library().items(), *recorder.store.pieces(runs_of(grids))]
    return Export(page(title, purpose, waiting_room(title, purpose), setup, pieces), holds)


def run_errand_or_record(
    message: Mapping[str, Any], state: State, workspace: Workspace, lesson: Lesson | None = None
) -> Answer:
    """A conversation's errands, with the one that a session cannot run by itself."""
    if message.get("what") != "html":
        return run_errand(message, state, workspace, lesson)
    stem, identifiers = state.view.replace("/", "_"), bool(message.get("identifiers"))
    if lesson:
        export = lessons_page(workspace, lesson.title, {stem: lesson}, identifiers=identifiers)
    else:
        export = view_page(workspace, state, identifiers)
    return {"name": f"{stem}.html", "holds": export.holds}, export.content
