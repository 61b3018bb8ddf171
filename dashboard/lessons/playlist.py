"""A playlist: lessons in a lecturer's order, and the one versioned JSON file that holds them."""

import base64
import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from ...engine.errors import InputError
from .fields import fields, texts, within
from .lesson import MAX_TITLE, DataFile, Lesson, check_text

FORMAT, VERSION = "mlscope-playlist", 1
MAX_LESSONS = 200
MAX_CARRIED_BYTES = 40 * 2**20
MAX_SETTINGS_CHARACTERS = 2**20
MAX_PLAYLIST_BYTES = 64 * 2**20  # room for all the above, however they are spelled

_LESSON = {"title": str, "view": str, "settings": dict, "question": str}
_LESSON_OPTIONS = {"explanation": str, "controls": list, "guess": bool, "markdown": bool, "file": int}


@dataclass(frozen=True)
class Playlist:
    """The limits hold for every playlist, so one that can be made can be saved and opened again."""

    title: str = "My playlist"
    lessons: tuple[Lesson, ...] = ()

    def __post_init__(self) -> None:
        check_text("playlist's title", self.title, MAX_TITLE)
        _check_count(len(self.lessons))
        if (size := sum(len(file.content) for file in self.files)) > MAX_CARRIED_BYTES:
            limit = MAX_CARRIED_BYTES // 2**20
            raise InputError(f"The playlist would carry {size / 2**20:.1f} MB of files, and the limit is {limit} MB.")
        if sum(len(json.dumps(dict(lesson.settings))) for lesson in self.lessons) > MAX_SETTINGS_CHARACTERS:
            raise InputError("The playlist's settings and painted points would pass the limit of 1 MB.")

    @property
    def files(self) -> list[DataFile]:
        """Each carried file once, however many lessons draw it."""
        return list(dict.fromkeys(lesson.data for lesson in self.lessons if lesson.data))

    def spliced(self, start: int, stop: int, lessons: Iterable[Lesson] = ()) -> "Playlist":
        """This playlist with `lessons` where those from `start` up to `stop` were."""
        return replace(self, lessons=(*self.lessons[:start], *lessons, *self.lessons[stop:]))

    def extended(self, lessons: Iterable[Lesson]) -> "Playlist":
        return replace(self, lessons=(*self.lessons, *lessons))

    def swapped(self, place: int) -> "Playlist":
        """This playlist with the lesson at `place` after the one that follows it."""
        return self.spliced(place, place + 2, reversed(self.lessons[place : place + 2]))

    def without_files(self) -> "Playlist":
        return replace(self, lessons=tuple(replace(lesson, data=None) for lesson in self.lessons))

    def with_files_of(self, other: "Playlist") -> "Playlist":
        """This playlist, its lessons carrying what the same lessons carry in `other`."""
        bare = other.without_files().lessons
        same = (other.lessons[bare.index(lesson)] if lesson in bare else lesson for lesson in self.lessons)
        return replace(self, lessons=tuple(same))


def write_playlist(playlist: Playlist) -> bytes:
    files = playlist.files
    lessons = [
        {name: getattr(lesson, name) for name in _LESSON | _LESSON_OPTIONS if name != "file"}
        | ({"file": files.index(lesson.data)} if lesson.data else {})
        for lesson in playlist.lessons
    ]
    carried = [
        {"name": file.name, "read": dict(file.options), "base64": base64.b64encode(file.content).decode()}
        for file in files
    ]
    document = {"format": FORMAT, "version": VERSION, "title": playlist.title, "lessons": lessons, "files": carried}
    return json.dumps(document, indent=1, ensure_ascii=False).encode()


def read_playlist(content: bytes) -> Playlist:
    if len(content) > MAX_PLAYLIST_BYTES:
        raise InputError(f"It is larger than the limit of {MAX_PLAYLIST_BYTES // 2**20} MB for a playlist.")
    try:
        document = json.loads(content)
        json.dumps(document, ensure_ascii=False).encode()  # JSON can spell half a character, which no page can show
    except (ValueError, RecursionError) as fault:
        raise InputError(f"It is not a playlist, or it is damaged: {fault}.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError("It is JSON, but not an mlscope playlist.")
    if (version := document.get("version")) != VERSION:
        newer = type(version) is int and version > VERSION
        raise InputError(
            f"It has format version {version}, and this mlscope reads up to {VERSION}. Upgrade mlscope to open it."
            if newer
            else "It does not say which version of the format it has."
        )
    fields(document, {"format": str, "version": int, "title": str, "lessons": list}, {"files": list})
    _check_count(max(len(document["lessons"]), len(document.get("files", []))))
    files = [_file(record, number) for number, record in enumerate(document.get("files", []))]
    lessons = (_lesson(record, place + 1, files) for place, record in enumerate(document["lessons"]))
    return Playlist(document["title"], tuple(lessons))


def _check_count(count: int) -> None:
    if count > MAX_LESSONS:
        raise InputError(f"A playlist holds at most {MAX_LESSONS} lessons, and as many files, not {count:,}.")


def _file(record: Any, number: int) -> DataFile:
    with within(f"File {number}"):
        fields(record, {"name": str, "base64": str}, {"read": dict})
        try:
            content = base64.b64decode(record["base64"], validate=True)
        except ValueError:
            raise InputError("Its content is damaged.") from None
        return DataFile(record["name"], content, tuple(texts("read", record.get("read", {})).items()))


def _lesson(record: Any, number: int, files: list[DataFile]) -> Lesson:
    with within(f"Lesson {number}"):
        values = dict(fields(record, _LESSON, _LESSON_OPTIONS))
        texts("settings", values["settings"])
        values["controls"] = tuple(texts("controls", values.get("controls", [])))
        if (file := values.pop("file", None)) is not None and not 0 <= file < len(files):
            raise InputError(f"It carries file {file}, which the playlist does not hold.")
        return Lesson(**values, data=None if file is None else files[file]).checked()
