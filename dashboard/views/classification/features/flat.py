"""The two columns that the lifted and the learned features start from."""

from dataclasses import replace

import numpy as np

from .....engine.arrays import Array, Matrix
from .....engine.classification.studies.features.lift import FEW_ROWS, Lifting
from ....scene import Frames, Plot, Points, Track, marks
from ....scene.frames import Values
from ..shared.field import regions
from ..shared.picture import plot_of


def out_of(flat: Lifting, count: int) -> str:
    return f"{count:,} of {len(flat.labels):,}"


def cells_of(flat: Lifting) -> Matrix:
    return flat.plane.lift(flat.plane.cells).astype(np.float32)


def flat_map(flat: Lifting, name: str, title: str | Frames, at_cells: Array, *extra: Track) -> Plot:
    """The two columns under a model's (frames, classes, cells) probabilities."""
    plane = flat.plane
    # A model that is barely sure anywhere still has a sharp boundary, so the line gets a scale of its own.
    fields = regions(at_cells, plane, line=None, name="regions"), replace(regions(at_cells, plane, None), strength=0)
    return plot_of(plane, name, title, [*fields, *extra, dots_of(flat, plane.places[flat.problem.train])])


def dots_of(flat: Lifting, places: Values, given: bool = True) -> Points:
    size = 14 if len(flat.labels) <= FEW_ROWS else 0.8 * marks.dot_size(len(flat.labels))
    return Points(places, group=flat.labels, size=size, link="row", ids=flat.problem.train, given=given, name="data")


def chosen_for(flat: Lifting) -> dict[str, object]:
    return {"columns": flat.problem.columns, "feature": flat.feature}
