"""Settings as the player needs them: as controls, and spelled out for a link."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from ...engine.errors import InputError
from ..views.settings import Settings, spell, split
from ..views.sources import FILE, UPLOAD, DataSettings
from .screen import Request


def describe(request: Request, settings: Settings, chosen: Mapping[str, object]) -> dict[str, Any]:
    """`chosen` has the values that the view took for automatic settings."""
    controls: list[dict[str, Any]] = []
    link: dict[str, str] = {}
    if isinstance(settings, DataSettings):
        chosen = {**settings.chosen(), **chosen}
    for key, setting in settings.declared.items():
        # A control that needs the data waits until the data can be read.
        with suppress(InputError):
            if not settings.applies(key):
                continue
            value = settings[key]
            if value not in (None, ()):
                link[key] = spell(value)
            if setting.hidden:
                continue
            control = setting.control(settings)
            text = spell(chosen.get(key, control.get("usual")) if value is None else value)
            control |= {"key": key, "label": setting.label, "help": setting.help, "more": setting.more}
            control |= {"live": setting.live, "value": text, "given": value is not None}
            if control["widget"] == "choices":
                control["list"] = split(text)
            elif control["widget"] == "text" and settings.faults:
                control["value"] = request.texts.get(key, text)
            elif control["widget"] == "source":
                control["upload"] = request.upload and request.upload.name
            controls.append(control)
    controls.sort(key=lambda control: control["key"] != "show")  # it decides which other controls there are
    link |= request.texts
    file = request.file or (request.upload and request.upload.name)
    if link.get("sample") == UPLOAD and file:
        link[FILE] = file
    subject = [
        request.view,
        link.get(FILE),
        *(link.get(key) for key, each in settings.declared.items() if each.subject),
    ]
    return {"controls": controls, "texts": link, "subject": str(subject)}
