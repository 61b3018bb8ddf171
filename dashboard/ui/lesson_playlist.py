"""The tab's playlist: what goes into it, the browser's copy of it, and its export."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from ..lessons.fields import within
from ..lessons.lesson import DataFile, Lesson
from ..lessons.playlist import Playlist, read_playlist, write_playlist
from ..scene import Scene
from ..scene.page import standalone_page
from ..views.catalogue import find_view
from ..views.sources import FILE
from .controls import describe
from .screen import Request
from .workspace import Upload, Workspace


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
    """The tab's upload, if it has the name of the file that `lesson` draws."""
    return next((upload for upload in workspace.uploads.values() if upload.name == lesson.file), None)


def lesson_from(request: Request, form: Mapping[str, Any]) -> Lesson:
    """The screen as a lesson. It spells out every setting, so that it outlives a change of defaults."""
    settings = request.settings()
    if settings.faults:
        raise settings.faults[0]
    texts = describe(request, settings, {})["texts"]
    carried = file_of(request.upload) if form["carry"] and request.upload and FILE in texts else None
    title, question, explanation = (str(form[name]).strip() for name in ("title", "question", "explanation"))
    controls = tuple(map(str, form["controls"]))
    return Lesson(
        title, request.view, texts, question, explanation, controls, bool(form["guess"]), data=carried
    ).checked()


def spelled_out(lesson: Lesson) -> Lesson:
    """A written lesson, with the defaults that it leaves unsaid."""
    request = _request(lesson, None)
    return replace(lesson, settings={**describe(request, request.settings(), {})["texts"], **lesson.settings})


def playlist_page(workspace: Workspace, title: str, lessons: Iterable[Lesson]) -> bytes:
    """One HTML file that plays the lessons offline. It holds their words and what they draw, not their files."""

    def scenes() -> Iterator[tuple[dict[str, Any], Scene]]:
        for number, lesson in enumerate(lessons, 1):
            with within(f"Lesson {number}, {lesson.title}"):
                upload = workspace.unpack(lesson.data) if lesson.data else loaded_file(workspace, lesson)
                scene = find_view(lesson.view).finished(_request(lesson, upload).settings())
            yield {"title": lesson.title, "lesson": lesson.card()}, scene

    return standalone_page(title, scenes())


def _request(lesson: Lesson, upload: Upload | None) -> Request:
    return Request(
        lesson.view, {key: text for key, text in lesson.settings.items() if key != FILE}, lesson.file, upload
    )
