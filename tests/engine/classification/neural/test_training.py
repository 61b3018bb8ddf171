from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn import datasets
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from mlscope.engine.classification.linear import probabilities
from mlscope.engine.classification.neural.history import train_and_keep
from mlscope.engine.classification.neural.training import (
    Recipe,
    classifying,
    mean_loss,
    regressing,
    train,
    weight_mask,
)
from mlscope.engine.optimization.optimizers import FIRST_ORDER
from mlscope.engine.progress import watching
from mlscope.engine.run import record

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

RNG = np.random.default_rng(0)
INPUTS = RNG.normal(size=(24, 3))
TASKS = {
    "two classes": classifying(INPUTS, np.arange(24) % 2, 2),
    "four classes": classifying(INPUTS, np.arange(24) % 4, 4),
    "a number": regressing(INPUTS, RNG.normal(size=24)),
}


def trained_probabilities(task, recipe, rows):
    parameters = record(train(task, recipe), recipe.updates, keep=()).last.parameters
    return probabilities(recipe.network(task).signals(parameters, rows)[-1].T).T


@pytest.mark.parametrize("name", TASKS)
@pytest.mark.parametrize(("penalty", "power"), [("l1", 1), ("l2", 2)])
def test_an_update_follows_the_slope_of_the_penalised_loss(name, penalty, power):
    task = TASKS[name]
    recipe = Recipe(hidden=(4, 3), optimizer="gd", learning_rate=1.0, batch_size=24, penalty=penalty, strength=0.05)
    network = recipe.network(task)

    def loss(parameters):
        weights = parameters * weight_mask(network)
        return mean_loss(network.signals(parameters, task.inputs)[-1], task) + 0.05 * (np.abs(weights) ** power).sum()

    before, after = (step.parameters for step in islice(train(task, recipe), 2))
    assert before - after == pytest.approx(approx_fprime(before, loss, 1e-7), abs=1e-5)


@pytest.mark.parametrize("class_count", [2, 4])
def test_twenty_updates_agree_with_scikit_learn_from_the_same_start(class_count):
    labels = np.arange(24) % class_count
    task = classifying(INPUTS, labels, class_count)
    recipe = Recipe(hidden=(5, 4), optimizer="gd", learning_rate=0.3, batch_size=24, strength=0.01, updates=20)
    layers = recipe.network(task).layers(next(train(task, recipe)).parameters)
    # scikit-learn's penalty is alpha Σw² / (2 × rows).
    peer = MLPClassifier((5, 4), "tanh", solver="sgd", momentum=0, learning_rate_init=0.3, alpha=0.01 * 2 * 24)
    peer.partial_fit(INPUTS, labels, classes=range(class_count))
    for weights, biases, layer in zip(peer.coefs_, peer.intercepts_, layers, strict=True):
        weights[:], biases[:] = layer.weights.T, layer.biases
    for _ in range(20):
        peer.partial_fit(INPUTS, labels)
    assert trained_probabilities(task, recipe, INPUTS) == pytest.approx(peer.predict_proba(INPUTS))


@pytest.mark.parametrize("optimizer", FIRST_ORDER)
def test_every_optimizer_lowers_the_loss(optimizer):
    task, recipe = TASKS["four classes"], Recipe(optimizer=optimizer)
    first, *_, last = islice(train(task, recipe), 50)
    before, after = (mean_loss(recipe.network(task).signals(s.parameters, INPUTS)[-1], task) for s in (first, last))
    assert after < before


def test_keeping_only_the_ends_still_reports_progress_on_the_way():
    task, recipe, shares = TASKS["two classes"], Recipe(updates=510), []
    with watching(shares.append):
        history = train_and_keep(task, recipe, 2)
    assert np.diff(shares).max() < 0.06
    assert history.updates == [0, 510]
    *_, last = islice(train(task, recipe), 511)
    assert history.parameters[-1] == pytest.approx(last.parameters, abs=0.01)


def test_two_hidden_units_solve_xor_only_sometimes_and_eight_nearly_always():
    corners, labels = np.array([[-1.0, -1], [-1, 1], [1, -1], [1, 1]]), np.array([0, 1, 1, 0])
    task = classifying(corners, labels, 2)

    def successes(units):
        recipes = (
            Recipe(hidden=(units,), learning_rate=0.05, strength=0, updates=200, seed=seed) for seed in range(20)
        )
        return sum((trained_probabilities(task, each, corners).argmax(axis=1) == labels).all() for each in recipes)

    assert 0 < successes(2) < 18
    assert successes(8) >= 19


@pytest.mark.parametrize("table", ["iris", "wine", "breast_cancer", "digits"])
def test_default_recipe_comes_within_three_points_of_scikit_learn(table):
    rows, labels = getattr(datasets, f"load_{table}")(return_X_y=True)
    gaps = []
    for seed in range(2):
        known, new, known_labels, new_labels = train_test_split(rows, labels, stratify=labels, random_state=seed)
        scaler = StandardScaler().fit(known)
        known, new = scaler.transform(known), scaler.transform(new)
        task = classifying(known, known_labels, labels.max() + 1)
        ours = trained_probabilities(task, replace(Recipe(), seed=seed), new).argmax(axis=1) == new_labels
        gaps.append(MLPClassifier(random_state=seed).fit(known, known_labels).score(new, new_labels) - ours.mean())
    assert np.mean(gaps) < 0.03
