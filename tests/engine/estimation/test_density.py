import numpy as np
import pytest
from sklearn.neighbors import KernelDensity

from mlscope.engine.estimation.density import Histogram, Kernels, fit_density, grain_of, on_grid, typicality

POINTS = np.random.default_rng(0).normal(size=(300, 2)) @ [[1, 0.8], [0, 0.6]] + np.repeat(
    [[-2, 0], [1, 1]], 150, axis=0
)
BOX = np.array([POINTS.min(axis=0), POINTS.max(axis=0)])
MODELS = [("histogram", 0.5), ("kernel", 0.4), ("mixture", 2)]


def test_a_histogram_matches_the_hand_count_with_one_imaginary_point():
    model = Histogram(np.array([[0.2], [0.4], [2.8]]), 1.0, np.array([[0.2], [2.8]]))
    assert np.exp(model.log_density(np.array([[0.5], [1.5], [2.5], [9]]))) == pytest.approx([7 / 12, 1 / 12, 4 / 12, 0])


@pytest.mark.parametrize("columns", [1, 2])
def test_kernels_match_scikit_learn_even_far_from_the_data(columns):
    points, new = POINTS[:, :columns], np.vstack([POINTS[:250] + 0.1, [40, 40]])[:, :columns]
    right = KernelDensity(bandwidth=0.3, leaf_size=400).fit(points).score_samples(new)
    assert Kernels(points, 0.3).log_density(new) == pytest.approx(right)


@pytest.mark.parametrize(("method", "setting"), MODELS)
def test_a_density_has_mass_one_and_its_draws_and_fillings_follow_it(method, setting):
    model = fit_density(method, POINTS, setting, BOX)
    x, y = np.arange(-9, 9, 0.05) + 0.013, np.arange(-6, 7, 0.025) + 0.007
    mass = on_grid(model, [x, y]) * 0.05 * 0.025
    assert mass.sum() == pytest.approx(1, abs=0.005)
    drawn = model.draw(100_000, np.random.default_rng(1))
    assert (drawn**2).mean(axis=0) == pytest.approx([mass.sum(axis=0) @ x**2, mass.sum(axis=1) @ y**2], rel=0.04)
    inner = np.abs(x) < 2
    assert model.impute(x[inner]) == pytest.approx(y @ mass[:, inner] / mass[:, inner].sum(axis=0), abs=0.02)


def test_a_point_does_not_vouch_for_itself():
    scores = typicality(Kernels(POINTS, 0.3), POINTS, np.arange(300))
    for row in (0, 299):
        assert scores[row] == pytest.approx(Kernels(np.delete(POINTS, row, axis=0), 0.3).log_density(POINTS[[row]])[0])


def test_only_rounded_values_have_a_grain():
    assert grain_of(POINTS) == 0
    assert grain_of(POINTS.round(1)) == pytest.approx(0.1)
