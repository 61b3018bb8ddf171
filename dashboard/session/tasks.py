"""The task that a user has given each table, so that it is the same on every view and page."""

from collections.abc import Collection

from ..views.catalogue import find_view, view_names
from ..views.settings import Setting
from ..views.sources import UPLOAD, DataSettings
from ..views.spelling import spell
from ..views.task import OTHER_TARGET, with_task
from .state import State
from .workspace import Workspace


def situation(state: State) -> tuple[object, ...]:
    """While this stays the same, a change to the task's settings is the user's word on the task."""
    return state.view, state.texts.get("sample"), state.texts.get("show"), state.file and state.file.name


def remember(workspace: Workspace, before: State, now: State) -> None:
    changed = [each for each in _parts(now) if _given(before, each) != _given(now, each)]
    if not changed or not (table := _table(workspace, now)):
        return
    task = workspace.tasks.setdefault(table, {})
    for setting in changed:
        old, new = task.pop(setting.part, None), _given(now, setting)
        if new:
            task[setting.part] = new
        # A target that this view could not take, such as a species for a line, still holds for the views that can.
        if setting.part == "target" and old not in (None, new, _given(before, setting)):
            task[OTHER_TARGET] = old


def recall(workspace: Workspace, state: State, kept: Collection[str] = ()) -> State:
    """The state with its table's task, apart from the `kept` settings."""
    keys = [setting.key for setting in _parts(state) if setting.key not in kept]
    task = workspace.tasks.get(_table(workspace, state)) if keys and workspace.tasks else None
    if task is None:
        return state
    bare = workspace.settings(state.changed(dict.fromkeys(keys)))
    assert isinstance(bare, DataSettings)
    texts = with_task(bare, task)
    return state.changed({key: texts.get(key) for key in keys})


def remembered(workspace: Workspace, state: State, part: str) -> str | None:
    return workspace.tasks.get(_table(workspace, state), {}).get(part)


def _parts(state: State) -> list[Setting[object]]:
    declared = find_view(state.view).settings.declared if state.view in view_names() else {}
    return [setting for setting in declared.values() if setting.part]


def _given(state: State, setting: Setting[object]) -> str | None:
    """A link spells out defaults too, and those are nobody's choice."""
    text = state.texts.get(setting.key)
    return text if text != spell(setting.default) else None


def _table(workspace: Workspace, state: State) -> str:
    sample = workspace.settings(state)["sample"]
    return f"{UPLOAD}/{state.file.name}" if sample == UPLOAD and state.file else sample
