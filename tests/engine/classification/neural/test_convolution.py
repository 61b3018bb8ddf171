"""The convolutional network, against SciPy's correlation and finite differences."""

import numpy as np
import pytest
from scipy.signal import correlate2d
from scipy.special import log_softmax, softmax

from mlscope.engine.classification.neural.convolution import backward, forward, layout, patches_of

SHAPE = layout(filters=4, classes=3)


def drawn(seed):
    rng = np.random.default_rng(seed)
    parameters = SHAPE.initial(rng)
    SHAPE.layers(parameters)[0].biases[0] = -100  # a filter that never fires
    return parameters, rng.random((5, 49)), np.eye(3)[rng.integers(3, size=5)]


def test_the_forward_pass_is_a_correlation_then_a_maximum_then_a_dense_layer():
    parameters, images, _ = drawn(0)
    filters, last = SHAPE.layers(parameters)
    kernels = filters.weights.reshape(-1, 5, 5)
    maps = np.array([[correlate2d(image.reshape(7, 7), kernel, "same") for kernel in kernels] for image in images])
    pooled = (maps + filters.biases[:, None, None]).clip(0).max(axis=(2, 3))
    signals = forward(filters, last, patches_of(images))
    np.testing.assert_allclose(signals.matches, maps.reshape(5, 4, 49).transpose(0, 2, 1))
    np.testing.assert_allclose(signals.scores, pooled @ last.weights.T + last.biases)


@pytest.mark.parametrize("seed", range(3))
def test_the_gradient_matches_finite_differences(seed):
    parameters, images, targets = drawn(seed)
    patches, (filters, last) = patches_of(images), SHAPE.layers(parameters)

    def loss(at):
        return -(targets * log_softmax(forward(*SHAPE.layers(at), patches).scores, axis=1)).sum()

    signals = forward(filters, last, patches)
    slopes = [(loss(parameters + step) - loss(parameters - step)) / 2e-6 for step in 1e-6 * np.eye(len(parameters))]
    gradient = backward(last, patches, signals, softmax(signals.scores, axis=1) - targets)
    np.testing.assert_allclose(gradient, slopes, atol=1e-7)
