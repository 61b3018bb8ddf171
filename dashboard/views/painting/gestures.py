"""Painting, erasing and dragging points."""

from dataclasses import replace

import numpy as np

from ....engine.arrays import Array
from ....engine.data.table import Levels
from ....engine.data.targets import natural_order
from ....engine.windows import sides_of, to_a_pixel, within
from ...scene import Action, Changes, Gesture, Plot, Points, marks
from ..sources import PAINTED, UPLOAD
from .settings import MOST_PAINTED, PaintedSettings

# Lengths as shares of the window.
_SPACING, _SPRAY, _ERASER = 0.022, 0.018, 0.04


def paintable(s: PaintedSettings, plot: Plot) -> Plot:
    """`plot`, which shows the data in its own units, as the canvas if the user is painting."""
    if s.window is None:
        return plot
    plot = replace(plot, x=replace(plot.x, range=s.window[:2]), y=replace(plot.y, range=s.window[2:]))
    if s.tool == "move":
        grips = marks.handles(s.points[:, :2], _mover(s.points, s.window), size=13, hollow=True, edge=None)
        return replace(plot, tracks=[*plot.tracks, grips])
    if s.tool == "paint":
        return replace(plot, on_click=None, on_brush=_brush(s, s.window))
    # A handle that lies on a point would otherwise shield it from the eraser.
    inert = [replace(track, on_drag=None) if isinstance(track, Points) else track for track in plot.tracks]
    inert = [replace(track, on_click=None) for track in inert]
    return replace(plot, tracks=inert, on_click=None, on_brush=_eraser(s, s.window))


def drag_rows(s: PaintedSettings, x: str, y: str) -> Action | None:
    """The `on_drag` for Points of columns `x` and `y`, whose ids are row numbers.

    The first drag turns a sample into painted points. Of the user's own table only the moves are kept, since a link
    must not carry its rows. None unless the plot shows the whole table: every row and column, with no gaps.
    """
    if s.window is not None:
        return _mover(s.points, s.window) if s.tool == "move" and (x, y) == s.column_names[:2] else None
    table = s.table
    rest = [name for name in table.columns if name not in (x, y, *table.identifiers)]
    labelled = s.paints_classes and len(rest) == 1 and table.kinds[rest[0]] == "category"
    if table.rows > MOST_PAINTED or (rest and not labelled) or x == y or {table.kinds[x], table.kinds[y]} != {"number"}:
        return None
    codes, classes = _in_class_order(table.levels(rest[0])) if labelled else (np.zeros(table.rows), ())
    points = np.column_stack([table.numbers(x), table.numbers(y), codes])
    if np.isnan(points).any():
        return None
    window = (*marks.padded(points[:, 0]), *marks.padded(points[:, 1]))
    if s.sample == UPLOAD:
        return _row_mover(s, (x, y), window)
    move = _mover(points, window)
    painting = {"painted_columns": (x, y, *rest), "painted_classes": classes, "painted_window": window}
    return lambda gesture: {"sample": PAINTED, "tool": "move", "brush": None, **painting, **move(gesture)}


def _in_class_order(levels: Levels) -> Levels:
    """Sorted as a classifier's classes are, so that no colour changes when a table becomes a painting."""
    names = tuple(sorted(levels.names, key=natural_order))
    return Levels(np.array([*map(names.index, levels.names), -1])[levels.codes], names)


def _mover(points: Array, window: tuple[float, ...]) -> Action:
    def move(gesture: Gesture) -> Changes:
        moved = points.copy()
        moved[gesture.item, :2] = within(np.array([gesture.x, gesture.y]), window)
        return {"painted": moved}

    return move


def _row_mover(s: PaintedSettings, columns: tuple[str, str], window: tuple[float, ...]) -> Action:
    order = 1 if s.moved_columns in ((), columns) else -1  # the same two columns, on the other axes

    def move(gesture: Gesture) -> Changes:
        place = to_a_pixel(np.array([gesture.x, gesture.y]), window)[::order]
        moves = {**s.moves, gesture.item + 1: place}
        return {"moved": np.array([[row, *xy] for row, xy in moves.items()]), "moved_columns": columns[::order]}

    return move


def _brush(s: PaintedSettings, window: tuple[float, ...]) -> Action:
    def paint(gesture: Gesture) -> Changes:
        places = _along(gesture, window, _SPACING)
        # The same draws on every move of a stroke keep the points already sprayed where they are.
        spray = np.random.default_rng(len(s.points)).normal(0, _SPRAY, places.shape)
        places[1:] += spray[1:] * sides_of(window)
        places = to_a_pixel(places[np.all((places >= window[::2]) & (places <= window[1::2]), axis=1)], window)
        added = np.column_stack([places, np.full(len(places), int(s.brush) - 1)])
        return {"painted": np.vstack([s.points, added])[:MOST_PAINTED]}

    return paint


def _eraser(s: PaintedSettings, window: tuple[float, ...]) -> Action:
    def erase(gesture: Gesture) -> Changes:
        offsets = (s.points[:, None, :2] - _along(gesture, window, _ERASER / 2)) / sides_of(window)
        return {"painted": s.points[np.linalg.norm(offsets, axis=2).min(axis=1) > _ERASER]}

    return erase


def _along(gesture: Gesture, window: tuple[float, ...], spacing: float) -> Array:
    """Evenly spaced places on a stroke, however fast it was drawn. A click gives one."""
    path = np.array(gesture.path or [(gesture.x, gesture.y)], float)
    travelled = np.append(0, np.linalg.norm(np.diff(path, axis=0) / sides_of(window), axis=1).cumsum())
    stops = spacing * np.arange(min(int(travelled[-1] / spacing) + 1, 2 * MOST_PAINTED))
    return np.column_stack([np.interp(stops, travelled, axis) for axis in path.T])
