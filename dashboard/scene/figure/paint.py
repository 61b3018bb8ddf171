"""Colours and texts as Plotly takes them."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from ....engine.arrays import Array
from .. import theme
from ..frames import at
from ..tracks import Coloured
from .moments import per_item

Trace = dict[str, Any]
Parts = dict[str, list[Trace]]  # traces of one part set the same attributes, so a frame can swap one for another

FONT_SIZE = 13


def css(colour: str) -> str:
    return theme.ON_PAPER.get(colour, colour)


def rgba(colour: str, opacity: float) -> str:
    red, green, blue = theme.channels([css(colour)])[0]
    return f"rgba({red},{green},{blue},{opacity:.3g})"


def colour_scale(colours: Sequence[str]) -> list[list[Any]]:
    stops = list(colours) * (2 if len(colours) == 1 else 1)
    return [[place / (len(stops) - 1), css(colour)] for place, colour in enumerate(stops)]


def item_colours(track: Coloured, frame: int, count: int) -> tuple[list[str], Array]:
    """The colours in use, and each item's place among them."""
    if track.rgb is not None:
        channels = np.resize(np.asarray(at(track.rgb, frame)), (count, 3)).round().astype(np.int64)
        distinct, places = np.unique(channels @ [2**16, 2**8, 1], return_inverse=True)
        return [f"#{code:06x}" for code in distinct] or [css(track.colour)], places
    if track.group is None:
        return [css(track.colour)], np.zeros(count, int)
    groups, size = per_item(track.group, frame, count).astype(int), len(track.palette)
    return [*map(css, track.palette), css(theme.MUTED)], np.where(groups < 0, size, groups % size)


def escaped(text: object) -> str:
    """Plotly reads tags, entities, TeX and %{templates} in its texts, so every text passes through here."""
    return re.sub(r"[&<>$%]", lambda sign: f"&#{ord(sign[0])};", str(text)).replace("\n", "<br>")
