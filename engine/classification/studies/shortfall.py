"""Whether a classifier's descent arrived, and which step size and number of steps would get it there."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...arrays import Matrix, Vector
from ...cache import cached
from ...optimization.judgement import Effort, blows_up, enough_effort
from ...progress import checkpoint, stage
from ...run import Ending
from .. import logistic
from ..linear import with_constant
from ..models import Classifier, train
from ..neural.history import train_and_keep
from ..neural.training import Recipe, TrainingSet, classifying, mean_loss
from ..penalties import PENALTIES
from ..problem import Problem
from .boundary import Learner, trained
from .network import Feed

NEAR = 0.01  # a loss this close to the lowest one has arrived
_RATES = np.array([0.01, 0.1, 1.0])
_MOST_STEPS = 10_000
_WORK = 1e9  # multiplications for one search or one trial: about a second
_ROWS_JUDGED = 3000


class Shortfall(NamedTuple):
    loss: float  # where the descent ended, with the penalty
    least: float  # where it could have


def is_still_falling(steps: Vector, losses: Vector, by: float = 2 * NEAR) -> bool:
    """A network has no known optimum. So: did the last quarter of the run gain much, or a crawl's even share?"""
    falls = -np.diff(np.interp(steps[-1] * np.linspace(0, 1, 5), steps, np.minimum.accumulate(losses)))
    return bool(falls[-1] > by or (falls.min() > 0 and falls[-1] > 0.15 * falls.sum()))


@cached
@stage("Checking that the descent arrived")
def logistic_shortfall(problem: Problem, learner: Learner) -> Shortfall | None:
    """None if it arrived, or if there is no optimum: without a penalty, separable classes pull the weights for ever."""
    from scipy.optimize import minimize

    classifier = trained(problem, learner).classifier
    data, start = _training_set(problem, classifier), classifier.run.last.weights
    penalty, charges = PENALTIES[classifier.settings["penalty"]], _charges(classifier)
    units = np.sqrt(np.square(data.inputs).mean(axis=0))
    units[units == 0] = 1

    # Each weight is a positive part minus a negative one, which takes the corner out of |w|.
    def loss_and_slope(flat: Vector) -> tuple[float, Vector]:
        checkpoint()
        parts = flat.reshape(2, *start.shape) / units
        weights = parts[0] - parts[1]
        slope = logistic.likelihood_gradient(weights, data.inputs, data.targets)
        slopes = penalty.add_slope(np.array([slope, -slope]), parts + 1e-300, charges)
        loss = mean_loss(data.inputs @ weights.T, data) + (charges * penalty.price(parts)).sum()
        return loss, (slopes / units).ravel()

    parts = (np.array([start, -start]).clip(0) * units).ravel()
    limits = {"maxfun": int(np.clip(_WORK / (len(data.inputs) * (start.size + 50)), 5, 300)), "ftol": 1e-7}
    best = minimize(loss_and_slope, parts, jac=True, bounds=[(0, None)] * len(parts), options=limits)
    loss = _penalised_loss(classifier, data)
    separable = not charges.any() and best.fun * len(data.inputs) < np.log(2)
    endless = separable and not np.any(classifier.predict(problem.training[0]) != problem.training[1])
    return Shortfall(loss, float(best.fun)) if loss - best.fun > NEAR and not endless else None


@cached
@stage("Looking for a step size that arrives")
def logistic_effort(problem: Problem, learner: Learner) -> Effort | None:
    classifier, short = trained(problem, learner).classifier, logistic_shortfall(problem, learner)
    data, settings = _training_set(problem, classifier), classifier.settings

    def arrives(effort: Effort) -> bool:
        tried = train("logistic", *problem.training, seed=learner.seed, **{**settings, **effort._asdict()})
        sound = tried.run.ending == Ending.OUT_OF_STEPS
        return sound and short is not None and _penalised_loss(tried, data) - short.least < NEAR / 2

    work = min(settings["batch_size"], len(data.inputs)) * (classifier.run.last.weights.size + 20)
    return _search(arrives, Effort(settings["learning_rate"], settings["steps"]), work)


@cached
@stage("Looking for a step size that arrives")
def network_effort(feed: Feed, recipe: Recipe, lowest: float) -> Effort | None:
    """One at which the loss levels off, below the `lowest` that the present run reached."""
    data = feed.training_set(feed.problem.train)
    judged = feed.problem.train[:: len(data.inputs) // _ROWS_JUDGED + 1]

    def arrives(effort: Effort) -> bool:
        history = train_and_keep(data, replace(recipe, learning_rate=effort.learning_rate, updates=effort.steps), 60)
        if history.diverged:
            return False
        losses = feed.judge(history.scores(feed.inputs(feed.problem.rows[judged])), judged).loss
        level = not is_still_falling(np.array(history.updates), losses, NEAR) and not blows_up(losses, noisy=True)
        return level and bool(losses[-1] < lowest - NEAR)

    work = min(recipe.batch_size, len(data.inputs)) * recipe.network(data).parameter_count
    return _search(arrives, Effort(recipe.learning_rate, recipe.updates), work / 2, np.array([0.03]))


def _search(arrives: Callable[[Effort], bool], tried: Effort, work: float, rates: Vector = _RATES) -> Effort | None:
    """`work` is the multiplications in one step. At each length of run, it stops at the first rate that arrives."""

    def first_to_arrive(rates: Vector, steps: int) -> Vector:
        efforts = (Effort(rate, steps) for rate in dict.fromkeys(rates.tolist()))
        return rates == next((each.learning_rate for each in efforts if each != tried and arrives(each)), np.nan)

    return enough_effort(first_to_arrive, tried, rates, int(np.clip(_WORK / work, tried.steps, _MOST_STEPS)))


def _training_set(problem: Problem, classifier: Classifier) -> TrainingSet:
    rows, labels = problem.training
    inputs = with_constant(np.asarray(rows, float), classifier.settings["bias"])
    return classifying(inputs, classifier.classes.searchsorted(labels), len(classifier.classes))


def _charges(classifier: Classifier) -> Matrix:
    strength = classifier.settings["strength"] * (classifier.settings["penalty"] != "none")
    return logistic.charges(classifier.run.last.weights, strength)


def _penalised_loss(classifier: Classifier, data: TrainingSet) -> float:
    weights: Matrix = classifier.run.last.weights
    price = _charges(classifier) * PENALTIES[classifier.settings["penalty"]].price(weights)
    return mean_loss(data.inputs @ weights.T, data) + float(price.sum())
