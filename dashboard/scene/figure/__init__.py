"""Any Scene as a native Plotly figure, with frames, a slider and a play button."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ....engine.errors import InputError
from ....engine.progress import tracked
from ....engine.run import evenly
from .. import theme
from ..panels import Plot
from ..scene import Scene
from .layout import HEIGHT, MARGIN, annotations, boxes_of
from .paint import FONT_SIZE, Parts, Trace, css, escaped
from .panels import GridPanel, PlotPanel

MOST_BYTES = 4_900_000
MOST_FRAMES = 100


def figure_of(scene: Scene, panel: str | None = None, title: str = "", details: bool = False) -> go.Figure:
    """The scene as the player shows it, or one panel. Frames are left out evenly until its JSON is under 5 MB."""
    names = [each.name for each in scene.panels]
    if panel not in (None, *names):
        raise InputError(f"There is no panel {panel!r}. Choose from {', '.join(names)}.")
    if not details and not panel:
        scene = scene.without_details()
    if scene.guide:
        title = scene.guide.method
    count = 4  # a trial, which tells what a frame costs
    figure = _figure(scene, panel, title, count)
    still, size = _bytes(go.Figure(figure.data, figure.layout)), _bytes(figure)
    wanted = min(len(scene.captions), MOST_FRAMES)
    while (count < wanted or size > MOST_BYTES) and count > 1:
        fitting = int(0.95 * len(figure.frames) * (MOST_BYTES - still) / max(size - still, 1))
        wanted = count = max(min(fitting, wanted, count - 1 if size > MOST_BYTES else wanted), 1)
        figure = _figure(scene, panel, title, count)
        size = _bytes(figure)
    return figure


def _bytes(figure: go.Figure) -> int:
    return len(str(figure.to_json()).encode())


def _figure(scene: Scene, only: str | None, title: str, count: int) -> go.Figure:
    rest = len(scene.captions) - 1 if scene.focus is None else scene.focus
    frames = sorted({*evenly(len(scene.captions), count).tolist(), rest}) if count > 1 else [rest]
    shown = frames.index(rest)
    boxes = boxes_of((), [scene.panel(only)]) if only else boxes_of(scene.layout, scene.panels)
    panels = [
        PlotPanel(each, box, number) if isinstance(each := scene.panel(name), Plot) else GridPanel(each, box)
        for number, (name, box) in enumerate(boxes.items(), 1)
    ]
    drawings = [drawing for each in panels for drawing in each.drawings()]
    histories: list[list[Trace]] = []  # each trace at each frame
    for draw, moving in tracked(drawings, len(drawings)):
        histories += _histories([*map(draw, frames)] if moving else [draw(rest)] * len(frames))
    layouts = [
        {key: value for each in panels for key, value in each.layout(frame).items()}
        | {"annotations": annotations(scene, boxes, frame)}
        for frame in frames
    ]
    changes = {place: changing for place, history in enumerate(histories) if any(changing := _changing(history))}
    film = [
        {
            "name": str(frame),
            "traces": list(changes),
            "data": [changing[step] | {"type": histories[place][0]["type"]} for place, changing in changes.items()],
            "layout": layout,
        }
        for step, (frame, layout) in enumerate(zip(frames, _changing(layouts), strict=True))
    ]
    purpose = {"text": escaped(scene.guide.purpose if scene.guide else ""), "font": {"size": FONT_SIZE + 1}}
    layout = {
        "template": {},
        "title": {
            "text": escaped(title),
            "x": 0.01,
            "y": 0.98,
            "yanchor": "top",
            "font": {"size": 17},
            "subtitle": purpose,
        },
        "height": HEIGHT,
        "margin": MARGIN,
        "font": {"size": FONT_SIZE, "color": css(theme.INK), "family": "system-ui, sans-serif"},
        "hovermode": "closest",
        "showlegend": False,
    }
    layout |= layouts[shown] | (_transport(scene, frames, shown) if len(frames) > 1 else {})
    return go.Figure([history[shown] for history in histories], layout, film if len(frames) > 1 else None)


def _histories(drawn: Sequence[Parts]) -> Iterator[list[Trace]]:
    """A figure has the same traces at every frame, so one that a frame does not need is hidden there."""
    for part in dict.fromkeys(part for parts in drawn for part in parts):
        lists = [parts.get(part, []) for parts in drawn]
        for place in range(max(map(len, lists))):
            spare = next(traces[place] for traces in lists if place < len(traces))
            place_only = {key: spare[key] for key in ("type", "xaxis", "yaxis", "scene") if key in spare}
            yield [
                traces[place] | {"visible": True} if place < len(traces) else place_only | {"visible": False}
                for traces in lists
            ]


def _changing(history: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each frame's attributes, without those that are the same in all of them."""
    changing: list[dict[str, Any]] = [{} for _ in history]
    for key in dict.fromkeys(key for attributes in history for key in attributes):
        values = [attributes.get(key) for attributes in history]
        if all(isinstance(value, dict) for value in values):
            values = [value or None for value in _changing(values)]  # pyright: ignore[reportArgumentType]
        elif all(_same(value, values[0]) for value in values):
            continue
        for kept, value in zip(changing, values, strict=True):
            kept |= {} if value is None else {key: value}
    return changing


def _same(first: Any, second: Any) -> bool:
    if isinstance(first, np.ndarray) and isinstance(second, np.ndarray):
        return first is second or (first.shape == second.shape and first.tobytes() == second.tobytes())
    return type(first) is type(second) and not isinstance(first, dict) and first == second


def _transport(scene: Scene, frames: Sequence[int], shown: int) -> dict[str, Any]:
    def going_to(names: Any, milliseconds: float = 0) -> dict[str, Any]:
        # Without a redraw, pictures, tables and 3D traces would not move.
        pace = {"frame": {"duration": milliseconds, "redraw": True}, "transition": {"duration": 0}}
        return {"method": "animate", "args": [names, {"mode": "immediate", "fromcurrent": True, **pace}]}

    lasting = 1000 * scene.seconds * len(scene.captions) / len(frames)
    buttons = [{"label": "▶ Play", **going_to(None, lasting)}, {"label": "Pause", **going_to([None])}]
    counts = np.asarray(scene.counter.values if scene.counter else range(len(scene.captions)))
    steps = [{"label": f"{counts[frame]:.6g}", **going_to([str(frame)])} for frame in frames]
    below = {"y": 0, "yanchor": "top", "xanchor": "left", "x": 0}
    counter = {"prefix": escaped(f"{scene.counter.name if scene.counter else 'Frame'} "), "xanchor": "right"}
    return {
        "updatemenus": [
            {"type": "buttons", "direction": "left", "showactive": False, "buttons": buttons, "pad": {"t": 14}, **below}
        ],
        "sliders": [{"steps": steps, "active": shown, "currentvalue": counter, "pad": {"t": 0, "l": 150}, **below}],
    }
