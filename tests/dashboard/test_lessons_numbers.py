"""Every number that a built-in lesson states, against the engine.

CLAIMS lists, for each lesson, the engine's value for every number in its title, question and explanation, in the
order of reading. A true or false among them is a statement that the lesson makes in words.
"""

import re
from functools import cache
from itertools import product

import numpy as np
import pytest

from mlscope.dashboard.lessons.lesson_file import course
from mlscope.dashboard.scene.files import results_of
from mlscope.dashboard.views.catalogue import find_view
from mlscope.dashboard.views.settings import spell
from mlscope.engine.classification.studies.features.learned import STARTS
from mlscope.engine.data.samples import load_sample

WORDS = "zero two three four five six seven eight nine ten eleven twelve twenty hundred thousand twice half"
NUMBER = re.compile(rf"(?:(?<![\d\w])−)?(?<![A-Za-z])\d(?:,\d{{3}}|\d)*(?:\.\d+)?%?|\b(?i:{WORDS.replace(' ', '|')})\b")


@cache
def results(view, settings):
    return results_of(find_view(view).scene(dict(settings)))


class Run:
    """A lesson's run. `run["runs.0.value"]` is a result, `run.steps` a setting, and `run(steps=5)` another run."""

    def __init__(self, view, settings):
        self.view, self.settings = view, settings

    def __call__(self, **changes):
        return Run(self.view, self.settings | {key: spell(value) for key, value in changes.items()})

    def __getattr__(self, key):
        return find_view(self.view).settings(self.settings)[key]

    def __getitem__(self, path):
        value = results(self.view, tuple(sorted(self.settings.items())))
        for step in path.split("."):
            value = value[int(step) if isinstance(value, list) else step]
        return value

    def at(self, key, along, place):
        """One entry of the list `key`: the one where the list `along` holds `place`."""
        return self[key][self[along].index(place)]

    def trying(self, key, values, *paths):
        """Each value of a setting, followed by the results that it gives."""
        return [each for value in values for each in (value, *(self(**{key: value})[path] for path in paths))]


def run_of(name):
    return Run(course()[name].view, dict(course()[name].settings))


def right(run):
    return run["train_accuracy"] * run["train_rows"]


def most_right_through_the_origin():
    table, angles = load_sample("six_points_lowered"), np.radians(np.arange(0, 360, 0.5))
    scores = np.outer(np.cos(angles), table.numbers("x1")) + np.outer(np.sin(angles), table.numbers("x2"))
    return ((scores > 0) == (np.array(table.levels("class").names)[table.levels("class").codes] == "1")).sum(1).max()


def error_factor(run):
    """What one step multiplies the distance to the minimum by."""
    first, second = (run[f"table.{step}.x"] - run["stationary_points.0.position.0"] for step in (0, 1))
    return second / first


X, VALUE, ARRIVAL, LIMIT = "runs.0.position.0", "runs.0.value", "runs.0.steps_to_arrive", "runs.0.rate_limit"
MINIMUM = "stationary_points.0.position.0"
CLAIMS = {
    "speed-limit": lambda r: [
        *r.start, r.learning_rate, r.steps,
        r[X], r["table.18.x"], r["table.19.x"],
        error_factor(r(learning_rate=1e-12)), (1 - error_factor(r)) / r.learning_rate, error_factor(r),
        r[LIMIT], 0.55, r.steps, r(learning_rate=0.55)[X],
    ],
    "fastest-rate": lambda r: [
        *r.start, r.learning_rate,
        r["sweep.0.fastest_rate"], r(learning_rate=0.25)[ARRIVAL], r(learning_rate=0.25)[X],
        r.steps, *r.trying("learning_rate", [0.1, 0.45], X),
    ],
    "fixed-stride": lambda r: [
        *r.start, r.learning_rate,
        r["table.11.x"], r(steps=1000)[X], r["table.11.slope"], r["table.12.slope"], r[MINIMUM],
    ],
    "stride-by-slope": lambda r: [
        r.learning_rate, r.tolerance == 1e-6,
        r[ARRIVAL], *r.trying("learning_rate", [0.1, 0.7], ARRIVAL), r[LIMIT],
        1, abs(r(learning_rate=1, steps=5)[X]), r(learning_rate=1, steps=5)["runs.0.steps"],
    ],
    "watershed": lambda r: [
        0.16, *r.start,
        r[X], r[VALUE], *r.trying("start", [0.16], X, VALUE), r["stationary_points.2.position.0"],
    ],
    "flat-ground": lambda r: [
        [point["kind"] for point in r["stationary_points"]].count("minimum"), *r.start,
        r["runs.0.ended_at"] == "saddle", *r["runs.0.position"], 1, 1e-6, *r(start=(1, 1e-6))["runs.0.position"],
    ],
    "raw-units": lambda r: [
        r["least_squares.mse"], r.learning_rate, r.target_loss,
        r["steps_to_target_loss"], r["least_squares.slope"], r["least_squares.intercept"],
        r["condition_number"], r["rate_limit"],
    ],
    "change-of-units": lambda r: [
        r.learning_rate, r["steps_to_target_loss"], r["condition_number"] == pytest.approx(1),
        *r(steps=100).trying("learning_rate", [run_of("raw-units").learning_rate], "steps_to_target_loss"),
        run_of("raw-units")["steps_to_target_loss"], r["slope"], r["intercept"],
    ],
    "minibatches": lambda r: [
        load_sample(r.sample).rows, r.batch_size,
        *r["true_gradient"],
        all(r(batch_size=size)["mean_gradient"] == pytest.approx(r["true_gradient"]) for size in range(1, 7)),
        *(each for size in (1, 2, 3, 6) for each in (r(batch_size=size)["scatter"], size)),
        *(r(batch_size=size)["iterations_per_epoch"] for size in (1, 2, 3, 6)),
    ],
    "softmax": lambda r: [
        *r.logits, r.offset,
        r["naive"] == [None] * 3, r["exp_overflows_above"], r(precision="float32")["exp_overflows_above"],
        r.offset, r(offset=-r.offset)["naive"] == [None] * 3,
        *r["stable"], r(offset=0)["naive"] == pytest.approx(r["stable"]), r["cross_entropy"],
    ],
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
        r["right_with_one_hot"], r["rows"], r["one_hot_distance"],
    ],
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
        1, r(smoothing=1).at("probabilities", "classes", "yes"),
    ],
    "empty-count": lambda r: [
        *map(int, r["query.0"].split("-")),
        r.at("probabilities", "classes", "yes"), load_sample(r.sample).rows, r.at("factors.1", "classes", "no"),
        1, r(smoothing=1).at("probabilities", "classes", "yes"),
    ],
    "cookies": lambda r: [
        r(cookies="L")["mle_bag"] == 5,
        r["map_bags"].index(r["mle_bag"]) + 1, *r["map_bags"],
        len("LL"), max(r(cookies="LL")["posterior"]), r(cookies="LL")["next_lemon"],
    ],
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
        r.degree, 12, r["sizes.-1"],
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
    "file-order": lambda r: [r["k"], r["sorted_accuracy"], r["honest_accuracy"]],
    "pure-noise": lambda r: [r.noise_columns, r.keep, r["peeking_accuracy"], r["honest_accuracy"]],
    "converged": lambda r: [
        len(r["centres"]), *r.centres,
        r["centres"] == [[2, 0], [2, 1]], r["converged"], r["inertia"], 0, 0, 4, 0, r(centres=(0, 0, 4, 0))["inertia"],
        len(r["every_start_inertias"]), r["every_start_inertias"].count(r["inertia"]),
    ],
    "moons": lambda r: [r.k, r.restarts, r["ari"], r(method="dbscan")["ari"], r(method="dbscan")["ari"]],
    "few-colours": lambda r: [
        r["colours"], r.k,
        r["psnr"], r["compression_ratio"], *r.trying("k", [4, 2], "psnr", "compression_ratio"),
    ],
    "shuffled-pixels": lambda r: [r["palette"] == r(shuffle=False)["palette"], r["psnr"], r.k],
    "wine-units": lambda r: [
        len(r["columns"]), r["explained_variance_ratio.0"],
        r.at("components.0", "columns", "proline"), len(r["columns"]) - 1,
    ],
    "wine-standardised": lambda r: [
        len(r["columns"]),
        r["explained_variance_ratio.0"], r["components_for_95"], 0.95,
        *(Run("clustering/points", {"sample": r.sample, "k": "3", "scale": on})["ari"] for on in ("false", "true")),
    ],
    "flat-digits": lambda r: [
        r.keep, len(load_sample(r.sample).columns) - 1,
        r["variance_kept"], r.keep, r["components_for_90"], 0.9,
    ],
    "denoising": lambda r: [r["noisy_mse"], r.components, r["mse"], r["best_components"]],
    "empty-space": lambda r: [
        r.points, 2, r.at("contrast", "dimensions", 2), r.dimensions,
        r["contrast.-1"], r.at("contrast", "dimensions", 10), 10, r.at("contrast", "dimensions", 100), 100,
        100, r.at("cube_side", "dimensions", 100) ** 100, r.at("cube_side", "dimensions", 100),
    ],
    "string": lambda r: [
        len(load_sample(r.sample).columns) - 1,
        r["rank_correlation.pca"], r["rank_correlation.isomap"], r.neighbours,
    ],
    "more-neighbours": lambda r: [
        r.neighbours, run_of("string").neighbours,
        run_of("string")["rank_correlation.isomap"], r["rank_correlation.isomap"],
    ],
}  # fmt: skip


def disagreements(text, claims):
    """What is wrong with the numbers in `text`. A decimal may be rounded; a whole number must be exact, to 1e-4."""
    values = [claim for claim in claims if not isinstance(claim, bool | np.bool_)]
    faults = [f"statement {at} is false" for at, claim in enumerate(claims) if claim is False or claim is np.False_]
    stated = NUMBER.findall(text)
    if len(stated) != len(values):
        return [*faults, f"the text states {stated}, but the claims are {values}"]
    for word, value in zip(stated, values, strict=True):
        digits = word.removesuffix("%").replace(",", "").replace("−", "-")
        if digits.isalpha():
            faults.append(f"write {word} in digits, so that it can be checked")
            continue
        decimals = len(digits.partition(".")[2])
        allowed = 0.50001 * 10**-decimals if decimals else 1e-4 * max(abs(float(digits)), 1)
        if abs(float(digits) - value * (100 if word.endswith("%") else 1)) > allowed:
            faults.append(f"{word} should be {value}")
    return faults


@pytest.mark.parametrize("name", course())
def test_every_number_in_a_lesson_is_the_engines(name):
    lesson = course()[name]
    assert disagreements(f"{lesson.title} {lesson.question} {lesson.explanation}", CLAIMS[name](run_of(name))) == []


@pytest.mark.parametrize(
    "text, claims",
    [
        ("It takes 12 steps, not 13.", [12]),
        ("It takes twelve steps.", []),
        ("It takes 12 steps.", [12.4]),
        ("It ends at −0.125.", [0.125]),
        ("It scores 93.8%.", [0.9386]),
        ("It never arrives.", [np.False_]),
    ],
)
def test_an_unchecked_or_wrong_number_is_noticed(text, claims):
    assert len(disagreements(text, claims)) == 1
