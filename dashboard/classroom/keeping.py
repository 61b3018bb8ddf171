"""The room's file, which only its user can read. It lasts until the class is ended or the day is over."""

import base64
import json
import os
import time
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

from .poll import Poll
from .room import Room

_PICTURES = "picture", "solution"


def room_file(port: int) -> Path:
    """Two servers on one machine have a class each."""
    return user_state_path("mlscope", appauthor=False) / f"class-{port}.json"


def keep(room: Room, file: Path) -> None:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    pictures = {name: base64.b64encode(getattr(room, name)).decode() for name in _PICTURES}
    text = json.dumps(vars(room) | pictures, default=vars)
    draft = file.with_suffix(".draft")  # a crash halfway must not spoil the last whole copy
    with open(draft, "w", encoding="utf-8", opener=lambda path, flags: os.open(path, flags, 0o600)) as stream:
        stream.write(text)
    draft.replace(file)


def recall(file: Path) -> Room:
    """The room that `file` holds, or else a new one. Every class whose day is over is deleted on the way."""
    for other in file.parent.glob("class-*.*"):
        room = _read(other)
        with suppress(OSError):
            if time.time() >= (room.ends if room else other.stat().st_mtime + 60):
                other.unlink()
    return _read(file) or Room()


def _read(file: Path) -> Room | None:
    try:
        values = json.loads(file.read_bytes())
        polls = {key: Poll(**poll) for key, poll in values["polls"].items()}
        return Room(**values | {"polls": polls} | {name: base64.b64decode(values[name]) for name in _PICTURES})
    except (OSError, ValueError, TypeError, KeyError):
        return None
