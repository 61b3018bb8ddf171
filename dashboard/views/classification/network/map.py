"""The network's answer at every place in the picture, under the rows."""

from collections.abc import Sequence

import numpy as np

from .....engine.arrays import Array, Matrix
from .....engine.classification.linear import probabilities
from .....engine.classification.studies.network import NetworkFit, predicted_classes
from .....engine.classification.studies.plane import COLUMNS, ROWS
from .....engine.classification.wins import wins_of
from ....scene import Field, Key, Lazy, Plot, Points, Track, marks, theme
from ....scene.words import number
from ..shared.field import lazy_regions, row_dots, row_keys, shaded
from ..shared.picture import label_of, plot_of
from .settings import Settings

NUMBER_SCALE = (theme.BLUE, theme.PAPER, theme.ORANGE)
_LOW_TO_HIGH = (theme.BLUE, "#d8dbe0", theme.ORANGE)
_REACH = 2.0  # standard deviations of the target at which its colour is deepest


def answer_map(study: NetworkFit, s: Settings, under: Sequence[Track] = ()) -> Plot:
    problem, plane, quantity, rows = study.problem, s.plane, study.problem.quantity, study.drawn
    moments, cells = len(study.history.updates), inputs_at(study, s, plane.cells)

    def scores(frames: slice) -> Array:
        return np.nan_to_num(study.history.during(frames).scores(cells), copy=False).swapaxes(1, 2)

    if quantity:
        levels = Lazy(moments, lambda frames: as_bytes(scores(frames) / _REACH).reshape(-1, ROWS, COLUMNS))
        field: Track = Field(
            levels, extent=plane.extent, limits=(-127, 127), scale=NUMBER_SCALE, opacity=0.6,
            levels=(-63.5, 0.5, 63.5), line=theme.MUTED, name="boundary",
        )  # fmt: skip
        dots: list[Track] = [
            Points(
                plane.places[rows], rgb=marks.shades(quantity.values[rows], _LOW_TO_HIGH, (-_REACH, _REACH)),
                size=marks.dot_size(len(rows)) + 1, marker=np.isin(rows, problem.test).astype(int), edge=theme.INK,
                ids=rows, hover={"row": rows + 1, problem.target: quantity.in_units(quantity.values[rows])}, given=True,
                name="data",
            )
        ]  # fmt: skip
        low, high = (number(quantity.in_units(np.array(end)), 3) for end in (-_REACH, _REACH))
        keys = [Key(low, theme.BLUE), Key(high, theme.ORANGE), Key("test set", theme.MUTED, marker=theme.TRIANGLE)]
        title = f"Predicted {problem.target}"
    else:
        sure = 0.04 if s.hard else 1.0
        field = lazy_regions(moments, lambda frames: shaded(wins_of(probabilities(scores(frames))), sure), plane)
        dots = row_dots(problem, plane, rows, predicted_classes(study.drawn_scores))
        keys, title = row_keys(problem, plane), "Decision regions"
    tracks = [field, *under, *dots]
    if label_of(plane):
        title += f": {label_of(plane)}"
    return plot_of(plane, "map", title, tracks, keys)


def inputs_at(study: NetworkFit, s: Settings, places: Matrix) -> Matrix:
    """What the network is given at places in the picture, in single precision, which is plenty for colours."""
    return np.asfortranarray(study.feed.inputs(s.plane.lift(places)), np.float32)


def as_bytes(values: Array) -> Array:
    """Values from −1 to 1 as whole numbers from −127 to 127, which travel four times as fast."""
    return (values.clip(-1, 1) * 127).astype(np.int8)
