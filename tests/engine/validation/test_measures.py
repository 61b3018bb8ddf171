from functools import partial

import numpy as np
import pytest
from sklearn import inspection, metrics
from sklearn.datasets import make_friedman1
from sklearn.neighbors import KNeighborsRegressor

from mlscope.engine.validation.inspection import partial_dependence, permutation_importance
from mlscope.engine.validation.measures import MEASURES, f1, r_squared, roc_area


@pytest.mark.parametrize("classes", [2, 4])
def test_scores_of_classes_are_scikit_learns(classes):
    rng = np.random.default_rng(classes)
    y = rng.choice(classes, 200, p=np.arange(1, classes + 1) / sum(range(classes + 1)))
    votes = rng.integers(1, 5, (classes, 200)) + 2 * (y == np.arange(classes)[:, None])  # with ties
    outputs, predicted = votes / votes.sum(axis=0), votes.argmax(axis=0)
    expected = {
        "accuracy": metrics.accuracy_score(y, predicted),
        "balanced_accuracy": metrics.balanced_accuracy_score(y, predicted),
        "f1": metrics.f1_score(y, predicted, average="macro"),
        "roc_area": metrics.roc_auc_score(y, outputs[1] if classes == 2 else outputs.T, multi_class="ovr"),
    }
    assert {key: each.of(outputs, y) for key, each in MEASURES.items() if each.classes} == pytest.approx(expected)
    assert f1(outputs, y, positive=0) == pytest.approx(metrics.f1_score(y == 0, predicted == 0))


def test_scores_of_numbers_are_scikit_learns():
    y, predicted = np.random.default_rng(0).normal(size=(2, 50))
    expected = {
        "r_squared": metrics.r2_score(y, predicted),
        "rmse": metrics.root_mean_squared_error(y, predicted),
        "mae": metrics.mean_absolute_error(y, predicted),
    }
    found = {key: each.of(predicted[None], y) for key, each in MEASURES.items() if not each.classes}
    assert found == pytest.approx(expected)


def test_a_score_that_the_rows_cannot_give_is_nan():
    assert np.isnan(roc_area(np.eye(2), np.zeros(2, int)))
    assert np.isnan(r_squared(np.zeros((1, 3)), np.full(3, 0.1)))


def test_importance_and_partial_dependence_are_scikit_learns():
    x, y = make_friedman1(200, 6, random_state=0)
    fitted = KNeighborsRegressor().fit(x, y)

    def model(rows):
        return fitted.predict(rows)[None]

    orders = np.array([np.random.default_rng(seed).permutation(200) for seed in range(20)])
    falls = permutation_importance(model, r_squared, x, y, np.arange(6)[:, None], orders)
    theirs = inspection.permutation_importance(fitted, x, y, n_repeats=20, random_state=0)
    np.testing.assert_allclose(falls.mean(axis=1), theirs.importances_mean, atol=0.04)
    curve = inspection.partial_dependence(fitted, x, [3], grid_resolution=7)
    ours = partial(partial_dependence, model, x, np.array([3]))
    np.testing.assert_allclose(ours(curve["grid_values"][0][:, None]), curve["average"])
