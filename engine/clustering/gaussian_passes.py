"""The two passes over the data that EM repeats, compiled. `columns` is (d, n): the points, one row a feature."""

import numpy as np

from ..arrays import Array, Matrix, Vector
from ..compiling import kernel

_BLOCK = 512  # points handled together, so that they stay in the processor's cache


@kernel(fastmath={"reassoc", "contract"})
def log_scores(columns: Matrix, means: Matrix, whiten: Array, log_peaks: Vector) -> Matrix:
    """(k, n): log peak − ½|W(x − mean)|² for each component, where W is lower triangular."""
    (k, d), count = means.shape, columns.shape[1]
    scores, offsets, standard = np.empty((k, count)), np.empty((d, _BLOCK)), np.empty(_BLOCK)
    for first in range(0, count, _BLOCK):
        for component in range(k):
            score = scores[component, first : first + _BLOCK]
            score[:] = log_peaks[component]
            for row in range(d):
                values, mean, w = columns[row, first : first + _BLOCK], means[component, row], whiten[component, row]
                for i in range(len(score)):
                    offsets[row, i] = values[i] - mean
                    standard[i] = w[row] * offsets[row, i]
                if row % 2:
                    for i in range(len(score)):
                        standard[i] += w[0] * offsets[0, i]
                for column in range(row % 2, row, 2):  # two at a time halves the memory traffic
                    w0, w1 = w[column], w[column + 1]
                    for i in range(len(score)):
                        standard[i] += w0 * offsets[column, i] + w1 * offsets[column + 1, i]
                for i in range(len(score)):
                    score[i] -= 0.5 * standard[i] * standard[i]
    return scores


@kernel(fastmath={"reassoc", "contract"})
def add_moments(columns: Matrix, means: Matrix, shared: Matrix, sums: Matrix, squares: Array) -> None:
    """Add Σ r·(x − mean) to `sums` (k, d) and Σ r·(x − mean)(x − mean)ᵀ to `squares` (k, d, d); r is `shared`."""
    (k, d), count = means.shape, columns.shape[1]
    offsets, weighted = np.empty((d, _BLOCK)), np.empty(_BLOCK)
    for first in range(0, count, _BLOCK):
        for component in range(k):
            share = shared[component, first : first + _BLOCK]
            for row in range(d):
                values, mean, total = columns[row, first : first + _BLOCK], means[component, row], 0.0
                for i in range(len(share)):
                    offsets[row, i] = values[i] - mean
                    weighted[i] = share[i] * offsets[row, i]
                    total += weighted[i]
                sums[component, row] += total
                for column in range(row + 1):
                    total = 0.0
                    for i in range(len(share)):
                        total += weighted[i] * offsets[column, i]
                    squares[component, row, column] += total
                    squares[component, column, row] = squares[component, row, column]
