"""Simulations against closed forms, and closed forms against SciPy."""

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from scipy import integrate, stats

from mlscope.engine.estimation import intervals, limits, sampling, tradeoff
from mlscope.engine.estimation.sampling import Estimator, bootstrap, draw_samples, measure

SINE = tradeoff.CURVES["sine"]


def estimates_of(draws):
    return np.concatenate([batch.estimates for batch in draws])


@pytest.mark.parametrize("even", [True, False])
def test_batched_fits_and_their_parts_match_a_loop_of_single_fits(even):
    simulation = tradeoff.simulate(SINE, 15, 0.3, 6, 20, even=even)
    pile = next(tradeoff.pile_up(simulation, SINE, [20]))
    for degree in (0, 3, 6):
        fits = np.array([Polynomial.fit(x, y, degree)(tradeoff.GRID) for x, y in zip(*simulation[:2], strict=True)])
        np.testing.assert_allclose(tradeoff.curves(simulation.weights[:, degree], tradeoff.GRID), fits, atol=1e-8)
        assert pile.variance[degree] == pytest.approx(fits.var(axis=0).mean())
        assert pile.bias_squared[degree] == pytest.approx(((fits.mean(axis=0) - SINE(tradeoff.GRID)) ** 2).mean())


@pytest.mark.parametrize("curve", tradeoff.CURVES)
def test_measured_test_error_is_the_sum_of_its_parts_and_agrees_with_the_exact_value(curve):
    truth = tradeoff.CURVES[curve]
    pile = next(tradeoff.pile_up(tradeoff.simulate(truth, 20, 0.4, 8, 2000), truth, [2000]))
    exact = tradeoff.expected(truth, 20, 0.4, 8)
    assert pile.test_error == pytest.approx(pile.bias_squared + pile.variance + 0.16, rel=0.005)
    assert pile.test_error == pytest.approx(exact.test_error, rel=0.015)
    assert pile.variance == pytest.approx(exact.variance, rel=0.1)


def test_darts_miss_by_bias_squared_plus_variance():
    darts = tradeoff.throw_darts(np.array([0.3, -0.4]), 0.2, 20_000)
    assert darts.variance[-1] == pytest.approx(darts.hits.var(axis=0).sum())
    assert (darts.bias_squared[-1], darts.variance[-1]) == pytest.approx((0.25, 0.04), rel=0.03)


@pytest.mark.parametrize("size", [2, 5, 12])
@pytest.mark.parametrize("estimator", [Estimator("mean"), Estimator("median"), Estimator("variance", 1)], ids=str)
@pytest.mark.parametrize("name", sampling.POPULATIONS)
def test_simulated_estimators_agree_with_theory(name, estimator, size):
    population = sampling.POPULATIONS[name](1.5)
    seen = measure(estimates_of(draw_samples(population, estimator, size, 100_000, 0)), estimator.truth(population))
    theory = estimator.theory(population, size)
    assert seen.bias == pytest.approx(theory.bias, abs=4 * theory.standard_error / 100_000**0.5)
    assert seen.mse == pytest.approx(theory.mse, rel=0.06)


def test_median_theory_matches_known_order_statistics():
    median = Estimator("median")
    assert median.theory(sampling.normal(1), 3).variance == pytest.approx(1 - np.sqrt(3) / np.pi, rel=1e-6)
    assert median.theory(sampling.exponential(1), 4).expectation == pytest.approx(1 / 4 + 1 / 3 + 1 / 4, rel=1e-6)
    assert median.theory(sampling.uniform(1), 2).variance == pytest.approx(0.5, rel=1e-3)


def test_a_rate_has_the_binomial_variance():
    estimates = estimates_of(draw_samples(sampling.bernoulli(0.3), Estimator("rate"), 10, 50_000, 0))
    assert Estimator("rate").theory(sampling.bernoulli(0.3), 10).variance == pytest.approx(0.021)
    assert (estimates.mean(), estimates.var()) == pytest.approx((0.3, 0.021), rel=0.02)


def test_intervals_match_scipy():
    sample = np.random.default_rng(0).normal(size=(1, 25))
    assert intervals.for_mean(sample, 0.9)[0] == pytest.approx(stats.ttest_1samp(sample[0], 0).confidence_interval(0.9))
    assert intervals.for_median(sample, 0.9)[0] == pytest.approx(
        stats.quantile_test(sample[0]).confidence_interval(0.9)
    )
    wilson = stats.binomtest(int((sample > 0).sum()), 25).proportion_ci(0.9, "wilson")
    assert intervals.for_rate(sample > 0, 0.9)[0] == pytest.approx(wilson)


def test_the_variance_interval_covers_as_promised_for_a_normal_population():
    low, high = intervals.for_variance(np.random.default_rng(0).normal(0, 2, (40_000, 6)), 0.9).T
    assert np.mean((low <= 4) & (high >= 4)) == pytest.approx(0.9, abs=0.006)


def test_the_bootstrap_matches_scipy_and_the_formula():
    values = np.random.default_rng(0).exponential(size=80)
    estimates = estimates_of(bootstrap(values, Estimator("mean"), 20_000, 0))
    peer = stats.bootstrap([values], np.mean, method="percentile", rng=1)
    assert estimates.std() == pytest.approx(values.std() / 80**0.5, rel=0.02)
    assert intervals.percentile(estimates, 0.95) == pytest.approx(peer.confidence_interval, rel=0.02)


@pytest.mark.parametrize(
    ("means", "sds", "share"),
    [
        ((-1, 1), (1, 1), 0.5),
        ((0, 2), (0.5, 2), 0.3),
        ((0, 0), (1, 1), 0.2),
        ((0, 0), (1, 1.1), 0.95),
        ((1, 1), (1, 3), 0.5),
    ],
)
def test_the_bayes_error_is_the_area_of_the_overlap(means, sds, share):
    classes = limits.Classes(np.array(means), np.array(sds), np.array([1 - share, share]))
    x = np.linspace(-20, 20, 200_001)
    overlap = (classes.priors * stats.norm.pdf(x[:, None], means, sds)).min(axis=1)
    assert classes.bayes_error() == pytest.approx(integrate.trapezoid(overlap, x), abs=1e-7)


def test_integrated_test_errors_match_scikit_learn_on_a_large_sample():
    from sklearn.linear_model import LogisticRegression
    from sklearn.neighbors import KNeighborsClassifier

    classes = limits.Classes(np.array([-1, 1.5]), np.array([1, 2]), np.array([0.6, 0.4]))
    (x, labels), (new, truth) = classes.draw(200, 0), classes.draw(100_000, 1)
    attempt = next(limits.learning_steps(classes, x, labels, [200], new[:300]))
    peers = LogisticRegression(tol=1e-10), KNeighborsClassifier(1), KNeighborsClassifier(attempt.k)
    errors = [1 - peer.fit(x[:, None], labels).score(new[:, None], truth) for peer in peers]
    assert attempt.test_errors == pytest.approx(errors, abs=0.004)
    assert attempt.test_errors.min() > classes.bayes_error()
    assert attempt.answers.tolist() == [peer.predict(new[:300, None]).tolist() for peer in peers]


@pytest.mark.parametrize("known", [[0, 1, 2, 3], [0, 3, 5, 6], [4], [0, 1, 2, 3, 4, 5, 7]])
@pytest.mark.parametrize("learner", ["nearest", "zero", "majority", "contrary"])
def test_every_learner_averages_a_coin_toss_over_all_labellings(learner, known):
    labels = limits.labellings()
    assert len(np.unique(labels, axis=0)) == 256
    assert limits.unseen_accuracy(learner, np.array(known), labels).mean() == pytest.approx(0.5, abs=1e-15)
