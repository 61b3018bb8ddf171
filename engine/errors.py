"""The one exception that means "the input is at fault, and here is why"."""

from collections.abc import Mapping
from typing import NamedTuple


class Remedy(NamedTuple):
    """A one-click way out: a button's label, and the settings it changes."""

    label: str
    changes: Mapping[str, object]


class InputError(ValueError):
    """Bad input. The message is one plain sentence or two, shown to the user as it is."""

    def __init__(self, message: str, remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.remedy = remedy
