"""The files that any run can be saved as."""

from collections.abc import Mapping

from ...engine.errors import InputError
from ..scene import Scene
from ..scene.files import content_of
from ..scene.page import standalone_page
from .settings import Settings, spell
from .sources import UPLOAD


def keywords(arguments: Mapping[str, object]) -> str:
    """Keyword arguments as a script writes them, but for those left unset."""
    return ", ".join(f"{key}={value!r}" for key, value in arguments.items() if value is not None)


def script_of(name: str, settings: Settings) -> str:
    """A Python program that prints every result of the view called `name`, with these settings."""
    used = {key: spell(settings[key]) for key in settings.declared if settings.applies(key)}
    lines = ["import json", "", "from mlscope.dashboard.scene.files import results_of"]
    lines += ["from mlscope.dashboard.views.catalogue import find_view"]
    if used.get("sample") == UPLOAD:
        options = dict(getattr(settings.upload, "options", {}))
        lines += ["from mlscope.engine.data.files import open_file", ""]
        lines += [f"data = open_file({settings.upload.name!r}, **{options!r})"]
    else:
        lines += ["", "data = None"]
    lines += [f"results = results_of(find_view({name!r}).scene({used!r}, data))", "print(json.dumps(results))", ""]
    return "\n".join(lines)


def export_by_suffix(suffix: str, title: str, settings: Settings, scene: Scene) -> bytes:
    if suffix == ".html":
        return standalone_page(title, [({"title": title}, scene)])
    if suffix == ".py":
        return script_of(title, settings).encode()
    for download in scene.downloads:
        if suffix and download.filename.endswith(suffix):
            return content_of(download)
    offered = {".html", ".py", *("." + download.filename.rpartition(".")[2] for download in scene.downloads)}
    raise InputError(f"{title} cannot be saved as {suffix or 'that'}: choose from {', '.join(sorted(offered))}.")
