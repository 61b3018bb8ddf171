"""What the player asks of the server besides scenes: files to download, new rows to predict, and lessons to save."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from ..lessons.lesson import Lesson
from ..scene.files import content_of
from ..views.exports import plotly_figure, script_of
from .carrying import what_is_carried
from .playlists import (
    adopt_browser_copy,
    browser_copy,
    change_playlist,
    lesson_from,
    playlist_of,
)
from .state import State
from .workspace import Workspace

Answer: TypeAlias = tuple[dict[str, Any], bytes | None]  # and the content of the file, if there is one
Runner: TypeAlias = Callable[[Mapping[str, Any], State, Workspace, Lesson | None], Answer]


def run_errand(message: Mapping[str, Any], state: State, workspace: Workspace, _open: Lesson | None = None) -> Answer:
    if message["type"] == "save_lesson":
        return _save_lesson(message, state, workspace), None
    stem = state.view.replace("/", "_")
    if message["type"] == "predict":
        from .new_rows import predict_new_rows  # it imports Predict's models, which the start should not wait for

        return predict_new_rows(message, workspace.scene(state), workspace)
    scene = workspace.scene(state)
    if message["what"] == "script":
        return {"name": f"{stem}.py"}, script_of(state.view, workspace.settings(state)).encode()
    if message["what"] == "plotly":
        figure = plotly_figure(state.view, scene, details=bool(message.get("details")))
        return {"name": f"{stem}.json"}, str(figure.to_json()).encode()
    download = scene.downloads[message["what"]]
    return {"name": download.filename}, content_of(download, scene.credit, signed=True)


def _save_lesson(message: Mapping[str, Any], state: State, workspace: Workspace) -> dict[str, Any]:
    workspace.settings(state).refuse_own("A lesson")
    lesson = lesson_from(workspace, state, message["lesson"])
    adopt_browser_copy(workspace, message.get("kept", ""))
    if lesson not in playlist_of(workspace).lessons:
        change_playlist(workspace, playlist_of(workspace).extended([lesson]))
    number = playlist_of(workspace).lessons.index(lesson) + 1
    carried = f" It carries {what_is_carried(lesson.data)}." if lesson.data else ""
    return {
        "message": f"Saved as lesson {number} of your playlist, under Lessons.{carried}",
        "kept": browser_copy(workspace),
    }
