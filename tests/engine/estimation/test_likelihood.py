import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from mlscope.engine.errors import InputError
from mlscope.engine.estimation import likelihood, losses


def test_thousands_of_cookies_do_not_underflow_the_posterior():
    *_, belief = likelihood.cookie_beliefs(np.array([0.25, 0.75]), np.array([1, 3]), np.arange(3000) % 2)
    assert belief.posterior == pytest.approx([0.25, 0.75])


def test_cookies_that_no_bag_can_give_are_refused():
    with pytest.raises(InputError, match="first 2"):
        list(likelihood.cookie_beliefs(np.array([0.0, 1.0]), np.ones(2), np.array([1, 0])))


def test_the_coins_posterior_is_prior_times_likelihood():
    *_, belief = likelihood.coin_beliefs(3, 5, np.array([1, 1, 0, 1]))
    x = np.linspace(0, 1, 10_001)
    product = stats.beta.pdf(x, 3, 5) * stats.binom.pmf(3, 4, x)
    assert likelihood.beta_density(x, belief.alpha, belief.beta) == pytest.approx(product / np.trapezoid(product, x))
    assert (belief.mle, belief.map) == (0.75, pytest.approx(x[product.argmax()]))


@pytest.mark.parametrize(
    ("alpha", "beta", "mode"), [(1, 1, np.nan), (0.5, 0.7, np.nan), (3, 1, 1), (0.5, 1, 0), (2, 4, 0.25)]
)
def test_a_beta_density_peaks_inside_at_an_end_or_nowhere(alpha, beta, mode):
    assert likelihood.beta_mode(alpha, beta) == pytest.approx(mode, nan_ok=True)


def test_a_gaussians_likelihood_and_map_match_a_search():
    values, means = np.random.default_rng(0).normal(5, 2, 12), np.linspace(0, 8, 8001)
    right = stats.norm.logpdf(values[:7, None], means, 2).sum(axis=0)
    assert likelihood.gaussian_log_likelihood(values, np.array([7]), means, 2)[0] == pytest.approx(right)
    belief = next(likelihood.mean_beliefs(values, 2, 1, 0.5, np.array([7])))
    assert belief.map == pytest.approx(means[(right + stats.norm.logpdf(means, 1, 0.5)).argmax()], abs=1e-3)


def test_the_likeliest_line_is_the_least_squares_line():
    guesses = list(losses.line_guesses(np.arange(1.0, 6), np.array([2.0, 4, 5, 4, 5])))
    best = max(guesses, key=lambda guess: guess.log_likelihood)
    assert best is min(guesses, key=lambda guess: guess.loss)
    assert best == pytest.approx((0.6, 2.2, -0.5 - np.log(2 * np.pi * 0.48) / 2, 0.48))


@pytest.mark.parametrize(("steepness", "offset"), [(0.2, 0), (1, 2), (8, 0), (4, -6)])
def test_the_likeliest_logistic_curve_matches_scikit_learn(steepness, offset):
    rng = np.random.default_rng(0)
    z = rng.normal(size=400)
    x, y = 500 + 30 * z, (rng.logistic(size=400) < steepness * z + offset).astype(int)
    best = max(losses.logistic_guesses(x, y), key=lambda guess: guess.log_likelihood)
    peer = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12).fit(x[:, None], y)
    assert (best.slope, best.intercept) == pytest.approx((peer.coef_.item(), peer.intercept_.item()), rel=1e-5)
    assert (
        best.loss == pytest.approx(-best.log_likelihood) == pytest.approx(log_loss(y, peer.predict_proba(x[:, None])))
    )


@pytest.mark.parametrize("seed", range(5))
def test_the_likeliest_logistic_curve_is_found_on_a_long_tailed_input(seed):
    rng = np.random.default_rng(seed)
    x = rng.lognormal(0, 2.5, 300)
    y = (rng.logistic(size=300) < 2 * np.log(x)).astype(int)
    best = max(losses.logistic_guesses(x, y), key=lambda guess: guess.log_likelihood)
    peer = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12).fit(x[:, None], y)
    assert best.slope == pytest.approx(peer.coef_.item(), rel=1e-5)
