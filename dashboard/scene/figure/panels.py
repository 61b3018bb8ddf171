"""One panel as Plotly traces and axes."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from .. import marks, theme
from ..frames import Frames, at
from ..panels import Grid, Plot
from ..tracks import Field, Image, Lines, Points, Raster, Regions, Surface, Text
from . import rasters, vectors
from .layout import Box, axis_layout, camera_of, domain_of, range_of
from .moments import alive, moves
from .paint import FONT_SIZE, Parts, css, escaped

Drawing = Callable[[int], Parts]  # from a frame to its traces

_KINDS: dict[type, Callable[..., Parts]] = {
    Points: vectors.points,
    Lines: vectors.lines,
    Text: vectors.text,
    Surface: vectors.surface,
    Field: rasters.field,
    Regions: rasters.regions,
    Image: rasters.image,
}


class PlotPanel:
    def __init__(self, plot: Plot, box: Box, number: int) -> None:
        self.plot, self.domain, self.suffix = plot, domain_of(plot, box), str(number) if number > 1 else ""
        self.axes = {name: axis for name, axis in zip("xyz", (plot.x, plot.y, plot.z), strict=True) if axis}
        self.ranges = [range_of(axis, dimension, plot) for dimension, axis in enumerate(self.axes.values())]

    def drawings(self) -> Iterator[tuple[Drawing, bool]]:
        """Each track, and whether it moves."""
        tracks = [track for track in self.plot.tracks if not track.only_hovered]
        if self.plot.timeline is not None:
            tracks.append(Lines(Frames(marks.vertical(self.plot.timeline)), colour=theme.MUTED, width=1, dash="dot"))
        layer = 0
        for before, track in zip([None, *tracks], tracks, strict=False):
            # Plotly puts pictures under lines and markers, whatever their order.
            layer += isinstance(track, Raster) and before is not None and type(before) is not type(track)
            flat = {"xaxis": f"x{self.suffix}", "yaxis": f"y{self.suffix}", "zorder": layer}
            yield partial(self._draw, track, {"scene": f"scene{self.suffix}"} if self.plot.z else flat), moves(track)

    def _draw(self, track: Any, place: dict[str, Any], frame: int) -> Parts:
        parts = _KINDS[type(track)](track, frame, self.ranges)
        return {part: [trace | place | {"name": track.name} for trace in traces] for part, traces in parts.items()}

    def layout(self, frame: int) -> dict[str, Any]:
        plot, suffix = self.plot, self.suffix
        axes = {
            name: axis_layout(axis, ends) for (name, axis), ends in zip(self.axes.items(), self.ranges, strict=True)
        }
        if plot.z:
            spans = np.abs(np.diff(self.ranges)).ravel()
            sides = 1.25 * (spans / spans.max() if plot.equal else np.array([1, 1, 0.7]))
            box = {"aspectmode": "manual", "aspectratio": dict(zip("xyz", sides.tolist(), strict=True))}
            box |= {f"{name}axis": axis | {"gridcolor": css(theme.FAINT)} for name, axis in axes.items()}
            return {f"scene{suffix}": {"domain": self.domain, "camera": camera_of(plot, frame), **box}}
        constrain = "domain" if any(isinstance(track, Raster) for track in plot.tracks) else "range"
        for name, other in ("xy", "yx"):
            axes[name] |= {"domain": self.domain[name], "anchor": other + suffix, "constrain": constrain}
            axes[name]["title"]["standoff"] = 4
        axes["y"] |= {"scaleanchor": f"x{suffix}" if plot.equal else False, "scaleratio": float(plot.equal or 1)}
        return {f"{name}axis{suffix}": axis for name, axis in axes.items()}


class GridPanel:
    def __init__(self, grid: Grid, box: Box) -> None:
        self.grid, self.domain = grid, domain_of(grid, box)

    def drawings(self) -> Iterator[tuple[Drawing, bool]]:
        yield self._draw, moves(self.grid)

    def _draw(self, frame: int) -> Parts:
        grid, width = self.grid, len(self.grid.header)
        rows = [[*map(escaped, row), *[""] * width][:width] for row in at(grid.rows, frame)]
        lit = np.zeros((len(rows), 1), bool) if grid.lit is None else np.asarray(at(grid.lit, frame), bool)
        lit = np.broadcast_to(np.resize(lit, (len(rows), lit.shape[1] if lit.ndim > 1 else 1)), (len(rows), width))
        shown = alive(grid, frame, len(rows))
        cells = np.array(rows, object).reshape(len(rows), width)[shown]
        fills = np.where(lit[shown], "#f8e7ed", css(theme.PAPER))
        look = {"align": ["left", "right"], "line": {"color": css(theme.GRID)}, "height": FONT_SIZE + 9}
        header = {"values": [*map(escaped, grid.header)], "font": {"color": css(theme.MUTED)}}
        header |= {"fill": {"color": css(theme.PAPER)}, **look}
        body = {"values": cells.T.tolist(), "fill": {"color": fills.T.tolist() if len(cells) else "white"}, **look}
        widths = [max(4, *map(len, column)) for column in zip(grid.header, *rows, strict=True)]
        return {
            "table": [{"type": "table", "domain": self.domain, "header": header, "cells": body, "columnwidth": widths}]
        }

    def layout(self, frame: int) -> dict[str, Any]:
        return {}
