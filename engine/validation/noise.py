"""Telling a real difference between models from the luck of the folds."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Matrix, Vector


def fold_noise(scores: Vector, best: Vector) -> float:
    """How large a gap between two models' mean scores the luck of these folds could explain.

    Very bad folds widen the usual margin, yet are no sign of being as good. So from five folds, a model is behind
    if even its closest fold trails by more than the best model's own noise.
    """
    known = np.isfinite(scores - best)
    gaps, k = (best - scores)[known], int(known.sum())
    if k < 2:
        return np.inf
    behind = -gaps if gaps.mean() < 0 else gaps
    reach = behind.mean() - behind.min() + _two_errors(best[known]) if k >= 5 else np.inf
    return float(min(_two_errors(gaps), reach))


def _two_errors(values: Vector) -> float:
    """Two standard errors of a mean over k folds.

    The folds share training rows, so the usual variance / k is too small. Nadeau and Bengio add variance / (k − 1).
    """
    k = len(values)
    return 2 * np.sqrt(values.var(ddof=1) * (1 / k + 1 / (k - 1)))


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
