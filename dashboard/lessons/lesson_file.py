"""A lesson as a Markdown file: settings in TOML between +++ lines, then its title, question and explanation."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from ...engine.data.wording import quoted
from ...engine.errors import InputError
from ..views.settings import spell
from .fields import fields, texts
from .lesson import Lesson

MAX_LESSON_BYTES = 200_000

_FENCE = re.compile(r"^\+\+\+[ \t]*$", re.MULTILINE)
_EXPLANATION = re.compile(r"^##[ \t]*explanation[ \t]*$", re.MULTILINE | re.IGNORECASE)


def read_lesson(content: bytes) -> Lesson:
    if len(content) > MAX_LESSON_BYTES:
        raise InputError(f"It is larger than the limit of {MAX_LESSON_BYTES // 1000} kB for a lesson.")
    try:
        parts = _FENCE.split("\n".join(content.decode("utf-8-sig").splitlines()), maxsplit=2)
        if len(parts) < 3 or parts[0].strip():
            raise InputError("A lesson starts with its view and settings, between two lines of +++.")
        head = tomllib.loads(parts[0] + parts[1])
        fields(head, {"view": str}, {"settings": dict, "controls": list, "guess": bool})
        settings = dict(_spelled(head.get("settings", {})))
    except InputError:
        raise
    except UnicodeDecodeError:
        raise InputError("It is not UTF-8 text. Save it again with that encoding.") from None
    except (ValueError, RecursionError) as fault:
        raise InputError(f"The part between the +++ lines is not valid TOML: {fault}.") from None
    title, _, body = parts[2].strip().partition("\n")
    if not title.startswith("# "):
        raise InputError("After the second +++ comes the title, on a line that starts with # and a space.")
    question, *explanation = _EXPLANATION.split(body, maxsplit=1)
    # Under any other heading the answer would be read as part of the question, and shown with it.
    if not explanation:
        raise InputError("After the question comes the line ## Explanation.")
    controls = tuple(texts("controls", head.get("controls", [])))
    words = question.strip(), explanation[0].strip()
    return Lesson(title[2:].strip(), head["view"], settings, *words, controls, head.get("guess", False), markdown=True)


@cache
def course() -> dict[str, Lesson]:
    """The built-in lessons by name, in teaching order. The file 010-speed-limit.md holds `speed-limit`."""
    found = sorted((files("mlscope.assets") / "lessons").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".md").partition("-")[2]: read_lesson(file.read_bytes())
        for file in found
        if file.name.endswith(".md")
    }


def _spelled(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """TOML reads adam.learning_rate as a table within a table; a view knows it as one key."""
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from _spelled(value, f"{prefix}{key}.")
        elif all(isinstance(item, str | int | float) for item in (value if isinstance(value, list) else [value])):
            yield prefix + key, spell(value)
        else:
            raise InputError(f"The setting {quoted(prefix + key)} must be text, a number, true, false or a flat list.")
