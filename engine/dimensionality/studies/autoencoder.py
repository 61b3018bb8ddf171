"""A variational autoencoder trained on the digits, and what it draws from one code."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Array, Matrix, Vector
from ...cache import cached
from ...progress import stage, tracked
from ...run import Run, record, spaced
from ..codes.autoencoder import Autoencoder, train
from .digits import INKIEST, digits

_SCORED = slice(None, None, 3)
_AS_GOOD = 1.02


@dataclass(frozen=True)
class AutoencoderFit:
    model: Autoencoder
    run: Run[Any]
    codes: Array  # (kept steps, digits, 2)
    losses: Matrix  # (kept steps, 2) redrawing and divergence

    notes = ("The loss is measured on every third digit of the training set, with one fixed draw of noise.",)

    @property
    def totals(self) -> Vector:
        return self.losses @ [1, self.model.kl_weight]

    @property
    def collapsed(self) -> bool:
        """Whether too strong a pull to the prior has left the codes saying nothing."""
        return bool(self.model.kl_weight > 1 and self.losses[-1, 1] < 0.1)

    def falls_short_of(self, other: "AutoencoderFit") -> bool:
        """A network's lowest loss is not known, so a run is judged by what another run of the same network reached."""
        return bool(self.totals[-1] > _AS_GOOD * other.totals[-1])

    def decoded(self, codes: Matrix) -> Array:
        """What is drawn from these codes at each kept step: (kept steps, codes, pixels)."""
        return np.array([self.model.decode(step.parameters, codes) for step in self.run.steps])

    def results(self, code: Sequence[float]) -> dict[str, Any]:
        return {
            "loss": self.totals[-1],
            "cross_entropy": self.losses[-1, 0],
            "kl_divergence": self.losses[-1, 1],
            "decoded": self.model.decode(self.run.last.parameters, np.array([code]))[0],
            "status": self.run.ending,
        }

    def table(self) -> pd.DataFrame:
        return pd.DataFrame({"z1": self.codes[-1, :, 0], "z2": self.codes[-1, :, 1], "digit": digits()[1]})


@cached
@stage("Training the autoencoder")
def autoencoder_fit(
    updates: int, *, hidden: int, kl_weight: float, learning_rate: float, seed: int = 0, kept: int = 60
) -> AutoencoderFit:
    """About `kept` of the steps are stored and scored."""
    images, model = (digits()[0] / INKIEST).astype(np.float32), Autoencoder(64, hidden, kl_weight=kl_weight)
    steps = train(model, images, learning_rate=learning_rate, seed=seed)
    run = record(steps, updates, keep=spaced(updates, kept), watch=lambda step: step.parameters)
    noise = np.random.default_rng(seed).standard_normal((len(images[_SCORED]), 2), np.float32)
    codes = np.array([model.encode(step.parameters, images)[0] for step in run.steps])
    losses = np.array([model.loss(step.parameters, images[_SCORED], noise) for step in tracked(run.steps, kept)])
    return AutoencoderFit(model, run, codes, losses)
