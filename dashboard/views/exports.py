"""The files that any run can be saved as."""

from typing import TYPE_CHECKING

from ...engine.data.wording import listed, quoted
from ...engine.errors import InputError
from ..scene import Download, Scene
from ..scene.files import content_of
from .catalogue import titles
from .links import READ
from .settings import Settings, keyword_of
from .sources import UPLOAD

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


def script_of(name: str, settings: Settings) -> str:
    """A Python program that prints every result of the view called `name`, with these settings."""
    settings.refuse_own("A script")
    given, data = settings.keywords(), []
    if given.get("sample") == UPLOAD:
        from ...engine.data.given import PHOTO_NAME, TABLE_NAME

        if settings.upload.name in (PHOTO_NAME, TABLE_NAME):
            raise InputError("A script reads its data from a file. Save the data, and pass that file's path.")
        del given["sample"]
        options = getattr(settings.upload, "options", {})
        data = [repr(settings.upload.name)]
        given |= {keyword_of(READ + key): text for key, text in options.items()}
    # A reader's option may name a column, which is the user's text and need not be a Python name.
    odd = {word: given.pop(word) for word in list(given) if not (word.isidentifier() and word.isascii())}
    arguments = [*data, *(f"{word}={value!r}" for word, value in given.items()), *[f"**{odd!r}"] * bool(odd)]
    lines = [""]
    for argument in arguments:
        lines += [""] * (bool(lines[-1]) and len(lines[-1] + argument) > 100)
        lines[-1] += f" {argument},"
    call = "".join([f"mlscope.{name.replace('/', '.')}(\n", *(f"   {line}\n" for line in lines), ")"])
    return f"import json\n\nimport mlscope\n\nrun = {call}\nprint(json.dumps(run.results))\n"


def plotly_figure(name: str, scene: Scene, panel: str | None = None, details: bool = False) -> "Figure":
    from ..scene.figure import figure_of

    topic, view = name.split("/")
    return figure_of(scene, panel, titles(topic)[view], details)


def download_named(scene: Scene, name: str | None, suffix: str) -> Download:
    """The download that is called `name`, with or without this ending; by default the first that has it."""
    offered = {each.filename.removesuffix(suffix): each for each in scene.downloads if each.filename.endswith(suffix)}
    if (chosen := (name or next(iter(offered), "")).removesuffix(suffix)) not in offered:
        names = listed([each.filename for each in scene.downloads], 20) or "none"
        raise InputError(f"This run has no download {quoted((chosen or '*') + suffix)}. It has {names}.")
    return offered[chosen]


def export_by_suffix(suffix: str, title: str, settings: Settings, scene: Scene) -> bytes:
    if suffix == ".json":
        return str(plotly_figure(title, scene).to_json()).encode()
    if suffix == ".py":
        return script_of(title, settings).encode()
    for download in scene.downloads:
        if suffix and download.filename.endswith(suffix):
            return content_of(download, scene.credit)
    offered = {".html", ".json", ".py", *("." + download.filename.rpartition(".")[2] for download in scene.downloads)}
    raise InputError(f"{title} cannot be saved as {suffix or 'that'}: choose from {', '.join(sorted(offered))}.")
