from functools import partial

import pytest

from mlscope.tests.dashboard.scenes import view_results

pytestmark = pytest.mark.filterwarnings("error")
results = partial(view_results, "optimization/activations")


def test_slopes_of_the_activations_at_five():
    slopes = results(input=5)["slopes"]
    assert slopes == pytest.approx({"threshold": 0, "sigmoid": 0.00665, "tanh": 0.00018, "relu": 1}, abs=5e-6)


@pytest.mark.parametrize(
    ("offset", "precision", "trouble"),
    [
        (0, "float64", None),
        (100, "float64", None),
        (1000, "float64", "overflow"),
        (-1000, "float64", "underflow"),
        (100, "float32", "overflow"),
        (-110, "float32", "underflow"),
    ],
)
def test_only_the_naive_softmax_breaks(offset, precision, trouble):
    found = results(show="softmax", offset=offset, precision=precision)
    right = pytest.approx([0.090031, 0.244728, 0.665241], abs=1e-6)
    assert (found["stable"], found["cross_entropy"]) == (right, pytest.approx(0.407606, abs=1e-6))
    assert (found["naive"], found["trouble"]) == ([None] * 3 if trouble else right, trouble)
    assert round(found["exp_overflows_above"], 2) == {"float64": 709.78, "float32": 88.72}[precision]
