"""A state as people meet it: as controls, as a link, and as its difference from a pinned run."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ...engine.errors import InputError
from ..views.links import DIGEST, FILE
from ..views.settings import Settings
from ..views.sources import PAINTED, UPLOAD, DataSettings
from ..views.spelling import spell, split
from .sentence import with_sentence
from .state import State
from .workspace import Workspace

LONGEST_VALUE = 24


def link_of(state: State, settings: Settings) -> dict[str, str]:
    """Every setting spelled out, so that the link outlives a change of defaults. Data not on show is left out."""
    texts = {key: spell(settings[key]) for key in _applying(settings) if settings[key] not in (None, ())}
    sample = state.texts.get("sample")
    given = state if sample == PAINTED else state.with_painting({})
    return replace(state, texts={**texts, **given.texts}, file=state.file if sample == UPLOAD else None).link()


def describe(state: State, settings: Settings, chosen: Mapping[str, object], workspace: Workspace) -> dict[str, Any]:
    """`chosen` has the values that the view took for automatic settings."""
    controls, link = _controls(settings, chosen), link_of(state, settings)
    for control in controls:
        if control["widget"] == "source":
            loaded = [upload.name for kind, upload in workspace.uploads.items() if kind in control["kinds"]]
            control |= {"upload": link.get(FILE), "uploads": loaded}
    subject = [FILE, DIGEST, *(key for key, setting in settings.declared.items() if setting.subject)]
    return {
        "controls": with_sentence(controls, settings),
        "texts": link,
        "subject": str([state.view, *map(link.get, subject)]),
        "difference": difference(state, workspace),
    }


def difference(state: State, workspace: Workspace) -> str:
    """In words, what has changed since a run was pinned."""
    if (ghost := state.ghost) is None:
        return ""
    sides = [(each, workspace.settings(each)) for each in (ghost, replace(state, pinned=None))]
    before, now = (link_of(*side) for side in sides)
    old, new = ({control["key"]: control for control in _controls(settings, {})} for _, settings in sides)
    # A setting that only one of the runs has follows from another change, such as the choice of method.
    changed = [key for key in before | now if before.get(key) != now.get(key) and (key in old) == (key in new)]
    named = [
        f"{new.get(key, {}).get('label', key)} {_said(before.get(key), old.get(key, {}))} → "
        + _said(now.get(key), new.get(key, {}))
        for key in changed
        if key != DIGEST
    ]
    return f"Pinned → now: {'; '.join(named)}" if named else "Pinned. Now change one setting."


def _said(text: str | None, control: Mapping[str, Any]) -> str:
    if text is None:
        return "automatic"
    short = text if len(text) <= LONGEST_VALUE else text[: LONGEST_VALUE - 2] + "…"
    return dict(control.get("options", ())).get(text, short)


def _applying(settings: Settings) -> list[str]:
    keys = []
    for key in settings.declared:
        with suppress(InputError):
            keys += [key] * bool(settings.applies(key))
    return keys


def _controls(settings: Settings, chosen: Mapping[str, object]) -> list[dict[str, Any]]:
    if isinstance(settings, DataSettings):
        chosen = {**settings.chosen(), **chosen}
    controls: list[dict[str, Any]] = []
    for key in _applying(settings):
        setting, value = settings.declared[key], settings[key]
        if setting.hidden:
            continue
        # A control that needs the data waits until the data can be read.
        with suppress(InputError):
            control = setting.control(settings)
            text = spell(chosen.get(key, control.get("usual")) if value is None else value)
            control |= {"key": key, "label": setting.label, "help": setting.help, "more": settings.is_under_more(key)}
            control |= {"live": setting.live, "value": text, "given": value is not None}
            if control["widget"] == "choices":
                control["list"] = split(text)
            elif control["widget"] == "text" and settings.faults:
                control["value"] = settings.texts.get(key, text)
            controls.append(control)
    return sorted(controls, key=lambda control: control["key"] != "show")  # it decides which other controls there are
