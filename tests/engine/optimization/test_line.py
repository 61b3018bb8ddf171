from itertools import combinations, islice

import numpy as np
import pytest
from scipy.stats import linregress
from sklearn.linear_model import SGDRegressor

from mlscope.engine.optimization.batches import possible_batches, scatter, shuffled_batches
from mlscope.engine.optimization.floats import exp_limits
from mlscope.engine.optimization.line import Bowl, Scaling, fit_line, line_gradient, record_fit
from mlscope.engine.optimization.optimizers import OPTIMIZERS

X = np.random.default_rng(0).uniform(0, 4, 23)
Y = 0.8 * X + 1 + np.random.default_rng(1).normal(0, 0.4, 23)


def mse(a, b):
    return np.mean((Y - a * X - b) ** 2)


def test_the_gradient_matches_finite_differences():
    slopes = [(mse(0.3 + 1e-6, 2) - mse(0.3 - 1e-6, 2)) / 2e-6, (mse(0.3, 2 + 1e-6) - mse(0.3, 2 - 1e-6)) / 2e-6]
    assert line_gradient(X, Y, np.array([0.3, 2])) == pytest.approx(slopes)


def test_the_bowl_is_the_mean_squared_error():
    bowl, lines, design = Bowl.of(X, Y), np.array([[0.3, 2], [-5, 1]]), np.column_stack([X, np.ones(23)])
    assert bowl.loss(lines) == pytest.approx([mse(*line) for line in lines])
    assert bowl.condition == pytest.approx(np.linalg.cond(design) ** 2)
    np.testing.assert_allclose((lines - bowl.best) @ bowl.hessian, line_gradient(X, Y, lines))


@pytest.mark.parametrize("scaling", [Scaling(), Scaling.of(X)])
def test_descent_finds_the_least_squares_line(scaling):
    x = scaling.inputs(X)
    run = record_fit(
        fit_line(x, Y, np.zeros(2), OPTIMIZERS["gd"], learning_rate=0.1, batch_size=23), Bowl.of(x, Y), 2000
    )
    assert run.ending == "converged"
    assert scaling.to_units(run.last.position) == pytest.approx(linregress(X, Y)[:2])


def test_single_example_steps_match_scikit_learn():
    steps = list(islice(fit_line(X, Y, np.zeros(2), OPTIMIZERS["gd"], learning_rate=0.01, batch_size=1), 31))
    order = np.concatenate([step.rows for step in steps[:30]])
    # Its loss is half of ours, so its rate is twice ours.
    oracle = SGDRegressor(penalty=None, learning_rate="constant", eta0=0.02, shuffle=False)
    oracle.partial_fit(X[order, None], Y[order])
    assert steps[30].position == pytest.approx([oracle.coef_[0], oracle.intercept_[0]])


def test_each_epoch_uses_every_row_once_in_a_new_order():
    batches = list(islice(shuffled_batches(7, 3, np.random.default_rng(0)), 6))
    first, second = np.concatenate(batches[:3]).tolist(), np.concatenate(batches[3:]).tolist()
    assert [len(batch) for batch in batches] == [3, 3, 1] * 2
    assert sorted(first) == sorted(second) == list(range(7)) and first != second


@pytest.mark.parametrize("size", [1, 3, 7])
def test_scatter_equals_trying_every_batch(size):
    gradients, every = np.random.default_rng(0).normal(size=(7, 3)), list(combinations(range(7), size))
    misses = gradients[every].mean(axis=1) - gradients.mean(axis=0)
    assert scatter(gradients, size) == pytest.approx(np.sqrt((misses**2).sum(axis=1).mean()), abs=1e-12)
    assert sorted(map(tuple, possible_batches(7, size, 100, np.random.default_rng(0)).tolist())) == every


@pytest.mark.parametrize("precision", ["float32", "float64"])
def test_exp_breaks_at_the_stated_limits(precision):
    low, high = exp_limits(precision)
    with np.errstate(all="ignore"):
        powers = np.exp(np.array([low - 0.01, low + 0.01, high - 0.01, high + 0.01], precision))
    assert powers[0] == 0 < powers[1] and powers[2] < powers[3] == np.inf
