"""What each activation function, and its slope, makes of an input."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...arrays import Array, Matrix, Vector
from ...cache import cached
from ...classification.activations import ACTIVATIONS

COMPARED = {name: ACTIVATIONS[name] for name in ("threshold", "sigmoid", "tanh", "relu")}


@dataclass(frozen=True)
class Responses:
    z: Vector
    outputs: Matrix  # (functions, inputs)
    slopes: Matrix

    def results(self) -> dict[str, Any]:
        """At the last input."""
        return {
            "outputs": dict(zip(COMPARED, self.outputs[:, -1], strict=True)),
            "slopes": dict(zip(COMPARED, self.slopes[:, -1], strict=True)),
        }

    def curves(self) -> dict[str, Array]:
        names = ["z", *COMPARED, *(f"{name} slope" for name in COMPARED)]
        return dict(zip(names, [self.z, *self.outputs, *self.slopes], strict=True))


@cached
def responses(z: Vector) -> Responses:
    functions = COMPARED.values()
    return Responses(
        z, np.array([each.function(z) for each in functions]), np.array([each.slope(z) for each in functions])
    )
