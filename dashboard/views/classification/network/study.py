"""A network in training, and the data and picture that go with it."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .....engine.arrays import Array, Matrix, Vector
from .....engine.classification.lifting import FEATURES, lift
from .....engine.classification.linear import for_each_class
from .....engine.classification.neural.history import History, train_and_keep
from .....engine.classification.neural.training import Recipe, Task, classifying, regressing, suited_recipe, weight_mask
from .....engine.errors import InputError, Remedy
from .....engine.validation.scoring import accuracy, confusion, winners
from ...memo import known, remember
from ..shared.descent import layer_sizes
from ..shared.diagram import MOST_DRAWN, Diagram
from ..shared.plane import Plane, plane_of
from .settings import INPUTS, Settings


class Scores(NamedTuple):
    """One value a moment; NaN where there are no rows."""

    loss: Vector
    merit: Vector  # accuracy, or R² when predicting a number
    counts: Array  # (moments, classes, classes): the confusion matrices, when there are classes


class Study:
    def __init__(self, s: Settings, updates: int | None) -> None:
        self.s = s
        self.problem, self.quantity = s.posed
        self.picture_key = (s.task, s.plane_key(True))
        self.plane = remember(self.picture_key, self._square_plane)
        self.hand_made = [name for name in INPUTS if name in s.features] if s.applies("features") else []
        self.training = self.task(self.problem.train)
        self.recipe = self._recipe(updates)
        self.network = self.recipe.network(self.training)
        self.key = (s.task, s.problem_key(True), tuple(self.hand_made), self.recipe)
        batch_rows = min(self.recipe.batch_size, len(self.problem.train))
        self.work = self.recipe.updates * self.network.parameter_count * batch_rows

    def _square_plane(self) -> Plane:
        """The picture has a square box here, so a window drawn to one scale is made square to fill it."""
        s = self.s
        plane = plane_of(self.problem, s.picture, s.x, s.y, window=s.window, brushes=s.brushes)
        if not plane.equal or not np.ptp(plane.places, axis=0).all():
            return plane
        low, high = plane.places.min(axis=0), plane.places.max(axis=0)
        spans = high - low
        equal = bool(spans.max() < 2 * spans.min())
        reach = (0.55 if len(plane.places) > 12 else 0.85) * (spans.max() if equal else spans)
        (left, bottom), (right, top) = ((low + high) / 2 - reach).tolist(), ((low + high) / 2 + reach).tolist()
        x, y = replace(plane.x, range=(left, right)), replace(plane.y, range=(bottom, top))
        return replace(plane, extent=(left, right, bottom, top), x=x, y=y, equal=equal)

    def _recipe(self, updates: int | None) -> Recipe:
        s, rows, features = self.s, len(self.problem.train), self.problem.rows.shape[1]
        usual = suited_recipe(rows, features)
        if features <= MOST_DRAWN and len(self.problem.classes) <= 4 and rows <= 2500:
            # Small enough to draw whole, and given long enough to find a spiral.
            usual = replace(usual, hidden=(7, 5), updates=900, strength=usual.strength / 4)
        return Recipe(
            hidden=usual.hidden if s.hidden is None else layer_sizes(s.hidden),
            activation=s.activation,
            optimizer=s.optimizer,
            learning_rate=s.learning_rate,
            batch_size=s.batch_size or usual.batch_size,
            penalty=s.penalty,
            strength=usual.strength if s.strength is None else s.strength,
            updates=usual.updates if updates is None else updates,
            seed=s.seed,
        )

    def inputs(self, points: Matrix) -> Matrix:
        """What the network is given for standardised `points`."""
        return lift(points, self.hand_made) if self.hand_made else points

    def inputs_at(self, places: Matrix) -> Matrix:
        """The same for places in the picture, in single precision, which is plenty for colours."""
        return np.asfortranarray(self.inputs(self.plane.lift(places)), np.float32)

    def task(self, rows: Vector) -> Task:
        inputs = self.inputs(self.problem.rows[rows])
        if self.quantity:
            return regressing(inputs, self.quantity.values[rows])
        return classifying(inputs, self.problem.labels[rows], len(self.problem.classes))

    def _trainer(self, moments: int) -> tuple[Hashable, Callable[[], History]]:
        return (self.key, moments), lambda: train_and_keep(self.training, self.recipe, moments)

    def is_trained(self, moments: int) -> bool:
        return known(*self._trainer(moments))

    def history(self, moments: int) -> History:
        """The training, with the weight that the user has set by hand in place of the learned one."""
        history = remember(*self._trainer(moments))
        if not self.s.applies("weight") or self.s.link is None:
            return history
        if self.s.link >= self.network.parameter_count or not weight_mask(self.network)[self.s.link]:
            raise InputError("This network has no such link to set by hand.", Remedy("Release it", {"link": None}))
        parameters = history.parameters.copy()
        parameters[:, self.s.link] = self.s.weight
        return replace(history, parameters=parameters)

    def judge(self, scores: Array, rows: Vector) -> Scores:
        """From the network's (moments, rows, outputs) scores for those rows of the table."""
        classes = len(self.problem.classes)
        counts = np.zeros((len(scores), classes, classes), int)
        if not len(rows):
            return Scores(np.full(len(scores), np.nan), np.full(len(scores), np.nan), counts)
        _, targets, head = self.task(rows)
        loss = head.losses(scores, targets.astype(scores.dtype)).sum(axis=(1, 2), dtype=float) / len(rows)
        if self.quantity:
            return Scores(loss, 1 - 2 * loss / (targets.var() or np.nan), counts)
        counts = confusion(self.problem.labels[rows], self.predicted(scores), classes)
        return Scores(loss, accuracy(counts), counts)

    @staticmethod
    def predicted(scores: Array) -> Array:
        return winners(for_each_class(scores.swapaxes(1, 2)))

    @cached_property
    def input_names(self) -> list[str]:
        return [FEATURES[name].label for name in self.hand_made] or self.problem.encoder.names

    @cached_property
    def output_names(self) -> list[str]:
        classes = self.problem.classes
        return [self.problem.target] if self.quantity else classes[1:] if len(classes) == 2 else classes

    def diagram(self, with_unused: bool) -> Diagram:
        """`with_unused` gives a slot to every hand-made input, used or not."""
        right = 139 - 1.8 * min(max(map(len, self.output_names)), 10)
        if with_unused and self.hand_made:
            return Diagram(self.network, len(INPUTS), [INPUTS.index(name) for name in self.hand_made], right=right)
        slots = min(len(self.input_names), MOST_DRAWN)
        left = 12 + 1.8 * min(max(map(len, self.input_names[:slots])), 14)
        return Diagram(self.network, slots, range(slots), left=left, right=right)

    @property
    def chosen(self) -> dict[str, object]:
        recipe = self.recipe
        return self.s.chosen_for(self.problem, self.plane) | {
            "hidden": recipe.hidden or (0,),
            "steps": max(recipe.updates, 1),
            "batch_size": recipe.batch_size,
            "strength": recipe.strength,
        }
