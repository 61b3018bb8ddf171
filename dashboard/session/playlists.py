"""The tab's playlist: what goes into it, and the browser's copy of it."""

import hashlib
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from ...engine.errors import InputError
from ..lessons.cards import blanks, step_card
from ..lessons.fields import within
from ..lessons.lesson import Lesson, Step
from ..lessons.numbers import facts_of
from ..lessons.playlist import MAX_CARRIED_BYTES, Playlist, read_playlist, write_playlist
from ..lessons.question import PLACE, Question
from ..lessons.rehearsal import check_step
from ..scene import Scene
from ..views.links import FILE
from ..views.settings import Settings
from .carrying import carrying
from .controls import link_of
from .state import State
from .uploads import FileRef, MissingUpload, Upload
from .workspace import Workspace

UNDO_STEPS = 100
MOST_UNDO_BYTES = 3 * MAX_CARRIED_BYTES


def playlist_of(workspace: Workspace) -> Playlist:
    return workspace.playlist or Playlist()


def change_playlist(workspace: Workspace, playlist: Playlist) -> None:
    earlier = [*workspace.earlier_playlists, playlist_of(workspace)][-UNDO_STEPS:]
    while sum(len(file.content) for file in {file for each in earlier for file in each.files}) > MOST_UNDO_BYTES:
        del earlier[0]
    workspace.earlier_playlists, workspace.playlist, workspace.playlist_edited = earlier, playlist, True


def undo_playlist(workspace: Workspace) -> None:
    if workspace.earlier_playlists:
        workspace.playlist, workspace.playlist_edited = workspace.earlier_playlists.pop(), True


def browser_copy(workspace: Workspace) -> str:
    return write_playlist(workspace.playlist, by_digest=True).decode() if workspace.playlist else ""


def carried_files(workspace: Workspace) -> dict[str, bytes]:
    return {file.digest: file.content for file in playlist_of(workspace).files}


def take_kept_file(workspace: Workspace, content: bytes) -> None:
    """The browser sends its copy's files first, and then the copy."""
    digest = hashlib.sha256(content).hexdigest()
    files = [*(entry for entry in workspace.kept_files.items() if entry[0] != digest), (digest, content)]
    while sum(len(file) for _, file in files) > MAX_CARRIED_BYTES:
        del files[0]
    workspace.kept_files = dict(files)


def adopt_browser_copy(workspace: Workspace, text: str) -> None:
    """Take up what was saved before a reload, or in another tab."""
    if text and text != browser_copy(workspace):
        with within("The playlist that this browser kept cannot be opened"):
            kept = read_playlist(text.encode(errors="replace"), carried_files(workspace) | workspace.kept_files)
        if workspace.playlist not in (None, kept):
            change_playlist(workspace, kept)
        workspace.playlist, workspace.playlist_edited = kept, False


def loaded_file(workspace: Workspace, lesson: Lesson) -> Upload | None:
    """The tab's upload, if it is the file that `lesson` draws."""
    file = FileRef.from_link(lesson.settings)
    return next((upload for upload in workspace.uploads.values() if file and file.means(upload.ref)), None)


def lesson_from(workspace: Workspace, state: State, form: Mapping[str, Any]) -> Lesson:
    """The screen as a lesson. It spells out every setting, so that it outlives a change of defaults."""
    settings = workspace.settings(state)
    if settings.faults:
        raise settings.faults[0]
    texts = link_of(state, settings)
    upload = workspace.find(state.file) if form["carry"] and state.file and FILE in texts else None
    title, question, explanation = (str(form[name]).strip() for name in ("title", "question", "explanation"))
    guess = Question(PLACE) if form["guess"] else None
    controls = tuple(map(str, form["controls"]))
    step = Step(question, explanation, ask=guess, hold=not (guess or explanation), controls=controls)
    lesson = rehearse(workspace, Lesson(title, state.view, texts, (step,), markdown=True))
    return carrying(workspace, lesson, upload) if upload else lesson


def filled_card(workspace: Workspace, lesson: Lesson, place: int, scene: Scene, settings: Settings) -> dict[str, Any]:
    """A step's card with the numbers of this run. A line that was derived under other settings keeps its own."""
    runs = {frozenset(lesson.steps[place].settings.items()): facts_of(scene, settings)}

    def facts(step: Step) -> dict[str, Any]:
        if (changes := frozenset(step.settings.items())) not in runs:
            state = workspace.step_state(lesson, step)
            runs[changes] = facts_of(workspace.scene(state), workspace.settings(state))
        return runs[changes]

    return step_card(lesson, place, facts)


def rehearse(workspace: Workspace, lesson: Lesson) -> Lesson:
    """This lesson, if every step can be shown. One whose file is not at hand is checked as far as it can be."""
    for place, step in enumerate(lesson.checked().steps):
        with within(f"Step {place + 1}") if len(lesson.steps) > 1 else nullcontext():
            if not lesson.has_picture(step):
                if found := blanks(lesson, place):
                    raise InputError(f"{found[0][0]} cannot be filled in, since a slide of text has no run.")
                continue
            state = workspace.step_state(lesson, step)
            settings = workspace.settings(state)
            if faults := [fault for fault in settings.faults if not isinstance(fault, MissingUpload)]:
                raise faults[0]
            if not settings.faults:
                check_step(lesson, place, workspace.scene(state), settings)
    return lesson


def spelled_out(lesson: Lesson) -> Lesson:
    """A written lesson, with the defaults that it leaves unsaid, unless they may follow from a step's changes."""
    if not lesson.view or any(step.settings for step in lesson.steps):
        return lesson
    state = State.from_link(lesson.view, lesson.settings)
    return replace(lesson, settings={**link_of(state, Workspace().settings(state)), **lesson.settings})


def check_files_at_hand(workspace: Workspace, lessons: Iterable[Lesson]) -> None:
    wanting = [
        f"lesson {number}, {lesson.title}, needs {file.name}"
        for number, lesson in enumerate(lessons, 1)
        if (file := FileRef.from_link(lesson.settings)) and not (lesson.data or workspace.find(file))
    ]
    if wanting:
        raise InputError(
            f"Some data is neither carried nor loaded: {'; '.join(wanting)}. Only one table and one photo are loaded "
            "at a time, so take each file in turn: upload it on the Data page, then choose Carry it beside its lesson."
        )
