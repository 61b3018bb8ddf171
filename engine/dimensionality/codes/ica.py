"""Independent component analysis. PCA leaves signals uncorrelated; ICA turns them on until they are independent."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...arrays import Matrix
from ..pca import PrincipalAxes


class Unmixing(NamedTuple):
    rotation: Matrix  # (signals, signals): the estimated sources are white @ rotation.T


def whiten(axes: PrincipalAxes, rows: Matrix) -> Matrix:
    """PCA scores scaled to variance 1. Any rotation of these is still uncorrelated."""
    return axes.encode(rows) / np.sqrt(axes.variances)


def fast_ica(white: Matrix, tolerance: float = 1e-8) -> Iterator[Unmixing]:
    """Hyvärinen's symmetric fixed-point rule. Mixing makes signals more Gaussian, so seek the least Gaussian axes."""
    rotation = np.eye(white.shape[1])
    while True:
        yield Unmixing(rotation)
        response = np.tanh(white @ rotation.T)
        wanted = response.T @ white / len(white) - np.mean(1 - response**2, axis=0)[:, None] * rotation
        wanted *= np.where(np.vecdot(wanted, rotation) < 0, -1, 1)[:, None]  # a source's sign is arbitrary: keep it
        left, _, right = np.linalg.svd(wanted)
        previous, rotation = rotation, left @ right  # the nearest perpendicular axes
        if np.all(1 - np.vecdot(rotation, previous) < tolerance):
            return


def dependence(signals: Matrix, bins: int = 8) -> float:
    """The mutual information of two signals in bits, counted on a grid whose rows and columns hold equal shares."""
    ranks = signals.argsort(axis=0).argsort(axis=0)
    first, second = ranks.T * bins // len(signals)
    joint = np.bincount(first * bins + second, minlength=bins**2).reshape(bins, bins) / len(signals)
    if_independent = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    seen = joint > 0
    return float(joint[seen] @ np.log2(joint[seen] / if_independent[seen]))


def two_sources(count: int) -> Matrix:
    """A hum and a sawtooth, (count, 2), with variance 1. Their periods never line up, so they are independent."""
    time = np.arange(count)
    sources = np.column_stack([np.sin(2 * np.pi * time / (40 * np.sqrt(2))), time / (11 * np.pi) % 1])
    return (sources - sources.mean(axis=0)) / sources.std(axis=0, ddof=1)


def mixed(sources: Matrix, leak: float) -> Matrix:
    """What two microphones hear when each also picks up `leak` of the other's source. The second is quieter."""
    return sources @ np.array([[1, leak], [0.8 * leak, 0.8]]).T
