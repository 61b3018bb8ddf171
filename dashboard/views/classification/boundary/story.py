"""One trained model and all that was measured of it: what the boundary view's panels are drawn from."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from .....engine.arrays import Array, Vector
from .....engine.classification.models import Classifier, Marks, train
from .....engine.data.features import sample_rows
from .....engine.data.wording import quoted
from .....engine.errors import InputError, Remedy
from .....engine.run import Ending
from .....engine.validation.scoring import winners
from ....scene import Button, Code, Key, Metric, Notice, Panel, Regions, Track
from ....scene.frames import Values
from ....scene.words import short
from ...memo import known, remember
from ..shared.field import drawn_rows, regions
from .settings import BoundarySettings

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
    measured: Vector  # the training rows that were marked
    drawn: Vector  # row numbers
    drawn_scores: Array  # (frames, classes, drawn)
    predicted: Array  # (frames, drawn)
    notes: list[str]


def _train(s: BoundarySettings) -> _Trained:
    problem = s.problem(s.scaled)
    if not s.scaled and s.kind.scale is None and np.abs(problem.rows).max() > 1e15:
        message = "The data holds numbers beyond 10¹⁵, too large for this model to take as they are."
        raise InputError(message, Remedy("Standardise", {"scale": True}))
    frames = int(np.clip(1200 // len(problem.classes), 12, 60))
    classifier = train(s.model, *problem.training, seed=s.seed, frames=frames, **s.options)
    purpose = "The training loss and accuracy are measured on"
    judged = sample_rows(problem.train[classifier.used], _MOST_TRAINING_ROWS_JUDGED, s.seed, purpose)
    training = classifier.judge(problem.rows[judged.rows], problem.labels[judged.rows])
    drawn = drawn_rows(problem, s.seed)
    scores = classifier.history(problem.rows[drawn.rows])
    notes = [*classifier.notes, *judged.notes, *drawn.notes]
    held_out = classifier.judge(*problem.held_out)
    return _Trained(classifier, training, held_out, judged.rows, drawn.rows, scores, winners(scores), notes)


def _job(s: BoundarySettings) -> tuple[Hashable, Callable[[], _Trained]]:
    """The key that names a training, and the work."""
    return (s.problem_key(s.scaled), s.model, *s.options.items()), lambda: _train(s)


def takes_a_while(s: BoundarySettings) -> bool:
    """Whether there is a large model still to be trained."""
    return s.problem(s.scaled).rows.size > 20_000 and not known(*_job(s))


class Study:
    """The costly parts are remembered, so that dragging the query or the threshold trains nothing again."""

    def __init__(self, s: BoundarySettings) -> None:
        self.s = s
        self.problem = s.problem(s.scaled)
        self.plane = s.plane(s.scaled, s.pinned_to_origin)
        self.key, work = _job(s)
        self.picture_key = (self.key, s.plane_key(s.scaled, s.pinned_to_origin))
        trained = remember(self.key, work)
        self.classifier, self.training, self.held_out = trained.classifier, trained.training, trained.held_out
        self.drawn, self.drawn_scores, self.predicted = trained.drawn, trained.drawn_scores, trained.predicted
        self.notes, self.measured = trained.notes, trained.measured
        self.judged_rows = self.problem.test if len(self.problem.test) else self.measured
        self.run = self.classifier.run
        # In a sentence full of numbers, a class called 8 needs quotes.
        self.names = [quoted(name, 18) if name[:1].isdigit() else short(name, 18) for name in self.problem.classes]
        self.used = self.problem.train[self.classifier.used]  # the row numbers that the model learned from

    @cached_property
    def cells(self) -> Array:
        """The model's input at each cell of the picture. Standardised numbers fit single precision, unless raised
        to a power.
        """
        points = self.plane.lift(self.plane.cells)
        return points.astype(np.float32) if self.s.scaled and not self.s.applies("degree") else points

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
            if np.any(np.abs(self.plane.inside(*self.s.query) - self.s.query) > 1e6 * self.plane.spans):
                message = "The query lies over a million times the picture's size away from the data."
                raise InputError(message, Remedy("Bring the query back", {"query": None}))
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

    @property
    def diverged_after(self) -> int | None:
        """The last sound step of a run that blew up."""
        return self.run.numbers[-1] if self.run.ending in (Ending.DIVERGED, Ending.LEFT_DOMAIN) else None
