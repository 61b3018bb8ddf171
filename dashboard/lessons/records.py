"""Steps and questions as the named values that lesson files (TOML) and playlists (JSON) share."""

import math
from dataclasses import asdict
from typing import Any

from ...engine.errors import InputError
from .fields import fields, texts, within
from .lesson import Step
from .question import ANYWHERE, CHOICE, NUMBER, PLACE, Answer, Question, Span

_LISTS = "teaches", "controls", "panels", "tracks", "hide", "spotlight"
STEP_FIELDS = dict.fromkeys(_LISTS, list) | {
    "ask": dict, "line": str, "settings": dict, "frame": int, "play": bool, "bare": bool, "hold": bool,
}  # fmt: skip
COORDINATES = {CHOICE: (), NUMBER: ("value",), PLACE: ("x", "y")}

_BLANK = asdict(Step("?")) | {"text": None}


def read_step(record: Any) -> Step:
    values: dict[str, Any] = dict(fields(record, {"text": str}, {"heading": str, "explanation": str, **STEP_FIELDS}))
    texts("settings", values.get("settings", {}))
    values |= {name: tuple(texts(name, values[name])) for name in _LISTS if name in values}
    ask = read_question(values.pop("ask")) if "ask" in values else None
    return Step(**values, ask=ask)


def step_record(step: Step) -> dict[str, Any]:
    record = {name: value for name, value in vars(step).items() if value != _BLANK[name]}
    return record | ({"ask": question_record(step.ask)} if step.ask else {})


def read_question(record: Any) -> Question:
    with within("The question"):
        values = dict(fields(record, {"kind": str}, {"answers": list, "otherwise": str, "unit": str, "panel": str}))
        kind, answers = values["kind"], values.pop("answers", [])
        known = enumerate(answers if kind in COORDINATES else [])
        return Question(**values, answers=tuple(_answer(each, kind, place) for place, each in known))


def question_record(question: Question) -> dict[str, Any]:
    answers = [
        {name: value for name, value in vars(answer).items() if value and name != "box"}
        | {name: ends(span) for name, span in zip(COORDINATES[question.kind], answer.box, strict=False)}
        for answer in question.answers
    ]
    return {name: value for name, value in (vars(question) | {"answers": answers}).items() if value}


def ends(span: Span) -> list[float | None]:
    """JSON has no infinity, so an open end is None."""
    return [end if math.isfinite(end) else None for end in span]


def _answer(record: Any, kind: str, place: int) -> Answer:
    with within(f"Answer {place + 1}"):
        names = COORDINATES[kind]
        own = {"text": str} if kind == CHOICE else dict.fromkeys([*names, "within"], object)
        values = dict(fields(record, {}, {**own, "right": bool, "say": str}))
        if kind == CHOICE:
            return Answer(((place, place),), **values)
        if not any(name in values for name in names):
            raise InputError(f"It needs {' or '.join(names)}.")
        tolerance = _number("within", values.pop("within", 0))
        box = tuple(_span(name, values.pop(name), tolerance) if name in values else ANYWHERE for name in names)
        return Answer(box, **values)


def _span(name: str, value: Any, tolerance: float) -> Span:
    """A number, or the pair [lowest, highest]."""
    pair = value if isinstance(value, list) and len(value) == 2 else [value, value]
    low, high = (far if end is None else _number(name, end) for end, far in zip(pair, ANYWHERE, strict=True))
    # Without the rounding, 0.8 would not be within 0.1 of 0.7.
    span = (float(f"{low - tolerance:.15g}"), float(f"{high + tolerance:.15g}"))
    if not (tolerance >= 0 and low <= high and span[0] < math.inf and span[1] > -math.inf):
        raise InputError(f"No number fits its {name}. Give the lowest first, and a tolerance that is not negative.")
    return span


def _number(name: str, value: Any) -> float:
    if type(value) is float or (type(value) is int and abs(value) < 1e300):
        return float(value)
    raise InputError(f"The field {name} must be a number{'' if name == 'within' else ', or a pair of them'}.")
