"""Two-class logistic regression solved to the last digit, for pictures that need the optimum and not the way to it."""

import numpy as np

from ..arrays import Matrix, Vector
from ..classification.activations import sigmoid
from ..classification.linear import with_constant
from ..classification.logistic import likelihood_gradient
from ..optimization.optimizers import newton
from ..run import record


def best_logistic(x: Matrix, labels: Vector, c: float = 1.0) -> tuple[Vector, float]:
    """The weights and bias with the least mean logistic loss + Σw² / (2 c rows), by Newton's method.

    `labels` are 0 or 1. `c` is scikit-learn's C: at infinity there is no penalty.
    """
    inputs = with_constant(x)
    charged = np.append(np.full(x.shape[1], 1 / (c * len(x))), 0)

    def gradient(weights: Vector) -> Vector:
        return likelihood_gradient(weights[None], inputs, labels[:, None])[0] + charged * weights

    def hessian(weights: Vector) -> Matrix:
        chance = sigmoid(inputs @ weights)
        return (inputs.T * chance * (1 - chance)) @ inputs / len(x) + np.diag(charged)

    steps = newton(gradient, np.zeros(len(charged)), hessian=hessian)
    run = record(steps, 50, watch=lambda step: step.position, settled=lambda step: np.abs(step.direction).max() < 1e-9)
    return run.last.position[:-1], float(run.last.position[-1])
