"""Points that the user paints, moves and erases on the plot. They are settings, so they link, undo and replay."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import wraps
from typing import Any, ClassVar, TypeVar

import numpy as np
import pandas as pd

from ...engine.arrays import Array
from ...engine.data.photo import Photo
from ...engine.data.table import Levels, Table
from ...engine.data.targets import natural_order
from ...engine.data.wording import counted
from ...engine.errors import InputError, Remedy
from ...engine.once import cached_property
from ...engine.windows import sides_of, to_a_pixel, within
from ..scene import (
    Action,
    Axis,
    Button,
    Changes,
    Download,
    Gesture,
    Grid,
    Notice,
    Plot,
    Points,
    Regions,
    Scene,
    marks,
    theme,
)
from .settings import Choice, Names, Numbers
from .sources import PAINTED, UPLOAD, DataSettings
from .view import stages

MAX_POINTS = 1000
BRUSHES = tuple("ABCDEF")
# Lengths as shares of the window.
_SPACING, _SPRAY, _ERASER = 0.022, 0.018, 0.04
_PUT_BACK = "Put the points back", {"moved": None, "moved_columns": None}
_HINTS = {
    "paint": "Click for one point, or drag to spray many.",
    "move": "Drag a point to move it.",
    "erase": "Click or drag over points to erase them.",
}


def _painting(s: "PaintedSettings") -> bool:
    return s.sample == PAINTED and s.applies("sample")


def _uploaded(s: "PaintedSettings") -> bool:
    return s.sample == UPLOAD and s.applies("sample")


def _brushes(s: "PaintedSettings") -> dict[str, str]:
    return {str(place + 1): name for place, name in enumerate(s.class_names)}


class PaintedSettings(DataSettings):
    """The base for views whose `source(..., paintable=True)` offers painting."""

    paints_classes: ClassVar[bool] = True  # False where points have no class, as in regression

    painted = Numbers(
        (), "Painted points", "The painted points, as x,y,class,x,y,class; classes count from 0.",
        per=3, count=(0, 3 * MAX_POINTS), hidden=True, when=_painting,
    )  # fmt: skip
    painted_columns = Names((), "Painted columns", "Names for x, y and the class.", hidden=True, when=_painting)
    painted_classes = Names((), "Painted classes", "Names for the classes.", hidden=True, when=_painting)
    painted_window = Numbers(
        (-4.0, 4.0, -3.0, 3.0), "Painting window", "The canvas: left, right, bottom, top.",
        count=(4, 4), hidden=True, when=_painting,
    )  # fmt: skip
    moved = Numbers(
        (), "Moved points", "The rows of your table that were dragged, as row,x,y,row,x,y; rows count from 1.",
        per=3, count=(0, 3 * MAX_POINTS), hidden=True, of_data=True, when=_uploaded,
    )  # fmt: skip
    moved_columns = Names(
        (), "Moved columns", "The two columns in which they were dragged.", hidden=True, of_data=True, when=_uploaded
    )
    tool = Choice(
        "paint", "Tool", "What a click or drag on the plot does.",
        options={"paint": "Paint", "move": "Move", "erase": "Erase"}, when=_painting,
    )  # fmt: skip
    brush = Choice(
        "1", "Brush", "The class of the points that you paint.",
        options=_brushes, when=lambda s: _painting(s) and s.paints_classes and s.tool == "paint",
    )  # fmt: skip

    @property
    def window(self) -> tuple[float, float, float, float] | None:
        """While painting, the (left, right, bottom, top) that the plot shows and a field should cover."""
        if not _painting(self):
            return None
        left, right, bottom, top = self.painted_window
        return (left, right, bottom, top) if left < right and bottom < top else (-4.0, 4.0, -3.0, 3.0)

    def asked(self, part: str) -> Any:
        """What is painted is the class, even while there is only one and a coordinate would make a better guess."""
        painted_class = part == "target" and self.goal == "classes" and _painting(self)
        return self.column_names[2] if painted_class else super().asked(part)

    @property
    def class_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.painted_classes)) or BRUSHES

    @property
    def brushes(self) -> tuple[str, ...]:
        """While painting, the classes in the order of their colours, used or not."""
        return self.class_names if _painting(self) else ()

    @property
    def column_names(self) -> tuple[str, ...]:
        usual = ("x1", "x2", "class") if self.paints_classes else ("x", "y", "class")
        names = (*self.painted_columns[:3], *usual[len(self.painted_columns) :])
        return names if len(set(names)) == 3 else usual

    @cached_property
    def points(self) -> Array:
        """The painted points, (n, 3): x, y and class, which is -1 for a point without one."""
        points = np.array(self.painted, float).reshape(-1, 3)
        points[~np.isin(points[:, 2], range(len(self.class_names))), 2] = -1
        return points

    @property
    def moves(self) -> dict[float, tuple[float, ...]]:
        """Where each dragged row of the user's table now is."""
        moved = self.moved if _uploaded(self) else ()
        return {moved[at]: moved[at + 1 : at + 3] for at in range(0, len(moved), 3)}

    @cached_property
    def data(self) -> Table | Photo:
        if self.sample != PAINTED:
            data = super().data
            return _moved(data, self.moved_columns, self.moves) if self.moves and isinstance(data, Table) else data
        x, y, label = self.column_names
        columns = {x: self.points[:, 0], y: self.points[:, 1]}
        if not self.paints_classes:
            return Table.from_frame(pd.DataFrame(columns), "the painting", y, made_up=True)
        classes = pd.Categorical.from_codes(self.points[:, 2].astype(int), pd.Index(self.class_names))
        return Table.from_frame(pd.DataFrame({**columns, label: classes}), "the painting", label, made_up=True)


def _moved(table: Table, columns: tuple[str, ...], moves: Mapping[float, tuple[float, ...]]) -> Table:
    rows_exist = all(row.is_integer() and 1 <= row <= table.rows for row in moves)
    if [table.kinds.get(name) for name in columns] != ["number"] * 2 or not rows_exist:
        raise InputError(f"The moved points do not fit the rows and columns of {table.name}.", Remedy(*_PUT_BACK))
    frame = table.frame.copy()
    frame.loc[[int(row) - 1 for row in moves], list(columns)] = list(moves.values())
    digest = hashlib.sha256(repr((table.digest, columns, moves)).encode()).hexdigest()[:32]
    note = f"You have moved {counted(len(moves), 'point')}. The file itself is unchanged."
    return replace(table, frame=frame, digest=digest, notes=(*table.notes, note))


S = TypeVar("S", bound=PaintedSettings)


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
    if table.rows > MAX_POINTS or (rest and not labelled) or x == y or {table.kinds[x], table.kinds[y]} != {"number"}:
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


def with_painting(build: Callable[[S], Scene | Iterator[Scene]]) -> Callable[[S], Iterator[Scene]]:
    """Wrap a view's `build`. While painting, scenes gain a hint, a Clear button and a download of the points,
    and points that are too few for the view get the bare canvas rather than an error.
    """

    @wraps(build)
    def build_or_canvas(s: S) -> Iterator[Scene]:
        try:
            if s.window is not None and not s.painted:
                raise InputError("Nothing is painted yet. Click or drag on the plot.")
            for scene in stages(build(s)):
                yield _with_tools(s, scene)
        except InputError as problem:
            if s.window is None:
                raise
            yield _with_tools(s, _canvas(s, s.window, problem))

    return build_or_canvas


def _with_tools(s: PaintedSettings, scene: Scene) -> Scene:
    if s.window is None:
        return replace(scene, buttons=[*scene.buttons, Button.setting(*_PUT_BACK)]) if s.moves else scene
    full = [Notice(f"The canvas is full at {MAX_POINTS:,} points. Erase some to paint more.")]
    return replace(
        scene,
        hint=_HINTS[s.tool],
        notices=[*scene.notices, *(full if len(s.points) >= MAX_POINTS and s.tool == "paint" else [])],
        buttons=[*scene.buttons, *([Button.setting("Clear", {"painted": None, "tool": None})] if s.painted else [])],
        downloads=[*scene.downloads, Download("Painted points", "painted.csv", lambda: s.table.frame)],
    )


def _canvas(s: PaintedSettings, window: tuple[float, ...], problem: InputError) -> Scene:
    """Laid out like a view, with a panel at the side, so that the plot hardly moves when the model appears."""
    x, y, _ = s.column_names
    group = s.points[:, 2].astype(int) * s.paints_classes
    sheet = Regions(np.full((1, 1), -1), extent=window, line=None)
    dots = [Points(s.points[:, :2], group=group, edge=theme.PAPER, given=True)] if s.painted else []
    plot = Plot("canvas", "Paint your own points", [sheet, *dots], x=Axis(x), y=Axis(y), equal=s.paints_classes)
    names = s.class_names if s.paints_classes else ("all",)
    counts = [[name, str(np.count_nonzero(group == place))] for place, name in enumerate(names)]
    tally = Grid(
        "tally", "Painted so far", ["class", "points"], counts, swatches=[*map(theme.colour_of, range(len(names)))]
    )
    caption = f"{counted(len(s.points), 'point')} so far. The model starts as soon as it has enough to learn from."
    one_class = s.paints_classes and len(set(group.tolist())) == 1 and "class" in str(problem)
    text = "All the points have one class. Pick another brush and paint some more." if one_class else str(problem)
    notice = Notice(text, Button.setting(*problem.remedy) if problem.remedy and not one_class else None)
    return Scene([paintable(s, plot), tally], [caption], results=lambda: {"points": len(s.points)}, notices=[notice])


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
        return {"painted": np.vstack([s.points, added])[:MAX_POINTS]}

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
    stops = spacing * np.arange(min(int(travelled[-1] / spacing) + 1, 2 * MAX_POINTS))
    return np.column_stack([np.interp(stops, travelled, axis) for axis in path.T])
