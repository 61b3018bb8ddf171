"""Telling a real difference between models from the luck of the folds."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Matrix, Vector


def fold_noise(gaps: Vector) -> float:
    """Two standard errors of the mean of `gaps`, the differences between two models' scores on each of k folds.

    The folds share training rows, so the usual variance / k is too small. Nadeau and Bengio add variance / (k − 1).
    Very bad folds widen that margin, yet are no sign of being as good. So from five folds, where losing every one is
    itself unlikely, the margin reaches no further than the worse model's luckiest fold.
    """
    gaps = gaps[np.isfinite(gaps)]
    k = len(gaps)
    if k < 2:
        return np.inf
    behind = -gaps if gaps.mean() < 0 else gaps
    reach = behind.mean() - behind.min() if k >= 5 else np.inf
    return float(min(2 * np.sqrt(gaps.var(ddof=1) * (1 / k + 1 / (k - 1))), reach))


def signal(outputs: Matrix, truth: Matrix, sizes: Sequence[int], units: int) -> float:
    """Fisher's z for the correlation of (outputs, rows) predictions with the truth, within folds of these `sizes`.

    `units` is the number of independent rows.
    """

    def centred(values: Matrix) -> Matrix:
        folds = np.split(np.nan_to_num(values.astype(float), neginf=0), np.cumsum(sizes)[:-1], axis=1)
        values = np.hstack([fold - fold.mean(axis=1, keepdims=True) for fold in folds])
        values /= np.abs(values).max() or 1
        return values / (np.linalg.norm(values) or 1)

    r = float(np.vdot(centred(outputs), centred(truth)))
    return float(np.arctanh(np.clip(r, -0.999999, 0.999999)) * np.sqrt(max(units - len(sizes) - 2, 1)))
