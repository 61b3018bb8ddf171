"""The engine's real source, with the lines that each frame ran."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from textwrap import dedent
from types import CodeType
from typing import Any

from ...engine.run import Run


@dataclass(frozen=True)
class Code:
    text: str
    lit: Sequence[tuple[int, int]] = ()  # each frame's first and last line, counted from 0

    @classmethod
    def of(cls, *functions: Callable[..., Any]) -> "Code":
        return cls("\n\n".join(_source(_code(function))[0] for function in functions))

    @classmethod
    def following(cls, run: Run[Any], *helpers: Callable[..., Any], steps: Sequence[int] | None = None) -> "Code":
        """The recorded generator, then its helpers. Frame f shows `run.steps[f]`, or `run.steps[steps[f]]`."""
        if run.code is None:
            return cls.of(*helpers)
        text, first = _source(run.code)
        blocks = {line: _block(text, line - first) for line in set(run.lines)}
        lines = run.lines if steps is None else [run.lines[step] for step in steps]
        return cls(f"{text}\n\n{cls.of(*helpers).text}".rstrip(), [blocks[line] for line in lines])


def _code(function: Callable[..., Any]) -> CodeType:
    return inspect.unwrap(function).__code__


@cache
def _source(code: CodeType) -> tuple[str, int]:
    lines, first = inspect.getsourcelines(code)
    return dedent("".join(lines)), first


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
