"""The tables that either picture of PCA gives away."""

from .....engine.dimensionality.studies.pca import PcaFit
from ....scene import Download


def downloads(fit: PcaFit) -> list[Download]:
    return [Download("Scores", "scores.csv", fit.scores), Download("Loadings", "loadings.csv", fit.loadings)]
