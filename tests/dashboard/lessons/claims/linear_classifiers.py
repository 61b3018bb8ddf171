import numpy as np
import pytest

from mlscope.engine.data.samples import load_sample
from mlscope.engine.validation.scoring import LOG_LOSS

from . import right


def loss_of_one(probability):
    return LOG_LOSS.of_rows(np.array([[[1 - probability], [probability]]]), np.array([1])).item()


def most_right_through_the_origin():
    table, angles = load_sample("six_points_lowered"), np.radians(np.arange(0, 360, 0.5))
    scores = np.outer(np.cos(angles), table.numbers("x1")) + np.outer(np.sin(angles), table.numbers("x2"))
    return ((scores > 0) == (np.array(table.levels("class").names)[table.levels("class").codes] == "1")).sum(1).max()


CLAIMS = {
    "log-loss": lambda r: [loss_of_one(0.01), loss_of_one(0.5)],
    "perfect-score": lambda r: [
        right(r(steps=2)), 2,
        *(each for steps in (100, 1000, r.steps) for each in (r(steps=steps)["weight_norm"], steps)),
    ],
    "penalty": lambda r: [
        r.strength, r.steps,
        r["weight_norm"], r(steps=5000)["weight_norm"] == pytest.approx(r["weight_norm"], 1e-3), r["train_accuracy"],
    ],
    "through-the-origin": lambda r: [
        r["train_rows"], r["bias"], r["bias"],
        right(r), round(right(r)) == most_right_through_the_origin(), r["train_rows"],
        -1, 1, 3, right(r(bias=True, learn=False, weights=(-1, 1, 3))), r(bias=True)["train_accuracy"] == 1,
    ],
}  # fmt: skip
ANSWERS = {
    "threshold": lambda r: [[r["query_scores.1"]]],
    "through-the-origin": lambda r: [[most_right_through_the_origin()]],
    "log-loss": lambda r: [[loss_of_one(0.01)]],
    "measures": lambda r: [[100 * r["baseline_accuracy"]]],
}
