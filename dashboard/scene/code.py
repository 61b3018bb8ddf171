"""The engine's real source, with the lines that each frame ran."""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from textwrap import dedent
from types import CodeType
from typing import Any, NamedTuple

from ...engine.run import Run

_ENGINE = Run.__module__.rpartition(".")[0]
_PLUMBING = tuple(f"{_ENGINE}.{name}" for name in ("cache", "progress", "errors", "data"))
_DEPTH = 2


class Helper(NamedTuple):
    name: str  # as the calling code spells it: split, or tree.leaves
    text: str


@dataclass(frozen=True)
class Code:
    text: str
    lit: Sequence[tuple[int, int]] = ()  # each frame's first and last line, counted from 0
    helpers: Sequence[Helper] = ()  # what it calls, and what those call: a click on a name opens one

    @classmethod
    def of(cls, *functions: Callable[..., Any]) -> "Code":
        codes = tuple(map(_code, functions))
        return cls("\n".join(_source(code)[0] for code in codes), helpers=_helpers(codes))

    @classmethod
    def following(cls, run: Run[Any], *helpers: Callable[..., Any], steps: Sequence[int] | None = None) -> "Code":
        """The recorded generator, then its helpers. Frame f shows `run.steps[f]`, or `run.steps[steps[f]]`."""
        if run.code is None or not _is_engine(run.code):
            return cls.of_run(run, *helpers, steps=steps)
        text, first = _source(run.code)
        blocks = {line: _block(text, line - first) for line in set(run.lines)}
        lines = run.lines if steps is None else [run.lines[step] for step in steps]
        called = _helpers((run.code, *map(_code, helpers)))
        return cls(f"{text}\n{cls.of(*helpers).text}".rstrip(), [blocks[line] for line in lines], called)

    @classmethod
    def of_run(cls, run: Run[Any], *functions: Callable[..., Any], steps: Sequence[int] | None = None) -> "Code":
        """These functions, below the user's own generator if one took part. Its update after a yield is lit too."""
        code, ours = run.code, cls.of(*filter(inspect.isfunction, functions))
        if code is None or _is_engine(code):
            return ours
        try:
            text, first = _source.__wrapped__(code)  # read anew, as the cell may have been edited
        except (OSError, SyntaxError):
            missing = f"# Python keeps no source for {code.co_name}. Define it in a file or a notebook cell to see it."
            return cls(f"{missing}\n{ours.text}".rstrip(), helpers=ours.helpers)
        blocks = {line: _block(text, line - first) for line in set(run.lines)}
        whole = {line: (top, _end_of_block(text, last)) for line, (top, last) in blocks.items()}
        steps = range(len(run.lines)) if steps is None else steps
        lit = [(whole if run.numbers[step] else blocks)[run.lines[step]] for step in steps]
        return cls(f"{text}\n{ours.text}".rstrip(), lit, ours.helpers)


def _is_engine(code: CodeType) -> bool:
    return Path(code.co_filename).is_relative_to(Path(inspect.getfile(Run)).parent)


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
    """The engine's functions that this code names, and its methods where the code says whose they are."""
    text, known = _source(code)[0], getattr(inspect.getmodule(code), "__dict__", {})
    owners = known | _classes_of_variables(code, known)
    for name, method in re.findall(r"(?<![\w.])(\w+)(?:\.(\w+))?", text):
        found = getattr(owners.get(name), method, None) if method else known.get(name)
        function = inspect.unwrap(getattr(found, "__func__", getattr(found, "fget", found)))  # pyright: ignore[reportArgumentType]
        home = function.__module__ if inspect.isfunction(function) else ""
        if home.startswith(_ENGINE) and not home.startswith(_PLUMBING) and _is_engine(function.__code__):
            yield f"{name}.{method}" if method else name, function.__code__


def _classes_of_variables(code: CodeType, known: Mapping[str, Any]) -> dict[str, Any]:
    """Those of `self`, of each annotated name, and of each name that is given the result of a call."""
    classes = {"self": known.get(code.co_qualname.partition(".")[0])}
    for name, source in re.findall(r"(\w+)(?:: | = (?=\w+\())(\w+)", _source(code)[0]):
        maker = known.get(source)
        kind = maker.__annotations__.get("return") if inspect.isfunction(maker) else maker
        classes |= {name: kind} if inspect.isclass(kind) else {}
    return classes


def _block(text: str, last: int) -> tuple[int, int]:
    """The lines that lead up to a yield: back to the yield before it, or to the head of its block."""
    lines = text.splitlines()
    first = last = min(last, len(lines) - 1)
    while first > 1 and _indent(lines[first - 1]) >= _indent(lines[last]):
        if "yield " in lines[first - 1] or '"""' in lines[first - 1]:
            break
        first -= 1
    return first, last


def _end_of_block(text: str, line: int) -> int:
    """The last line of the block that a yield is in, unless another yield follows it there."""
    lines, end = text.splitlines(), line
    for number in (number for number in range(line + 1, len(lines)) if lines[number].strip()):
        if _indent(lines[number]) < _indent(lines[line]):
            break
        if "yield " in lines[number]:
            return line
        end = number
    return end


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
