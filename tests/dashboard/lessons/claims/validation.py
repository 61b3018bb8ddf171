CLAIMS = {
    "file-order": lambda r: [r["k"], r["sorted_accuracy"], r["honest_accuracy"]],
    "pure-noise": lambda r: [r.noise_columns, r.keep, r["peeking_accuracy"], r["honest_accuracy"]],
}  # fmt: skip
ANSWERS = {}
