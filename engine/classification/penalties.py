"""Prices on large weights, which are added to a loss. Biases go free."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Array


class Penalty(NamedTuple):
    label: str
    price: Callable[[Array], Array]  # of each weight, before it is multiplied by the strength λ
    add_slope: Callable[[Array, Array, Array], Array]


def with_l2_penalty(gradient: Array, weights: Array, strength: Array) -> Array:
    return gradient + 2 * strength * weights  # the slope of λ Σw², where λ is 0 for a bias


def with_l1_penalty(gradient: Array, weights: Array, strength: Array) -> Array:
    return gradient + strength * np.sign(weights)  # the slope of λ Σ|w|, where λ is 0 for a bias


def without_penalty(gradient: Array, weights: Array, strength: Array) -> Array:
    return gradient


PENALTIES = {
    "l2": Penalty("λ Σw²", np.square, with_l2_penalty),
    "l1": Penalty("λ Σ|w|", np.abs, with_l1_penalty),
    "none": Penalty("none", np.zeros_like, without_penalty),
}
