"""A plain generator of positions as an optimizer like the built-in ones."""

import inspect
import sys
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import FrameType, GeneratorType
from typing import Any

import numpy as np

from ..arrays import Vector
from ..errors import InputError
from ..optimization.optimizers import OPTIMIZERS, Descent, DescentStep, Gradient, Optimizer, Rate, rates
from ..run import credit
from .failures import at_line, blaming
from .named import Kind, Own
from .time_limit import OutOfTime, within

MOST_SECONDS_A_STEP = 10.0
_NO_CODE = compile("", "<iterator>", "exec").replace(co_name="this iterator")


def _adopt(function: Any) -> Any:
    if isinstance(function, GeneratorType):
        raise TypeError(f"pass the function itself, {function.__name__}, without calling it")
    if not callable(function) or isinstance(function, type):
        raise TypeError(f"a {type(function).__name__} is not a function")
    _arguments(function, None, None, 0.0)
    return function


GENERATOR = Kind("a generator function such as mine(gradient, x, learning_rate), which yields each position", _adopt)


def optimizer_named(name: str) -> Optimizer:
    if not isinstance(name, Own):
        return OPTIMIZERS[name]
    return Optimizer(name, name, OwnRule(name), r"d = (\text{this position} - \text{the next}) / \eta", is_own=True)


@dataclass(frozen=True)
class OwnRule:
    """It takes one run at a time at one rate, as that is all that the user's function is written for."""

    own: Own

    def __call__(self, gradient: Gradient, x: Vector, *, learning_rate: Rate) -> Descent:
        rate, measured = float(next(rates(learning_rate))), []

        def probe(point: Any) -> Vector:
            point = self._position(point, x, "asked for the gradient at")
            measured.append((point, gradient(point)))
            return measured[-1][1].copy()

        # A step names its direction, so the user's generator is always one position ahead.
        path = self._path(probe, x, rate)
        ahead = next(path)
        while ahead:
            here, place = ahead
            older = len(measured)
            ahead = next(path, None)
            if not measured:
                probe(here)
            used = next((at for at, (point, _) in enumerate(measured) if np.array_equal(point, here)), 0)
            slope = measured[used][1]
            del measured[: max(used + 1, older)]
            credit(place)
            yield DescentStep(here, slope, (here - ahead[0]) / rate if ahead else np.zeros_like(here))

    def _path(self, gradient: Gradient, start: Vector, rate: float) -> Iterator[tuple[Vector, Any]]:
        """Each position, with the code and line that yielded it. A start that was not yielded is put first."""
        arguments, keywords = _arguments(self.own.thing, gradient, start.copy(), rate)
        with blaming(f"{self.own} failed"):
            steps = self._in_time(lambda: self.own.thing(*arguments, **keywords))
        if not isinstance(steps, Iterator):
            raise InputError(f"{self.own} must yield each position, but it returned a {type(steps).__name__}.")
        number = 0
        while True:
            with blaming(f"{self.own} failed in step {number:,}"):
                value = self._in_time(lambda: next(steps, steps))
            if value is steps:
                break
            frame: FrameType | None = getattr(steps, "gi_frame", None)
            code = frame.f_code if frame else getattr(getattr(steps, "__next__", None), "__code__", _NO_CODE)
            place = code, frame.f_lineno if frame else code.co_firstlineno
            position = self._position(getattr(value, "position", value), start, "yielded", frame)
            if number == 0 and not np.array_equal(position, start):
                yield start, place
                number += 1
            yield position, place
            number += 1
        if number == 0:
            raise InputError(f"{self.own} ended without yielding a position.")

    def _position(self, value: Any, start: Vector, verb: str, frame: FrameType | None = None) -> Vector:
        """A copy, so that the user is free to update theirs in place."""
        try:
            position = np.array(value, ndmin=1)
        except (TypeError, ValueError):
            position = np.array(None)
        if position.dtype.kind in "iuf" and position.shape == start.shape:
            return position.astype(start.dtype, copy=False)
        what = f"the shape {position.shape}" if position.dtype.kind in "iuf" else f"a {type(value).__name__}"
        what = "None" if value is None else "complex numbers" if position.dtype.kind == "c" else what
        where = at_line(traceback.extract_stack(frame))
        raise InputError(f"{self.own} {verb} {what}{where}. A position is an array of the shape {start.shape}, like x.")

    def _in_time(self, work: Callable[[], Any]) -> Any:
        """Stop a loop that never reaches a yield. Under a debugger, which traces too, a pause is no fault."""
        try:
            return work() if sys.gettrace() else within(MOST_SECONDS_A_STEP, work)
        except OutOfTime as stop:
            where = at_line(traceback.extract_tb(stop.__traceback__))
        raise InputError(f"{self.own} was stopped{where}: it ran for {MOST_SECONDS_A_STEP:g} seconds without yielding.")


def _arguments(function: Any, gradient: Any, x: Any, rate: float) -> tuple[tuple[Any, ...], dict[str, float]]:
    """The rate goes by its name, or else third, or not at all to a function that has no use for one."""
    signature = inspect.signature(function)
    for call in (((gradient, x), {"learning_rate": rate}), ((gradient, x, rate), {}), ((gradient, x), {})):
        try:
            signature.bind(*call[0], **call[1])
        except TypeError:
            continue
        return call
    raise TypeError(f"this one takes {signature}")
