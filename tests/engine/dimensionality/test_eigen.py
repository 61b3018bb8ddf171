import numpy as np
import pytest
from scipy.stats import ortho_group

from mlscope.engine.dimensionality.eigen import top_eigenvectors
from mlscope.engine.dimensionality.pca import fit_pca

SIZE = 320
SPECTRA = {
    "decaying": 0.7 ** np.arange(SIZE),
    "nearly flat": np.linspace(1.01, 1, SIZE),
    "repeated": np.r_[[5.0] * 4, np.linspace(1, 0, SIZE - 4)],
    "rank two": np.r_[3, 1, np.zeros(SIZE - 2)],
    "large negatives": np.r_[4, 3, 2, 1, np.linspace(0.5, -50, SIZE - 4)],
    "huge": 1e250 * 0.7 ** np.arange(SIZE),
    "zero": np.zeros(SIZE),
}


@pytest.mark.parametrize("name", SPECTRA)
def test_finds_the_eigenvalues_a_matrix_was_built_from(name):
    spectrum, axes = SPECTRA[name], ortho_group.rvs(SIZE, random_state=0)
    matrix, unit = axes * spectrum @ axes.T, spectrum[0] or 1
    values, vectors = top_eigenvectors(matrix.dot, SIZE, 4)
    np.testing.assert_allclose(values / unit, spectrum[:4] / unit, atol=1e-10)
    np.testing.assert_allclose(vectors @ vectors.T, np.eye(4), atol=1e-10)
    np.testing.assert_allclose(vectors @ matrix / unit, values[:, None] * vectors / unit, atol=1e-6)


@pytest.mark.parametrize("shape", [(700, 620), (60, 900), (3, 700)])
def test_wide_noise_is_solved_exactly(shape):
    rows = np.random.default_rng(0).normal(size=shape) + 1e8
    singular = np.linalg.svd(rows - rows.mean(axis=0), compute_uv=False)
    np.testing.assert_allclose(fit_pca(rows, 3).variances, singular[:3] ** 2 / (len(rows) - 1), rtol=1e-6, atol=1e-9)
