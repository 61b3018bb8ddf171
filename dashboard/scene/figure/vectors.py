"""Points, Lines, Text and Surface tracks as Plotly traces."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from ....engine.arrays import Array
from .. import theme
from ..frames import at
from ..tracks import Lines, Points, Surface, Text, Track
from .moments import opacities, per_item
from .paint import FONT_SIZE, Parts, Trace, colour_scale, css, escaped, item_colours, rgba

Ranges = Sequence[tuple[float, float]]

_SYMBOLS = np.array([0, 5, 1, 2, 6, 3, 4, 17], np.uint8)  # Plotly's numbers for theme.MARKERS; 100 more is hollow
_SWELL = np.array([1, 1.25, 0.9, 1, 1.25, 1, 1, 1], np.float32)  # so that each covers what it does in the player
_SYMBOLS_3D = np.array(["circle", "diamond", "square", "cross"] * 2)
_SIDES = {"above": "top", "below": "bottom"}


def points(track: Points, frame: int, ranges: Ranges) -> Parts:
    places = _vertices(track, frame, ranges).reshape(-1, len(ranges))
    count = len(places)
    opacity, hollow = opacities(track, frame, count), per_item(track.hollow, frame, count).astype(bool)
    places[opacity <= 0] = np.nan
    colours, shades = item_colours(track, frame, count)
    shapes = next(each for each in (track.marker, track.group, 0) if each is not None)
    shapes = per_item(shapes, frame, count).astype(int).clip(0) % len(theme.MARKERS)
    size = per_item(track.size, frame, count).astype(np.float32)
    marker = {"color": shades.astype(np.uint16), "colorscale": colour_scale(colours), "cmin": 0}
    marker |= {"cmax": max(len(colours) - 1, 1), "line": {"color": css(track.edge or theme.PAPER), "width": 0}}
    if len(ranges) == 3:
        symbols = np.char.add(_SYMBOLS_3D[shapes], np.where(hollow & (shapes % 4 < 3), "-open", ""))
        marker |= {"symbol": _one_or_many(symbols), "size": _one_or_many(size * 0.6)}
        marker["opacity"] = float(opacity.max(initial=0))
    else:
        marker |= {
            "symbol": _one_or_many(_SYMBOLS[shapes] + np.uint8(100) * hollow),
            "size": _one_or_many(size * _SWELL[shapes]),
        }
        marker["opacity"] = _one_or_many(opacity.clip(0, 1).astype(np.float32))
        marker["line"]["width"] = 1.5 if track.edge or hollow.any() else 0.5
    return {"points": [_scatter(places, mode="markers", marker=marker, **_hover(track, frame, np.arange(count)))]}


def lines(track: Lines, frame: int, ranges: Ranges) -> Parts:
    vertices = _vertices(track, frame, ranges)
    if not vertices.size:
        return {}
    vertices = vertices.reshape(-1, *vertices.shape[-2:])
    count, length, _ = vertices.shape
    reveal = per_item(length if track.reveal is None else track.reveal, frame, count)
    shown = np.isfinite(vertices).all(axis=2) & (np.arange(length) < np.ceil(reveal)[:, None])
    ends = np.where(shown.any(axis=1), length - shown[:, ::-1].argmax(axis=1), 0)
    opacity = opacities(track, frame, count)
    items = np.flatnonzero((opacity > 0) & (ends > 0))
    colours, shades = item_colours(track, frame, count)
    width, fill = per_item(track.width, frame, count), per_item(track.fill, frame, count)

    # A trace has one style, so lines that look nearly alike share one.
    alike: dict[tuple[Any, ...], list[int]] = defaultdict(list)
    for item in items.tolist():
        look = _coarse(width[item]), min(_coarse(opacity[item]), 1), min(_coarse(fill[item] * opacity[item]), 1)
        alike[colours[shades[item]], *look].append(item)
    parts: Parts = defaultdict(list)
    for (colour, stroke, strength, inside), members in alike.items():
        shapes = [vertices[item, : ends[item]] for item in members]
        if inside and len(ranges) == 3:
            parts["faces"].append(_faces(shapes, colour, inside))
        parts["lines"].append(_strokes(track, frame, members, shapes, colour, stroke, strength, inside))

    tips = vertices[items, ends[items] - 1]
    tip_colours = [colours[shade] for shade in shades[items]]
    if track.reveal is not None and not track.arrow and not fill.any():
        marker = {"color": tip_colours, "size": np.where(width[items] < 1.5, 0, 1.6 * width[items] + 5).tolist()}
        parts["tips"] = [_scatter(tips, mode="markers", marker=marker | {"opacity": 1}, hoverinfo="skip")]
    if track.label is not None and len(items):
        right = (tips[:, 0] - ranges[0][0]) < 0.75 * (ranges[0][1] - ranges[0][0])
        level = np.where(
            tips[:, 1] < np.median(tips[:, 1]), "bottom", "top"
        )  # lines that end together part their names
        sides = np.char.add(level, np.where(right, " right", " left")).tolist() if len(ranges) == 2 else "top center"
        parts["labels"] = [_writing(tips, per_item(track.label, frame, count)[items], tip_colours, sides, bold=True)]
    return parts


def text(track: Text, frame: int, ranges: Ranges) -> Parts:
    places = _vertices(track, frame, ranges).reshape(-1, len(ranges))
    count = len(places)
    low, high = np.sort(ranges).T
    items = np.flatnonzero((opacities(track, frame, count) > 0) & ((low <= places) & (places <= high)).all(axis=1))
    colours, shades = item_colours(track, frame, count)
    words = track.place.split()
    side = f"{_SIDES.get(words[0], 'middle')} {words[-1] if words[-1] in ('left', 'right') else 'center'}"
    texts, tints = per_item(track.text, frame, count)[items], [colours[shade] for shade in shades[items]]
    return {"text": [_writing(places[items], texts, tints, side, track.bold, track.size, track.halo)]}


def surface(track: Surface, frame: int, ranges: Ranges) -> Parts:
    x, y, z = np.moveaxis(np.asarray(at(track.xyz, frame), float), -1, 0)
    sheet = {"type": "surface", "x": x, "y": y, "z": z, "colorscale": colour_scale(track.scale), "showscale": False}
    return {"surface": [sheet | {"opacity": float(opacities(track, frame, 1)[0])}]}


def joined(shapes: Sequence[Array]) -> Array:
    """Many lines as one, with a gap after each."""
    gap = np.full((1, shapes[0].shape[-1]), np.nan)
    return np.concatenate([part for shape in shapes for part in (shape, gap)])


def _strokes(
    track: Lines,
    frame: int,
    items: list[int],
    shapes: list[Array],
    colour: str,
    width: float,
    opacity: float,
    fill: float,
) -> Trace:
    if fill or track.closed:
        shapes = [np.concatenate([shape, shape[:1]]) for shape in shapes]
    places, lengths = joined(shapes), np.array([len(shape) + 1 for shape in shapes])
    flat, ink = places.shape[1] == 2, rgba(colour, opacity)
    trace = _scatter(places, mode="lines", line={"color": ink, "width": width * (1 if flat else 2), "dash": track.dash})
    trace |= _hover(track, frame, np.repeat(items, lengths)) if track.hover or not fill else {"hoverinfo": "skip"}
    if flat:
        trace |= {"fill": "toself" if fill else "none", "fillcolor": rgba(colour, fill), "hoveron": "points"}
    if track.arrow and flat:
        sizes = np.zeros(len(places), np.float32)
        sizes[lengths.cumsum() - 2] = 5 + 2.6 * width
        head = {"symbol": "arrow", "angleref": "previous", "size": sizes, "opacity": 1, "line": {"width": 0}}
        trace |= {"mode": "lines+markers", "marker": head | {"color": ink}}
    elif track.dots:
        trace |= {"mode": "lines+markers", "marker": {"color": ink, "size": track.dots * (1 if flat else 0.6)}}
    return trace


def _faces(shapes: list[Array], colour: str, opacity: float) -> Trace:
    """Filled shapes in 3D, each as a fan of triangles."""
    starts = np.cumsum([0, *map(len, shapes)])
    fans = [
        (start, second) for start, shape in zip(starts, shapes, strict=False) for second in range(1, len(shape) - 1)
    ]
    first, second = np.array(fans, np.int32).reshape(-1, 2).T
    x, y, z = np.concatenate(shapes).T
    corners = {"i": first, "j": first + second, "k": first + second + 1}
    return {
        "type": "mesh3d",
        "x": x,
        "y": y,
        "z": z,
        **corners,
        "color": colour,
        "opacity": opacity,
        "hoverinfo": "skip",
    }


def _writing(
    places: Array, texts: Array, colours: list[str], side: Any, bold: bool, size: float = 1, halo: bool = True
) -> Trace:
    font: dict[str, Any] = {"color": colours, "size": FONT_SIZE * size, "weight": "bold" if bold else "normal"}
    if halo and places.shape[1] == 2:
        font["shadow"] = ", ".join([f"0 0 2px {css(theme.PAPER)}"] * 3)
    words = [escaped(each or "") for each in texts]
    trace = _scatter(places, mode="text", text=words, textposition=side, textfont=font, hoverinfo="skip")
    return trace | ({"cliponaxis": False} if places.shape[1] == 2 else {})


def _vertices(track: Points | Lines | Text, frame: int, ranges: Ranges) -> Array:
    """An infinite coordinate means that edge of the panel."""
    vertices = np.array(at(track.xy, frame), float)
    if not vertices.size:
        return vertices
    low, high = np.sort(ranges).T
    return np.where(np.isinf(vertices), np.where(vertices > 0, high, low), vertices)


def _scatter(places: Array, **attributes: Any) -> Trace:
    kind = "scatter3d" if places.shape[1] == 3 else "scatter"
    return {"type": kind, **dict(zip("xyz", places.T, strict=False)), **attributes}


def _hover(track: Track, frame: int, items: Array) -> Trace:
    if not track.hover or not len(items):
        return {"hoverinfo": "x+y+z"}
    rows = []
    for name, values in track.hover.items():
        cells = per_item(values, frame, int(items.max()) + 1).tolist()
        rows.append(
            [escaped(f"{name}: {cell:.4g}" if isinstance(cell, float) else f"{name}: {cell}") for cell in cells]
        )
    boxes = ["<br>".join(box) for box in zip(*rows, strict=True)]
    return {"hoverinfo": "text", "hovertext": [boxes[item] for item in items]}


def _one_or_many(values: Array) -> Any:
    return values[0].item() if len(values) and (values == values[0]).all() else values


def _coarse(value: float) -> float:
    """To within a sixth, which the eye hardly sees."""
    return round(float(2 ** (np.round(2 * np.log2(value)) / 2)), 3) if value > 0 else 0.0
