"""Putting a user's file into a lesson, less all that the lesson does not need: the file goes to students."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ...engine.data.photo import Photo
from ...engine.data.stripping import bare_photo, bare_table
from ...engine.data.wording import counted, listed
from ...engine.errors import InputError
from ..lessons.lesson import DataFile, Lesson
from ..scene.files import plain
from ..views.sources import UPLOAD, DataSettings
from ..views.spelling import spell
from .state import State
from .uploads import Upload
from .workspace import Workspace


def carrying(workspace: Workspace, lesson: Lesson, upload: Upload) -> Lesson:
    """`lesson` with its file. A table is cut down to the fewest columns that give every step the same numbers."""
    name, data = lesson.file or upload.name, upload.data
    if isinstance(data, Photo):
        return replace(lesson, data=DataFile(name, bare_photo(upload.content, data)))
    states = list(_states(workspace, lesson))
    expected = [_numbers(workspace, state) for state in states]
    choices = [_column_choices(workspace, state, data.columns) for state in states]
    named = {column for choice in choices for columns in choice.values() for column in columns}
    # Among fewer columns an automatic choice could fall elsewhere, so the lesson may have to make it.
    decided = {key: spell(columns) if len(columns) > 1 else columns[0] for key, columns in choices[0].items()}
    dates = {column for column, kind in data.kinds.items() if kind == "date"}  # they may order the rows
    for kept in filter(None, [named, named | dates, set(data.columns)]):
        content, options = bare_table(data, [column for column in data.columns if column in kept])
        file = DataFile(name, content, tuple(options.items()))
        for settings in (lesson.settings, {**decided, **lesson.settings}):
            trial, student = replace(lesson, settings=settings, data=file), Workspace()
            with suppress(InputError):
                if [_numbers(student, state) for state in _states(student, trial)] == expected:
                    return trial
    raise InputError(f"{name} cannot be carried without changing the lesson's numbers. Share the file beside it.")


def what_is_carried(file: DataFile) -> str:
    columns = [key.removeprefix("type.") for key, _ in file.options if key.startswith("type.")]
    if not (columns and file.content.startswith(b"PAR1")):  # a photo, or a table that version 1 carried whole
        return file.name
    return f"{counted(len(columns), 'column')} of {file.name}: {listed(columns)}"


def _states(workspace: Workspace, lesson: Lesson) -> Iterator[State]:
    for step in lesson.steps:
        state = workspace.step_state(lesson, step)
        yield state
        if (ghost := state.ghost) and ghost.file == state.file and ghost.texts.get("sample") == UPLOAD:
            yield ghost


def _column_choices(workspace: Workspace, state: State, columns: list[str]) -> dict[str, list[str]]:
    """The columns that each setting names, whether the user chose them or the view did."""
    settings = workspace.settings(state)
    chosen = {**(settings.chosen() if isinstance(settings, DataSettings) else {}), **workspace.scene(state).chosen}
    choices = {}
    for key, setting in settings.declared.items():
        if setting.of_data and settings.applies(key):
            value = plain(chosen.get(key) if settings[key] is None else settings[key])
            choices[key] = [name for name in (value if isinstance(value, list) else [value]) if name in columns]
    return {key: names for key, names in choices.items() if names}


def _numbers(workspace: Workspace, state: State) -> list[float]:
    def within(value: Any) -> Iterator[float]:
        if isinstance(value, Mapping | list):
            for item in value.values() if isinstance(value, Mapping) else value:
                yield from within(item)
        elif type(value) in (int, float):
            yield value

    return list(within(plain(workspace.scene(state).results())))
