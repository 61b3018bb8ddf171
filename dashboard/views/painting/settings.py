"""The painted points, and the dragged rows of a table, as settings."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from ....engine.arrays import Array
from ....engine.data.photo import Photo
from ....engine.data.table import Table
from ....engine.data.wording import counted
from ....engine.errors import InputError, Remedy
from ....engine.once import cached_property
from ..settings import Choice, Names, Numbers
from ..sources import PAINTED, UPLOAD, DataSettings

MOST_PAINTED = 1000
BRUSHES = tuple("ABCDEF")
PUT_BACK = "Put the points back", {"moved": None, "moved_columns": None}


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
        per=3, count=(0, 3 * MOST_PAINTED), hidden=True, when=_painting,
    )  # fmt: skip
    painted_columns = Names((), "Painted columns", "Names for x, y and the class.", hidden=True, when=_painting)
    painted_classes = Names((), "Painted classes", "Names for the classes.", hidden=True, when=_painting)
    painted_window = Numbers(
        (-4.0, 4.0, -3.0, 3.0), "Painting window", "The canvas: left, right, bottom, top.",
        count=(4, 4), hidden=True, when=_painting,
    )  # fmt: skip
    moved = Numbers(
        (), "Moved points", "The rows of your table that were dragged, as row,x,y,row,x,y; rows count from 1.",
        per=3, count=(0, 3 * MOST_PAINTED), hidden=True, of_data=True, when=_uploaded,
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
        raise InputError(f"The moved points do not fit the rows and columns of {table.name}.", Remedy(*PUT_BACK))
    frame = table.frame.copy()
    frame.loc[[int(row) - 1 for row in moves], list(columns)] = list(moves.values())
    digest = hashlib.sha256(repr((table.digest, columns, moves)).encode()).hexdigest()[:32]
    note = f"You have moved {counted(len(moves), 'point')}. The file itself is unchanged."
    return replace(table, frame=frame, digest=digest, notes=(*table.notes, note))
