import numpy as np
import pytest
from scipy.optimize import approx_fprime

from mlscope.engine.classification.activations import ACTIVATIONS
from mlscope.engine.classification.neural.network import Network


def test_forward_pass_solved_by_hand():
    network = Network((2, 2, 1), ACTIVATIONS["relu"])
    parameters = np.array([1.0, 2, -1, -1, 0.5, 0, 2, 3, -1])
    _, hidden, score = network.signals(parameters, np.array([[1.0, 1.0]]))
    assert hidden.tolist() == [[3.5, 0]]
    assert score.tolist() == [[6]]


@pytest.mark.parametrize("name", ["sigmoid", "tanh", "relu", "linear"])
@pytest.mark.parametrize("sizes", [(3, 2), (3, 4, 1), (2, 5, 4, 3)])
def test_backward_matches_finite_differences_for_parameters_and_inputs(name, sizes):
    rng = np.random.default_rng(0)
    network = Network(sizes, ACTIVATIONS[name])
    parameters, inputs, pull = network.initial(rng), rng.normal(size=(6, sizes[0])), rng.normal(size=(6, sizes[-1]))

    def loss(parameters, inputs):
        return (network.signals(parameters, inputs)[-1] * pull).sum()

    gradients = network.gradients(parameters, network.signals(parameters, inputs), pull)
    assert gradients.parameters == pytest.approx(approx_fprime(parameters, loss, 1e-7, inputs), abs=1e-5)
    by_input = approx_fprime(inputs.ravel(), lambda flat: loss(parameters, flat.reshape(inputs.shape)), 1e-7)
    assert gradients.inputs.ravel() == pytest.approx(by_input, abs=1e-5)
