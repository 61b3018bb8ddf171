"""Calling a student's function: keeping what it prints, and finding its line in an error."""

import io
import traceback

from ..own.failures import users_frame


def students_line(error: BaseException) -> str:
    """The last line of the student's own that was running, such as "line 3 of step: x = 1 / 0"."""
    if (frame := users_frame(traceback.extract_tb(error.__traceback__))) is None:
        return ""
    return f"line {frame.lineno} of {frame.name}" + (f":\n    {frame.line}" if frame.line else ".")


class Printout(io.StringIO):
    """Keeps the start of what is printed, since an endless loop may print without end."""

    LONGEST = 1000

    def write(self, text: str) -> int:
        super().write(text[: self.LONGEST - self.tell()])
        return len(text)
