CLAIMS = {
    "honest-model": lambda r: [
        r["model"] == "ridge", r["candidates.1.within_noise_of_best"],
        r["test_score"] < r["validation_score"] < r["test_interval.1"], next(iter(r["importances"])) == "bmi",
    ],
    "file-order": lambda r: [r["k"], r["sorted_accuracy"], r["honest_accuracy"]],
    "pure-noise": lambda r: [r.noise_columns, r.keep, r["peeking_accuracy"], r["honest_accuracy"]],
}  # fmt: skip
ANSWERS = {
    "cross-validation": lambda r: [[len(r["fold_losses"]) - 1]],
    "file-order": lambda r: [[100 * r["sorted_accuracy"]]],
    "pure-noise": lambda r: [[100 * r["peeking_accuracy"]]],
}
