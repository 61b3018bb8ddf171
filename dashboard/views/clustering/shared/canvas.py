"""The plot of a table's points: its axes, its dots, and the picture shown during long work."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from .....engine.clustering.studies.plane import Plane, plane_of
from .....engine.clustering.studies.space import space_of
from ....scene import Axis, Plot, Points, Scene, Track, marks
from ....scene.frames import Texts, Values
from ....scene.words import component, percent
from ...sources import title_of
from .settings import TableSettings

_ASPECT = 1.32  # of the main panel


@dataclass(frozen=True, eq=False)
class Canvas(Plane):
    """A plane with axes."""

    axes: tuple[Axis, Axis]

    @property
    def title(self) -> str:
        return title_of(self.space.table)

    @property
    def notes(self) -> list[str]:
        note = (
            f"All {self.space.points.shape[1]} columns are clustered on, and drawn on their principal plane, "
            f"which shows {percent(self.ratios.sum(), 0)} of the variance."
        )
        return [*self.space.notes, *self.sampled, *([] if self.flat else [note])]

    @property
    def aside(self) -> str:
        """For the end of a first caption."""
        features = self.space.points.shape[1]
        return "" if self.flat else f" All {features} features count; two principal components are drawn."

    @property
    def equal(self) -> bool:
        """Whether both axes are drawn in the units that distance is measured in."""
        return self.space.points.shape[1] > 1 and not (self.flat and self.space.scaled)

    @property
    def extent(self) -> tuple[float, ...]:
        return tuple(end for axis in self.axes for end in axis.range or ())

    @property
    def dot_size(self) -> float:
        return marks.dot_size(len(self.rows))

    @property
    def chosen(self) -> dict[str, object]:
        return {"scale": self.space.scaled}

    def dots(self, group: Values | None = None, *, small: bool = False, **style: Any) -> Points:
        """The drawn rows. Hovering one shows its values and finds it in the other panels."""
        size = self.dot_size * (0.6 if small else 1)
        hover: dict[str, Any] = {"row": self.space.rows[self.rows] + 1}
        if not small:
            encoder, truth, target = self.space.encoder, self.space.truth, self.space.target
            hover |= dict(zip(encoder.names[:4], encoder.to_units(self.drawn)[:, :4].T, strict=False))
            if truth and target:
                hover[target] = np.array([*truth.names, "missing"], dtype=object)[truth.codes[self.rows]]
        group = np.full(len(self.rows), -1) if group is None else group
        usual: dict[str, Any] = {"name": "data", "size": size, "link": "row", "hover": hover, "given": True}
        return Points(self.xy, group=group, **usual | style)

    def plot(self, name: str, title: Texts, tracks: Sequence[Track], *, small: bool = False, **more: Any) -> Plot:
        x, y = (Axis(range=axis.range, hidden=True) for axis in self.axes) if small else self.axes
        return Plot(name, title, tracks, x=x, y=y, equal=self.equal, **more)

    def cropped(self) -> "Canvas":
        """With axes that just hold the points, for a narrow panel."""
        x, y = (
            replace(axis, range=marks.padded(values, 0.1)) for axis, values in zip(self.axes, self.xy.T, strict=True)
        )
        return replace(self, axes=(x, y))

    def waiting(self) -> Scene:
        """The bare points, to look at during long work."""
        plot = self.plot("points", self.title, [self.dots()])
        return Scene(
            [plot], [f"Clustering {len(self.space.points):,} rows…"], results=dict, notes=self.notes, chosen=self.chosen
        )


def canvas_of(s: TableSettings) -> Canvas:
    plane, window = plane_of(space_of(*s.posed)), s.window
    space, d = plane.space, plane.space.points.shape[1]
    titles = [*space.encoder.names, ""] if plane.flat else [component(n, plane.ratios[n]) for n in (0, 1)]
    ranges = [window[:2], window[2:]] if window else [marks.padded(values) for values in plane.xy.T]
    if d == 1:
        ranges[1] = (-1, 1)
    elif not window and not (d == 2 and space.scaled):
        extent = marks.widened([*ranges[0], *ranges[1]], _ASPECT)
        ranges = [extent[:2], extent[2:]]
    x, y = (Axis(title, (span[0], span[1]), hidden=not title) for title, span in zip(titles, ranges, strict=False))
    return Canvas(**{each.name: getattr(plane, each.name) for each in fields(plane)}, axes=(x, y))


def is_new(s: TableSettings) -> bool:
    """Whether these points have yet to be prepared, and so cannot be on screen."""
    return not space_of.known(*s.posed)
