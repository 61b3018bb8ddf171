"""Field, Regions and Image tracks as Plotly traces."""

import base64
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from PIL.Image import fromarray
from skimage.measure import find_contours

from ....engine.arrays import Array
from .. import marks, theme
from ..files import png_of
from ..frames import at
from ..tracks import Field, Image, Raster, Regions
from .moments import opacities
from .paint import Parts, Trace, colour_scale, css
from .vectors import Ranges, joined


def field(track: Field, frame: int, ranges: Ranges) -> Parts:
    parts: Parts = defaultdict(list)
    contours = []
    for extent, opacity, (values,) in _items(track, frame, track.values):
        values = np.where(_unclipped(track, frame, extent, values.shape), values, np.nan).astype(np.float32)
        contours += [line for level in track.levels for line in _contours(values, level, extent)]
        if len(track.scale):
            x, y = marks.cell_centres(extent, *values.shape[::-1])
            heat = {"type": "heatmap", "x": x, "y": y, "z": values, "opacity": opacity, "hoverinfo": "x+y+z"}
            heat |= {"zmin": track.limits[0], "zmax": track.limits[1], "zsmooth": track.smooth and "best"}
            parts["cells"].append(heat | {"colorscale": colour_scale(track.scale), "showscale": False})
    return parts | _outlines(track, frame, contours, track.line, track.width, track.dash)


def regions(track: Regions, frame: int, ranges: Ranges) -> Parts:
    parts: Parts = defaultdict(list)
    palette, borders = np.array(theme.channels([*map(css, track.palette)])), []
    for extent, opacity, (winner, margin) in _items(track, frame, track.winner, track.margin):
        lead = np.full(winner.shape, 255.0) if margin is None else margin.astype(float)
        alpha = track.strength * (30 + lead * 225 / 255) * (winner >= 0)
        pixels = np.dstack([palette[winner.astype(int) % len(palette)], alpha])
        parts["cells"].append(_picture(track, frame, pixels, extent, opacity))
        # Each border belongs to two groups, so the last group's borders are drawn by the others.
        for group in np.unique(winner)[:-1] if track.line else ():
            borders += _contours(np.where(winner == group, lead + 0.5, -lead - 0.5), 0, extent, smooth=True)
    return parts | _outlines(track, frame, borders, track.line or theme.INK, track.width)


def image(track: Image, frame: int, ranges: Ranges) -> Parts:
    parts: Parts = defaultdict(list)
    for extent, opacity, (pixels,) in _items(track, frame, track.pixels):
        if pixels.ndim == 2:
            greys = np.arange(256).repeat(3).reshape(-1, 3)
            pixels = np.asarray(greys if track.palette is None else at(track.palette, frame))[pixels]
        if pixels.shape[2] == 3:
            pixels = np.dstack([pixels, np.full(pixels.shape[:2], 255)])
        parts["cells"].append(_picture(track, frame, pixels[::-1], extent, opacity))
    return parts | _outlines(track, frame, [], theme.INK, 0)


def _items(track: Raster, frame: int, *grids: Any) -> Iterator[tuple[list[float], float, list[Any]]]:
    """The extent, opacity and grids of each item that shows."""
    extents = np.asarray(at(track.extent, frame), float)
    many, extents = extents.ndim > 1, extents.reshape(-1, 4)
    arrays = [None if grid is None else np.asarray(at(grid, frame)) for grid in grids]
    for item, (extent, opacity) in enumerate(zip(extents, opacities(track, frame, len(extents)), strict=True)):
        if opacity > 0 and not np.isnan(extent).any():
            yield (
                extent.tolist(),
                float(opacity),
                [each[item] if many and each is not None else each for each in arrays],
            )


def _unclipped(track: Raster, frame: int, extent: Sequence[float], shape: Sequence[int]) -> Array:
    left, right, bottom, top = (-np.inf, np.inf) * 2 if track.clip is None else at(track.clip, frame)
    x, y = marks.cell_centres(extent, shape[1], shape[0])
    return np.outer((bottom <= y) & (y <= top), (left <= x) & (x <= right))


def _picture(track: Raster, frame: int, pixels: Array, extent: Sequence[float], opacity: float) -> Trace:
    """`pixels` is RGBA with row 0 at the bottom. As a PNG it is far smaller, and quicker to draw, than numbers."""
    pixels = pixels.astype(np.uint8) * _unclipped(track, frame, extent, pixels.shape)[..., None]
    left, right, bottom, top = extent
    pixels = pixels[:: 1 if bottom < top else -1, :: 1 if left < right else -1]
    dx, dy = abs(right - left) / pixels.shape[1], abs(top - bottom) / pixels.shape[0]
    source = "data:image/png;base64," + base64.b64encode(png_of(fromarray(pixels))).decode()
    place = {"x0": min(left, right) + dx / 2, "dx": dx, "y0": min(bottom, top) + dy / 2, "dy": dy}
    look = {"zsmooth": track.smooth and "fast", "opacity": opacity, "hoverinfo": "x+y"}
    return {"type": "image", "source": source, **place, **look}


def _contours(values: Array, level: float, extent: Sequence[float], smooth: bool = False) -> list[Array]:
    if min(values.shape) < 2:
        return []
    left, right, bottom, top = extent
    cell = np.array([(right - left) / values.shape[1], (top - bottom) / values.shape[0]])
    lines = [_smoothed(line) if smooth and len(line) > 12 else line for line in find_contours(values, level)]
    return [(left, bottom) + (line[:, ::-1] + 0.5) * cell for line in lines]


def _smoothed(line: Array) -> Array:
    """Without the steps that the cells put in it, as the player draws it. No vertex moves by over half a cell."""
    smooth = line.copy()
    for _ in range(6):
        smooth[1:-1] = ((smooth[:-2] + 2 * smooth[1:-1] + smooth[2:]) / 4).clip(line[1:-1] - 0.5, line[1:-1] + 0.5)
    return smooth


def _outlines(
    track: Raster, frame: int, contours: list[Array], colour: str, width: float, dash: str = "solid"
) -> Parts:
    def strokes(shapes: list[Array], **line: Any) -> list[Trace]:
        if not shapes:
            return []
        x, y = joined(shapes).T
        return [{"type": "scatter", "x": x, "y": y, "mode": "lines", "line": line, "hoverinfo": "skip"}]

    edges = [marks.boxes(*extent)[[0, 1, 2, 3, 0]] for extent, _, _ in _items(track, frame) if track.edge]
    return {
        "contours": strokes(contours, color=css(colour), width=width, dash=dash),
        "edges": strokes(edges, color=css(track.edge or colour), width=1),
    }
