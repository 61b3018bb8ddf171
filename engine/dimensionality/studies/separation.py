"""Two microphones hear two sources. PCA makes the recordings uncorrelated; only ICA separates them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Array, Matrix, Vector
from ...cache import cached
from ...run import Run, record
from ..codes.ica import Unmixing, dependence, fast_ica, mixed, two_sources, whiten
from ..pca import fit_pca

_MOMENTS, _MOST_STEPS = 1500, 50
_REPORTED = {"mixed": 0, "pca": 1, "ica": -1}  # places among the stages


@dataclass(frozen=True)
class Separation:
    sources: Matrix  # (moments, 2)
    run: Run[Unmixing]
    signals: Array  # (stages, moments, 2) as heard, after PCA, whitened, and after each step of ICA
    correlations: list[float]  # one a stage, as are the next two
    shared_bits: list[float]
    matches: list[float]

    @property
    def turns(self) -> Vector:
        """How many degrees each step of ICA turns the axes by."""
        return np.diff([np.degrees(np.arctan2(*step.rotation[0, ::-1])) for step in self.run.steps])

    @property
    def recovered(self) -> bool:
        return self.matches[-1] > 0.99

    def results(self) -> dict[str, Any]:
        scores = {"correlation": self.correlations, "mutual_information": self.shared_bits, "match": self.matches}
        return {score: {name: values[at] for name, at in _REPORTED.items()} for score, values in scores.items()}

    def table(self) -> pd.DataFrame:
        pairs = {"source": self.sources} | {name: self.signals[at] for name, at in _REPORTED.items()}
        return pd.DataFrame({f"{name}_{side + 1}": pair[:, side] for name, pair in pairs.items() for side in (0, 1)})


@cached
def separation(leak: float) -> Separation:
    sources = two_sources(_MOMENTS)
    heard = mixed(sources, leak)
    axes = fit_pca(heard)
    white = whiten(axes, heard)
    run = record(fast_ica(white), _MOST_STEPS)
    signals = np.array([heard, axes.encode(heard), *(white @ step.rotation.T for step in run.steps)])
    correlations = [round(float(np.corrcoef(pair.T)[0, 1]), 9) for pair in signals]
    shared_bits, matches = [dependence(pair) for pair in signals], [_match(pair, sources) for pair in signals]
    return Separation(sources, run, signals, correlations, shared_bits, matches)


def _match(signals: Matrix, sources: Matrix) -> float:
    """The size of the correlation between a source and its best signal, for the worse source."""
    return float(np.abs(np.corrcoef(sources.T, signals.T)[:2, 2:]).max(axis=1).min())
