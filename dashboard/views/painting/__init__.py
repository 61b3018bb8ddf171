"""Points that the user paints, moves and erases on the plot. They are settings, so they link, undo and replay."""

from .canvas import with_painting
from .gestures import drag_rows, paintable
from .settings import MOST_PAINTED, PaintedSettings

__all__ = ["MOST_PAINTED", "PaintedSettings", "drag_rows", "paintable", "with_painting"]
