"""A plane's axes and colours, and what is said of it."""

from collections.abc import Sequence
from dataclasses import replace

from .....engine.classification.studies.plane import Plane
from .....engine.data.wording import counted
from ....scene import Axis, Frames, Key, Plot, Track, theme
from ....scene.words import component, percent


def axes_of(plane: Plane) -> list[Axis]:
    rulers = plane.rulers or [(component(place, share), None) for place, share in enumerate(plane.ratios)]
    ranges = plane.extent[:2], plane.extent[2:]
    return [Axis(title, limits, ticks=ticks) for (title, ticks), limits in zip(rulers, ranges, strict=True)]


def plot_of(plane: Plane, name: str, title: str | Frames, tracks: Sequence[Track], legend: Sequence[Key] = ()) -> Plot:
    x, y = axes_of(plane)
    return Plot(name, title, tracks, x=x, y=y, equal=plane.equal, legend=legend)


def bare_plot_of(plane: Plane, name: str, title: str | Frames, tracks: Sequence[Track], equal: bool = True) -> Plot:
    """A small map, without axes. It is drawn to one scale if the plane is, unless not `equal`."""
    x, y = (replace(axis, hidden=True) for axis in axes_of(plane))
    return Plot(name, title, tracks, x=x, y=y, equal=equal and plane.equal)


def palette_of(plane: Plane) -> list[str]:
    """Each class's colour."""
    return [theme.colour_of(look) for look in plane.looks]


def label_of(plane: Plane) -> str:
    """What the picture is, for its title. Nothing, if it shows all that the model sees."""
    if plane.kind == "projection":
        return f"projection keeping {percent(sum(plane.ratios), 0)}"
    return f"slice of {plane.sources:,} columns" if plane.kind == "slice" else ""


def notes_on(plane: Plane) -> list[str]:
    if plane.kind == "whole":
        return []
    if plane.kind == "slice":
        what = (
            f"a slice: the background is the model with {counted(plane.sources - 2, 'other column')} held at the "
            "training mean, or the commonest label"
        )
    else:
        what = (
            f"a projection on two principal components, which keep {percent(sum(plane.ratios), 0)} of the "
            "standardised variance. The background is the model on that plane"
        )
    return [f"The picture is {what}. Errors are marked from the full model."]
