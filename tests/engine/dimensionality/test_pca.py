import numpy as np
import pytest
from sklearn.datasets import load_digits, load_wine
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from mlscope.engine.dimensionality.pca import Centred, PrincipalAxes, Standardised, fit_pca, pca
from mlscope.engine.errors import InputError


@pytest.mark.parametrize("shape", [(200, 2), (300, 12), (15, 80), (600, 450), (450, 600)])
@pytest.mark.parametrize("scale", [False, True])
def test_agrees_with_scikit_learn(shape, scale):
    rng = np.random.default_rng(1)
    rows = rng.normal(size=shape) * rng.uniform(0.5, 3, shape[1]) + 40
    prepared = StandardScaler().fit_transform(rows) if scale else rows
    count = min(5, shape[1])
    oracle = PCA(count, svd_solver="full").fit(prepared)
    axes = fit_pca(rows, count, scale=scale)
    signs = np.sign(np.sum(axes.components * oracle.components_, axis=1))
    np.testing.assert_allclose(axes.components, oracle.components_ * signs[:, None], atol=1e-7)
    np.testing.assert_allclose(axes.variances, oracle.transform(prepared).var(axis=0, ddof=0 if scale else 1))
    np.testing.assert_allclose(axes.ratios, oracle.explained_variance_ratio_)
    np.testing.assert_allclose(axes.encode(rows), oracle.transform(prepared) * signs, atol=1e-6)


def test_a_large_offset_costs_no_digits_and_a_tie_goes_to_the_first_loading():
    axes = fit_pca(np.array([[1, -1], [-1, 1]] * 10) + 1e8)
    np.testing.assert_allclose(axes.components[0], np.array([1, -1]) / np.sqrt(2))
    np.testing.assert_allclose(axes.ratios, [1, 0], atol=1e-15)
    assert axes.variances[0] == pytest.approx(40 / 19)


@pytest.mark.parametrize("columns", [5, 30])
def test_a_column_in_huge_units_leaves_the_later_components_right(columns):
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(200, columns)) @ rng.normal(size=(columns, columns))
    rows[:, -1] *= 1e10
    oracle, axes = PCA(4, svd_solver="full").fit(rows), fit_pca(rows, 4)
    np.testing.assert_allclose(axes.variances, oracle.explained_variance_, rtol=1e-5)
    np.testing.assert_allclose(axes.components, oracle.components_, atol=1e-5)


def test_each_largest_loading_is_positive():
    components = fit_pca(load_wine().data, scale=True).components
    assert np.all(components.max(axis=1) == np.abs(components).max(axis=1))


@pytest.mark.parametrize("shape", [(40, 6), (4, 9)])
def test_all_components_are_orthonormal_and_rebuild_the_rows(shape):
    rows = np.random.default_rng(2).normal(size=shape)
    before = rows.copy()
    axes = fit_pca(rows, scale=True)
    np.testing.assert_allclose(axes.components @ axes.components.T, np.eye(min(shape)), atol=1e-12)
    np.testing.assert_allclose(axes.decode(axes.encode(rows)), before, atol=1e-12)
    np.testing.assert_array_equal(rows, before)


def test_a_constant_column_has_no_say_when_standardised():
    rows = np.column_stack([np.full(7, 0.1), np.arange(7.0)])
    axes = fit_pca(rows, scale=True)
    np.testing.assert_array_equal(axes.components[0], [0, 1])
    assert axes.total_variance == pytest.approx(1)


def test_yields_only_the_stages_it_runs():
    rows = load_wine().data
    assert [type(step) for step in pca(rows)] == [Centred, PrincipalAxes]
    assert [type(step) for step in pca(rows, scale=True)] == [Centred, Standardised, PrincipalAxes]


def test_wine_follows_its_units():
    wine = load_wine()
    raw, standardised = fit_pca(wine.data), fit_pca(wine.data, scale=True)
    assert raw.ratios[0] == pytest.approx(0.998, abs=5e-4)
    assert raw.components[0, wine.feature_names.index("proline")] == pytest.approx(0.9998, abs=5e-5)
    assert standardised.ratios[0] == pytest.approx(0.362, abs=5e-4)
    assert np.searchsorted(standardised.ratios.cumsum(), 0.95) + 1 == 10
    oracle = PCA().fit(StandardScaler().fit_transform(wine.data))
    np.testing.assert_allclose(standardised.ratios, oracle.explained_variance_ratio_)


def test_digits_need_21_components_for_nine_tenths():
    kept = fit_pca(load_digits().data).ratios.cumsum()
    assert kept[1] == pytest.approx(0.285, abs=5e-4)
    assert kept[19] < 0.9 <= kept[20]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([[1.0, 2.0]], "at least 2 rows"),
        ([[0.1, 2.0]] * 3, "Every row is the same"),
        ([[1e200, 1], [-1e200, 2]], "beyond"),
        ([[np.nan, 1], [1, 2]], "missing"),
        ([[1e-200, 1], [0, 2]], "too little"),
    ],
)
def test_names_what_is_wrong_with_the_input(rows, cause):
    with pytest.raises(InputError, match=cause):
        fit_pca(np.array(rows))
