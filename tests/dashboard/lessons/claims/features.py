from mlscope.engine.classification.studies.features.learned import STARTS

from . import right, run_of

CLAIMS = {
    "xor": lambda r: [
        r(query=(0.7, -1.2))["query_scores.1"], r["train_rows"], r["weight_norm"],
        run_of("xor-feature")["right_with_best_line"], r["train_rows"],
    ],
    "xor-feature": lambda r: [r["right_with_hand_made"], r["rows"], r["right_with_raw"]],
    "xor-kernel": lambda r: [
        right(r), r["support_vectors"],
        all(abs(r(query=on_cross)["query_scores.1"]) < 0.01 for on_cross in [(0, 1.3), (-0.8, 0)]),
    ],
    "xor-learned": lambda r: [
        r.units,
        r["successful_starts"], STARTS, *r.trying("units", [8], "successful_starts"), STARTS,
    ],
    "colour-codes": lambda r: [
        *(r["labels"].index(colour) for colour in ("black", "green", "blue", "red")),
        r["right_with_codes"], r["rows"], r["right_with_best_threshold"],
    ],
}  # fmt: skip
ANSWERS = {"xor-feature": lambda r: [[r["right_with_hand_made"]]]}
