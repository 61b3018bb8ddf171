"""What the player asks of the server besides scenes: files to download, and lessons to save."""

from collections.abc import Mapping
from typing import Any

from ..scene.files import content_of
from ..views.catalogue import find_view
from ..views.exports import export_by_suffix
from .screen import Request
from .workspace import Workspace

SUFFIXES = {"html": ".html", "script": ".py"}


def run_errand(
    message: Mapping[str, Any], request: Request, workspace: Workspace
) -> tuple[dict[str, Any], bytes | None]:
    settings = request.settings()
    *_, scene = find_view(request.view).scenes(settings)
    if suffix := SUFFIXES.get(message["what"]):
        return {"name": request.view.replace("/", "_") + suffix}, export_by_suffix(
            suffix, request.view, settings, scene
        )
    download = scene.downloads[message["what"]]
    return {"name": download.filename}, content_of(download)
