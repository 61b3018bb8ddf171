from itertools import product

CLAIMS = {
    "divisor": lambda r: [
        r["truth"], r.n, r.n - 1, r.n, r.n + 1,
        r.n - 1, r.n, r.n + 1,
        *(r(divisor=by)[f"theory.{key}"] for key, by in product(["expectation", "mse"], ["n-1", "n", "n+1"])),
    ],
    "standard-error": lambda r: [
        *r.trying("n", [5], "theory.standard_error"), r.n,
        r["theory.standard_error"], r.n / 5,
    ],
    "capacity": lambda r: [
        r.n, r.degree, 1, 3,
        r["exact_training_error.11"], r["exact_test_error.11"],
        r["exact_variance.11"] > 0.95 * r["exact_test_error.11"],
        1, r["exact_test_error.1"], r["exact_bias_squared.1"] > r["exact_test_error.1"] / 2,
        r["best_degree"], r["exact_test_error.3"], r["noise"],
    ],
    "more-data": lambda r: [
        r.degree, r["sizes.5"], r["sizes.-1"],
        *(r.at("training_error", "sizes", size) for size in (12, 100, 1000)), 12, 100, 1000, r["noise"],
        r.at("best_degree", "sizes", 12), 12, r.at("best_degree", "sizes", 100), 100,
    ],
    "overlap": lambda r: [
        r.n,
        r["bayes_error"], *r["boundaries"], r["test_error.logistic"], r["training_error.1-NN"], r["test_error.1-NN"],
    ],
    "best-learner": lambda r: [
        len(r.known), 2**8,
        r["mean_accuracy.nearest"], set(r["mean_accuracy"].values()) == {0.5},
    ],
}  # fmt: skip
ANSWERS = {
    "standard-error": lambda r: [[r["theory.standard_error"]]],
    "bias-and-variance": lambda r: [[r(aim=(0.3, 0), spread=0.4)["exact_mse"]]],
    "more-data": lambda r: [[r["sizes.-1"], r["training_error.-1"]]],
    "overlap": lambda r: [[100 * r["bayes_error"]]],
}
