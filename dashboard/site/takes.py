"""One run, as a recorded page has it: all that only a server could answer is taken away."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ..lessons.lesson import Lesson
from ..scene import Action, Gesture, Panel, Plot, Points, Scene, Track, theme
from ..scene.packing import pack
from ..views.settings import Settings
from .dials import handle_of
from .disclosure import Disclosure
from .pieces import Store

NO_GESTURES = "This run is a recording. To change it by clicking or dragging on the picture, run mlscope itself."
NO_DRAWING = "This run is a recording. To have your own handwriting read, run mlscope itself."
_PAD = "pad"  # a panel of this name is only there to be drawn on
_ARRAY = re.compile(r"'array': '(\w+)'")


class Take(NamedTuple):
    piece: str
    at: list[float] | None = None  # where the main handle is


def playable(lesson: Lesson) -> Lesson:
    """Without the steps that are about drawing, unless it has no others."""
    steps = tuple(step for step in lesson.steps if _PAD not in (step.panels or ()))
    return replace(lesson, steps=steps) if 0 < len(steps) < len(lesson.steps) else lesson


def _without_pad(scene: Scene) -> Scene:
    if not any(panel.name == _PAD for panel in scene.panels):
        return scene
    layout, simple = ([row.replace(f"{_PAD} ", "") for row in rows] for rows in (scene.layout, scene.simple_layout))
    guide = scene.guide and replace(scene.guide, reading=[each for each in scene.guide.reading if each.at != _PAD])
    panels = [panel for panel in scene.panels if panel.name != _PAD]
    return replace(scene, panels=panels, layout=layout, simple_layout=simple, guide=guide, hint=NO_DRAWING)


def without_gestures(scene: Scene, keep_handle: bool = False) -> Scene:
    scene = _without_pad(scene)
    found = handle_of(scene) if keep_handle else None
    handle = found and found[0]

    def still(panel: Panel) -> Panel:
        if not isinstance(panel, Plot):
            return replace(panel, on_click=None)
        tracks = [_fixed(track, handle) for track in panel.tracks]
        moves = (
            found
            and panel is scene.panels[0]
            and _alike(panel.on_click, found[0].on_drag, Gesture(found[1][0], found[1][1]))
        )
        return replace(panel, tracks=tracks, on_click=panel.on_click if moves else None, on_brush=None)

    hint = NO_GESTURES if re.search(r"(?i)\b(drag|click|paint)", scene.hint) else scene.hint
    notices = [replace(notice, remedy=None) for notice in scene.notices]
    return replace(
        scene, panels=list(map(still, scene.panels)), notices=notices, buttons=(), downloads=(), trained=None, hint=hint
    )


def _fixed(track: Track, handle: Points | None) -> Track:
    if not (isinstance(track, Points) and track.on_drag and track is not handle):
        return replace(track, on_click=None)
    # Beside a handle that moves, one that cannot must not look the same.
    colour = theme.MUTED if handle and track.colour == theme.ACCENT else track.colour
    return replace(track, on_click=None, on_drag=None, colour=colour)


def _alike(click: Action | None, drag: Action | None, gesture: Gesture) -> bool:
    """A click on the panel is kept where it sets what a drag of the handle does."""
    return bool(click and drag and click(gesture).keys() == drag(gesture).keys())


def keep(
    store: Store,
    disclosure: Disclosure,
    scene: Scene,
    settings: Settings,
    header: Mapping[str, Any],
    handle: bool = False,
) -> Take:
    packed = pack(without_gestures(scene, handle))
    outline = disclosure.cleared(packed.outline, settings, scene.chosen)
    # The numbers of a hover line that was taken out must go with it.
    used: Collection[str] = packed.arrays if outline is packed.outline else set(_ARRAY.findall(repr(outline)))
    for experiment in outline.get("guide", {}).get("experiments", ()):
        del experiment["changes"]
    arrays = {name: array for name, array in packed.arrays.items() if name in used}
    found = handle_of(scene) if handle else None
    return Take(store.add({**header, "scene": outline, "uses": list(arrays)}, arrays), found and found[1])
