"""Prices on large weights, which are added to a loss. Biases go free."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Array


class Penalty(NamedTuple):
    label: str
    price: Callable[[Array], Array]  # of each weight, before it is multiplied by the strength λ
    slope: Callable[[Array], Array]


PENALTIES = {
    "l2": Penalty("λ Σw²", np.square, lambda weights: 2 * weights),
    "l1": Penalty("λ Σ|w|", np.abs, np.sign),
    "none": Penalty("none", np.zeros_like, np.zeros_like),
}
