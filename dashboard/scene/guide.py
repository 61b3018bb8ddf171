"""How a picture explains itself to someone who has never seen it."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from .gestures import Changes


@dataclass(frozen=True)
class Pointer:
    """One stop of "How to read this". The marks that it names stay bright, and all the others fade."""

    at: str | Sequence[str]  # "panel" or "panel/track", by their names; or several of those
    text: str
    frame: int | None = None  # where the timeline goes, for a mark that only some frames have; -1 is the last


@dataclass(frozen=True)
class Experiment:
    """One click of "Try this". It starts from the picture's defaults, so that what it says to notice always holds."""

    label: str
    changes: Changes
    notice: str


@dataclass(frozen=True)
class Guide:
    method: str  # its name, as a textbook has it
    purpose: str  # one sentence: what the method is for
    _: KW_ONLY
    reading: Sequence[Pointer] = ()
    experiments: Sequence[Experiment] = ()
    controls: Sequence[str] = ()  # the keys of the one to three settings that matter most: lecture mode keeps them
