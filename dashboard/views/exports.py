"""The files that any run can be saved as."""

from collections.abc import Mapping

from ...engine.errors import InputError
from ..scene import Scene
from ..scene.files import content_of
from ..scene.page import standalone_page
from .settings import Settings


def keywords(arguments: Mapping[str, object]) -> str:
    """Keyword arguments as a script writes them, but for those left unset."""
    return ", ".join(f"{key}={value!r}" for key, value in arguments.items() if value is not None)


def script_of(settings: Settings, scene: Scene) -> str:
    """A Python program that prints the scene's numbers, using the engine alone."""
    if scene.script is None:
        raise InputError("This picture has no numbers to reproduce yet.")
    loading = getattr(settings, "loading_script", None)
    data = loading() if loading and settings.applies("sample") else ""
    parts = ["import json", data, scene.script(), "print(json.dumps(results, default=lambda array: array.tolist()))"]
    return "\n\n".join(part.strip() for part in parts if part) + "\n"


def export_by_suffix(suffix: str, title: str, settings: Settings, scene: Scene) -> bytes:
    if suffix == ".html":
        return standalone_page(title, [({"title": title}, scene)])
    if suffix == ".py":
        return script_of(settings, scene).encode()
    for download in scene.downloads:
        if suffix and download.filename.endswith(suffix):
            return content_of(download)
    offered = {".html", ".py", *("." + download.filename.rpartition(".")[2] for download in scene.downloads)}
    raise InputError(f"{title} cannot be saved as {suffix or 'that'}: choose from {', '.join(sorted(offered))}.")
