"""Where a network's units go in a picture, and its links drawn by weight."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .....engine.arrays import Array, Matrix, Vector
from .....engine.classification.neural.network import Network
from .....engine.once import cached_property
from ....scene import Action, Frames, Key, Lines, Plot, Text, Track, marks, theme
from ....scene.words import short

WIDTH, HEIGHT = 150.0, 100.0
MOST_DRAWN = 10  # units in one column
SIGNS = (theme.NEGATIVE, theme.POSITIVE)
SIGN_KEYS = [Key("negative", theme.NEGATIVE, dash="solid"), Key("positive", theme.POSITIVE, dash="solid")]


class Links(NamedTuple):
    """One entry for each link that is drawn. Units are numbered through the whole diagram, column by column."""

    source: Vector
    target: Vector
    parameter: Vector  # the link's place in the flat parameter vector


@dataclass(frozen=True)
class Diagram:
    network: Network
    slots: int  # places in the input column, which may show features that are switched off
    fed: Sequence[int]  # the slot of each input that is drawn
    left: float = 24.0  # the first and last columns' x, which leave room for labels
    right: float = 138.0
    top: float = 86.0
    bottom: float = 0.0

    @cached_property
    def counts(self) -> list[int]:
        return [self.slots, *(min(size, MOST_DRAWN) for size in self.network.sizes[1:])]

    @cached_property
    def layer(self) -> Vector:
        """The column of each unit."""
        return np.repeat(np.arange(len(self.counts)), self.counts)

    @cached_property
    def place(self) -> Vector:
        """Each unit's place in its column."""
        return np.concatenate([np.arange(count) for count in self.counts])

    @cached_property
    def columns(self) -> Vector:
        return np.linspace(self.left, self.right, len(self.counts))

    @cached_property
    def pitch(self) -> float:
        """From one unit's centre to the next one's."""
        room = self.top - self.bottom - 5 * bool(self.hidden_units.any())
        return min(room / max(self.counts), 0.7 * (self.columns[1] - self.columns[0]), 19.0)

    @cached_property
    def centres(self) -> Matrix:
        middle = (self.top + self.bottom + 5 * bool(self.hidden_units.any())) / 2
        steps = self.place - (np.take(self.counts, self.layer) - 1) / 2
        return marks.xy(self.columns[self.layer], middle - self.pitch * steps)

    @cached_property
    def hidden_units(self) -> Vector:
        """How many units of each layer there is no room for."""
        return np.subtract(self.network.sizes, [len(self.fed), *self.counts[1:]])

    @cached_property
    def links(self) -> Links:
        units = [np.array(self.fed), *(np.flatnonzero(self.layer == depth) for depth in range(1, len(self.counts)))]
        places = self.network.layers(np.arange(self.network.parameter_count))
        parts = [
            np.broadcast_arrays(sources, targets[:, None], weights[: len(targets), : len(sources)])
            for (sources, targets), (weights, _) in zip(pairwise(units), places, strict=True)
        ]
        return Links(*(np.concatenate([part[field].ravel() for part in parts]) for field in range(3)))

    @cached_property
    def biases(self) -> Vector:
        """The place in the parameter vector of the bias of each drawn unit after the inputs."""
        places = self.network.layers(np.arange(self.network.parameter_count))
        return np.concatenate([layer.biases[:MOST_DRAWN] for layer in places])

    def squares(self, stretch: float = 1.0) -> Matrix:
        """Each unit's (left, right, bottom, top)."""
        x, y = self.centres.T
        half = 0.43 * self.pitch
        return np.column_stack([x - stretch * half, x + stretch * half, y - half, y + half])

    def curves(self, stretch: float = 1.0) -> Array:
        """Each link as an S-curve from one unit's right side to the next one's left."""
        side = np.array([0.43 * self.pitch * stretch, 0])
        start, end = self.centres[self.links.source] + side, self.centres[self.links.target] - side
        t = np.linspace(0, 1, 17)[:, None]
        along = np.hstack([1.5 * t - 1.5 * t**2 + t**3, 3 * t**2 - 2 * t**3])
        return start[:, None] + along * (end - start)[:, None]

    def weighted_links(self, parameters: Matrix, on_click: Action | None = None) -> list[Track]:
        """Colour shows a weight's sign and thickness its size. Hovering a unit picks out the links that feed it."""
        weights = parameters[:, self.links.parameter].astype(np.float32)
        size = np.tanh(np.abs(weights) / np.clip(np.quantile(np.abs(weights[-1]), 0.9), 0.8, 2.5))
        style = {"group": Frames(weights > 0), "palette": SIGNS, "width": Frames(0.4 + 4.2 * size)}
        curves = self.curves()
        return [
            Lines(
                curves,
                opacity=Frames(0.12 + 0.6 * size),
                hover={"weight": Frames(weights)},
                on_click=on_click,
                name="links",
                **style,
            ),
            Lines(curves, only_hovered=True, link="unit", ids=self.links.target, **style),
        ]

    def end_labels(self, inputs: Sequence[str], outputs: Sequence[str], stretch: float = 1.0) -> list[Track]:
        """Names beside the first and last columns. Inputs that are switched off are grey."""
        left, right, _, _ = self.squares(stretch).T
        y, first, last = self.centres[:, 1], self.layer == 0, self.layer == self.layer[-1]
        inputs, outputs = [short(name, 14) for name in inputs], [short(name, 10) for name in outputs]
        style = {"group": np.isin(range(self.slots), self.fed), "palette": (theme.MUTED, theme.INK)}
        return [
            Text(marks.xy(left[first] + 1, y[first]), inputs, place="left", given=True, **style),
            Text(marks.xy(right[last] - 1, y[last]), outputs, place="right", given=True),
        ]

    def plot(self, name: str, title: str | Frames, tracks: Sequence[Track], legend: Sequence[Key] = ()) -> Plot:
        more = [f"+{count:,} more" if count else "" for count in self.hidden_units]
        footers = Text(marks.xy(self.columns, self.bottom + 2), more, colour=theme.MUTED)
        return marks.board(name, title, [*tracks, footers], (0, WIDTH, -1, HEIGHT), legend=legend)
