"""What a picture of many runs adds to the scene."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from ....scene import Button, Panel


class Survey(NamedTuple):
    panels: Sequence[Panel] = ()
    results: Mapping[str, Any] = MappingProxyType({})
    notes: Sequence[str] = ()
    verdict: str = ""  # the last frame's caption
    buttons: Sequence[Button] = ()
