"""Two limits on learning: overlapping classes leave an error that no model removes, and no learner wins everywhere."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

from ..arrays import Matrix, Vector
from ..classification.models import train
from ..classification.neighbours import Memory
from .likelihood import gaussian_log_density

MODEL_NAMES = ("logistic", "1-NN", "k-NN")


@dataclass(frozen=True)
class Classes:
    """Two Gaussian classes on a line. Each field has one number a class."""

    means: Vector
    sds: Vector
    priors: Vector

    def log_joint(self, x: Vector) -> Matrix:
        """(2, points): the log of each class's prior times its density."""
        return np.log(self.priors)[:, None] + gaussian_log_density(x, self.means[:, None], self.sds[:, None])

    def draw(self, count: int, seed: int) -> tuple[Vector, Vector]:
        """The first two are one of each class, so that every model has something to tell apart."""
        rng = np.random.default_rng(seed)
        labels = np.append([0, 1], rng.random(count - 2) < self.priors[1])
        return self.means[labels] + self.sds[labels] * rng.standard_normal(count), labels

    def crossings(self) -> Vector:
        """Where the classes are equally probable: the roots of a quadratic, since log densities are parabolas."""
        parabolas = [-0.5 / self.sds**2, self.means / self.sds**2, self.log_joint(np.zeros(1))[:, 0]]
        roots = np.roots(np.diff(parabolas)[:, 0])
        return np.sort(roots[np.isreal(roots)].real)

    def error(self, rule: Callable[[Vector], Vector], borders: Vector) -> float:
        """The exact chance of a mistake, for a rule whose answer changes only at the sorted `borders`."""
        ends = np.concatenate([[np.min(borders, initial=0) - 1], borders, [np.max(borders, initial=0) + 1]])
        answers = rule((ends[1:] + ends[:-1]) / 2)
        below = ndtr((borders - self.means[:, None]) / self.sds[:, None])
        masses = self.priors[:, None] * np.diff(below, prepend=0, append=1)
        return float(masses[1 - answers, np.arange(len(answers))].sum())

    def bayes_rule(self, x: Vector) -> Vector:
        return self.log_joint(x).argmax(axis=0)

    def bayes_error(self) -> float:
        """Even the rule that always names the likelier class is wrong whenever the other one turns up."""
        return self.error(self.bayes_rule, self.crossings())


class Attempt(NamedTuple):
    """Three models trained on the same points. Arrays follow MODEL_NAMES."""

    size: int
    k: int
    training_errors: Vector
    test_errors: Vector
    answers: Matrix  # (models, places): the class that each names along the line


def attempts(classes: Classes, x: Vector, labels: Vector, sizes: Sequence[int], places: Vector) -> Iterator[Attempt]:
    """Train on ever more points. The truth is known, so test error is an integral rather than a sample."""
    fine = np.sort(classes.means + classes.sds * ndtri(np.linspace(0.0005, 0.9995, 2000))[:, None], axis=None)
    for size in sizes:
        seen, k = x[:size], int(np.sqrt(size)) // 2 * 2 + 1
        ranked = np.sort(seen)
        models = [
            (train("logistic", seen[:, None], labels[:size], steps=120, optimizer="momentum", learning_rate=0.3), fine),
            # On a line, the k nearest points change only halfway between a point and the k-th one after it.
            (train("knn", seen[:, None], labels[:size], k=1), (ranked[1:] + ranked[:-1]) / 2),
            (train("knn", seen[:, None], labels[:size], k=k), (ranked[k:] + ranked[:-k]) / 2),
        ]
        rules = [(lambda at, model=model: model.predict(at[:, None]), borders) for model, borders in models]
        yield Attempt(
            size,
            k,
            training_errors=np.array([np.mean(rule(seen) != labels[:size]) for rule, _ in rules]),
            test_errors=np.array([classes.error(rule, borders) for rule, borders in rules]),
            answers=np.array([rule(places) for rule, _ in rules]),
        )


CORNERS = (np.arange(8)[:, None] >> np.arange(3)) & 1
EDGES = np.array([(corner, corner | bit) for corner in range(8) for bit in (1, 2, 4) if not corner & bit])


def labellings() -> Matrix:
    """(256, 8): every way to label the cube's corners, those in which most neighbours agree first."""
    labels = (np.arange(256)[:, None] >> np.arange(8)) & 1
    return labels[np.argsort(roughness(labels), kind="stable")]


def roughness(labels: Matrix) -> Vector:
    """How many of the 12 edges join corners with different labels."""
    return (labels[:, EDGES[:, 0]] != labels[:, EDGES[:, 1]]).sum(axis=1)


def guesses(learner: str, known: Vector, labels: Matrix) -> Matrix:
    """(labellings, 8): what a learner says at every corner, having seen the labels at the `known` ones."""
    seen = labels[:, known]
    if learner in ("nearest", "contrary"):
        nearest = Memory(CORNERS[known], known, 2).nearest(CORNERS, 1)[1][:, 0]
        return seen[:, nearest] if learner == "nearest" else 1 - seen[:, nearest]
    majority = seen.mean(axis=1, keepdims=True) > 0.5
    return np.zeros_like(labels) + majority * (learner == "majority")


def unseen_accuracy(learner: str, known: Vector, labels: Matrix) -> Vector:
    """For each labelling, the share of the unseen corners that the learner gets right."""
    return np.delete(guesses(learner, known, labels) == labels, known, axis=1).mean(axis=1)
