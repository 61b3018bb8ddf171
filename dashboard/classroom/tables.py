"""The room's replies as CSV files."""

from itertools import chain
from typing import Any

import pandas as pd

from ...engine.data.export import to_csv
from ..lessons.question import CHOICE, PLACE
from .poll import Poll, Reply
from .room import Room

_COLUMNS = ["number", "question", "vote", "device", "choice", "value", "x", "y", "right"]


def class_table(poll: Poll) -> pd.DataFrame:
    """One row a student. The rows are sorted, since the order of arrival could tell who is who."""
    names = chain(
        *(["x", "y"] if kind == PLACE else [name] for kind, name in zip(poll.kinds, poll.labels, strict=True))
    )
    rows = [list(chain(*(part.values() for part in _parts(poll, reply)))) for reply in sorted(poll.replies.values())]
    return pd.DataFrame(rows, columns=pd.Index(names))


def all_answers(room: Room) -> bytes:
    """One row an answer. A device has the same number throughout, which says nothing of whose it is."""
    devices = sorted({device for poll in room.polls.values() for replies in poll.rounds for device in replies})
    numbers = {device: number for number, device in enumerate(devices, 1)}
    rows = [
        {"number": number, "question": label, "vote": vote, "device": numbers[device], "right": _right(poll, reply)}
        | part
        for number, poll in enumerate(room.polls.values(), 1)
        for vote, replies in enumerate(poll.rounds, 1)
        for device, reply in sorted(replies.items())
        for label, part in zip(poll.labels, _parts(poll, reply), strict=True)
    ]
    return to_csv(pd.DataFrame(rows, columns=pd.Index(_COLUMNS)))


def _parts(poll: Poll, reply: Reply) -> list[dict[str, Any]]:
    values = iter(reply)

    def part(kind: str, choices: list[str]) -> dict[str, Any]:
        if kind == PLACE:
            return {"x": next(values), "y": next(values)}
        return {"choice": choices[int(next(values))]} if kind == CHOICE else {"value": next(values)}

    return [part(*each) for each in zip(poll.kinds, poll.choices, strict=True)]


def _right(poll: Poll, reply: Reply) -> str:
    def holds(box: list[list[float | None]]) -> bool:
        ends = zip(reply, box, strict=True)
        return all((low is None or low <= value) and (high is None or value <= high) for value, (low, high) in ends)

    if poll.answer is None:
        return ""
    answers = poll.cards[0]["key"]["answers"] if poll.purpose == "lesson" else [{"box": poll.answer, "right": True}]
    return "yes" if next((answer["right"] for answer in answers if holds(answer["box"])), False) else "no"
