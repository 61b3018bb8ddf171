"""What a view hands to the player: the Scene type and its parts."""

from .code import Code
from .frames import Frames, Lazy
from .gestures import Action, Button, Changes, Gesture
from .guide import Experiment, Guide, Pointer
from .panels import Axis, Grid, Key, Panel, Plot
from .scene import Counter, Download, Metric, Notice, Scene, Sweep
from .tracks import Field, Image, Lines, Points, Regions, Surface, Text, Track

__all__ = [
    "Action", "Axis", "Button", "Changes", "Code", "Counter", "Download", "Experiment", "Field", "Frames", "Gesture",
    "Grid", "Guide", "Image", "Key", "Lazy", "Lines", "Metric", "Notice", "Panel", "Plot", "Pointer", "Points",
    "Regions", "Scene", "Surface", "Sweep", "Text", "Track",
]  # fmt: skip
