"""Tracks: the few kinds of mark that the player draws over a panel's axes, in the order given.

A track holds n items. Any property typed `Values` is one value for all items, an array with one an item,
or `Frames` of either. Coordinates have 2 numbers, or 3 in a 3D panel. NaN hides a point or breaks a line;
in 2D, an infinite coordinate means that edge of the panel.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from numpy.typing import ArrayLike

from .frames import Texts, Values
from .gestures import Action
from .theme import COLOURS, INK, VIRIDIS


@dataclass(frozen=True, kw_only=True)
class Track:
    name: str = ""  # a plain word, by which explanations and tests point at it
    opacity: Values = 1.0
    born: ArrayLike | None = None  # the first frame that shows each item
    dies: ArrayLike | None = None  # the first frame that no longer does
    link: str | None = None  # hovering an item highlights the same id in every track with this link
    ids: Values | None = None  # 0 to n-1 unless given
    hover: Mapping[str, Any] | None = None  # lines of the hover box: name to numbers or texts, one an item
    only_hovered: bool = False  # draw an item only while its id is hovered somewhere
    on_click: Action | None = None
    given: bool = False  # part of the question (the data, the function): shown before a lesson's reveal
    ghosted: bool = True  # a pinned run keeps it, faintly, over the present one


@dataclass(frozen=True, kw_only=True)
class Coloured(Track):
    """Items take one `colour`; or `group` picks each one's from `palette` (-1 is grey); or `rgb` gives it."""

    colour: str = INK
    group: Values | None = None
    palette: Sequence[str] = COLOURS
    rgb: Values | None = None  # (n, 3) from 0 to 255


@dataclass(frozen=True)
class Points(Coloured):
    xy: Values  # (n, 2)
    _: KW_ONLY
    size: Values = 8.0  # diameter in pixels
    marker: Values | None = None  # theme.CIRCLE and so on; follows `group` unless given
    hollow: Values = False
    edge: str | None = None  # the colour of an outline
    on_drag: Action | None = None


@dataclass(frozen=True)
class Lines(Coloured):
    xy: Values  # (vertices, 2) for one line, (n, vertices, 2) for many
    _: KW_ONLY
    width: Values = 2.0
    dash: str = "solid"  # one of DASHES
    fill: Values = 0.0  # the opacity of the inside; above 0 the line is closed
    closed: bool = False
    arrow: bool = False
    reveal: Values | None = None  # how many vertices show: a growing path, with a dot at its tip
    dots: float = 0.0  # diameter of a dot at every vertex
    label: Texts | None = None  # written at each line's tip, in its colour; labels make room for each other


@dataclass(frozen=True)
class Text(Coloured):
    xy: Values  # (n, 2)
    text: Texts  # a line break starts a new line
    _: KW_ONLY
    size: float = 1.0  # relative to the tick labels
    place: Literal[
        "centre", "left", "right", "above", "below", "above left", "above right", "below left", "below right"
    ] = "centre"
    bold: bool = False
    halo: bool = True  # a rim of background colour keeps it legible over other marks


@dataclass(frozen=True, kw_only=True)
class Raster(Track):
    """Cells that fill `extent`: (left, right, bottom, top). With n extents, arrays gain a leading item axis."""

    extent: Values
    smooth: bool = True
    clip: Values | None = None  # draw only inside this (left, right, bottom, top)
    edge: str | None = None  # the colour of a frame around each item


@dataclass(frozen=True)
class Field(Raster):
    """A number in every cell, as colour and contour lines. Row 0 is the bottom; NaN is clear."""

    values: Values  # (rows, columns), taken at the cells' centres
    _: KW_ONLY
    limits: tuple[float, float]  # the values at the two ends of the scale
    scale: Sequence[str] = VIRIDIS  # empty for contour lines alone
    levels: Sequence[float] = ()
    line: str = INK
    width: float = 1.0
    dash: str = "solid"


@dataclass(frozen=True)
class Regions(Raster):
    """A winning group in every cell, with smooth borders between groups. Row 0 is the bottom."""

    winner: Values  # (rows, columns) of small integers; -1 is clear
    _: KW_ONLY
    margin: Values | None = None  # uint8: the lead over the runner-up, 0 on the border and 255 when sure
    palette: Sequence[str] = COLOURS
    strength: float = 0.4  # the opacity of a sure cell
    line: str | None = INK
    width: float = 2.0


@dataclass(frozen=True)
class Image(Raster):
    """A picture. Row 0 is the top."""

    pixels: Values  # uint8: (rows, columns) grey or indices into `palette`; (rows, columns, 3 or 4) colour
    _: KW_ONLY
    palette: Values | None = None  # (colours, 3 or 4) from 0 to 255


@dataclass(frozen=True)
class Surface(Track):
    """A sheet of quadrilaterals in a 3D panel, coloured by height."""

    xyz: Values  # (rows, columns, 3)
    _: KW_ONLY
    scale: Sequence[str] = VIRIDIS
