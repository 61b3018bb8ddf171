import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import xlogy
from sklearn.datasets import load_digits
from sklearn.decomposition import FastICA
from sklearn.linear_model import orthogonal_mp
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from mlscope.engine.dimensionality.codes.autoencoder import Autoencoder, loss_gradient, train
from mlscope.engine.dimensionality.codes.ica import dependence, fast_ica, mixed, two_sources, whiten
from mlscope.engine.dimensionality.codes.sparse import learn_atoms, pursue
from mlscope.engine.dimensionality.pca import fit_pca
from mlscope.engine.run import Ending, record


@pytest.mark.parametrize("kl_weight", [1.0, 0.3])
def test_the_autoencoders_gradient_matches_finite_differences(kl_weight):
    rng, model = np.random.default_rng(0), Autoencoder(6, hidden=4, kl_weight=kl_weight)
    parameters, images, noise = model.initial(rng), rng.random((5, 6)), rng.normal(size=(5, 2))
    slopes = approx_fprime(parameters, lambda at: np.dot(model.loss(at, images, noise), [1, kl_weight]))
    np.testing.assert_allclose(loss_gradient(model, parameters, images, noise), slopes, atol=1e-5)


def test_the_autoencoders_loss_by_hand():
    model = Autoencoder(3, hidden=2)
    parameters = np.zeros(model.encoder.parameter_count + model.decoder.parameter_count)
    model.encoder.layers(parameters)[-1].biases[:] = [2, 0, 0, np.log(4)]  # N(2, 1) and N(0, 4)
    loss = model.loss(parameters, np.array([[0, 0.5, 1]]), np.ones((1, 2)))
    assert loss == pytest.approx((3 * np.log(2), 2 + (3 - np.log(4)) / 2))


def test_the_autoencoder_sorts_digits_it_was_never_told_about():
    digits, model = load_digits(), Autoencoder(64)
    images = (digits.data / 16).astype(np.float32)
    parameters = record(train(model, images), 1500, keep={0}).last.parameters
    codes, mean = model.encode(parameters, images)[0], images.mean(axis=0)
    ignoring_the_code = -np.sum(xlogy(mean, mean) + xlogy(1 - mean, 1 - mean))
    assert (
        sum(model.loss(parameters, images, np.random.default_rng(0).normal(size=codes.shape))) < ignoring_the_code - 1
    )
    assert cross_val_score(KNeighborsClassifier(), codes, digits.target).mean() > 0.7


def test_ica_finds_the_sources_as_scikit_learn_does_and_pca_does_not():
    sources = two_sources(1000)
    heard = mixed(sources, 0.6)
    white = whiten(fit_pca(heard), heard)
    run = record(fast_ica(white), 100)
    found = white @ run.last.rotation.T

    def match(first, second):
        return np.abs(np.corrcoef(first.T, second.T)[:2, 2:]).max(axis=1)

    assert run.ending == Ending.CONVERGED
    assert match(sources, found).min() > 0.999 and match(sources, white).max() < 0.9
    assert match(FastICA(random_state=0, tol=1e-8).fit_transform(heard), found).min() > 0.99999


def test_dependence_is_three_bits_for_a_copy_and_none_for_a_grid():
    values = np.arange(64)
    assert dependence(np.column_stack([values, -values])) == pytest.approx(3)
    assert dependence(np.column_stack([values, values % 8 + values / 100])) == pytest.approx(0)


def test_pursuit_matches_scikit_learn_and_learned_atoms_beat_as_many_principal_components():
    rows = load_digits().data[:500]
    rows = rows - rows.mean(axis=0)
    atoms = learn_atoms(rows, 40, 4)
    codes = list(pursue(rows, atoms, 4))[-1].codes(40)
    np.testing.assert_allclose(codes, orthogonal_mp(atoms.T, rows.T, n_nonzero_coefs=4).T, atol=1e-6)
    assert np.sum((rows - codes @ atoms) ** 2) / np.sum(rows**2) < 0.6 * (1 - fit_pca(rows, 4).ratios.sum())
