"""`mlscope export`."""

from pathlib import Path

from tqdm import tqdm

from ...engine.data.wording import counted
from ...engine.errors import InputError
from ..lessons.course import TITLE, course
from ..lessons.fields import within
from ..lessons.lesson_file import read_lesson
from ..lessons.playlist import Playlist, named, read_playlist
from ..session.workspace import Workspace
from ..views.catalogue import view_names
from .folder import build_site, check_folder, write_site


def export(file: Path | None, folder: Path, identifiers: bool) -> None:
    check_folder(folder)
    if file:
        playlist = _read(file)
        title, lessons, views = playlist.title, named(playlist), []
    else:
        title, lessons, views = TITLE, course(), view_names()
    form = "Recording runs {percentage:3.0f}% |{bar}| {elapsed}"
    with tqdm(total=100, bar_format=form, mininterval=0.5, leave=False) as bar:
        site = build_site(
            Workspace(), title, lessons, views, lambda share: bar.update(int(100 * share) - bar.n), identifiers
        )
    write_site(site, folder)
    contents = " and ".join([counted(len(lessons), "lesson"), *[counted(len(views), "view")] * bool(views)])
    print(f"Wrote {contents} to {folder} ({site.megabytes:.0f} MB). {site.holds} Open {folder / 'index.html'}.")


def _read(file: Path) -> Playlist:
    with within(file.name):
        if file.suffix.lower() == ".md":
            lesson = read_lesson(file.read_bytes())
            return Playlist(title=lesson.title, lessons=(lesson,))
        playlist = read_playlist(file.read_bytes())
        if not playlist.lessons:
            raise InputError("The playlist has no lessons.")
        return playlist
