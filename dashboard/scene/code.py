"""The engine's real source, with the lines that each frame ran."""

import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from textwrap import dedent
from types import CodeType
from typing import Any, NamedTuple

from ...engine.run import Run

_ENGINE = Run.__module__.rpartition(".")[0]
_PLUMBING = tuple(f"{_ENGINE}.{name}" for name in ("cache", "progress", "errors", "data"))
_DEPTH = 2


class Helper(NamedTuple):
    name: str  # as the calling code spells it
    text: str


@dataclass(frozen=True)
class Code:
    text: str
    lit: Sequence[tuple[int, int]] = ()  # each frame's first and last line, counted from 0
    helpers: Sequence[Helper] = ()  # what it calls, and what those call: a click on a name opens one

    @classmethod
    def of(cls, *functions: Callable[..., Any]) -> "Code":
        codes = tuple(map(_code, functions))
        return cls("\n\n".join(_source(code)[0] for code in codes), helpers=_helpers(codes))

    @classmethod
    def following(cls, run: Run[Any], *helpers: Callable[..., Any], steps: Sequence[int] | None = None) -> "Code":
        """The recorded generator, then its helpers. Frame f shows `run.steps[f]`, or `run.steps[steps[f]]`."""
        if run.code is None:
            return cls.of(*helpers)
        text, first = _source(run.code)
        blocks = {line: _block(text, line - first) for line in set(run.lines)}
        lines = run.lines if steps is None else [run.lines[step] for step in steps]
        called = _helpers((run.code, *map(_code, helpers)))
        return cls(f"{text}\n\n{cls.of(*helpers).text}".rstrip(), [blocks[line] for line in lines], called)


def _code(function: Callable[..., Any]) -> CodeType:
    return inspect.unwrap(function).__code__


@cache
def _source(code: CodeType) -> tuple[str, int]:
    lines, first = inspect.getsourcelines(code)
    return dedent("".join(lines)), first


@cache
def _helpers(shown: tuple[CodeType, ...]) -> list[Helper]:
    found: dict[str, CodeType] = {}
    callers = list(shown)
    for _ in range(_DEPTH):
        called = {name: code for caller in callers for name, code in _calls(caller) if code not in shown}
        callers = [code for name, code in called.items() if name not in found]
        found = called | found
    return [Helper(name, _source(code)[0].rstrip()) for name, code in found.items()]


def _calls(code: CodeType) -> Iterator[tuple[str, CodeType]]:
    """The engine's functions that this code names."""
    known = getattr(inspect.getmodule(code), "__dict__", {})
    for name in re.findall(r"(?<![\w.])\w+", _source(code)[0]):
        function = inspect.unwrap(known.get(name))  # pyright: ignore[reportArgumentType]
        home = function.__module__ if inspect.isfunction(function) else ""
        if home.startswith(_ENGINE) and not home.startswith(_PLUMBING):
            yield name, function.__code__


def _block(text: str, last: int) -> tuple[int, int]:
    """The lines that lead up to a yield: back to the yield before it, or to the head of its block."""
    lines = text.splitlines()

    def depth(number: int) -> int:
        return len(lines[number]) - len(lines[number].lstrip())

    first = last = min(last, len(lines) - 1)
    while first > 1 and depth(first - 1) >= depth(last):
        if "yield " in lines[first - 1] or '"""' in lines[first - 1]:
            break
        first -= 1
    return first, last
