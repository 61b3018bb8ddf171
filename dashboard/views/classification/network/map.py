"""The network's answer at every place in the picture, under the rows."""

from collections.abc import Sequence

import numpy as np

from .....engine.arrays import Array, Vector
from .....engine.classification.linear import probabilities
from .....engine.classification.neural.history import History
from ....scene import Field, Frames, Key, Plot, Points, Track, marks, theme
from ....scene.words import number
from ..shared.field import regions, row_dots, row_keys
from ..shared.plane import COLUMNS, ROWS
from .study import Study

_LOW_TO_HIGH = (theme.BLUE, "#d8dbe0", theme.ORANGE)
_REACH = 2.0  # standard deviations of the target at which its colour is deepest


def answer_map(
    study: Study,
    history: History,
    rows: Vector,
    row_scores: Array,
    under: Sequence[Track] = (),
) -> Plot:
    """The field first and the dots last. `row_scores` are (moments, rows, outputs), for the `rows` that get a dot."""
    problem, plane, quantity = study.problem, study.plane, study.quantity
    scores = np.nan_to_num(history.scores(study.inputs_at(plane.cells)), copy=False).swapaxes(1, 2)
    if quantity:
        levels = as_bytes(scores / _REACH).reshape(-1, ROWS, COLUMNS)
        field: Track = Field(
            Frames(levels), extent=plane.extent, limits=(-127, 127), scale=theme.DIVERGING, opacity=0.6,
            levels=(-63.5, 0.5, 63.5), line=theme.MUTED,
        )  # fmt: skip
        dots: list[Track] = [
            Points(
                plane.places[rows], rgb=marks.shades(quantity.values[rows], _LOW_TO_HIGH, (-_REACH, _REACH)),
                size=marks.dot_size(len(rows)) + 1, marker=np.isin(rows, problem.test).astype(int), edge=theme.INK,
                ids=rows, hover={"row": rows + 1, problem.target: quantity.in_units(quantity.values[rows])}, given=True,
            )
        ]  # fmt: skip
        low, high = (number(quantity.in_units(np.array(end)), 3) for end in (-_REACH, _REACH))
        keys = [Key(low, theme.BLUE), Key(high, theme.ORANGE), Key("held out", theme.MUTED, marker=theme.TRIANGLE)]
        title = f"Predicted {problem.target}"
    else:
        field = regions(probabilities(scores), plane, 0.04 if study.s.hard else 1.0)
        dots = row_dots(problem, plane, rows, study.predicted(row_scores))
        keys, title = row_keys(problem, plane), "Predicted class" if study.s.hard else "Probability"
    tracks = [field, *under, *dots]
    if plane.label:
        title += f": {plane.label}"
    return Plot("map", title, tracks, x=plane.x, y=plane.y, equal=plane.equal, legend=keys)


def as_bytes(values: Array) -> Array:
    """Values from −1 to 1 as whole numbers from −127 to 127, which travel four times as fast."""
    return (values.clip(-1, 1) * 127).astype(np.int8)
