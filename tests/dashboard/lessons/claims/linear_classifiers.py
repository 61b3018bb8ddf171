import numpy as np
import pytest

from mlscope.engine.data.samples import load_sample

from . import right


def most_right_through_the_origin():
    table, angles = load_sample("six_points_lowered"), np.radians(np.arange(0, 360, 0.5))
    scores = np.outer(np.cos(angles), table.numbers("x1")) + np.outer(np.sin(angles), table.numbers("x2"))
    return ((scores > 0) == (np.array(table.levels("class").names)[table.levels("class").codes] == "1")).sum(1).max()


CLAIMS = {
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
ANSWERS = {}
