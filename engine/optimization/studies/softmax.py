"""From logits to probabilities, naively and stably, then the loss and its gradient."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...arrays import Vector
from ...cache import cached
from ...classification.activations import log_softmax, softmax
from ..floats import NaiveSoftmax, exp_limits, naive_softmax


@dataclass(frozen=True)
class Working:
    logits: Vector  # without the offset
    z: Vector  # with it, in the chosen precision
    naive: NaiveSoftmax
    shifted: Vector  # e^(z − max z)
    stable: Vector
    truth: int
    loss: float
    gradient: Vector  # of the loss, by each logit

    @property
    def classes(self) -> Vector:
        return np.arange(1, len(self.z) + 1)

    @property
    def trouble(self) -> str | None:
        if np.isinf(self.naive.total):
            return "overflow"
        # Before it rounds to 0, a number passes through sizes at which it keeps only a few digits.
        return "underflow" if self.naive.exponentials.min() < np.finfo(self.z.dtype).smallest_normal else None

    @property
    def forms_agree(self) -> bool:
        return np.allclose(self.naive.probabilities, self.stable, rtol=0, atol=1e-6)

    def results(self) -> dict[str, Any]:
        low, high = exp_limits(self.z.dtype.name)
        return {
            "naive": self.naive.probabilities,
            "stable": self.stable,
            "cross_entropy": self.loss,
            "gradient": self.gradient,
            "trouble": self.trouble,
            "exp_underflows_below": low,
            "exp_overflows_above": high,
        }

    def both_forms(self) -> dict[str, object]:
        naive = {"exp": self.naive.exponentials, "naive": self.naive.probabilities}
        return {"class": self.classes, "logit": self.z, **naive, "stable": self.stable}


@cached
def softmax_working(logits: Sequence[float], offset: float, precision: str, truth: int) -> Working:
    z = np.add(logits, offset).astype(precision)
    stable = softmax(z)
    gradient = stable - (np.arange(len(z)) == truth)
    shifted = naive_softmax(z - z.max()).exponentials
    return Working(np.array(logits), z, naive_softmax(z), shifted, stable, truth, -log_softmax(z)[truth], gradient)
