"""What each kind of model has learned, in the file's units."""

from typing import Any, NamedTuple

import numpy as np

from ...arrays import Array, Vector
from ...data.encoder import Encoder
from ...run import Run
from ..bayes.gaussian import log_likelihoods
from ..svm import support_vectors


def progress_of(model: str, run: Run[Any]) -> Vector:
    """How far each kept step is along the training, in the model's own unit: steps, trees, neighbours or examples."""
    if model == "naive_bayes":
        return run.stack("counts").sum(axis=1).astype(int)
    return np.array(run.numbers) + (model in ("knn", "forest"))  # these start with one


def weight_lengths(weights: Array) -> Vector:
    """‖w‖ at each step, without the biases."""
    return np.linalg.norm(weights[..., :-1], axis=(1, 2))


def bells_in_units(run: Run[Any], encoder: Encoder) -> tuple[Array, Array]:
    """Naive Bayes's means and deviations, each (steps, classes, features)."""
    return encoder.to_units(run.stack("means")), np.sqrt(run.stack("variances")) * encoder.spread


class BayesRule(NamedTuple):
    """At one point, for each step and class. All but the priors are logarithms of densities in the file's units."""

    priors: Array
    likelihoods: Array
    products: Array
    totals: Vector


def bayes_rule(run: Run[Any], encoder: Encoder, point: Vector) -> BayesRule:
    counts = run.stack("counts")
    priors = counts / counts.sum(axis=1, keepdims=True)
    likelihoods = log_likelihoods(run.steps, point[None])[..., 0] - np.log(encoder.spread).sum()
    products = np.log(priors) + likelihoods
    return BayesRule(priors, likelihoods, products, np.logaddexp.reduce(products, axis=1))


def _linear(run: Run[Any], encoder: Encoder) -> dict[str, Any]:
    weights = run.last.weights
    slopes, intercepts = encoder.weights_in_units(weights[:, :-1], weights[:, -1])
    one, length = 0 if len(weights) == 1 else slice(None), weight_lengths(weights[None])[0]
    return {"weights": slopes[one], "bias": intercepts[one], "weight_norm": length, "model_weights": weights[one]}


def _svm(run: Run[Any], encoder: Encoder) -> dict[str, Any]:
    machines, trades, _ = run.last
    found = {"support_vectors": support_vectors(run.last).sum(), "gamma": machines.kernel.gamma}
    if machines.kernel.kind == "linear" and len(trades) == 1:  # one linear machine is a plain weighted sum
        found["weights"], found["bias"] = encoder.weights_in_units(trades[0].say @ machines.rows, trades[0].bias)
    return found


def _naive_bayes(run: Run[Any], encoder: Encoder) -> dict[str, Any]:
    means, deviations = bells_in_units(run, encoder)
    return {"priors": run.last.counts / run.last.counts.sum(), "means": means[-1], "deviations": deviations[-1]}


def _tree(run: Run[Any], _: Encoder) -> dict[str, Any]:
    from ..trees.tree import leaf_count  # its compiler takes a while to load

    return {"leaves": leaf_count(run.last.tree), "depth": run.last.tree.depth.max()}


FINDINGS = {"perceptron": _linear, "logistic": _linear, "svm": _svm, "naive_bayes": _naive_bayes, "tree": _tree}
