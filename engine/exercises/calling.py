"""Calling a student's function: within a time limit, keeping what it prints, and finding its line in an error."""

import io
import sys
import sysconfig
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

Result = TypeVar("Result")

_NOT_THE_STUDENTS = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(Path(__file__).parents[1]),
    "<frozen",
)


class OutOfTime(BaseException):
    """Not an Exception, so that `except Exception` lets it through."""


def within(seconds: float, call: Callable[[], Result]) -> Result:
    """The call's result, or OutOfTime.

    It looks at the clock before each line, as a debugger would. That needs no signal, thread or process, so
    it works on any system and in a notebook, and nothing is left running. It cannot cut into compiled code.
    """
    deadline, modules, running = time.monotonic() + seconds, len(sys.modules), True
    here, debugger = sys._getframe(), sys.gettrace()

    class Stop(OutOfTime):
        def __del__(self) -> None:
            # Python drops a tracer that raises. If a bare `except:` has swallowed this, start watching again.
            frame = sys._getframe().f_back
            while running and frame and frame is not here:
                frame.f_trace, frame = watch, frame.f_back
                sys.settrace(watch)

    def watch(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal deadline, modules
        if time.monotonic() > deadline and event in ("call", "line", "opcode"):
            if len(sys.modules) == modules:
                raise Stop
            deadline, modules = time.monotonic() + seconds, len(sys.modules)  # a slow import is not an endless loop
        if event == "call":
            # In Python 3.11, `while True: pass` never starts a new line. In libraries, lines are often enough.
            frame.f_trace_opcodes = _is_students(frame.f_code.co_filename)
        return watch

    sys.settrace(watch)
    try:
        return call()
    finally:
        running = False
        sys.settrace(debugger)


def students_line(error: BaseException) -> str:
    """The last line of the student's own that was running, such as "line 3 of step: x = 1 / 0"."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if _is_students(frame.filename):
            return f"line {frame.lineno} of {frame.name}" + (f":\n    {frame.line}" if frame.line else ".")
    return ""


def _is_students(filename: str) -> bool:
    return not filename.startswith(_NOT_THE_STUDENTS) and "site-packages" not in filename


class Printout(io.StringIO):
    """Keeps the start of what is printed, since an endless loop may print without end."""

    LONGEST = 1000

    def write(self, text: str) -> int:
        super().write(text[: self.LONGEST - self.tell()])
        return len(text)
