"""One trained model and all that was measured of it: what the boundary view's panels are drawn from."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ....engine.arrays import Array, Vector
from ....engine.classification.models import Classifier, Marks, train
from ....engine.classification.scoring import winners
from ....engine.data.features import sample_rows
from ....engine.errors import InputError, Remedy
from ...scene import Button, Code, Key, Metric, Notice, Panel, Regions, Track
from ...scene.frames import Values
from ..memo import known, remember
from .boundary_settings import BoundarySettings
from .curves import short
from .field import drawn_rows, regions

_MOST_TRAINING_ROWS_JUDGED = 10_000


@dataclass(frozen=True)
class Story:
    """What one kind of model adds to the view."""

    insides: Panel
    captions: Sequence[str]
    _: KW_ONLY
    step_name: str
    steps: Vector  # each frame's place on the curves' axis
    formula: Sequence[str]
    arithmetic: Sequence[str]
    code: Code
    field: Sequence[Track] | None = None  # in place of the usual regions
    under: Sequence[Track] = ()  # on the map, between the field and the rows
    over: Sequence[Track] = ()
    born: Vector | None = None  # of the drawn rows
    sizes: Values | None = None
    keys: Sequence[Key] = ()
    metrics: Sequence[Metric] = ()
    results: Mapping[str, Any] | None = None
    notes: Sequence[str] = ()
    notices: Sequence[Notice] = ()
    buttons: Sequence[Button] = ()
    hint: str = ""


class _Trained(NamedTuple):
    classifier: Classifier
    training: Marks
    held_out: Marks
    drawn: Vector  # row numbers
    drawn_scores: Array  # (frames, classes, drawn)
    predicted: Array  # (frames, drawn)
    notes: list[str]


def _key(s: BoundarySettings) -> tuple[object, ...]:
    return s.problem_key(s.scaled), s.model, *s.options.items()


def takes_a_while(s: BoundarySettings) -> bool:
    """Whether there is a large model still to be trained."""
    return s.problem(s.scaled).rows.size > 20_000 and not known(_key(s), Study.measured)


class Study:
    """The costly parts are remembered, so that dragging the query or the threshold trains nothing again."""

    def __init__(self, s: BoundarySettings) -> None:
        self.s = s
        self.problem = s.problem(s.scaled)
        self.plane = s.plane(s.scaled, s.pinned_to_origin)
        self.key = _key(s)
        self.picture_key = (self.key, s.plane_key(s.scaled, s.pinned_to_origin))
        trained = remember(self.key, self.measured)
        self.classifier, self.training, self.held_out, self.drawn, self.drawn_scores, self.predicted, self.notes = (
            trained
        )
        self.run = self.classifier.run
        self.names = [short(name, 18) for name in self.problem.classes]
        self.used = self.problem.train[self.classifier.used]  # the row numbers that the model learned from

    def measured(self) -> _Trained:
        s, problem = self.s, self.problem
        if not s.scaled and s.kind.scale is None and np.abs(problem.rows).max() > 1e15:
            message = "The data holds numbers beyond 10¹⁵, too large for this model to take as they are."
            raise InputError(message, Remedy("Standardise", {"scale": True}))
        frames = int(np.clip(1200 // len(problem.classes), 12, 60))
        classifier = train(s.model, *problem.training, seed=s.seed, frames=frames, **s.options)
        purpose = "The training curves and accuracy on screen are measured on"
        judged = sample_rows(problem.train[classifier.used], _MOST_TRAINING_ROWS_JUDGED, s.seed, purpose)
        training = classifier.judge(problem.rows[judged.rows], problem.labels[judged.rows])
        drawn = drawn_rows(problem, s.seed)
        scores = classifier.history(problem.rows[drawn.rows])
        notes = [*classifier.notes, *judged.notes, *drawn.notes]
        return _Trained(
            classifier, training, classifier.judge(*problem.held_out), drawn.rows, scores, winners(scores), notes
        )

    @cached_property
    def cells(self) -> Array:
        """The model's input at each cell of the picture. Standardised numbers lose nothing in single precision."""
        points = self.plane.lift(self.plane.cells)
        return points.astype(np.float32) if self.s.scaled else points

    @cached_property
    def cell_scores(self) -> Array:
        """(frames, classes, cells)."""
        return remember(self.picture_key, lambda: self.classifier.history(self.cells))

    @property
    def regions(self) -> Regions:
        sure = 1.0 if self.s.kind.probabilistic else 3.0 if self.s.model == "svm" else None
        return remember(self.picture_key, lambda: regions(self.cell_scores, self.plane, sure))

    @cached_property
    def query(self) -> Vector:
        """The place asked about: the user's, or else halfway between the middles of the two largest classes."""
        if self.s.query:
            return np.array(self.s.query)
        labels, places = self.problem.labels[self.used], self.plane.places[self.used]
        largest = np.argsort(-np.bincount(labels), kind="stable")[:2]
        first, second = (np.median(places[labels == label], axis=0) for label in largest)
        return self.plane.inside(*(0.45 * first + 0.55 * second))

    @cached_property
    def query_point(self) -> Vector:
        """The query as the model sees it."""
        return self.plane.lift(self.query[None])[0]

    @cached_property
    def query_scores(self) -> Array:
        """(frames, classes)."""
        return self.classifier.history(self.query_point[None])[..., 0]

    @cached_property
    def judged(self) -> tuple[str, Marks]:
        """The held-out rows' marks, or the training rows' if none is held out; and their name."""
        return ("held-out", self.held_out) if len(self.problem.test) else ("training", self.training)

    def in_units(self, values: Array | float, feature: int) -> Array:
        return values * self.problem.encoder.spread[feature] + self.problem.encoder.centre[feature]
