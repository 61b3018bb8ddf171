from itertools import islice
from math import sqrt

import numpy as np
import pytest

from mlscope.engine.optimization.optimizers import OPTIMIZERS

# Two steps on f = x² from x = 1 at rate 0.1, worked from each published rule with its default knobs.
BY_HAND = {
    "stride": (0.9, 0.8),
    "gd": (0.8, 0.64),
    "momentum": (0.8, 0.8 - 0.1 * (0.9 * 2 + 1.6)),
    "nesterov": (0.8, 0.8 - 0.18 - 0.1 * 2 * (0.8 - 0.18)),
    "adagrad": (0.9, 0.9 - 0.18 / sqrt(4 + 3.24)),
    "rmsprop": (1 - 0.2 / sqrt(0.4), 0.683772234 - 0.1367544468 / sqrt(0.36 + 0.1 * 1.367544468**2)),
    "adam": (0.9, 0.9 - 0.1 * (0.36 / 0.19) / sqrt((0.003996 + 0.00324) / 0.001999)),
    "newton": (0.9, 0.81),
}
CURVATURES = np.array([2.0, 5.0])
each_optimizer = pytest.mark.parametrize("name", OPTIMIZERS)


def path(name, start, steps, learning_rate, gradient=None):
    """Positions on the bowl with CURVATURES, cut to as many variables as `start` has."""
    optimizer, curvatures = OPTIMIZERS[name], CURVATURES[: start.shape[-1]].astype(start.dtype)
    hessian = {"hessian": lambda x: np.diag(curvatures)} if optimizer.needs_hessian else {}
    descent = optimizer.descend(gradient or (lambda x: curvatures * x), start, learning_rate=learning_rate, **hessian)
    return np.array([step.position for step in islice(descent, steps + 1)])


@each_optimizer
def test_matches_the_published_rule(name):
    assert path(name, np.array([1.0]), 2, 0.1)[1:, 0] == pytest.approx(BY_HAND[name], abs=1e-7)


@each_optimizer
def test_many_runs_at_once_equal_single_runs(name):
    starts, rates = np.array([[1.0, 2.0], [-3.0, 0.5], [0.0, 0.0]]), np.array([0.1, 0.03, 0.2])
    singles = [path(name, start, 20, rate) for start, rate in zip(starts, rates, strict=True)]
    np.testing.assert_allclose(path(name, starts, 20, rates[:, None]), np.stack(singles, axis=1), atol=1e-12)


@each_optimizer
def test_keeps_float32_and_leaves_the_start_alone(name):
    start = np.array([1.0, 2.0], dtype=np.float32)
    assert path(name, start, 5, 0.1).dtype == np.float32
    assert start.tolist() == [1, 2]


@each_optimizer
def test_asks_for_one_gradient_a_step(name):
    calls = []
    path(name, np.ones(2), 9, 0.1, gradient=lambda x: calls.append(x) or x)
    assert len(calls) == 10


@each_optimizer
def test_follows_a_schedule(name):
    positions = path(name, np.ones(1), 3, lambda step: 0.1 if step == 0 else 0.0)
    assert positions[1:, 0] == pytest.approx([BY_HAND[name][0]] * 3)


@pytest.mark.parametrize("name", [name for name, optimizer in OPTIMIZERS.items() if optimizer.rate_limit])
def test_rate_limit_divides_converging_from_diverging(name):
    optimizer = OPTIMIZERS[name]
    limit = optimizer.limit_at(CURVATURES.max())
    assert np.abs(path(name, np.ones(2), 600, 0.98 * limit)[-1]).max() < 1e-3
    assert np.abs(path(name, np.ones(2), 600, 1.02 * limit)[-1]).max() > 1e3
