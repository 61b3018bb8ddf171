"""Where each panel goes in the figure, with its axes and the words around it."""

import textwrap
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .. import theme
from ..frames import at
from ..marks import HIDDEN
from ..panels import Axis, Grid, Key, Panel, Plot
from ..scene import Scene
from ..tracks import Raster
from .moments import every_array
from .paint import FONT_SIZE, css, escaped

HEIGHT = 630
MARGIN = {"l": 10, "r": 10, "t": 88, "b": 126, "autoexpand": False}
_INSIDE = np.array([1080, HEIGHT - MARGIN["t"] - MARGIN["b"]])  # pixels for the panels, in a window of usual width
_LETTER, _LINE = 6.8, 17  # pixels
_GLYPHS = "●▲■◆▼✚✖★", "○△□◇▽✚✖☆"


class Box(NamedTuple):
    """In shares of the room for panels."""

    left: float
    right: float
    bottom: float
    top: float

    @property
    def letters(self) -> int:
        return max(int((self.right - self.left) * _INSIDE[0] / _LETTER), 12)


def boxes_of(layout: Sequence[str], panels: Sequence[Panel]) -> dict[str, Box]:
    main, *others = names = [panel.name for panel in panels]
    rows = layout or [f"{main} {main} {main} {name} {name}" for name in others] or [main]
    cells = np.array([row.split() for row in rows])
    boxes = {}
    for name in names:
        down, across = np.nonzero(cells == name)
        left, right = np.array([across.min(), across.max() + 1]) / cells.shape[1]
        top, bottom = 1 - np.array([down.min(), down.max() + 1]) / cells.shape[0]
        boxes[name] = Box(float(left), float(right), float(bottom), float(top))
    return boxes


def domain_of(panel: Panel, box: Box) -> dict[str, list[float]]:
    """The panel's box, less the room for its heading and its axes' labels."""
    x, y = (panel.x, panel.y) if isinstance(panel, Plot) and panel.z is None else (HIDDEN, HIDDEN)
    labels = max(map(len, (y.ticks or {0: "0.00"}).values()))
    left = 0 if y.hidden else 14 + _LETTER * min(labels, 22) + 22 * bool(y.title)
    bottom = 10 if x.hidden else 30 + 18 * bool(x.title)
    top = 4 + _LINE * (1 + len(_legend_lines(panel, box)))
    (width, height), (inside_x, inside_y) = (box.right - box.left, box.top - box.bottom), _INSIDE.tolist()
    return {
        "x": [box.left + min(left / inside_x, width / 2), box.right - min(16 / inside_x, width / 8)],
        "y": [box.bottom + min(bottom / inside_y, height / 3), box.top - min(top / inside_y, height / 3)],
    }


def range_of(axis: Axis, dimension: int, plot: Plot) -> tuple[float, float]:
    """The given range, or one that holds the tracks in every frame, so that it stays still."""
    if axis.range:
        return float(axis.range[0]), float(axis.range[1])
    found, snug = [np.empty(0)], True
    for track in plot.tracks:
        if isinstance(track, Raster):
            found += [each.reshape(-1, 2, 2)[:, dimension].ravel() for each in every_array(track.extent)]
        else:
            places = every_array(getattr(track, "xyz", getattr(track, "xy", None)))
            found, snug = found + [each[..., dimension].ravel() for each in places if each.size], False
    values = np.concatenate(found)
    values = values[np.isfinite(values) & ((values > 0) | (not axis.log))]
    scaled = np.log10(values) if axis.log else values
    low, high = (scaled.min(), scaled.max()) if len(values) else (0.0, 1.0)
    room = (0 if snug else 0.06) * (high - low) if high > low else max(abs(low) * 0.06, 0.5)
    low, high = float(low - room), float(high + room)
    return (10**low, 10**high) if axis.log else (low, high)


def axis_layout(axis: Axis, ends: tuple[float, float]) -> dict[str, Any]:
    layout = {
        "type": "log" if axis.log else "linear",
        "range": np.log10(ends).tolist() if axis.log else list(ends),
        "visible": not axis.hidden,
        "title": {"text": escaped(axis.title), "font": {"size": FONT_SIZE}},
        "tickfont": {"color": css(theme.MUTED)},
        "zeroline": False,
        "showline": True,
        "linecolor": css(theme.FAINT),
        "gridcolor": css(theme.GRID),
        "showgrid": not axis.ticks,
        "exponentformat": "power",
    }
    if axis.ticks is not None:
        labels = [escaped(label if len(label) <= 22 else label[:21] + "…") for label in axis.ticks.values()]
        return layout | {"tickvals": [*map(float, axis.ticks)], "ticktext": labels}
    if axis.date and max(map(abs, ends)) < 3e6:
        return layout | _date_ticks(*sorted(ends))
    decades = axis.log and abs(np.log10(ends[1] / ends[0])) > 1.5
    if (axis.whole and abs(ends[1] - ends[0]) < 8) or (decades and abs(np.log10(ends[1] / ends[0])) < 6):
        layout["dtick"] = 1
    return layout


def _date_ticks(low: float, high: float) -> dict[str, Any]:
    """At most six ticks at whole years, months, days, hours or minutes, on an axis of days since 1970."""
    start, end = (np.datetime64(round(86_400 * day), "s") for day in (low, high))
    calendars = (np.arange(start.astype(f"M8[{unit}]") + 1, end.astype(f"M8[{unit}]") + 1) for unit in "YMDhms")
    dates = next((each for each in calendars if len(each) > 1), np.array([start, end]))
    dates = dates[:: -(-len(dates) // 6)]
    days = dates.astype("M8[s]").astype(float) / 86_400
    return {"tickvals": days.tolist(), "ticktext": [str(date).replace("T", " ") for date in dates]}


def camera_of(plot: Plot, frame: int) -> dict[str, Any]:
    around, above = np.radians(np.asarray(at(plot.camera, frame), float))
    eye = 2 * np.array([np.sin(around) * np.cos(above), -np.cos(around) * np.cos(above), np.sin(above)])
    return {"eye": dict(zip("xyz", eye.tolist(), strict=True)), "projection": {"type": "orthographic"}}


def annotations(scene: Scene, boxes: dict[str, Box], frame: int) -> list[dict[str, Any]]:
    """The numbers above, each panel's heading, and the caption below."""

    def note(lines: Sequence[str], x: float, y: float, shift: int = 0) -> dict[str, Any]:
        place = {"x": x, "y": y, "xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "top"}
        return {"text": "<br>".join(lines) or " ", **place, "yshift": shift, "align": "left", "showarrow": False}

    numbers = [f"{escaped(each.label)} <b>{escaped(at(each.value, frame))}</b>" for each in scene.metrics]
    caption = textwrap.wrap(" ".join([scene.captions[frame], scene.credit]), Box(0, 1, 0, 1).letters)
    notes = [note(["     ".join(numbers)], 0, 1, 28), note([*map(escaped, caption)], 0, 0, -84)]
    for name, box in boxes.items():
        panel = scene.panel(name)
        title = textwrap.shorten(str(at(panel.title, frame)), box.letters, placeholder="…")
        notes.append(note([f"<b>{escaped(title)}</b>", *_legend_lines(panel, box)], box.left, box.top))
    return notes


def _legend_lines(panel: Panel, box: Box) -> list[str]:
    lines, room = [], 0
    for key in () if isinstance(panel, Grid) else panel.legend:
        if room < len(key.label) + 5:
            lines, room = [*lines, ""], box.letters
        lines[-1] += f'<span style="color:{css(key.colour)}">{_glyph(key)}</span> {escaped(key.label)}   '
        room -= len(key.label) + 5
    return lines


def _glyph(key: Key) -> str:
    if key.ringed or not key.colour:
        return "◉" * key.ringed
    return _GLYPHS[key.hollow][key.marker % 8] if key.dash is None else "━" if key.dash == "solid" else "╍"
