"""When the user's code fails: say so in a sentence that points at their own line."""

import sysconfig
import textwrap
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from ..errors import InputError

_LONGEST_REASON = 300
_LIBRARIES = (
    *(sysconfig.get_path(part) for part in ("stdlib", "purelib", "platlib")),
    str(Path(__file__).parents[1]),
    "<frozen",
)


@cache
def is_users(filename: str) -> bool:
    return not filename.startswith(_LIBRARIES) and "site-packages" not in filename and not filename.endswith(".pyx")


def users_frame(frames: traceback.StackSummary) -> traceback.FrameSummary | None:
    """The innermost of these frames that the user wrote."""
    return next((frame for frame in reversed(frames) if is_users(frame.filename)), None)


def at_line(frames: traceback.StackSummary) -> str:
    """Such as " at line 4, `x = x - g`", or nothing if the user wrote none of these frames."""
    frame = users_frame(frames)
    return "" if frame is None else f" at line {frame.lineno}" + (f", `{frame.line}`" if frame.line else "")


def failure(doing: str, cause: Exception) -> InputError:
    reason = textwrap.shorten(str(cause), _LONGEST_REASON, placeholder="…")
    where = at_line(traceback.extract_tb(cause.__traceback__))
    return InputError(f"{doing}{where}. {type(cause).__name__}: {reason}".removesuffix(": "))


@contextmanager
def blaming(doing: str) -> Iterator[None]:
    """The original exception stays attached, so that Python prints its traceback and a debugger can enter it."""
    try:
        yield
    except InputError:
        raise
    except Exception as cause:
        raise failure(doing, cause) from cause
