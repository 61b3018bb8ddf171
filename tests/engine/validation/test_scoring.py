import numpy as np
import pytest
from sklearn import metrics

from mlscope.engine.validation import scoring

RNG = np.random.default_rng(0)
LABELS = RNG.integers(0, 3, 200)
SHARES = RNG.dirichlet(np.ones(3), (4, 200)).swapaxes(1, 2)


def test_winners_are_the_argmax_with_ties_to_the_first():
    np.testing.assert_array_equal(scoring.winners(SHARES.round(1)), SHARES.round(1).argmax(axis=1))


def test_counts_and_accuracies_match_scikit_learn_in_every_frame():
    predicted = scoring.winners(SHARES)
    counts = scoring.confusion(LABELS, predicted, 3)
    for frame, guesses in enumerate(predicted):
        np.testing.assert_array_equal(counts[frame], metrics.confusion_matrix(LABELS, guesses))
        assert scoring.accuracy(counts)[frame] == pytest.approx(metrics.accuracy_score(LABELS, guesses))
        assert scoring.balanced_accuracy(counts)[frame] == pytest.approx(
            metrics.balanced_accuracy_score(LABELS, guesses)
        )


def test_a_class_without_rows_is_left_out_of_balanced_accuracy():
    assert scoring.balanced_accuracy(np.array([[9, 0, 0], [1, 1, 0], [0, 0, 0]])) == 0.75


def test_the_majority_is_that_of_the_training_rows():
    assert scoring.majority_accuracy(np.array([1, 1, 0]), np.array([0, 0, 0, 1])) == 0.25


def test_curves_match_scikit_learn_with_tied_scores():
    scores, positive = SHARES[0, 1].round(1), LABELS == 1
    levels, true, false = scoring.alarms(scores, positive)
    theirs = metrics.roc_curve(positive, scores, drop_intermediate=False)
    np.testing.assert_allclose([false / false[-1], true / true[-1], levels], theirs)
    assert scoring.roc_area(true, false) == pytest.approx(metrics.roc_auc_score(positive, scores))
    assert scoring.average_precision(true, false) == pytest.approx(metrics.average_precision_score(positive, scores))


def test_losses_match_scikit_learn():
    assert scoring.LOG_LOSS.of_rows(SHARES[0], LABELS).mean() == pytest.approx(metrics.log_loss(LABELS, SHARES[0].T))
    assert scoring.BRIER.of_rows(SHARES[0], LABELS).mean() == pytest.approx(
        metrics.brier_score_loss(LABELS, SHARES[0].T)
    )
    score, labels = 4 * SHARES[0, 0] - 1, LABELS % 2
    hinge = scoring.HINGE.of_rows(np.array([-score, score]), labels)
    assert hinge.mean() == pytest.approx(metrics.hinge_loss(labels, score))
