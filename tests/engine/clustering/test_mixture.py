from itertools import islice, pairwise

import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.mixture import GaussianMixture

from mlscope.engine.clustering.mixture import (
    Mixture,
    bic,
    draw,
    em,
    fit_mixture,
    log_density,
    memberships,
    mixture_from_centres,
)

KINDS = {"full": "full", "tied": "tied", "diagonal": "diag", "spherical": "spherical"}


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("kind", KINDS)
def test_agrees_with_scikit_learn_from_the_same_start(kind):
    points, _ = make_blobs(9000, n_features=3, cluster_std=[1, 3, 4], random_state=0)
    start = mixture_from_centres(points, points[:3])
    precision = np.linalg.inv(start.covariances)
    precisions = {"full": precision, "tied": precision[0], "diagonal": precision.diagonal(0, 1, 2)}
    theirs = GaussianMixture(
        3,
        covariance_type=KINDS[kind],
        reg_covar=0,
        tol=0,
        max_iter=8,
        weights_init=start.shares,
        means_init=start.means,
        precisions_init=precisions.get(kind, precision[:, 0, 0]),
    ).fit(points)
    *_, ours = islice(em(points, start, covariance=kind, floor=1e-12, tolerance=-1), 17)
    assert ours.mixture.means == pytest.approx(theirs.means_)
    assert ours.log_likelihood == pytest.approx(theirs.score(points))
    np.testing.assert_allclose(log_density(points, ours.mixture), theirs.score_samples(points))
    np.testing.assert_allclose(memberships(points, ours.mixture), theirs.predict_proba(points), atol=1e-9)
    assert bic(points, ours.mixture, kind) == pytest.approx(theirs.bic(points))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(12))
def test_likelihood_never_falls_and_the_floor_holds(seed, kind):
    rng = np.random.default_rng(seed)
    points, floor = rng.normal(size=(rng.integers(2, 60), rng.integers(1, 4))).round(seed % 3), 10.0 ** -(seed % 5)
    start = mixture_from_centres(points, 3 * rng.normal(size=(rng.integers(1, 6), points.shape[1])), floor=floor)
    steps = list(islice(em(points, start, covariance=kind, floor=floor, tolerance=-1), 41))
    assert all(after.log_likelihood >= before.log_likelihood - 1e-9 for before, after in pairwise(steps[::2]))
    assert np.linalg.eigvalsh(steps[-1].mixture.covariances).min() >= floor * (1 - 1e-9)


def test_the_floor_is_the_variance_of_a_collapsed_component():
    mixture = fit_mixture(np.array([[9999.0], [0.0]]), 2, floor=0.1)
    assert mixture.covariances.ravel() == pytest.approx([0.1, 0.1])
    assert sorted(mixture.means.ravel()) == pytest.approx([0, 9999])


def test_huge_copied_columns_stay_finite():
    column = 1e8 * np.random.default_rng(0).normal(size=(200, 1))
    points = np.hstack([column, column, 2 * column])
    assert np.isfinite(log_density(points, fit_mixture(points, 3))).all()


@pytest.mark.parametrize("seed", range(10))
def test_a_floor_lost_to_rounding_stays_finite(seed):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(3, 6))
    start = mixture_from_centres(points, 1e9 * rng.integers(-1, 2, (3, 6)), floor=1e-30)
    *_, last = islice(em(points, start, floor=1e-30, tolerance=-np.inf), 13)
    assert np.isfinite(last.log_likelihood)


def test_a_huge_offset_changes_nothing():
    points, _ = make_blobs(400, random_state=2)
    assert fit_mixture(points + 1e9, 3).covariances == pytest.approx(fit_mixture(points, 3).covariances, abs=1e-5)


def test_drawn_points_follow_the_mixture():
    covariance = np.array([[2.0, 1], [1, 1]])
    mixture = Mixture(np.array([0.25, 0.75]), np.array([[-50.0, 0], [50, 0]]), np.array([np.eye(2), covariance]))
    points = draw(mixture, 40_000, np.random.default_rng(0))
    right = points[points[:, 0] > 0]
    assert len(right) / len(points) == pytest.approx(0.75, abs=0.01)
    assert np.cov(right.T) == pytest.approx(covariance, abs=0.05)
