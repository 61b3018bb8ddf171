"""What each device is told. All that a phone or the projector may not yet know is kept back here."""

import math
import zlib
from typing import Any

from ..lessons.question import CHOICE, NUMBER
from ..scene.words import number
from .poll import Poll, Reply
from .room import Room


def for_phone(room: Room, device: str) -> dict[str, Any]:
    news = {"mode": room.mode, "calls": room.calls, "link": room.link if room.mode == "exploring" else ""}
    if not (poll := room.poll):
        return news
    asked = _asked(poll) | {
        "picture": f"{zlib.crc32(room.shown[-8:]):x}" if room.shown else "",  # gzip ends with a checksum
        "reply": poll.replies.get(device) if poll.phase == "open" else poll.last_reply(device),
    }
    if poll.phase == "revealed":
        told = poll.outcomes.get(device) or nearness(poll, asked["reply"])
        asked |= {"key": poll.cards[0]["key"], "answer": poll.answer, "told": told}
    return news | {"poll": asked}


def for_presenter(room: Room, joined: int) -> dict[str, Any]:
    """While a vote is open, the projector learns how many have answered and nothing more."""
    news = {"mode": room.mode, "code": room.code, "joined": joined}
    if not (poll := room.poll):
        return news
    asked = _asked(poll) | {"view": poll.view, "hides": poll.hides, "count": len(poll.replies)}
    if poll.phase != "open":
        asked["rounds"] = [sorted(replies.values()) for replies in poll.rounds]
    if poll.phase == "revealed":
        asked["answer"] = poll.answer
    return news | {"poll": asked}


def _asked(poll: Poll) -> dict[str, Any]:
    cards = [{name: card[name] for name in ("heading", "lines", "text", "ask")} for card in poll.cards]
    return {"id": poll.key, "purpose": poll.purpose, "phase": poll.phase, "round": len(poll.rounds), "cards": cards}


def nearness(poll: Poll, reply: Reply | None) -> str:
    """The right answer, and how far `reply` was from it."""
    if poll.answer is None:
        return ""
    spans = [(-math.inf if low is None else low, math.inf if high is None else high) for low, high in poll.answer]
    if poll.kinds[0] == CHOICE:
        return "You were right." if poll.purpose == "quick" and reply == [spans[0][0]] else ""
    if poll.kinds[0] == NUMBER:
        return _number_nearness(reply, *spans[0])
    misses = [_miss(value, *span) for value, span in zip(reply or (), spans, strict=False)]
    sides = zip(misses, [("left", "right"), ("down", "up")], strict=False)
    ways = [f"{number(abs(miss), 2)} too far {words[miss > 0]}" for miss, words in sides if miss]
    if not reply:
        return "The dashed outline marks the answer."
    return f"Your guess was {' and '.join(ways)}." if ways else "Your guess lies within the answer's dashed outline."


def _miss(value: float, low: float, high: float) -> float:
    return value - min(max(value, low), high)


def _number_nearness(reply: Reply | None, low: float, high: float) -> str:
    middle = float(f"{(low + high) / 2:.12g}")
    miss = _miss(reply[0], low, high) if reply else 0
    if math.isinf(low) or math.isinf(high):
        answer = f"{number(high)} or less" if math.isinf(low) else f"{number(low)} or more"
    elif high - low <= 0.01 * (abs(middle) or 1):  # so little tolerance is for rounding, and no part of the answer
        answer, miss = number(middle), reply[0] - middle if reply and miss else 0
    else:
        answer = f"from {number(low)} to {number(high)}"
    how = f": {number(abs(miss))} too {'high' if miss > 0 else 'low'}" if miss else ""
    return f"The answer is {answer}." + (f" You said {reply[0]:.12g}{how}.".replace(" -", " −") if reply else "")
