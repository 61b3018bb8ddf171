"""The room: the one value that the projector, every phone and the kept file all come from."""

import hmac
import secrets
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

from ...engine.errors import InputError
from .poll import Poll

CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike on a projector
CODE_LENGTH = 6
DAY_ENDS_AT = 4  # in the morning, so that an evening class can run past midnight
MOST_POLLS = 300


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def end_of_day(now: datetime | None = None) -> float:
    now = now or datetime.now()
    end = now.replace(hour=DAY_ENDS_AT, minute=0, second=0, microsecond=0)
    return (end if end > now else end + timedelta(days=1)).timestamp()


@dataclass
class Room:
    code: str = field(default_factory=_new_code, repr=False)  # lets a student in
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(24), repr=False)  # makes a browser the presenter
    ends: float = field(default_factory=end_of_day)
    mode: Literal["waiting", "following", "exploring"] = "waiting"
    calls: int = 0  # how often the devices have been called back or sent exploring
    link: str = ""  # what they were last sent to explore, from the dashboard's root
    polls: dict[str, Poll] = field(default_factory=dict)  # by key
    current: str = ""
    picture: bytes = field(default=b"", repr=False)  # what phones may see of the current poll's plot, gzipped
    solution: bytes = field(default=b"", repr=False)  # and what they may see of it after the reveal

    @property
    def poll(self) -> Poll | None:
        return self.polls.get(self.current)

    @property
    def shown(self) -> bytes:
        return (self.poll and self.poll.phase == "revealed" and self.solution) or self.picture

    @property
    def holds_an_answer(self) -> bool:
        """Whether a lesson's question is waiting for its reveal."""
        return self.poll is not None and self.poll.purpose == "lesson" and self.poll.phase != "revealed"

    def issue_pass(self, device: str = "") -> str:
        """What a device shows in place of the code. It is too long to guess, so only the code needs a limit."""
        device = device or secrets.token_hex(8)
        return f"{device}.{hmac.new(self.secret.encode(), f'{self.code} {device}'.encode(), 'sha256').hexdigest()[:32]}"

    def device_of(self, shown: str) -> str | None:
        device = shown.partition(".")[0]
        return device if device and same(shown, self.issue_pass(device)) else None

    def call_back(self) -> None:
        self.mode, self.calls = "following", self.calls + 1

    def hand_out(self, link: str) -> None:
        self.mode, self.calls, self.link = "exploring", self.calls + 1, link

    def stop(self) -> None:
        self.leave()
        self.mode = "waiting"

    def ask(self, poll: Poll, picture: bytes) -> None:
        """A question that was answered before comes back with its answers."""
        if poll.key == self.current:
            return
        self.leave()
        if poll.key not in self.polls and len(self.polls) >= MOST_POLLS:
            raise InputError(f"A class holds {MOST_POLLS} questions at most. Download the answers and end it.")
        self.polls.setdefault(poll.key, poll)
        self.current, self.picture = poll.key, picture
        self.call_back()

    def leave(self) -> None:
        if poll := self.poll:
            poll.close()
            if not poll.replies:
                del self.polls[poll.key]
        self.current, self.picture, self.solution = "", b"", b""


def same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
