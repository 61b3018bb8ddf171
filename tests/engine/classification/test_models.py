"""What all nine models must do, and how each compares with scikit-learn."""

import warnings

import numpy as np
import pytest
from sklearn import ensemble, linear_model, naive_bayes, neighbors, neural_network, svm, tree

from mlscope.engine.classification import models
from mlscope.engine.classification.models import MODELS, train
from mlscope.engine.classification.problem import pose
from mlscope.engine.data.samples import load_sample
from mlscope.engine.errors import InputError
from mlscope.engine.progress import Cancelled, watching

PEERS = {
    "perceptron": linear_model.Perceptron,
    "logistic": linear_model.LogisticRegression,
    "svm": svm.SVC,
    "knn": lambda random_state: neighbors.KNeighborsClassifier(),
    "naive_bayes": lambda random_state: naive_bayes.GaussianNB(),
    "tree": tree.DecisionTreeClassifier,
    "forest": ensemble.RandomForestClassifier,
    "boosting": ensemble.GradientBoostingClassifier,
    "network": neural_network.MLPClassifier,
}
every_model = pytest.mark.parametrize("name", MODELS)


@every_model
@pytest.mark.parametrize("sample", ["wine", "penguins", "breast_cancer"])
def test_defaults_come_within_three_points_of_scikit_learn(name, sample):
    gaps = []
    for seed in range(4):
        problem = pose(load_sample(sample), seed=seed)
        rows, labels = problem.held_out
        with warnings.catch_warnings(action="ignore"):
            theirs = PEERS[name](random_state=seed).fit(*problem.training).score(rows, labels)
        gaps.append(theirs - np.mean(train(name, *problem.training, seed=seed).predict(rows) == labels))
    assert np.mean(gaps) <= 0.03


@every_model
def test_each_kept_step_scores_the_same_alone_as_in_the_whole_history(name):
    problem = pose(load_sample("iris"))
    model = train(name, *problem.training, frames=8)
    history = model.history(problem.rows)
    assert 2 <= len(history) <= 8
    assert history.shape[1:] == (3, 150)
    for step, scores in zip(model.run.steps, history, strict=True):
        np.testing.assert_allclose(model.history(problem.rows, [step])[0], scores, atol=1e-9)
    if MODELS[name].probabilistic:
        np.testing.assert_allclose(history.sum(axis=1), 1)


@every_model
def test_keeping_frames_does_not_change_the_model_or_touch_its_input(name):
    rows, labels = pose(load_sample("moons")).training
    rows.flags.writeable = labels.flags.writeable = False
    np.testing.assert_allclose(
        train(name, rows, labels, frames=30).scores(rows), train(name, rows, labels).scores(rows), atol=1e-9
    )


@every_model
def test_labels_come_back_as_they_were_given(name):
    rows = np.array([[-2.0], [-1.9], [-1.8], [-1.7], [1.7], [1.8], [1.9], [2.0]])
    labels = np.repeat([7, 3], 4)
    assert train(name, rows, labels).predict(rows).tolist() == labels.tolist()


@every_model
def test_rows_that_are_all_alike_give_finite_scores(name):
    assert np.isfinite(train(name, np.zeros((5, 2)), np.array([0, 0, 1, 1, 2])).scores(np.eye(2))).all()


@every_model
def test_training_can_be_cancelled(name):
    def stop(share):
        raise Cancelled

    with watching(stop), pytest.raises(Cancelled):
        train(name, *pose(load_sample("iris")).training)


def test_one_class_is_refused():
    with pytest.raises(InputError, match="only one class"):
        train("tree", np.eye(3), np.zeros(3, int))


def test_a_model_with_a_row_limit_says_that_it_sampled_and_keeps_a_rare_class():
    rows = np.random.default_rng(0).normal(size=(6000, 2))
    labels = np.append((rows[:-1, 0] > 0).astype(int), 2)
    model = train("perceptron", rows, labels, steps=5)
    assert model.notes == [f"Perceptron: trained on a random sample of {len(model.used):,} of the 6,000 training rows."]
    assert abs(len(model.used) - 5000) <= 2
    assert 5999 in model.used


def test_marks_add_up_over_parts(monkeypatch):
    problem = pose(load_sample("iris"))
    model = train("logistic", *problem.training, frames=5)
    whole = model.judge(*problem.held_out)
    monkeypatch.setattr(models, "_POINTS_AT_ONCE", 7)
    parts = model.judge(*problem.held_out)
    np.testing.assert_array_equal(parts.counts, whole.counts)
    np.testing.assert_allclose(parts.loss, whole.loss)
    assert whole.loss[0] == pytest.approx(np.log(3))
