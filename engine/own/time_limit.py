"""Stopping the user's code when it never returns."""

import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import Any, TypeVar

from .failures import is_users

Result = TypeVar("Result")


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
            frame.f_trace_opcodes = is_users(frame.f_code.co_filename)
        return watch

    sys.settrace(watch)
    try:
        return call()
    finally:
        running = False
        sys.settrace(debugger)
