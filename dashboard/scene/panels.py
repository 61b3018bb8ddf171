"""Panels: the boxes that share one timeline."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TypeAlias

from numpy.typing import ArrayLike

from .frames import Frames, Texts, Values
from .gestures import Action
from .tracks import Track


@dataclass(frozen=True)
class Axis:
    title: str = ""
    range: tuple[float, float] | None = None  # unless given, it fits the tracks over all frames
    _: KW_ONLY
    log: bool = False
    ticks: Mapping[float, str] | None = None  # position to label, in place of numbers
    whole: bool = False  # ticks at whole numbers only
    date: bool = False  # its numbers are days since 1970; set for you where the title is a date column's name
    hidden: bool = False


@dataclass(frozen=True)
class Key:
    """One entry of a legend: a marker, or a line if `dash` is given, or words alone if there is no colour."""

    label: str
    colour: str
    marker: int = 0
    hollow: bool = False
    dash: str | None = None
    given: bool = False  # it explains a track that is shown before a lesson's reveal
    ringed: bool = False  # a small marker inside a ring


@dataclass(frozen=True)
class Plot:
    """Plotly axes with tracks drawn over them. With `z` it is a 3D box that the user can turn."""

    name: str  # a plain word, the same from run to run: zoom and layout follow it
    title: Texts
    tracks: Sequence[Track]
    _: KW_ONLY
    x: Axis = Axis()
    y: Axis = Axis()
    z: Axis | None = None
    equal: bool | float = False  # one unit is as long on every axis; or, in 2D, a y unit is this many x units long
    camera: Values = (35.0, 25.0)  # 3D: degrees around, and above, the floor
    legend: Sequence[Key] = ()
    timeline: ArrayLike | None = None  # each frame's x: draws a cursor, and a click or drag seeks
    on_click: Action | None = None
    on_brush: Action | None = None
    detail: bool = False  # it shows only while the Details switch is on

    def track(self, name: str) -> Track:
        return {track.name: track for track in self.tracks}[name]


@dataclass(frozen=True)
class Grid:
    """A table of texts whose rows can appear, change and light up along the timeline."""

    name: str
    title: Texts
    header: Sequence[str]
    rows: Sequence[Sequence[str]] | Frames
    _: KW_ONLY
    born: ArrayLike | None = None  # the first frame that shows each row
    lit: Values | None = None  # true for each row (n,), or each cell (n, columns), to highlight
    swatches: Texts | None = None  # a colour at the start of each row
    link: str | None = None
    ids: Values | None = None
    on_click: Action | None = None
    given: bool = False
    detail: bool = False


Panel: TypeAlias = Plot | Grid
