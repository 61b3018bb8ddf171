"""A whole site: its files, written to a folder or to a zip."""

import hashlib
import io
import json
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ...engine.errors import InputError
from ..lessons.lesson import Lesson
from ..scene.page import PLAYER
from ..session.state import State
from ..session.workspace import Workspace
from ..views.catalogue import TOPICS, titles
from .grids import listing, runs_of
from .home import home
from .html import library, page, script_of, waiting_room
from .pages import Watch, about_view, budget_for, record_lessons
from .pieces import piece_of
from .recorder import Budget, Recorder

WHOLE_SITE = Budget(106e6, 230)  # about 145 MB on disk
MANIFEST = "mlscope-site.txt"  # the files that were written, so that a later export may replace them


class Site(NamedTuple):
    files: dict[str, bytes]
    holds: str  # in words, which of the user's data is in it

    @property
    def megabytes(self) -> float:
        return sum(map(len, self.files.values())) / 1e6


def build_site(
    workspace: Workspace,
    title: str,
    lessons: Mapping[str, Lesson],
    views: Sequence[str] = (),
    watch: Watch = lambda _: None,
    identifiers: bool = False,
) -> Site:
    # A page has no button to open Predict's test set, so the views run as a script's do.
    budget, for_views = budget_for(len(lessons) + len(views), WHOLE_SITE), Workspace(scripted=True)
    recorder = Recorder(workspace, budget, identifiers, for_views)
    cards, taught = record_lessons(recorder, lessons, watch)
    pictures = {}
    for view in views:
        pictures[view] = recorder.view(State(view))
        watch(min(recorder.used, 1.0))
    recorder.fill(watch)

    shared = library() | {"lessons": piece_of(json.dumps({"lessons": cards, "grids": listing(taught)}).encode(), 9)}
    # Names follow the content, so that no browser joins a new page to a piece that it kept from the old site.
    names = {part: f"{part}-{hashlib.sha256(piece).hexdigest()[:8]}" for part, piece in shared.items()}
    runs = runs_of([*taught, *(grid for grids in pictures.values() for grid in grids)])
    pieces = [*((names[part], piece) for part, piece in shared.items()), *recorder.store.pieces(runs)]
    files = {f"pieces/{name}.js": script_of(name, piece) for name, piece in pieces}

    holds = recorder.disclosure.words()
    common = {"root": "../", "names": names, "title": title, "holds": holds if recorder.disclosure else ""}
    for place, (name, lesson) in enumerate(lessons.items()):
        body = waiting_room(lesson.title, lesson.chapter)
        files[f"lessons/{name}.html"] = page(
            f"{lesson.title} · {title}", lesson.chapter, body, common | {"place": place}
        )
    for view, grids in pictures.items():
        topic, (heading, purpose) = view.split("/")[0], about_view(view)
        tabs = [(f"{topic}/{name}", label) for name, label in titles(topic).items() if f"{topic}/{name}" in views]
        setup = common | {"view": view, "grids": listing(grids), "tabs": tabs}
        files[f"{view}.html"] = page(
            f"{heading} · {topic.capitalize()}", purpose, waiting_room(heading, purpose), setup
        )
    for name in ["race", *TOPICS] if views else ():
        files |= {f"gallery/{file.name}": file.read_bytes() for file in PLAYER.with_name("gallery").glob(f"{name}-*")}
    body = home(title, lessons, views, str(common["holds"]))
    files["index.html"] = page(title, "Watch machine learning happen.", body, common | {"root": "", "home": True})
    files[MANIFEST] = "\n".join(files).encode()
    return Site(files, holds)


def check_folder(folder: Path) -> None:
    if folder.exists() and not (folder / MANIFEST).is_file():
        if not folder.is_dir():
            raise InputError(f"{folder} is a file. Name a folder for the site.")
        if any(folder.iterdir()):
            raise InputError(f"{folder} holds files that mlscope did not write. Name a new or empty folder.")


def write_site(site: Site, folder: Path) -> None:
    """An earlier site's files are replaced. Whatever the user has added beside them stays."""
    check_folder(folder)
    manifest = folder / MANIFEST
    earlier = set(manifest.read_text("utf-8").splitlines()) if manifest.exists() else set()
    present = {file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()}
    if taken := sorted(site.files.keys() & present - earlier - {MANIFEST}):
        raise InputError(f"{folder / taken[0]} was not written by mlscope, and would be lost. Move it first.")
    folder.mkdir(parents=True, exist_ok=True)
    manifest.write_text("\n".join(sorted({*earlier, *site.files})), "utf-8")  # in case the writing is cut short
    for name in present & earlier - site.files.keys():
        (folder / name).unlink()
    for name, content in site.files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)


def zipped(site: Site) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, file in site.files.items():
            archive.writestr(name, file)
    return content.getvalue()
