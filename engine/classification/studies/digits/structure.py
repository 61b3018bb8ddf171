"""A dense and a convolutional network on ordinary, shifted and shuffled digits."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from ....arrays import Array, Matrix, Vector
from ....cache import cached
from ....progress import stage, tracked
from .images import digit_sets, shifted, shuffled
from .readers import Plan, Reader, trained_reader

NETWORKS = ("dense", "convolutional")
TRIALS = ("ordinary", "shifted", "shuffled")


@dataclass(frozen=True)
class StructureContest:
    readers: tuple[Reader, ...]  # in the order of NETWORKS, on ordinary pixels
    steps: Vector
    accuracy: Array  # (moments, networks, trials)
    examples: Array  # (trials, 10, pixels): one test digit of each class
    diverged: bool

    def results(self) -> dict[str, Any]:
        scores = {
            name: {"parameters": reader.shape.parameter_count, **dict(zip(TRIALS, last, strict=True))}
            for name, reader, last in zip(NETWORKS, self.readers, self.accuracy[-1].tolist(), strict=True)
        }
        return {"status": "diverged" if self.diverged else "out_of_steps", "steps": int(self.steps[-1]), **scores}

    def table(self) -> dict[str, Any]:
        names = map("_".join, product(NETWORKS, TRIALS))
        return {"step": self.steps, **dict(zip(names, self.accuracy.reshape(len(self.steps), -1).T, strict=True))}


def _test_images(plan: Plan, shift: int) -> Matrix:
    images = shifted(digit_sets(plan.seed)[1].images, shift)
    return shuffled(images, plan.seed) if plan.shuffle else images


@cached
def _accuracy(plan: Plan, shift: int) -> Vector:
    return (trained_reader(plan).answers(_test_images(plan, shift)) == digit_sets(plan.seed)[1].labels).mean(axis=1)


def _trials(plan: Plan, shift: int) -> list[tuple[Plan, int]]:
    """Shifted digits surprise a network that has already trained. On shuffled pixels it trains anew."""
    networks = replace(plan, convolutional=False), replace(plan, convolutional=True, layers=1)
    return [trial for each in networks for trial in ((each, 0), (each, shift), (replace(each, shuffle=True), 0))]


@stage("Training both networks")
def structure_contest(plan: Plan, shift: int = 1) -> StructureContest:
    trials = _trials(plan, shift)
    curves = [_accuracy(*trial) for trial in tracked(trials, len(trials))]
    readers, moments = [trained_reader(each) for each, _ in trials], min(map(len, curves))
    accuracy = np.column_stack([curve[:moments] for curve in curves]).reshape(moments, len(NETWORKS), len(TRIALS))
    firsts = np.unique(digit_sets(plan.seed)[1].labels, return_index=True)[1]
    examples = np.array([_test_images(*trial)[firsts] for trial in trials[: len(TRIALS)]])
    diverged = any(reader.diverged for reader in readers)
    return StructureContest(tuple(readers[:: len(TRIALS)]), readers[0].steps[:moments], accuracy, examples, diverged)


def structure_in_stages(plan: Plan, shift: int) -> Iterator[StructureContest]:
    if not all(trained_reader.known(each) for each, _ in _trials(plan, shift)):
        yield structure_contest(plan.first_look(), shift)
    yield structure_contest(plan, shift)
