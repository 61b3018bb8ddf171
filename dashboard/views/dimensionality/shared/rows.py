"""A table as points: its numbers for PCA or a map, and the colour and hover box of each row."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from .....engine.arrays import Vector
from .....engine.data.pixels import are_pixels
from .....engine.data.table import Table
from .....engine.dimensionality.studies.measurements import Measurements, measurements
from ....scene import Key, Points, marks, theme
from ....scene.frames import Values
from ....scene.words import number, short
from ...settings import Auto, Flag
from ...sources import NO_COLUMN, DataSettings, column
from ...task import features_setting, labels_setting

MOST_DRAWN = 5000
SHADES = theme.VIRIDIS[1:]  # its darkest purple is lost on the dark theme
_HOVERED_COLUMNS = 6

COLUMNS = features_setting("The columns that give each row its place. At first, all that hold measurements.")
SCALE = Auto(
    Flag(True, "Standardise", "Give every column variance 1, so that units have no say. Off for pixels and shapes.")
)
TARGET = labels_setting("The target. It never helps to place the rows.")
COLOUR = column("Colour by", "The column that colours the points. It is left out, unless you pick it.", optional=True)


def measured(s: DataSettings) -> Measurements:
    return measurements(s.table, s.table_task, None if s["columns"] else s["colour"])


def standardises(s: DataSettings, data: Measurements) -> bool:
    return s["scale"] if s["scale"] is not None and s.applies("scale") else not s.shares_one_unit(data.columns)


class Looks(NamedTuple):
    """How the drawn rows appear, alike in every panel."""

    column: str  # that they are coloured by
    legend: list[Key]
    style: Mapping[str, Any]

    def points(self, places: Values, **changes: Any) -> Points:
        return Points(places, **{"name": "data", **self.style, **changes})

    def small(self, places: Values, **changes: Any) -> Points:
        return self.points(places, size=max(0.6 * self.style["size"], 3), edge=None, **changes)


def looks(s: DataSettings, drawn: Vector, described: list[str]) -> Looks:
    """For the `drawn` row numbers. Hover boxes show a row's name, its colour's column, and the first `described`."""
    table = s.table
    labels = [name for name, kind in table.kinds.items() if kind == "category" and name not in table.identifiers]
    task = s.table_task
    by = s["colour"] or task.target or table.target or next(iter(labels), NO_COLUMN)
    colours, legend = _colours(table, by, drawn, as_classes=by == task.target and task.classes)
    described = [] if are_pixels(described) else described[:_HOVERED_COLUMNS]
    shown = [*table.identifiers[:1], *([by] if by != NO_COLUMN else []), *described]
    hover = {"row": drawn + 1} | {name: _cells(table, name, drawn) for name in shown}
    size = marks.dot_size(len(drawn))
    edge = theme.PAPER if len(drawn) <= 500 else None
    return Looks(by, legend, {**colours, "size": size, "edge": edge, "hover": hover, "link": "row", "ids": drawn})


def _colours(table: Table, by: str, drawn: Vector, as_classes: bool) -> tuple[dict[str, Any], list[Key]]:
    if by == NO_COLUMN:
        return {"colour": theme.BLUE}, []
    if table.is_numeric(by) and not as_classes:
        values = table.numbers(by)[drawn]
        if np.isnan(values).all():
            return {"colour": theme.MUTED}, []
        ends = _cells(table, by, drawn[[np.nanargmin(values), np.nanargmax(values)]])
        low, high = (end if isinstance(end, str) else number(end, 3) for end in ends)
        legend = [Key(f"{short(by)} {low}", SHADES[0], given=True), Key(high, SHADES[-1], given=True)]
        return {"rgb": marks.shades(values, SHADES)}, legend
    codes, names = table.levels(by)
    counts = np.bincount(codes[codes >= 0], minlength=len(names))
    commonest = np.sort(np.argsort(-counts, kind="stable")[: len(theme.COLOURS)])
    group = np.full(len(names) + 1, -1)
    group[commonest] = np.arange(len(commonest))
    legend = marks.class_keys([short(names[code]) for code in commonest])
    if np.any(group[codes] < 0):
        legend.append(Key("other or missing", theme.MUTED, given=True))
    return {"group": group[codes[drawn]]}, legend


def _cells(table: Table, name: str, rows: Vector) -> Any:
    if table.kinds[name] == "number":
        return table.numbers(name)[rows]
    codes, names = table.levels(name)
    return [short(names[code], 40) if code >= 0 else "missing" for code in codes[rows].tolist()]
