import numpy as np
import pytest
from scipy.stats import norm
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

from mlscope.engine.classification.bayes.gaussian import arrival_order, log_likelihoods
from mlscope.engine.classification.models import train
from mlscope.engine.classification.problem import pose
from mlscope.engine.data.samples import load_sample


@pytest.mark.parametrize("sample", ["moons", "wine"])
def test_votes_match_scikit_learn_at_every_k(sample):
    problem = pose(load_sample(sample))
    for k, shares in enumerate(train("knn", *problem.training, k=6, frames=6).history(problem.rows), start=1):
        np.testing.assert_allclose(shares.T, KNeighborsClassifier(k).fit(*problem.training).predict_proba(problem.rows))


def test_votes_by_hand_when_k_exceeds_the_rows():
    model = train("knn", np.array([[0.0], [1.0], [3.0]]), np.array([0, 1, 1]), k=9, frames=9)
    np.testing.assert_allclose(model.history(np.array([[0.2]]))[:, 0, 0], [1, 1 / 2, 1 / 3])


def test_naive_bayes_matches_scikit_learn_on_the_examples_seen_so_far():
    rows, labels = pose(load_sample("wine"), scale=False).training
    model = train("naive_bayes", rows, labels, smoothing=1e-15, frames=6)
    order, _ = arrival_order(labels, np.random.default_rng(0))
    for step in model.run.steps:
        seen = order[: int(step.counts.sum())]
        theirs = GaussianNB(var_smoothing=1e-15).fit(rows[seen], labels[seen])
        np.testing.assert_allclose(step.means, theirs.theta_)
        np.testing.assert_allclose(step.variances, theirs.var_, atol=1e-9)
    theirs = GaussianNB(var_smoothing=1e-6).fit(rows, labels)
    np.testing.assert_allclose(
        train("naive_bayes", rows, labels, smoothing=1e-6).scores(rows).T, theirs.predict_proba(rows)
    )


def test_densities_by_hand():
    model = train("naive_bayes", np.array([[0.0], [2.0], [4.0], [8.0]]), np.array([0, 0, 1, 1]), smoothing=0)
    logs = log_likelihoods(model.run.steps, np.array([[3.0]]))
    np.testing.assert_allclose(logs.ravel(), [norm.logpdf(3, 1, 1), norm.logpdf(3, 6, 2)])
