"""The pad on which the user draws a digit. The drawing is a setting, so it links, undoes and replays."""

import numpy as np

from ......engine.arrays import Matrix
from .....scene import Action, Changes, Gesture, Lines, Plot, Points, Text, Track, marks, theme
from ..settings import MOST_POINTS, PAD

_SPACING = 3  # between the points that are kept, so that links stay short
_PEN = 13.0


def pad_panel(points: Matrix) -> Plot:
    """`points` are rows of x, y and the stroke's number."""
    tracks: list[Track] = [
        Lines(marks.boxes(0, PAD, 0, PAD), colour=theme.ACCENT, width=1.5, fill=0.04, name="sheet", given=True)
    ]
    if len(points):
        lifted = np.flatnonzero(np.diff(points[:, 2])) + 1
        path = np.insert(points[:, :2], lifted, np.nan, axis=0)
        tracks.append(Lines(path, width=_PEN, name="strokes", given=True))
        tracks.append(Points(points[:, :2], size=_PEN - 1, edge=theme.INK, name="strokes", given=True))
    else:
        tracks.append(Text([[PAD / 2, PAD / 2]], "Draw a digit here", colour=theme.ACCENT, halo=False, name="sheet"))
    return marks.board("pad", "Your digit", tracks, (-2, PAD + 2, -2, PAD + 2), on_brush=_pen(points))


def _pen(points: Matrix) -> Action:
    number = np.count_nonzero(np.diff(points[:, 2], prepend=-1))

    def draw(gesture: Gesture) -> Changes:
        first, *rest = np.rint(gesture.path or [(gesture.x, gesture.y)]).clip(0, PAD)
        kept = [first]
        for place in rest:
            if np.linalg.norm(place - kept[-1]) >= _SPACING:
                kept.append(place)
        stroke = np.column_stack([kept, np.full(len(kept), number)])
        return {"strokes": np.vstack([points, stroke])[:MOST_POINTS].astype(int)}

    return draw
