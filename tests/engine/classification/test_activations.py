import numpy as np
import pytest
from scipy import special

from mlscope.engine.classification.activations import ACTIVATIONS, log_softmax, softmax


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_slopes_match_finite_differences(name):
    activation, x = ACTIVATIONS[name], np.linspace(-4, 4, 20)
    numeric = (activation.function(x + 1e-6) - activation.function(x - 1e-6)) / 2e-6
    assert activation.slope(x) == pytest.approx(numeric, abs=1e-8)


@pytest.mark.parametrize(("name", "slope"), [("sigmoid", 0.00665), ("tanh", 0.00018), ("relu", 1)])
def test_slopes_at_five(name, slope):
    assert ACTIVATIONS[name].slope(np.array(5.0)) == pytest.approx(slope, abs=5e-6)


@pytest.mark.parametrize("offset", [0, 1000, -1000])
def test_softmax_ignores_a_common_offset(offset):
    assert softmax(np.arange(3.0) + offset) == pytest.approx([0.090031, 0.244728, 0.665241], abs=1e-6)


def test_log_softmax_stays_finite_where_the_probability_underflows():
    logits = np.array([[0.0, 2000.0], [1.0, 2.0]])
    assert log_softmax(logits) == pytest.approx(special.log_softmax(logits, axis=1))
