"""The files that either picture of PCA gives away."""

from .....engine.dimensionality.studies.pca import PcaFit
from ....scene import Download
from ... import ipynb
from ...settings import Settings
from . import notebook


def downloads(fit: PcaFit, s: Settings) -> list[Download]:
    return [
        Download("Scores", "scores.csv", fit.scores),
        Download("Loadings", "loadings.csv", fit.loadings),
        ipynb.download(s, "pca", lambda: notebook.cells(fit)),
    ]
