import numpy as np
import pytest
from sklearn.datasets import make_friedman1
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.metrics import r2_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.tree import DecisionTreeRegressor

from mlscope.engine.classification.trees.tree import at_depths
from mlscope.engine.estimation.regressors import REGRESSORS, regress

ROWS, TARGETS = make_friedman1(700, 6, noise=0.5, random_state=0)
ROWS = ROWS.astype(np.float32).astype(float)  # as scikit-learn's trees see them
X, Y, NEW, NEW_Y = ROWS[:400], TARGETS[:400], ROWS[400:], TARGETS[400:]


def test_each_step_of_the_neighbours_is_scikit_learns_k():
    steps = regress("knn", X, Y, k=7, frames=7).history(NEW)[:, 0]
    np.testing.assert_allclose(steps, [KNeighborsRegressor(k).fit(X, Y).predict(NEW) for k in range(1, 8)])


@pytest.mark.parametrize("depth", [1, 3, 6])
def test_a_tree_and_a_deeper_one_pruned_are_scikit_learns(depth):
    expected = DecisionTreeRegressor(max_depth=depth, min_samples_leaf=8).fit(X, Y).predict(NEW)
    np.testing.assert_allclose(regress("tree", X, Y, depth=depth, leaf_rows=8).predict(NEW), expected)
    deep = regress("tree", X, Y, leaf_rows=8)
    np.testing.assert_allclose(deep.centre + at_depths(deep.run.last.tree, [depth], NEW)[0, 0], expected)


def test_each_round_of_boosting_is_scikit_learns():
    theirs = GradientBoostingRegressor(n_estimators=30, min_samples_leaf=8).fit(X, Y)
    ours = regress("boosting", X, Y, trees=30, leaf_rows=8, frames=31).history(NEW)[:, 0]
    np.testing.assert_allclose(ours[0], Y.mean())
    np.testing.assert_allclose(ours[1:], list(theirs.staged_predict(NEW)))


def test_the_forest_scores_as_scikit_learns_does():
    theirs = RandomForestRegressor(max_features=2, random_state=0).fit(X, Y).score(NEW, NEW_Y)
    assert r2_score(NEW_Y, regress("forest", X, Y).predict(NEW)) == pytest.approx(theirs, abs=0.02)


@pytest.mark.parametrize("name", REGRESSORS)
def test_a_large_offset_in_the_target_changes_nothing(name):
    whole = np.round(8 * Y)
    plain, shifted = (regress(name, X, whole + offset).predict(NEW) - offset for offset in (0, 1e12))
    np.testing.assert_allclose(shifted, plain, atol=1e-3)
