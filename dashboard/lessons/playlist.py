"""A playlist: lessons in a lecturer's order, and the one versioned JSON file that holds them."""

import base64
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ...engine.errors import InputError
from .fields import check_text, fields, texts, within
from .lesson import MAX_TITLE, DataFile, Lesson, Step
from .migration import VERSION, check_version, steps_of_version_1
from .records import read_step, step_record

FORMAT = "mlscope-playlist"
MAX_LESSONS = 200
MAX_CARRIED_BYTES = 40 * 2**20
MAX_SETTINGS_CHARACTERS = 2**20
MAX_STEPS_BYTES = 5 * 2**20
MAX_PLAYLIST_BYTES = 64 * 2**20  # room for all the above, however they are spelled

_SHARED = {"title": str, "view": str, "settings": dict}
_FIELDS = _SHARED | {"steps": list}, {"markdown": bool, "file": int, "chapter": str}
_FIELDS_OF_VERSION_1 = (
    _SHARED | {"question": str},
    {"explanation": str, "controls": list, "guess": bool, "markdown": bool, "file": int},
)


@dataclass(frozen=True)
class Playlist:
    """The limits hold for every playlist, so one that can be made can be saved and opened again."""

    title: str = "My playlist"
    lessons: tuple[Lesson, ...] = ()

    def __post_init__(self) -> None:
        check_text("playlist's title", self.title, MAX_TITLE, required=True)
        _check_count(len(self.lessons))
        if (size := sum(len(file.content) for file in self.files)) > MAX_CARRIED_BYTES:
            limit = MAX_CARRIED_BYTES // 2**20
            raise InputError(f"The playlist would carry {size / 2**20:.1f} MB of files, and the limit is {limit} MB.")
        if sum(len(json.dumps(dict(lesson.settings))) for lesson in self.lessons) > MAX_SETTINGS_CHARACTERS:
            raise InputError("The playlist's settings and painted points would pass the limit of 1 MB.")
        steps = [step_record(step) for lesson in self.lessons for step in lesson.steps]
        if len(json.dumps(steps, ensure_ascii=False).encode(errors="replace")) > MAX_STEPS_BYTES:
            raise InputError("The playlist's steps would pass the limit of 5 MB.")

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


def write_playlist(playlist: Playlist, by_digest: bool = False) -> bytes:
    """The browser's copy names its files `by_digest`, and keeps them apart."""
    files = playlist.files
    lessons = [
        _lesson_record(lesson) | ({"file": files.index(lesson.data)} if lesson.data else {})
        for lesson in playlist.lessons
    ]
    carried = [
        {"name": file.name, "read": dict(file.options)}
        | ({"digest": file.digest} if by_digest else {"base64": base64.b64encode(file.content).decode()})
        for file in files
    ]
    document = {"format": FORMAT, "version": VERSION, "title": playlist.title, "lessons": lessons, "files": carried}
    return json.dumps(document, ensure_ascii=False).encode()


def read_playlist(content: bytes, kept: Mapping[str, bytes] | None = None) -> Playlist:
    """`kept` has the files of the browser's copy, by digest. A lesson whose file is not among them will ask for it."""
    if len(content) > MAX_PLAYLIST_BYTES:
        raise InputError(f"It is larger than the limit of {MAX_PLAYLIST_BYTES // 2**20} MB for a playlist.")
    try:
        document = json.loads(content)
        json.dumps(document, ensure_ascii=False).encode()  # JSON can spell half a character, which no page can show
    except (ValueError, RecursionError) as fault:
        raise InputError(f"It is not a playlist, or it is damaged: {fault}.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError("It is JSON, but not an mlscope playlist.")
    version = check_version(document.get("version"))
    fields(document, {"format": str, "version": int, "title": str, "lessons": list}, {"files": list})
    _check_count(max(len(document["lessons"]), len(document.get("files", []))))
    files = [_file(record, number, kept) for number, record in enumerate(document.get("files", []))]
    lessons = (_lesson(record, place + 1, files, version) for place, record in enumerate(document["lessons"]))
    return Playlist(document["title"], tuple(lessons))


def _check_count(count: int) -> None:
    if count > MAX_LESSONS:
        raise InputError(f"A playlist holds at most {MAX_LESSONS} lessons, and as many files, not {count:,}.")


def _file(record: Any, number: int, kept: Mapping[str, bytes] | None) -> DataFile | None:
    with within(f"File {number}"):
        fields(record, {"name": str, "base64" if kept is None else "digest": str}, {"read": dict})
        try:
            content = base64.b64decode(record["base64"], validate=True) if kept is None else kept.get(record["digest"])
        except ValueError:
            raise InputError("Its content is damaged.") from None
        options = tuple(texts("read", record.get("read", {})).items())
        return None if content is None else DataFile(record["name"], content, options)


def _lesson(record: Any, number: int, files: list[DataFile | None], version: int) -> Lesson:
    with within(f"Lesson {number}"):
        fields(record, *(_FIELDS if version == VERSION else _FIELDS_OF_VERSION_1))
        markdown, file = record.get("markdown", False), record.get("file")
        if file is not None and not 0 <= file < len(files):
            raise InputError(f"It carries file {file}, which the playlist does not hold.")
        steps = tuple(_steps(record["steps"])) if version == VERSION else steps_of_version_1(record, markdown)
        settings, data = texts("settings", record["settings"]), None if file is None else files[file]
        lesson = Lesson(record["title"], record["view"], settings, steps, markdown, data, record.get("chapter", ""))
        return lesson.checked()


def _steps(records: list[Any]) -> Iterator[Step]:
    for number, record in enumerate(records, 1):
        with within(f"Step {number}"):
            yield read_step(record)


def _lesson_record(lesson: Lesson) -> dict[str, Any]:
    record = {name: value for name, value in vars(lesson).items() if name != "data"}
    return record | {"steps": [step_record(step) for step in lesson.steps]}


def named(playlist: Playlist) -> dict[str, Lesson]:
    """In the address, mine-3 is the third lesson of the tab's playlist."""
    return {f"mine-{number}": lesson for number, lesson in enumerate(playlist.lessons, 1)}
