import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA

from mlscope.engine.dimensionality.compression import from_patches, rebuild, rebuilding_errors, to_patches, with_noise
from mlscope.engine.dimensionality.pca import fit_pca
from mlscope.engine.run import record


def test_rebuilt_rows_and_their_errors_match_scikit_learn():
    digits = load_digits().data
    axes, clean = fit_pca(digits[:1200]), digits[1200:]
    noisy, counts = with_noise(clean, 4, seed=0), [1, 7, 20]
    errors = rebuilding_errors(axes, noisy, clean)
    for count, step in zip(counts, record(rebuild(axes, noisy, counts), 3).steps, strict=True):
        oracle = PCA(count, svd_solver="full").fit(digits[:1200])
        expected = oracle.inverse_transform(oracle.transform(noisy))
        np.testing.assert_allclose(step.rows, expected, atol=1e-8)
        assert errors[count] == pytest.approx(np.mean((expected - clean) ** 2))
    assert errors[64] == pytest.approx(np.mean((noisy - clean) ** 2))


def test_patches_are_squares_and_go_back_where_they_were():
    image = np.arange(5 * 7 * 3).reshape(5, 7, 3)
    patches = to_patches(image, 2)
    np.testing.assert_array_equal(patches[4], image[2:4, 2:4].ravel())
    np.testing.assert_array_equal(from_patches(patches, 2, across=3), image[:4, :6])
