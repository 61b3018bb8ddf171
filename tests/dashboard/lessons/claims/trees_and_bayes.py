import numpy as np

from mlscope.engine.data.samples import load_sample
from mlscope.engine.exercises.classification import split_cost

from . import right, run_of


def percent_yes(run):
    return [[100 * run.at("probabilities", "classes", "yes")]]


CLAIMS = {
    "small-tree": lambda r: [
        right(r), *r.query,
        r["query_class"] == "Yes", r(ties="last")["query_class"] == "No", r(ties="last")["train_accuracy"] == 1,
    ],
    "diagonal": lambda r: [
        r["train_rows"],
        r["leaves"], r["test_accuracy"], r["test_rows"], *r.trying("depth", [1, 2, 4], "test_accuracy"),
    ],
    "turned": lambda r: [r["leaves"] - 1, r["test_accuracy"], run_of("diagonal")["test_accuracy"]],
    "counting-evidence": lambda r: [
        load_sample(r.sample).rows, *map(int, r["query.0"].split("-")),
        r.at("probabilities", "classes", "yes"), r.at("scores", "classes", "yes"), r.at("scores", "classes", "no"),
    ],
    "empty-count": lambda r: [
        *map(int, r["query.0"].split("-")),
        r.at("probabilities", "classes", "yes"), load_sample(r.sample).rows, r.at("factors.1", "classes", "no"),
        1, r(smoothing=1).at("probabilities", "classes", "yes"),
    ],
}  # fmt: skip
ANSWERS = {
    "neighbours": lambda r: [[100 * r["train_accuracy"]]],
    "trees": lambda r: [[split_cost(np.array([[0], [1]]), np.array([0, 0]), 0, 0.5)]],
    "turned": lambda r: [[r["leaves"] - 1]],
    "bayes-rule": lambda r: percent_yes(r(query="?,male,?,?")),
    "counting-evidence": percent_yes,
    "empty-count": percent_yes,
}
