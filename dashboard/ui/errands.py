"""What the player asks of the server besides scenes: files to download, and lessons to save."""

from collections.abc import Mapping
from typing import Any

from ..scene.files import content_of
from ..views.catalogue import find_view
from ..views.exports import export_by_suffix
from .lesson_playlist import adopt_browser_copy, browser_copy, change_playlist, lesson_from, playlist_of
from .screen import Request
from .workspace import Workspace

SUFFIXES = {"html": ".html", "script": ".py"}


def run_errand(
    message: Mapping[str, Any], request: Request, workspace: Workspace
) -> tuple[dict[str, Any], bytes | None]:
    if message["type"] == "save_lesson":
        return _save_lesson(message, request, workspace), None
    settings = request.settings()
    scene = find_view(request.view).finished(settings)
    if suffix := SUFFIXES.get(message["what"]):
        name = request.view.replace("/", "_") + suffix
        return {"name": name}, export_by_suffix(suffix, request.view, settings, scene)
    download = scene.downloads[message["what"]]
    return {"name": download.filename}, content_of(download)


def _save_lesson(message: Mapping[str, Any], request: Request, workspace: Workspace) -> dict[str, Any]:
    lesson = lesson_from(request, message["lesson"])
    adopt_browser_copy(workspace, message.get("kept", ""))
    if lesson not in playlist_of(workspace).lessons:
        change_playlist(workspace, playlist_of(workspace).extended([lesson]))
    number = playlist_of(workspace).lessons.index(lesson) + 1
    return {"message": f"Saved as lesson {number} of your playlist, under Lessons.", "kept": browser_copy(workspace)}
