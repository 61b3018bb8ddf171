import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.metrics import brier_score_loss
from sklearn.tree import DecisionTreeClassifier

from mlscope.engine.classification.models import train
from mlscope.engine.classification.trees import folding
from mlscope.engine.classification.trees.tree import impurity, leaves


def noisy(classes, seed=0):
    rng = np.random.default_rng(seed)
    rows = rng.normal(size=(1500, 4)).astype(np.float32).astype(float)
    score = rows[:, 0] + rows[:, 1] * rows[:, 2] + rng.normal(size=len(rows))
    return rows, np.digitize(score, np.linspace(-2, 2, classes + 1)[1:-1])


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("classes", [2, 4])
def test_a_tree_matches_scikit_learn(criterion, classes):
    (rows, labels), (fresh, _) = noisy(classes), noisy(classes, 1)
    theirs = DecisionTreeClassifier(criterion=criterion, max_depth=5, min_samples_leaf=20).fit(rows, labels)
    ours = train("tree", rows, labels, criterion=criterion, depth=5, leaf_rows=20)
    assert ours.run.last.size == theirs.tree_.node_count
    # A tie may be settled another way, which changes a leaf or two but not the fit.
    assert ours.judge(rows, labels).loss[-1] == pytest.approx(
        brier_score_loss(labels, theirs.predict_proba(rows), scale_by_half=False)
    )
    assert np.isclose(ours.scores(fresh).T, theirs.predict_proba(fresh)).mean() > 0.98


def test_each_step_is_one_split_and_a_deep_tree_learns_every_row():
    rows, labels = (part[:80] for part in noisy(3))
    model = train("tree", rows, labels, frames=100)
    assert np.all(np.diff(model.run.stack("size")) == 2)
    assert np.all(np.diff(model.judge(rows, labels).loss) <= 1e-12)
    assert model.predict(rows).tolist() == labels.tolist()


def test_a_split_that_gains_nothing_is_still_made_so_that_xor_is_learned():
    rows, labels = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
    assert train("tree", rows, labels).predict(rows).tolist() == [0, 1, 1, 0]


@pytest.mark.parametrize("low", [1.0, np.nextafter(1, 2), 1.7e308, 1e-320])
def test_neighbouring_floats_are_told_apart(low):
    rows = np.array([[low], [np.nextafter(low, np.inf)]])
    assert train("tree", rows, np.array([0, 1])).predict(rows).tolist() == [0, 1]


def test_impurities_by_hand():
    shares = np.array([[0.5, 0.5], [1, 0], [0.25, 0.75]])
    np.testing.assert_allclose(impurity(shares), [0.5, 0, 0.375])
    np.testing.assert_allclose(impurity(shares, entropy=True), [1, 0, 0.811278], atol=1e-6)


def test_a_forests_first_tree_is_scikit_learns_tree_on_the_same_draw():
    rows, labels = noisy(3)
    drawn = np.random.default_rng(5).integers(len(rows), size=len(rows))
    theirs = DecisionTreeClassifier(max_depth=3).fit(rows[drawn], labels[drawn])
    ours = train("forest", rows, labels, seed=5, trees=1, depth=3, tries=4)
    np.testing.assert_allclose(ours.scores(rows).T, theirs.predict_proba(rows))


def test_a_forest_averages_trees_that_try_different_features():
    rows, labels = noisy(2)
    model = train("forest", rows, labels, trees=30, depth=3, tries=1)
    trees = model.run.last.trees
    assert {tree.feature[0] for tree in trees} == {0, 1, 2, 3}
    np.testing.assert_allclose(
        model.scores(rows).T, np.mean([tree.values[leaves(tree, rows)] for tree in trees], axis=0)
    )


@pytest.mark.parametrize("classes", [2, 3])
def test_boosting_matches_scikit_learn_round_by_round(classes):
    rows, labels = noisy(classes)
    theirs = GradientBoostingClassifier(n_estimators=10, min_samples_leaf=20).fit(rows, labels)
    ours = train("boosting", rows, labels, trees=10, leaf_rows=20, frames=11).history(rows)
    np.testing.assert_allclose(ours[0, :, 0], np.bincount(labels) / len(labels))
    np.testing.assert_allclose(ours[1:].swapaxes(1, 2), list(theirs.staged_predict_proba(rows)), atol=1e-9)


@pytest.mark.parametrize("depth", [0, 3, 30])
def test_a_forest_of_many_classes_is_kept_small_and_answers_as_it_would_unfolded(depth, monkeypatch):
    rng = np.random.default_rng(0)
    rows, labels = rng.normal(size=(900, 3)).round(1), rng.integers(60, size=900)
    small = train("forest", rows, labels, trees=4, depth=depth, frames=3)
    monkeypatch.setattr(folding, "_MOST_UNFOLDED_CLASSES", 100)
    plain = train("forest", rows, labels, trees=4, depth=depth, frames=3)
    np.testing.assert_allclose(small.history(rows + 0.03), plain.history(rows + 0.03), atol=1e-15)
    for kept, whole in zip(small.run.last.trees, plain.run.last.trees, strict=True):
        for part, expected in zip(folding.unfolded(kept), whole, strict=True):
            np.testing.assert_allclose(part, expected, atol=1e-15)
        assert depth < 30 or sum(part.nbytes for part in kept[1:]) < sum(part.nbytes for part in whole) / 40
