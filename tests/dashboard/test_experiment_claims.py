"""In estimation and dimensionality, what each "Try this" says to notice really happens."""

import pytest
from pytest import approx

from mlscope.dashboard.scene.files import results_of
from mlscope.dashboard.views.catalogue import find_view

# For each picture, a check of its usual results and then those of its three experiments.
CLAIMS = {
    "dimensionality/pca": lambda _, a, b, c: (
        [a["variance_kept"], b["variance_kept"], c["explained_variance_ratio"][0]]
        == approx([0.5, 0.554, 0.998], abs=0.003)
    ),
    "dimensionality/pca?hand": lambda _, a, b, c: (
        a["variance_kept"] < 0.15
        and [b["variance_kept"], c["explained_variance_ratio"][0]] == approx([0.5, 0.98], abs=0.005)
    ),
    "dimensionality/compress": lambda usual, a, b, c: (
        a["mse"] > 5 * usual["mse"]
        and round(b["variance_kept"], 2) == 0.99
        and [c["noisy_mse"], c["mse"]] == approx([16, 7.2], abs=0.05)
    ),
    "dimensionality/curse?cells": lambda _, a, b, c: (
        a["occupied"][5] < a["cells"][5] / 2 and b["cells"][9] > 501 and c["occupied"][2] < 500
    ),
    "dimensionality/curse?distances": lambda _, a, b, c: (
        a["contrast"][-1] > 24 and round(b["contrast"][-1]) == 3 and c["contrast"][-1] < 1.2
    ),
    "dimensionality/curse?chequerboard": lambda _, a, b, c: (
        a["accuracy"] > 0.9 > c["accuracy"]
        and b["accuracy"] < 0.55
        and b["empty_squares"] > 450
        and not c["empty_squares"]
    ),
    "dimensionality/curse?random": lambda _, a, b, c: all(
        each["closest_random"] > each["farthest_real"] for each in (a, b)
    ),
    "dimensionality/curse?shuffle": lambda *runs: all(
        each["neighbour_correlation"] > 0.9 and abs(each["shuffled_correlation"]) < 0.01 for each in runs
    ),
    "dimensionality/manifold?isomap": lambda usual, a, b, c: (
        a["path_length"] < usual["path_length"] / 2 and b["pieces"] > 1 and c["rank_correlation"]["isomap"] > 0.99
    ),
    "dimensionality/manifold?blend": lambda _, a, b, c: (
        a["cross_fade_distance"] < 2 < 5 < b["cross_fade_distance"] < c["cross_fade_distance"]
    ),
    "dimensionality/codes?vae": lambda usual, a, b, c: (
        a["cross_entropy"] < usual["cross_entropy"] < c["cross_entropy"] and b["kl_divergence"] < 0.01
    ),
    "dimensionality/codes?kinds": lambda usual, a, b, _: (
        a["mse"]["sparse"] < a["mse"]["low_dimensional"]
        and all(error < usual["mse"][kind] for kind, error in b["mse"].items())
    ),
    "dimensionality/codes?ica": lambda _, a, b, c: (
        a["match"]["ica"] > 0.999
        and b["match"]["pca"] < b["match"]["mixed"]
        and c["mutual_information"]["mixed"] < 0.02
    ),
    "estimation/fit": lambda _, *runs: (
        [each["verdict"] for each in runs] == ["underfitting", "overfitting", "good fit"]
    ),
    "estimation/folds?folds": lambda usual, a, b, c: (
        a["k"] == 2 and b["loss"] == approx(usual["loss"], rel=0.05) and c["loss"] > 2 * usual["loss"]
    ),
    "estimation/folds?choose": lambda usual, a, b, c: (
        a["best_degree"] <= usual["best_degree"] < b["best_degree"] and c["losses"][-1] > 5 * min(c["losses"])
    ),
    "estimation/folds?sorted": lambda _, a, b, c: (
        a["sorted_accuracy"] == approx(1 / 3, abs=0.02)
        and b["sorted_accuracy"] < b["honest_accuracy"]
        and c["sorted_accuracy"] == approx(c["honest_accuracy"], abs=0.02)
    ),
    "estimation/folds?selection": lambda usual, a, b, c: (
        a["peeking_accuracy"] < usual["peeking_accuracy"]
        and b["peeking_accuracy"] > 0.65
        and c["peeking_accuracy"] > 0.95
        and c["honest_accuracy"] < 0.55
    ),
    "estimation/sampling?estimates": lambda _, a, b, c: (
        [a["simulated"]["standard_error"], b["simulated"]["expectation"], c["simulated"]["expectation"]]
        == approx([0.45, 3.2, 4], rel=0.02)
    ),
    "estimation/sampling?intervals": lambda _, a, b, c: (
        [a["coverage"], b["coverage"]] == approx([0.5, 0.95], abs=0.01) and c["coverage"] < 0.9
    ),
    "estimation/tradeoff?fits": lambda _, a, b, c: (
        a["bias_squared"][1] > 10 * a["variance"][1]
        and b["variance"][11] > 100 * b["bias_squared"][11]
        and c["test_error"][11] < 0.1
    ),
    "estimation/tradeoff?darts": lambda _, a, b, c: (
        a["bias_squared"] > 0.9 * a["mse"] and b["variance"] > 0.95 * b["mse"] and c["mse"] < b["mse"] / 4
    ),
    "estimation/limits?overlap": lambda _, a, b, c: (
        max(a["test_error"].values()) < 0.01
        and b["bayes_error"] == approx(0.5)
        and c["test_error"]["logistic"] > c["bayes_error"] + 0.1
    ),
    "estimation/likelihood?cookies": lambda _, *runs: (
        [(each["mle_bag"], each["map_bag"]) for each in runs] == [(5, 3), (5, 5), (5, 5)]
    ),
    "estimation/likelihood?coin": lambda _, a, b, c: (
        a["map"] == approx(a["mle"]) and [b["map"], c["map"]] == approx([0.55, 0.75], abs=0.025)
    ),
    "estimation/likelihood?gaussian": lambda _, a, b, c: (
        a["mle_mean"] == approx(200.9, abs=0.05)
        and a["log_likelihood"] > max(b["log_likelihood"], c["log_likelihood"]) + 500
    ),
    "estimation/likelihood?line": lambda _, a, b, c: (
        round(a["slope"], 1) == 0.1 and b["slope"] < -0.1 < c["slope"] < 0.1
    ),
    "estimation/likelihood?logistic": lambda usual, a, b, c: (
        a["loss"] > usual["loss"] > 2 * b["loss"] and round(c["loss"], 1) == 0.1
    ),
    "estimation/density?fit": lambda usual, a, b, _: (
        a["training_log_likelihood"] > usual["training_log_likelihood"] > b["training_log_likelihood"]
        and usual["validation_log_likelihood"] > max(a["validation_log_likelihood"], b["validation_log_likelihood"])
    ),
    "estimation/density?impute": lambda _, a, b, c: (
        a["density_rmse"] < a["mean_rmse"] / 2
        and b["density_rmse"] == approx(b["mean_rmse"], rel=0.1)
        and c["density_rmse"] < c["mean_rmse"]
    ),
}


@pytest.mark.parametrize("picture", CLAIMS)
def test_an_experiment_shows_what_it_says(picture):
    name, _, show = picture.partition("?")
    view, texts = find_view(name), {"show": show} if show else {}
    usual = view.scene(texts)
    changes = [
        {key: text for key, text in each.changes.items() if text is not None} for each in usual.guide.experiments
    ]
    assert not usual.notices
    assert CLAIMS[picture](results_of(usual), *(results_of(view.scene(texts | each)) for each in changes))
