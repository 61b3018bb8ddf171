import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.metrics import log_loss

from mlscope.engine.classification.linear import unit_targets, with_constant
from mlscope.engine.classification.logistic import likelihood_gradient
from mlscope.engine.classification.models import train
from mlscope.engine.classification.perceptron import Pocket
from mlscope.engine.classification.problem import pose
from mlscope.engine.classification.training import perceptron_order
from mlscope.engine.data.samples import load_sample
from mlscope.engine.errors import InputError
from mlscope.engine.optimization.optimizers import FIRST_ORDER
from mlscope.engine.run import Ending


@pytest.mark.parametrize("classes", [2, 4])
def test_the_likelihood_gradient_matches_finite_differences(classes):
    rng = np.random.default_rng(0)
    inputs, labels = with_constant(rng.normal(size=(30, 3))), np.arange(30) % classes
    targets = unit_targets(labels, classes).T
    weights = rng.normal(size=(targets.shape[1], 4))

    def loss(flat):
        sums = inputs @ flat.reshape(weights.shape).T
        return log_loss(labels, expit(sums) if classes == 2 else softmax(sums, axis=1))

    np.testing.assert_allclose(
        likelihood_gradient(weights, inputs, targets).ravel(), approx_fprime(weights.ravel(), loss), atol=1e-6
    )


@pytest.mark.parametrize("sample", ["moons", "iris"])
def test_logistic_regression_ends_where_scikit_learn_does(sample):
    rows, labels = pose(load_sample(sample)).training
    theirs = LogisticRegression(tol=1e-10).fit(rows, labels)
    ours = train("logistic", rows, labels, optimizer="momentum", learning_rate=0.5, steps=1500)
    np.testing.assert_allclose(ours.run.last.weights[:, :-1], theirs.coef_, atol=1e-5)
    np.testing.assert_allclose(ours.scores(rows).T, theirs.predict_proba(rows), atol=1e-5)


def test_the_l1_penalty_ends_where_scikit_learn_does():
    rows, labels = pose(load_sample("moons")).training
    theirs = LogisticRegression(l1_ratio=1, C=1 / (0.02 * len(rows)), solver="saga", tol=1e-9, max_iter=5000)
    ours = train("logistic", rows, labels, penalty="l1", strength=0.02, steps=600)
    np.testing.assert_allclose(ours.run.last.weights[:, :-1], theirs.fit(rows, labels).coef_, atol=1e-4)


@pytest.mark.parametrize("optimizer", FIRST_ORDER)
def test_any_optimizer_learns_from_minibatches(optimizer):
    problem = pose(load_sample("wine"))
    model = train("logistic", *problem.training, optimizer=optimizer, batch_size=16, learning_rate=0.05, frames=2)
    assert model.judge(*problem.held_out).loss[-1] < 0.3


@pytest.mark.parametrize("sample", ["two_blobs", "wine"])
def test_the_perceptron_makes_the_same_corrections_as_scikit_learn(sample):
    rows, labels = pose(load_sample(sample, noise=0.1)).training
    order = perceptron_order(len(rows), 0)
    theirs = Perceptron(shuffle=False, tol=None, max_iter=200).fit(rows[order], labels[order])
    ours = train("perceptron", rows, labels)
    assert ours.run.ending == Ending.CONVERGED
    np.testing.assert_allclose(ours.run.last.weights, np.column_stack([theirs.coef_, theirs.intercept_]), atol=1e-9)


def test_one_correction_by_hand():
    rows, labels = np.array([[1.0, 2.0], [5.0, 0.0]]), np.array([1, 0])
    model = train("perceptron", rows, labels, weights=(-1, 0, 0), frames=9)
    assert [step.weights.tolist() for step in model.run.steps[:2]] == [[[-1, 0, 0]], [[0, 2, 1]]]


def test_without_a_separating_line_the_perceptron_ends_on_its_best_weights():
    rows, labels = pose(load_sample("moons")).training
    model = train("perceptron", rows, labels, steps=50, frames=100)
    right = np.trace(model.judge(rows, labels).counts, axis1=1, axis2=2)
    assert isinstance(model.run.last, Pocket)
    assert right[-1] == right.max() > right[-2]


def test_with_several_classes_the_pocket_holds_the_weights_that_got_fewest_rows_wrong():
    rng = np.random.default_rng(0)
    rows, labels = rng.integers(-2, 3, (60, 3)).astype(float), np.arange(60) % 4  # whole numbers, so that scores tie
    model = train("perceptron", rows, labels, frames=100, steps=90)
    errors = (model.history(rows).argmax(axis=1) != labels).sum(axis=1)
    assert errors[-1] == errors.min() < errors[-2]


def test_the_wrong_number_of_weights_is_refused():
    with pytest.raises(InputError, match="weights needs 3 numbers here"):
        train("perceptron", np.eye(2), np.array([0, 1]), weights=(1,))
