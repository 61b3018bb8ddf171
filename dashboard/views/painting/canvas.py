"""What a scene gains while the user paints, and the bare canvas before a model has enough points."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import wraps
from typing import TypeVar

import numpy as np

from ....engine.data.wording import counted
from ....engine.errors import InputError
from ...scene import Axis, Button, Download, Grid, Notice, Plot, Points, Regions, Scene, theme
from ..view import stages
from .gestures import paintable
from .settings import MOST_PAINTED, PUT_BACK, PaintedSettings

_HINTS = {
    "paint": "Click for one point, or drag to spray many.",
    "move": "Drag a point to move it.",
    "erase": "Click or drag over points to erase them.",
}


S = TypeVar("S", bound=PaintedSettings)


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
        return replace(scene, buttons=[*scene.buttons, Button.setting(*PUT_BACK)]) if s.moves else scene
    full = [Notice(f"The canvas is full at {MOST_PAINTED:,} points. Erase some to paint more.")]
    return replace(
        scene,
        hint=_HINTS[s.tool],
        notices=[*scene.notices, *(full if len(s.points) >= MOST_PAINTED and s.tool == "paint" else [])],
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
