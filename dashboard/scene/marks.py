"""Common marks, built from the few kinds of track. `style` is passed on to the track."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...engine.arrays import Array, Vector
from ...engine.windows import cell_centres as cell_centres
from ...engine.windows import padded as padded
from ...engine.windows import widened as widened
from .frames import Frames, Texts, Values
from .gestures import Action
from .panels import Axis, Key, Plot
from .theme import ACCENT, COLOURS, MUTED, PAPER, channels, colour_of
from .tracks import Lines, Points, Text, Track

HIDDEN = Axis(hidden=True)
MISTAKE_KEY = Key("misclassified", MUTED, ringed=True)


def xy(*coordinates: ArrayLike) -> Array:
    """Coordinates side by side on a new last axis, broadcast against each other."""
    return np.stack(np.broadcast_arrays(*(np.asarray(part, float) for part in coordinates)), axis=-1)


def segments(start: ArrayLike, end: ArrayLike) -> Array:
    """Vertices for Lines from (..., 2) starts to (..., 2) ends."""
    return np.stack(np.broadcast_arrays(np.asarray(start, float), np.asarray(end, float)), axis=-2)


def boxes(left: ArrayLike, right: ArrayLike, bottom: ArrayLike, top: ArrayLike) -> Array:
    """Vertices for rectangles, (..., 4, 2): draw them as Lines with a `fill`."""
    left, right, bottom, top = np.broadcast_arrays(left, right, bottom, top)
    return np.stack([xy(left, bottom), xy(right, bottom), xy(right, top), xy(left, top)], axis=-2)


def bars(x: ArrayLike, height: ArrayLike, width: ArrayLike = 0.8, base: ArrayLike = 0.0) -> Array:
    """Vertices for upright bars. `[..., ::-1]` lays them on their side."""
    half = np.divide(width, 2)
    return boxes(np.subtract(x, half), np.add(x, half), base, np.add(base, height))


def histogram(edges: Array, heights: ArrayLike) -> Array:
    """Vertices for one bar between each two edges."""
    return bars((edges[1:] + edges[:-1]) / 2, heights, 0.92 * np.diff(edges))


def band(x: ArrayLike, low: ArrayLike, high: ArrayLike) -> Array:
    """Vertices for the area between two curves."""
    lower, upper = np.broadcast_arrays(xy(x, low), xy(x, high))
    return np.concatenate([lower, upper[..., ::-1, :]], axis=-2)


def ellipses(centres: ArrayLike, covariances: ArrayLike, deviations: float = 2.0) -> Array:
    """Vertices for the ellipses that lie `deviations` standard deviations from (..., 2) centres."""
    variances, axes = np.linalg.eigh(np.asarray(covariances, float))
    # The symmetric square root changes smoothly with the covariance, so gliding ellipses never flip.
    root = (axes * np.sqrt(variances.clip(0))[..., None, :]) @ np.swapaxes(axes, -1, -2)
    angles = np.linspace(0, 2 * np.pi, 49)
    return np.asarray(centres)[..., None, :] + deviations * xy(np.cos(angles), np.sin(angles)) @ root


def vertical(x: ArrayLike) -> Array:
    """Vertices for lines from the bottom of the panel to its top."""
    return segments(xy(x, -np.inf), xy(x, np.inf))


def horizontal(y: ArrayLike) -> Array:
    return vertical(y)[..., ::-1]


def growing(vertices: ArrayLike, **style: Any) -> Lines:
    """A path that gains one vertex a frame."""
    count = np.shape(vertices)[-2]
    return Lines(vertices, reveal=Frames(np.arange(1.0, count + 1), glide=True), **style)


def followed(vertices: Array) -> list[Track]:
    """A score with one vertex a frame, and a dot on the frame's own."""
    dot = Points(Frames(vertices[:, None]), name="chosen", colour=ACCENT, size=13)
    return [Lines(vertices, name="score", dots=6), dot]


def level(y: ArrayLike, colour: str = MUTED, **style: Any) -> Lines:
    """A dashed line across the panel, to compare with."""
    return Lines(horizontal(y), colour=colour, **{"dash": "dash", "width": 1.5, **style})


def named_level(y: float, label: str, colour: str = MUTED, **style: Any) -> list[Track]:
    return [level(y, colour, **style), Text([[-np.inf, y]], [label], colour=colour, place="below right", **style)]


def named_upright(x: float, label: str, colour: str, **style: Any) -> list[Track]:
    line = Lines(vertical(x), colour=colour, dash="dash", width=1.5, **style)
    return [line, Text([[x, np.inf]], [label], colour=colour, place="below right", **style)]


def arrivals(counts: ArrayLike, items: int) -> Array:
    """The `born` of items that appear in order, when frame f shows `counts[f]` of them."""
    return np.searchsorted(counts, np.arange(1, items + 1))


def handles(positions: Values, on_drag: Action, **style: Any) -> Points:
    """Points that look, and are, draggable."""
    return Points(positions, on_drag=on_drag, **{"colour": ACCENT, "size": 17, "edge": PAPER, "given": True, **style})


def mistakes(positions: Values, wrong: Values, size: float, **style: Any) -> list[Points]:
    """A ring for each misclassified point of this `size`, to go under the points. See MISTAKE_KEY.

    It leaves the class's colour and shape clear. Neighbouring rings merge into one outline, so a crowd stays readable.
    """
    style, inside = {"name": "mistakes", "opacity": wrong, "ghosted": False, **style}, 1.3 * size + 3.5
    return [
        Points(positions, colour=MUTED, edge=MUTED, size=inside + 1.5, **style),
        Points(positions, colour=PAPER, size=inside, **style),
    ]


def class_keys(names: Sequence[str], groups: Iterable[int] | None = None) -> list[Key]:
    """The legend for Points of these `groups`, by default 0, 1, 2... It says so if there are more than colours."""
    named = zip(names[: len(COLOURS)], range(len(names)) if groups is None else groups, strict=False)
    keys = [Key(name, colour_of(group), marker=group, given=True) for name, group in named]
    rest = len(names) - len(keys)
    return keys + [Key(f"and {rest:,} more, in the same colours", "", given=True)] * bool(rest)


def board(name: str, title: Texts, tracks: Sequence[Track], extent: Sequence[Any], **more: Any) -> Plot:
    """A panel without axes that shows exactly (left, right, bottom, top), to one scale unless not `equal`."""
    left, right, bottom, top = map(float, extent)
    x, y = Axis(range=(left, right), hidden=True), Axis(range=(bottom, top), hidden=True)
    return Plot(name, title, tracks, x=x, y=y, **{"equal": True, **more})


def whole_axis(title: str, low: int, high: int) -> Axis:
    """An axis of whole numbers, with room for a bar at each."""
    stride = (high - low) // 13 + 1
    return Axis(title, (low - 0.6, high + 0.6), ticks={value: str(value) for value in range(low, high + 1, stride)})


def dot_size(count: int) -> float:
    """The diameter that suits this many points in a main panel."""
    return float(np.clip(52 / count**0.33, 3.5, 14))


def strip_heights(count: int) -> Vector:
    """Heights from 0 to 1 that spread points evenly over a strip, so that equal values can be told apart."""
    return np.arange(count) * 0.618 % 1


def shades(values: ArrayLike, scale: Sequence[str], limits: tuple[float, float] | None = None) -> Array:
    """The `rgb` of each value on a scale of hex colours. NaN is grey."""
    values = np.asarray(values, float)
    stops = np.array(channels(scale))
    places = np.linspace(*(limits or padded(values, 1e-9)), len(stops))
    # Few distinct shades let the player draw many points in few strokes.
    ramp = np.linspace(places[0], places[-1], 48)
    table = np.stack([np.interp(ramp, places, channel) for channel in stops.T], axis=-1)
    nearest = np.searchsorted((ramp[1:] + ramp[:-1]) / 2, values)
    return np.where(np.isnan(values)[..., None], 150, table[nearest]).round().astype(np.uint8)
