"""A neural network in training, to tell classes apart or to predict a number."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...applying.trained import Classes, Number, Trained
from ...arrays import Array, Matrix, Vector
from ...cache import cached
from ...errors import InputError, Remedy
from ...once import cached_property
from ...optimization.judgement import blows_up
from ...validation.scoring import accuracy, balanced_accuracy, confusion, winners
from ..lifting import FEATURES, lift
from ..linear import for_each_class, probabilities
from ..neural.history import History, train_and_keep
from ..neural.network import Network
from ..neural.training import Recipe, TrainingSet, classifying, regressing, suited_recipe, weight_mask
from ..problem import Problem
from .rows import class_columns, drawn_rows, prediction_table

_QUICK_UPDATES, _QUICK_WORK = 3000, 4e8  # beyond either, the first updates are given while the rest are made


class Scores(NamedTuple):
    """One value a moment; NaN where there are no rows."""

    loss: Vector
    merit: Vector  # accuracy, or R² when predicting a number
    counts: Array  # (moments, classes, classes): the confusion matrices, when there are classes


class SetWeight(NamedTuple):
    """A weight that is set by hand, in place of the learned one."""

    link: int  # its place among the parameters
    weight: float


@dataclass(frozen=True, eq=False)
class Feed:
    """What a network is given: the problem's standardised features, or `hand_made` ones from its two columns."""

    problem: Problem
    hand_made: tuple[str, ...] = ()

    @property
    def input_names(self) -> list[str]:
        return [FEATURES[name].label for name in self.hand_made] or self.problem.encoder.names

    @property
    def output_names(self) -> list[str]:
        classes = self.problem.classes
        return [self.problem.target] if self.problem.quantity else classes[1:] if len(classes) == 2 else classes

    def inputs(self, points: Matrix) -> Matrix:
        return lift(points, self.hand_made) if self.hand_made else points

    def training_set(self, rows: Vector) -> TrainingSet:
        problem, inputs = self.problem, self.inputs(self.problem.rows[rows])
        if problem.quantity:
            return regressing(inputs, problem.quantity.values[rows])
        return classifying(inputs, problem.labels[rows], len(problem.classes))

    def judge(self, scores: Array, rows: Vector) -> Scores:
        """From the network's (moments, rows, outputs) scores for those rows of the table."""
        classes = len(self.problem.classes)
        counts = np.zeros((len(scores), classes, classes), int)
        if not len(rows):
            return Scores(np.full(len(scores), np.nan), np.full(len(scores), np.nan), counts)
        _, targets, head = self.training_set(rows)
        loss = head.losses(scores, targets.astype(scores.dtype)).sum(axis=(1, 2), dtype=float) / len(rows)
        if self.problem.quantity:
            return Scores(loss, 1 - 2 * loss / (targets.var() or np.nan), counts)
        counts = confusion(self.problem.labels[rows], predicted_classes(scores), classes)
        return Scores(loss, accuracy(counts), counts)


@dataclass(frozen=True, eq=False)
class NetworkFit:
    feed: Feed
    recipe: Recipe
    history: History

    @property
    def problem(self) -> Problem:
        return self.feed.problem

    @property
    def network(self) -> Network:
        return self.history.network

    @cached_property
    def drawn(self) -> Vector:
        """The rows on which the training is followed."""
        return drawn_rows(self.problem, self.recipe.seed).rows

    @cached_property
    def drawn_scores(self) -> Array:
        """(moments, drawn, outputs)."""
        return np.nan_to_num(self.history.scores(self.feed.inputs(self.problem.rows[self.drawn])), copy=False)

    @cached_property
    def curves(self) -> list[Scores]:
        """On the drawn training rows, and on the drawn held-out ones."""
        parts = [np.isin(self.drawn, rows) for rows in (self.problem.train, self.problem.test)]
        return [self.feed.judge(self.drawn_scores[:, part], self.drawn[part]) for part in parts]

    @property
    def overfits_after(self) -> int | None:
        """The step that did best on held-out rows, if the end is clearly worse there and far better in training."""
        training, held_out = (scores.loss for scores in self.curves)
        overfits = held_out[-1] > 1.3 * held_out.min() + 0.05 and training[-1] < held_out[-1] / 2
        return self.history.updates[held_out.argmin()] if overfits else None

    @property
    def diverged_after(self) -> int | None:
        """The last sound step of a run that blew up, or the last step of one that is blowing up slowly."""
        return self.history.updates[-1] if self.history.diverged or blows_up(self.curves[0].loss, noisy=True) else None

    @property
    def notes(self) -> list[str]:
        return self.problem.notes

    def results(self) -> dict[str, Any]:
        """Of the finished network, on all rows."""
        problem, scores = self.problem, self._final_scores()
        training, held_out = (self.feed.judge(scores[:, rows], rows) for rows in (problem.train, problem.test))
        merit = "r_squared" if problem.quantity else "accuracy"
        classes = {"classes": problem.classes, "baseline_accuracy": problem.baseline}
        classes |= {"balanced_accuracy": balanced_accuracy(held_out.counts[0]), "confusion": held_out.counts[0]}
        return {
            "target": problem.target,
            "features": list(self.feed.hand_made) or problem.columns,
            **({} if problem.quantity else classes),
            "sizes": self.network.sizes,
            "parameters": self.network.parameter_count,
            "status": "out_of_steps" if self.diverged_after is None else "diverged",
            "steps": self.history.updates[-1],
            f"train_{merit}": training.merit[0],
            f"test_{merit}": held_out.merit[0],
            "train_loss": training.loss[0],
            "test_loss": held_out.loss[0],
        }

    def trained(self) -> Trained:
        problem, quantity = self.problem, self.problem.quantity

        def predict(points: Matrix) -> Matrix:
            scores = self.history.ending.scores(self.feed.inputs(points))[0].T
            return quantity.in_units(scores) if quantity else probabilities(scores)

        gives = Number(problem.target) if quantity else Classes(problem.target, problem.classes, True)
        return Trained("Neural network", problem.encoder, problem.train, predict, gives)

    def predictions(self) -> pd.DataFrame:
        problem, scores = self.problem, self._final_scores()[0].T
        if problem.quantity:
            return prediction_table(problem, {"predicted": problem.quantity.in_units(scores[0])})
        return prediction_table(problem, class_columns(problem, probabilities(scores), "probability"))

    def _final_scores(self) -> Array:
        return self.history.ending.scores(self.feed.inputs(self.problem.rows))


def predicted_classes(scores: Array) -> Array:
    """(moments, rows), from (moments, rows, outputs) scores."""
    return winners(for_each_class(scores.swapaxes(1, 2)))


def recipe_for(problem: Problem, **asked: Any) -> Recipe:
    """The recipe's fields as asked. Those that are None, or left out, are suited to the problem."""
    rows, features = len(problem.train), problem.rows.shape[1]
    usual = suited_recipe(rows, features)
    if features <= 10 and len(problem.classes) <= 4 and rows <= 2500:
        # Small enough to draw whole, and given long enough to find a spiral.
        usual = replace(usual, hidden=(7, 5), updates=900, strength=usual.strength / 4)
    return replace(usual, **{key: value for key, value in asked.items() if value is not None})


def network_fit(feed: Feed, recipe: Recipe, moments: int, by_hand: SetWeight | None = None) -> NetworkFit:
    """The training is cached apart from the weight set `by_hand`, so dragging that trains nothing."""
    history = _history(feed, recipe, moments)
    if by_hand:
        if by_hand.link >= history.network.parameter_count or not weight_mask(history.network)[by_hand.link]:
            raise InputError("This network has no such link to set by hand.", Remedy("Release it", {"link": None}))
        history = replace(history, parameters=history.parameters.copy())
        history.parameters[:, by_hand.link] = by_hand.weight
    return NetworkFit(feed, recipe, history)


def network_in_stages(feed: Feed, recipe: Recipe, by_hand: SetWeight | None = None) -> Iterator[NetworkFit]:
    """The first updates of a long training, and then all of it."""
    moments = int(np.clip(800 // len(feed.problem.classes), 12, 80))
    parameters = recipe.network(feed.training_set(feed.problem.train[:1])).parameter_count
    work = recipe.updates * parameters * min(recipe.batch_size, len(feed.problem.train))
    if (recipe.updates > _QUICK_UPDATES or work > _QUICK_WORK) and not _history.known(feed, recipe, moments):
        yield network_fit(feed, replace(recipe, updates=min(recipe.updates, moments)), moments, by_hand)
    yield network_fit(feed, recipe, moments, by_hand)


@cached
def _history(feed: Feed, recipe: Recipe, moments: int) -> History:
    return train_and_keep(feed.training_set(feed.problem.train), recipe, moments)
