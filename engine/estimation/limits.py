"""Two limits on learning: overlapping classes leave an error that no model removes, and no learner wins everywhere."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from ..arrays import Matrix, Vector
from ..neighbours import Index
from .likelihood import gaussian_log_density
from .logistic_optimum import best_logistic

MODEL_NAMES = ("logistic", "1-NN", "k-NN")


class Rule(NamedTuple):
    """Any classifier on a line: the places where its answer may change, and its answer in each stretch."""

    borders: Vector  # (n,) in rising order
    answers: Vector  # (n + 1,) of 0 and 1

    def __call__(self, x: Vector) -> Vector:
        return self.answers[np.searchsorted(self.borders, x)]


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

    def error(self, rule: Rule) -> float:
        """The exact chance of a mistake: in each stretch, the mass of the class that the rule does not name."""
        below = ndtr((rule.borders - self.means[:, None]) / self.sds[:, None])
        masses = self.priors[:, None] * np.diff(below, prepend=0, append=1)
        return float(masses[1 - rule.answers, np.arange(len(rule.answers))].sum())

    def bayes_rule(self) -> Rule:
        """Always name the likelier class."""
        borders = self.crossings()
        ends = np.concatenate([[np.min(borders, initial=0) - 1], borders, [np.max(borders, initial=0) + 1]])
        return Rule(borders, self.log_joint((ends[1:] + ends[:-1]) / 2).argmax(axis=0))

    def bayes_error(self) -> float:
        """Even the best rule is wrong whenever the less likely class turns up."""
        return self.error(self.bayes_rule())


def logistic_rule(x: Vector, labels: Vector) -> Rule:
    """Logistic regression changes its answer once, where wx + b = 0."""
    (weight,), bias = best_logistic(x[:, None], labels)
    return Rule(np.array([-bias / weight]), np.array([0, 1] if weight > 0 else [1, 0]))


def neighbour_rule(x: Vector, labels: Vector, k: int) -> Rule:
    """On a line, the k nearest points are a run of the sorted ones. It moves on by one point at each border."""
    order = np.argsort(x)
    ranked, votes = x[order], np.convolve(labels[order], np.ones(k), mode="valid")
    return Rule((ranked[k:] + ranked[:-k]) / 2, (votes > k / 2).astype(int))


class LearningStep(NamedTuple):
    """Three models trained on the same points. Arrays follow MODEL_NAMES."""

    size: int
    k: int
    training_errors: Vector
    test_errors: Vector
    answers: Matrix  # (models, places): the class that each names along the line


def learning_steps(
    classes: Classes, x: Vector, labels: Vector, sizes: Sequence[int], places: Vector
) -> Iterator[LearningStep]:
    """Train on ever more points. The truth is known, so test error is an integral rather than a sample."""
    for size in sizes:
        seen, right, k = x[:size], labels[:size], int(np.sqrt(size)) // 2 * 2 + 1
        rules = [logistic_rule(seen, right), neighbour_rule(seen, right, 1), neighbour_rule(seen, right, k)]
        yield LearningStep(
            size,
            k,
            training_errors=np.array([np.mean(rule(seen) != right) for rule in rules]),
            test_errors=np.array([classes.error(rule) for rule in rules]),
            answers=np.array([rule(places) for rule in rules]),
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
        nearest = Index(CORNERS[known]).nearest(CORNERS, 1)[1][:, 0]
        return seen[:, nearest] if learner == "nearest" else 1 - seen[:, nearest]
    if learner == "majority":
        return np.zeros_like(labels) + (seen.mean(axis=1, keepdims=True) > 0.5)
    return np.zeros_like(labels)


def unseen_accuracy(learner: str, known: Vector, labels: Matrix) -> Vector:
    """For each labelling, the share of the unseen corners that the learner gets right."""
    return np.delete(guesses(learner, known, labels) == labels, known, axis=1).mean(axis=1)
