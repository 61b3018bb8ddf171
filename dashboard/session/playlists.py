"""The tab's playlist: what goes into it, the browser's copy of it, and its export."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from ..lessons.fields import within
from ..lessons.lesson import DataFile, Lesson
from ..lessons.playlist import Playlist, read_playlist, write_playlist
from ..scene import Scene
from ..scene.page import standalone_page
from ..views.links import FILE
from .controls import difference, link_of
from .state import State
from .uploads import FileRef, Upload
from .workspace import Workspace


def playlist_of(workspace: Workspace) -> Playlist:
    return workspace.playlist or Playlist()


def change_playlist(workspace: Workspace, playlist: Playlist) -> None:
    workspace.earlier_playlist, workspace.playlist = playlist_of(workspace), playlist


def browser_copy(workspace: Workspace) -> str:
    return write_playlist(workspace.playlist.without_files()).decode() if workspace.playlist else ""


def adopt_browser_copy(workspace: Workspace, text: str) -> None:
    """Take up what was saved before a reload, or in another tab."""
    if text and text != browser_copy(workspace):
        with within("The playlist that this browser kept cannot be opened"):
            kept = read_playlist(text.encode(errors="replace"))
        workspace.playlist, workspace.earlier_playlist = kept.with_files_of(playlist_of(workspace)), None


def file_of(upload: Upload) -> DataFile:
    return DataFile(upload.name, upload.content, tuple(upload.options.items()))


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
    carried = upload and replace(file_of(upload), name=texts[FILE])
    title, question, explanation = (str(form[name]).strip() for name in ("title", "question", "explanation"))
    controls = tuple(map(str, form["controls"]))
    return Lesson(
        title, state.view, texts, question, explanation, controls, bool(form["guess"]), data=carried
    ).checked()


def spelled_out(lesson: Lesson) -> Lesson:
    """A written lesson, with the defaults that it leaves unsaid."""
    state = State.from_link(lesson.view, lesson.settings)
    return replace(lesson, settings={**link_of(state, Workspace().settings(state)), **lesson.settings})


def playlist_page(workspace: Workspace, title: str, lessons: Iterable[Lesson]) -> bytes:
    """One HTML file that plays the lessons offline. It holds their words and what they draw, not their files."""

    def runs() -> Iterator[tuple[dict[str, Any], Scene]]:
        for number, lesson in enumerate(lessons, 1):
            with within(f"Lesson {number}, {lesson.title}"):
                state = workspace.with_carried(State.from_link(lesson.view, lesson.settings), lesson)
                own = page_runs(workspace, state, lesson)
            yield from own

    return standalone_page(title, runs())


def page_runs(workspace: Workspace, state: State, lesson: Lesson | None) -> list[tuple[dict[str, Any], Scene]]:
    """A state as `standalone_page` takes it: its run, and then the pinned one."""
    header = {"title": lesson.title, "lesson": lesson.card()} if lesson else {"title": state.view}
    runs: list[tuple[dict[str, Any], Scene]] = [(header, workspace.scene(state))]
    if ghost := state.ghost:
        runs.append(({"type": "pinned", "difference": difference(state, workspace)}, workspace.scene(ghost)))
    return runs
