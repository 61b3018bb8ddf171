"""The rule of each method, as a formula and as code."""

from collections.abc import Callable
from typing import Any

from .....engine.clustering import mixture as mixtures
from .....engine.estimation.density import Density, Gaussians

FORMULAS = {
    "histogram": r"\hat p(x) = \frac{\text{points in the bin of } x + 1 / \text{bins}}{(n + 1)\, h^d}",
    "kernel": r"\hat p(x) = \frac{1}{n} \sum_i \mathcal{N}(x;\, x_i,\, h^2)",
    "mixture": r"\hat p(x) = \sum_k \pi_k\, \mathcal{N}(x;\, \mu_k,\, \Sigma_k)",
}


def density_code(model: Density) -> list[Callable[..., Any]]:
    if isinstance(model, Gaussians):
        return [mixtures.log_density, mixtures.responsibilities]
    return [type(model).log_density]
