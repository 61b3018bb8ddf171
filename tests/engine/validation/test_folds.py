import numpy as np
import pytest
from sklearn.model_selection import GroupKFold, KFold

from mlscope.engine.errors import InputError
from mlscope.engine.validation.folds import grouped_folds, hold_out, k_folds


def test_hold_out_keeps_each_class_at_its_share():
    labels = np.repeat([0, 1], [80, 20])
    train, test = hold_out(100, 0.25, labels=labels, seed=3)
    assert np.bincount(labels[test]).tolist() == [20, 5]
    assert sorted([*train, *test]) == list(range(100))


def test_a_class_of_one_row_is_trained_on_and_a_class_of_two_is_tested():
    labels = np.array(list("aabbc"))
    train, test = hold_out(5, 0.2, labels=labels)
    assert labels[train].tolist() == ["a", "b", "c"]
    assert labels[test].tolist() == ["a", "b"]


def test_a_share_of_zero_holds_out_nothing():
    assert hold_out(9, 0).test.size == 0


def test_in_order_the_last_rows_are_held_out():
    assert hold_out(10, 0.3, shuffle=False).test.tolist() == [7, 8, 9]


def test_the_seed_decides_the_shuffle():
    first, again, other = (hold_out(50, 0.5, seed=seed).test.tolist() for seed in (1, 1, 2))
    assert first == again != other


def test_folds_in_order_match_scikit_learn():
    for ours, (train, test) in zip(k_folds(23, 5, shuffle=False), KFold(5).split(np.zeros(23)), strict=True):
        assert ours.train.tolist() == train.tolist()
        assert ours.test.tolist() == test.tolist()


def test_stratified_folds_test_every_row_once_and_spread_every_class():
    labels = np.repeat([0, 1, 2], [31, 12, 4])
    folds = k_folds(47, 5, labels=labels, seed=1)
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(range(47))
    counts = np.array([np.bincount(labels[fold.test], minlength=3) for fold in folds])
    assert np.ptp(counts, axis=0).max() == 1
    assert np.ptp(counts.sum(axis=1)) == 1


def test_grouped_folds_keep_groups_whole_and_are_as_even_as_scikit_learns():
    groups = np.random.default_rng(0).integers(0, 17, 200)
    folds = grouped_folds(groups, 4)
    assert all(not set(groups[train]) & set(groups[test]) for train, test in folds)
    theirs = GroupKFold(4).split(groups, groups=groups)
    assert sorted(len(test) for _, test in folds) == sorted(len(test) for _, test in theirs)


def test_too_many_folds_are_refused():
    with pytest.raises(InputError, match="5 folds need at least 5 rows, but the data has 3"):
        k_folds(3, 5)
    with pytest.raises(InputError, match="at least 3 groups"):
        grouped_folds(np.array([1, 1, 2, 2]), 3)
