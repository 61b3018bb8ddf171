"""A lesson as a Markdown file: TOML between +++ lines, a title, then its steps under ## headings."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

from ...engine.data.wording import quoted
from ...engine.errors import InputError
from ..views.spelling import spell
from .fields import fields, texts, within
from .lesson import END, Lesson, Step
from .migration import VERSION, check_version, steps_of_version_1
from .records import STEP_FIELDS, read_step

MAX_LESSON_BYTES = 200_000

_FENCE = re.compile(r"^\+\+\+[ \t]*$", re.MULTILINE)
_EXPLANATION = re.compile(r"^###?[ \t]*explanation[ \t]*$", re.MULTILINE | re.IGNORECASE)
_CODE_OR_HEADING = re.compile(r"^```[\s\S]*?^```|^##(?![ \t]*explanation[ \t]*$)(?:[ \t]+(.*))?$", re.MULTILINE | re.I)
_STEP_FIELDS = STEP_FIELDS | {"add": list, "frame": object, "tracks": object, "panels": object}
_LASTING = "controls", "panels", "tracks", "hide", "frame", "bare"  # a step keeps these from the one before


def read_lesson(content: bytes) -> Lesson:
    if len(content) > MAX_LESSON_BYTES:
        raise InputError(f"It is larger than the limit of {MAX_LESSON_BYTES // 1000} kB for a lesson.")
    try:
        head, rest = _split_head("\n".join(content.decode("utf-8-sig").splitlines()))
    except UnicodeDecodeError:
        raise InputError("It is not UTF-8 text. Save it again with that encoding.") from None
    if head is None:
        raise InputError("A lesson starts with its view and settings, between two lines of +++.")
    title, _, body = rest.strip().partition("\n")
    if not title.startswith("# "):
        raise InputError("After the second +++ comes the title, on a line that starts with # and a space.")
    if check_version(head.pop("version", 1)) == VERSION:
        fields(head, {}, {"view": str, **_STEP_FIELDS})
        view, settings = head.pop("view", ""), head.pop("settings", {})
        steps = tuple(_steps(head, body))
    else:
        view, settings, steps = head.get("view", ""), head.get("settings", {}), _only_step(head, body)
    return Lesson(title[2:].strip(), view, dict(_spelled(settings)), steps, markdown=True)


def sections(body: str) -> list[tuple[str, str]]:
    """Each ## heading with what stands under it. What comes before the first has the heading ""."""
    headings = [found for found in _CODE_OR_HEADING.finditer(body) if found[0].startswith("#")]
    starts, stops = [0, *(found.end() for found in headings)], [*(found.start() for found in headings), None]
    names = ["", *((found[1] or "").strip() for found in headings)]
    return [(name, body[start:stop].strip()) for name, start, stop in zip(names, starts, stops, strict=True)]


def _split_head(text: str) -> tuple[dict[str, Any] | None, str]:
    parts = _FENCE.split(text, maxsplit=2)
    if len(parts) < 3 or parts[0].strip():
        return None, text
    try:
        return tomllib.loads(parts[0] + parts[1]), parts[2]
    except (ValueError, RecursionError) as fault:
        raise InputError(f"The part between the +++ lines is not valid TOML: {fault}.") from None


def _only_step(head: dict[str, Any], body: str) -> tuple[Step, ...]:
    if (head.keys() & _STEP_FIELDS.keys()) - {"settings", "controls"} or "view" not in head:
        raise InputError("It names no view, or uses what version 1 did not have. Put version = 2 under the first +++.")
    fields(head, {"view": str}, {"settings": dict, "controls": list, "guess": bool})
    question, *explanation = _EXPLANATION.split(body, maxsplit=1)
    # Under any other heading the answer would be read as part of the question, and shown with it.
    if not explanation:
        raise InputError("After the question comes the line ## Explanation. For steps, put version = 2 at the top.")
    return steps_of_version_1(head | {"question": question.strip(), "explanation": explanation[0].strip()}, True)


def _steps(head: dict[str, Any], body: str) -> Iterator[Step]:
    """The lesson's own TOML also serves its first step."""
    lead, *others = sections(body)
    before = head
    for number, (heading, text) in enumerate([lead, *others] if lead[1] or not others else others, 1):
        with within(f"Step {number}"):
            own, text = _split_head(text)
            if _FENCE.search(text):
                raise InputError("A step's TOML stands between two lines of +++, straight under its heading.")
            own = dict(fields(own or {}, {}, _STEP_FIELDS))
            record = _merged(before, own)
            text, *explanation = _EXPLANATION.split(text, maxsplit=1)
            words = {"heading": heading, "text": text.strip(), "explanation": "".join(explanation).strip()}
            yield read_step(record | words)
            before = {name: record[name] for name in (*_LASTING, "settings") if name in record}


def _merged(before: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    record = {**before, **own, "settings": before.get("settings", {}) | dict(_spelled(own.get("settings", {})))}
    record = {name: value for name, value in record.items() if name not in ("tracks", "panels") or value != "all"}
    if record.get("frame") == "end":
        record["frame"] = END
    if added := texts("add", record.pop("add", [])):
        if not isinstance(record.get("tracks"), list):
            raise InputError("To add tracks, this step or an earlier one must list some under tracks.")
        record["tracks"] = [*record["tracks"], *added]
    return record


def _spelled(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """TOML reads adam.learning_rate as a table within a table; a view knows it as one key."""
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from _spelled(value, f"{prefix}{key}.")
        elif all(isinstance(item, str | int | float) for item in (value if isinstance(value, list) else [value])):
            yield prefix + key, spell(value)
        else:
            raise InputError(f"The setting {quoted(prefix + key)} must be text, a number, true, false or a flat list.")
