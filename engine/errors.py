"""The one exception that means "the input is at fault, and here is why"."""

from collections.abc import Mapping
from typing import NamedTuple


class Remedy(NamedTuple):
    """A one-click way out: a button's label, and the settings it changes."""

    label: str
    changes: Mapping[str, object]

    def as_keys(self) -> str:
        """The button, for those who type settings. Messages name no keys, as they are shown beside controls too."""
        keys = (
            f"leave out {key}" if value is None else f"{key}={_typed(value)}" for key, value in self.changes.items()
        )
        return f"[{self.label}: {' '.join(keys)}]"


class InputError(ValueError):
    """Bad input. The message is one plain sentence or two, shown to the user as it is."""

    def __init__(self, message: str, remedy: Remedy | None = None, *, on_screen: str = "") -> None:
        super().__init__(message)
        self.on_screen = on_screen or message  # differs where the message must name a key: here it is the control
        self.remedy = remedy
        if remedy:
            self.add_note(remedy.as_keys())


def _typed(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(_typed, value))
    return str(value).lower() if isinstance(value, bool) else str(value)
