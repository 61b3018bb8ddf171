"""Looking into any trained model by changing its inputs. A model maps (rows, inputs) to (outputs, rows)."""

from collections.abc import Callable, Sequence

import numpy as np

from ..arrays import Matrix, Vector
from ..progress import tracked

Outputs = Callable[[Matrix], Matrix]
Score = Callable[[Matrix, Vector], float]


def permutation_importance(
    model: Outputs, score: Score, x: Matrix, y: Vector, columns: Sequence[Vector], orders: Matrix
) -> Matrix:
    """(columns, shuffles): how far the score falls when one column is shuffled, and so tells nothing (Breiman).

    Each of `columns` lists its inputs, so that one-hot inputs move together. Each of `orders` is one shuffle.
    """
    intact = score(model(x), y)
    falls = np.empty((len(columns), len(orders)))
    for column, inputs in enumerate(tracked(columns, len(columns))):
        shuffled = np.tile(x, (len(orders), 1))
        shuffled[:, inputs] = x[:, inputs][orders.ravel()]
        falls[column] = [intact - score(outputs, y) for outputs in np.split(model(shuffled), len(orders), axis=1)]
    return falls


def partial_dependence(model: Outputs, x: Matrix, inputs: Vector, grid: Matrix) -> Matrix:
    """(outputs, values): give every row one value of a column, keep the rest, and average the predictions (Friedman).

    `grid` is (values, inputs): each value of the column, as the model sees it.
    """
    changed = np.tile(x, (len(grid), 1))
    changed[:, inputs] = np.repeat(grid, len(x), axis=0)
    return model(changed).reshape(-1, len(grid), len(x)).mean(axis=2)
