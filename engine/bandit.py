"""A bandit: the smallest reinforcement-learning problem. Only the arm that is pulled says anything."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .arrays import Vector


class Pull(NamedTuple):
    arm: int
    won: bool


def hidden_chances(rng: np.random.Generator) -> Vector:
    """How often each of three arms pays: a poor, a middling and a good one, in any order."""
    return rng.permutation([0.2, 0.45, 0.7])


def pull(chances: Vector, arm: int, rng: np.random.Generator) -> Pull:
    return Pull(arm, bool(rng.random() < chances[arm]))


def tally(history: Sequence[Pull], arms: int) -> tuple[Vector, Vector]:
    """Each arm's wins and pulls: all that a learner knows."""
    wins, pulls = np.zeros(arms, int), np.zeros(arms, int)
    for arm, won in history:
        wins[arm] += won
        pulls[arm] += 1
    return wins, pulls


def epsilon_greedy(
    chances: Vector, history: Sequence[Pull], rng: np.random.Generator, *, epsilon: float = 0.1
) -> Iterator[Pull]:
    """Pull the arm that has paid best so far, but with probability `epsilon` any arm. Untried arms go first."""
    wins, pulls = tally(history, len(chances))
    while True:
        if not pulls.all():
            arm = pulls.argmin()
        elif rng.random() < epsilon:
            arm = rng.integers(len(chances))
        else:
            arm = (wins / pulls).argmax()
        step = pull(chances, int(arm), rng)
        wins[arm] += step.won
        pulls[arm] += 1
        yield step
