import numpy as np
import pytest
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

from mlscope.engine.classification.models import train
from mlscope.engine.classification.problem import pose
from mlscope.engine.classification.svm import Kernel, support_vectors
from mlscope.engine.data.samples import load_sample

THEIR_NAMES = {"linear": "linear", "polynomial": "poly", "gaussian": "rbf"}


@pytest.mark.parametrize("kind", THEIR_NAMES)
def test_kernels_match_scikit_learn(kind):
    rng = np.random.default_rng(0)
    rows, points, kernel = rng.normal(size=(6, 3)), rng.normal(size=(4, 3)), Kernel(kind, 0.7, 2)
    options = {"metric": THEIR_NAMES[kind], "gamma": 0.7, "degree": 2, "coef0": 1, "filter_params": True}
    np.testing.assert_allclose(kernel.against(rows)(points), pairwise_kernels(points, rows, **options))
    np.testing.assert_allclose(kernel.with_itself(rows), pairwise_kernels(rows, **options).diagonal())


def test_the_gaussian_kernel_keeps_its_digits_far_from_the_origin():
    rows = 1e9 + np.array([[0.0], [1.0]])
    np.testing.assert_allclose(Kernel("gaussian", 1).against(rows)(rows), [[1, np.exp(-1)], [np.exp(-1), 1]])


@pytest.mark.parametrize("kind", THEIR_NAMES)
@pytest.mark.parametrize("c", [0.1, 10])
def test_scores_and_support_vectors_match_scikit_learn(kind, c):
    problem = pose(load_sample("moons"))
    ours = train("svm", *problem.training, kernel=kind, c=c)
    theirs = SVC(kernel=THEIR_NAMES[kind], C=c, coef0=1).fit(*problem.training)
    np.testing.assert_allclose(
        ours.scores(problem.rows)[1], theirs.decision_function(problem.rows), atol=0.01, rtol=0.01
    )
    assert np.flatnonzero(support_vectors(ours.run.last)).tolist() == sorted(theirs.support_)


@pytest.mark.parametrize("sample", ["wine", "digits"])
def test_many_classes_match_scikit_learn(sample):
    problem = pose(load_sample(sample))
    theirs = SVC().fit(*problem.training).predict(problem.rows)
    assert np.mean(train("svm", *problem.training).predict(problem.rows) == theirs) >= 0.998


def test_every_step_moves_one_pair_within_bounds_and_raises_the_dual():
    rows, labels = pose(load_sample("moons", size=60)).training
    run = train("svm", rows, labels, frames=100).run
    says, signs = np.array([turn.trades[0].say for turn in run.steps]), 2 * labels - 1
    likeness = pairwise_kernels(rows, metric="rbf", gamma=run.last.machines.kernel.gamma)
    assert np.all(np.count_nonzero(np.diff(says, axis=0), axis=1) == 2)
    assert np.all((says * signs >= 0) & (says * signs <= 1))
    np.testing.assert_allclose(says.sum(axis=1), 0, atol=1e-12)
    assert np.all(np.diff(says @ signs - 0.5 * np.einsum("ti,ij,tj->t", says, likeness, says)) > 0)


def test_two_points_by_hand():
    model = train("svm", np.array([[0.0], [2.0]]), np.array([0, 1]), kernel="linear")
    assert model.run.last.trades[0].say.tolist() == [-0.5, 0.5]
    assert model.scores(np.array([[0.0], [1.0], [4.0]]))[1].tolist() == [-1, 0, 3]
