import numpy as np
import pytest
from sklearn.naive_bayes import CategoricalNB

from mlscope.engine.classification.bayes.categorical import MISSING, count, posterior, weigh_evidence

RNG = np.random.default_rng(0)
VALUE_COUNTS = [2, 3, 5]
FEATURES, LABELS = RNG.integers(VALUE_COUNTS, size=(60, 3)), RNG.integers(3, size=60)


def answer(counts, query, smoothing):
    *_, last = weigh_evidence(counts, query, smoothing=smoothing)
    return posterior(last.log_scores)


@pytest.mark.parametrize("smoothing", [0.1, 1, 4])
def test_agrees_with_scikit_learn(smoothing):
    counts = count(FEATURES, LABELS, VALUE_COUNTS, 3)
    expected = CategoricalNB(alpha=smoothing).fit(FEATURES, LABELS).predict_proba(FEATURES)
    assert np.array([answer(counts, row, smoothing) for row in FEATURES]) == pytest.approx(expected)


def test_a_missing_input_gives_the_model_without_that_column():
    expected = CategoricalNB().fit(FEATURES[:, 1:], LABELS).predict_proba([[2, 4]])[0]
    assert answer(count(FEATURES, LABELS, VALUE_COUNTS, 3), [MISSING, 2, 4], 1) == pytest.approx(expected)


def test_blank_cells_are_left_out_of_their_own_factor_only():
    counts = count(np.array([[0], [MISSING], [1], [0], [MISSING]]), np.array([0, 0, 1, 1, 2]), [2], 3)
    prior, factor = weigh_evidence(counts, [0], smoothing=0)
    assert prior.matches.tolist() == [2, 2, 1]
    assert factor.matches / factor.totals == pytest.approx([1, 0.5, 0.5])


def test_no_posterior_when_every_class_is_ruled_out():
    counts = count(np.array([[0, 0], [1, 1]]), np.array([0, 1]), [2, 2], 2)
    assert answer(counts, [0, 1], 0) is None
    assert answer(counts, [0, 1], 1) == pytest.approx([0.5, 0.5])


def test_thousands_of_factors_do_not_underflow():
    counts = count(np.tile([[0], [1]], 3000), np.array([0, 1]), [2] * 3000, 2)
    assert answer(counts, [0] * 1501 + [1] * 1499, 1) == pytest.approx([0.8, 0.2])
