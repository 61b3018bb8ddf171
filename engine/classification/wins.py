"""What a picture needs of a model's scores. It takes the same room for 100 classes as for two."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..validation.scoring import winners


class Wins(NamedTuple):
    """Each is (steps, points)."""

    winner: Array
    score: Array  # the winner's
    lead: Array  # how far that is ahead of the second best

    def during(self, steps: slice) -> "Wins":
        return Wins._make(part[steps] for part in self)


def wins_of(scores: Array) -> Wins:
    """From (steps, classes, points) scores."""
    one, other = scores[..., 0, :], scores[..., 1, :]
    first, second = np.maximum(one, other), np.minimum(one, other)
    for label in range(2, scores.shape[-2]):
        second = np.maximum(second, np.minimum(first, scores[..., label, :]))
        first = np.maximum(first, scores[..., label, :])
    return Wins(winners(scores), first, np.subtract(first, second, out=second))
