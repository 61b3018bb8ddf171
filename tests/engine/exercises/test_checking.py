"""Each exercise accepts right answers, other libraries' among them, and explains wrong ones."""

import inspect
import runpy
from itertools import combinations, islice, product
from pathlib import Path

import numpy as np
import pytest
from scipy import optimize, special
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import KFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

import mlscope
from mlscope.engine.exercises.checking import verdict_on
from mlscope.engine.optimization.optimizers import OPTIMIZERS

SOLUTIONS = runpy.run_path(str(Path(__file__).with_name("solutions.py")))
NAMES = list(mlscope.exercises())


def edited(name, *changes):
    source = inspect.getsource(SOLUTIONS[name])
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    exec(source, names := {"np": np})
    return names[name]


def verdict(name, function, **options):
    return verdict_on(mlscope.exercise(name), function, **{"seconds": 60, **options})


def assert_accepted(name, function, **options):
    found = verdict(name, function, **options)
    assert found.passed, found.message


def in_float32(function):
    def narrow(value):
        if callable(value):
            return lambda x: narrow(value(x))
        return value.astype(np.float32) if np.asarray(value).dtype == float and np.ndim(value) else value

    return lambda *arguments: function(*map(narrow, arguments))


def with_lists(function):
    def listed(value):
        return [*map(listed, value)] if isinstance(value, tuple | list) else np.asarray(value).tolist()

    return lambda *arguments: listed(function(*arguments))


def spoiling_its_arguments(function):
    def spoiling(*arguments):
        answer = with_lists(function)(*arguments)
        for argument in arguments:
            if isinstance(argument, np.ndarray):
                argument[...] = 7
        return answer

    return spoiling


def test_there_are_eleven_exercises_and_each_has_a_solution_with_its_signature():
    assert len(NAMES) == 11
    for name in NAMES:
        assert mlscope.exercise(name).signature == name + str(inspect.signature(SOLUTIONS[name]))


@pytest.mark.parametrize("habit", [lambda function: function, in_float32, with_lists, spoiling_its_arguments])
@pytest.mark.parametrize("name", NAMES)
def test_a_right_answer_passes_whatever_its_habits(name, habit):
    assert_accepted(name, habit(SOLUTIONS[name]))


@pytest.mark.parametrize("name", NAMES)
def test_a_right_answer_passes_other_random_cases(name):
    for seed in (1, 2):
        assert_accepted(name, SOLUTIONS[name], seed=seed)


def slopes_of(loss, at):
    return optimize.approx_fprime(np.array(at, float), loss, 1e-7)


def logistic_by_differences(points, labels, weights, bias):
    def loss(at):
        return -special.log_expit((2 * labels - 1) * (points @ at[:-1] + at[-1])).mean()

    *weight_slopes, bias_slope = slopes_of(loss, [*weights, bias])
    return weight_slopes, bias_slope


def stump(points, labels):
    tree = DecisionTreeClassifier(max_depth=1, random_state=0).fit(points, labels).tree_
    return tree.feature[0], tree.threshold[0]


ORACLES = {
    "line_gradient": lambda x, y, a, b: slopes_of(lambda at: mean_squared_error(y, at[0] * x + at[1]), [a, b]),
    "softmax": special.softmax,
    "logistic_gradient": logistic_by_differences,
    "knn_predict": lambda points, labels, queries, k: KNeighborsClassifier(k).fit(points, labels).predict(queries),
    "best_split": stump,
    "kmeans_step": lambda points, centres: KMeans(len(centres), init=centres, max_iter=1).fit(points).cluster_centers_,
    "pca": lambda points, count: PCA(count).fit(points).components_,
    "k_folds": lambda count, k: KFold(k, shuffle=True, random_state=0).split(range(count)),
}


@pytest.mark.parametrize("name", ORACLES)
def test_scipy_and_scikit_learn_pass(name):
    assert_accepted(name, ORACLES[name])


@pytest.mark.parametrize(
    ("name", "optimizer"), [("descent_step", "gd"), ("momentum_step", "momentum"), ("adam_step", "adam")]
)
def test_the_reference_walks_the_path_that_the_dashboard_shows(name, optimizer):
    for case, _, reference in verdict(name, SOLUTIONS[name]).trials:
        given = {key: value for key, value in case.arguments.items() if key not in ("velocity", "m", "s", "t")}
        path = [step.position for step in islice(OPTIMIZERS[optimizer].descend(**given), case.steps + 1)]
        np.testing.assert_allclose([state["x"] for state in reference.states], path, atol=1e-9)


OTHER_WAYS = [
    ("descent_step", "return x - learning_rate * gradient(x)", "x -= learning_rate * gradient(list(x)); return x"),
    ("descent_step", "x - learning_rate * gradient(x)", "(x - learning_rate * gradient(x))[:, None]"),
    ("momentum_step", "+ gradient(x)", "- learning_rate * gradient(x)", "x - learning_rate * new", "x + new"),
    (
        "momentum_step",
        "new = beta * velocity + gradient(x)",
        "velocity *= beta; velocity += gradient(x); new = velocity",
    ),
    ("adam_step", "(np.sqrt(s_hat) + 1e-8)", "np.sqrt(s_hat + 1e-8)"),
    ("softmax", "powers / powers.sum()", "np.exp(logits - np.logaddexp.reduce(logits))"),
    ("knn_predict", "np.argsort(distances)[:k]", "np.argsort(-distances, kind='stable')[-k:]"),
    ("knn_predict", "votes.argmax()", "len(votes) - 1 - votes[::-1].argmax()"),
    ("best_split", "min(options)", "min(reversed(options), key=lambda option: option[0])"),
    ("kmeans_step", ".argmin(axis=1)", "[:, ::-1].argmin(axis=1)"),
    ("pca", "return vectors", "return -vectors"),
    ("pca", "vectors.T[np.argsort(-values)]", "np.linalg.svd(centred)[2].astype(complex)"),
    ("k_folds", "np.array_split(np.arange(count), k)", "[range(fold, count, k) for fold in range(k)]"),
    ("k_folds", "np.setdiff1d(np.arange(count), test), test", "set(range(count)) - set(test), set(test)"),
    ("k_folds", "np.setdiff1d(np.arange(count), test), test", "~(m := np.isin(range(count), test)), m"),
]


@pytest.mark.parametrize("way", OTHER_WAYS, ids=lambda way: way[0])
def test_other_signs_ties_and_conventions_pass(way):
    assert_accepted(way[0], edited(*way))


# The exercise, words of the message, and the edits that make the slip.
SLIPS = [
    ("descent_step", "sign is wrong", "x - ", "x + "),
    ("descent_step", "rate is not used", "learning_rate * ", ""),
    ("descent_step", "has not moved", " - learning_rate * gradient(x)", ""),
    ("descent_step", "step alone", "x - ", "-"),
    ("descent_step", "Your x[0] is -3.3536, but it should be -3.36", "learning_rate *", "1.01 * learning_rate *"),
    ("momentum_step", "sign is wrong", "x - ", "x + "),
    ("momentum_step", "sign is wrong", "+ gradient", "- gradient"),
    ("momentum_step", "plain descent", "beta * velocity + ", ""),
    ("momentum_step", "plain descent", ", new", ", velocity"),
    ("momentum_step", "old velocity. Update", "* new", "* velocity"),
    ("momentum_step", "never fades", "beta * ", ""),
    ("momentum_step", "scaled by 1 − beta", "+ gradient", "+ (1 - beta) * gradient"),
    ("momentum_step", "at step 2", "gradient(x)", "gradient(x - learning_rate * beta * velocity)"),
    ("momentum_step", "should return 2 things", ", new", ", new, new"),
    ("momentum_step", "should return 2 things, (x, velocity)", ", new", ""),
    ("adam_step", "sign is wrong", "x - ", "x + "),
    ("adam_step", "There is no bias correction", " / (1 - 0.9**t)", "", " / (1 - 0.999**t)", ""),
    ("adam_step", "s has no bias correction", " / (1 - 0.999**t)", ""),
    ("adam_step", "m has no bias correction", " / (1 - 0.9**t)", ""),
    ("adam_step", "lacks the power t", "**t", ""),
    ("adam_step", "square root", "np.sqrt", ""),
    ("adam_step", "Add epsilon", " + 1e-8", ""),
    ("adam_step", "corrects them again", "), m, s", "), m_hat, s_hat"),
    ("line_gradient", "sign is wrong", "-2", "2"),
    ("line_gradient", "sum over the points", "np.mean", "np.sum"),
    ("line_gradient", "factor 2 is missing: ", "-2", "-1"),
    ("line_gradient", "sum in place of the mean", "-2 * np.mean", "-np.sum"),
    ("line_gradient", "swapped", "return slopes", "return slopes[::-1]"),
    ("line_gradient", "multiplied by its x", "residuals * x", "residuals"),
    ("softmax", "That is overflow", " - logits.max()", ""),
    ("softmax", "That is overflow", "np.exp(logits - logits.max())", "np.array([np.e ** float(z) for z in logits])"),
    ("softmax", "Subtracting the mean", ".max()", ".mean()"),
    ("softmax", "Subtracting the smallest", ".max()", ".min()"),
    ("softmax", "sign is wrong", "logits - logits.max()", "logits.min() - logits"),
    ("softmax", "exponential is missing", "np.exp(logits - logits.max())", "logits"),
    ("softmax", "Divide by the sum", " / powers.sum()", ""),
    ("softmax", "on large logits", "logits - logits.max()", "logits.clip(-500, 500)"),
    ("logistic_gradient", "sign is wrong", "p - labels", "labels - p"),
    ("logistic_gradient", "sum over the rows", "np.mean", "np.sum"),
    ("logistic_gradient", "sigmoid is missing", "p - labels", "z - labels"),
    ("logistic_gradient", "sigmoid has the wrong sign", "-z", "z"),
    ("logistic_gradient", "bias is left out", " + bias", ""),
    ("logistic_gradient", "p(1 − p)", "p - labels", "(p - labels) * p * (1 - p)"),
    ("logistic_gradient", "That is overflow", "1 / (1 + np.exp(-z))", "np.exp(z) / (1 + np.exp(z))"),
    ("knn_predict", "farthest", "(distances)", "(-distances)"),
    ("knn_predict", "Only the nearest", "[:k]", "[:1]"),
    ("knn_predict", "too many", "[:k]", "[: k + 1]"),
    ("knn_predict", "skipped", "[:k]", "[1 : k + 1]"),
    ("knn_predict", "Manhattan", "((points - query) ** 2)", "abs(points - query)"),
    ("knn_predict", "they cancel", " ** 2).sum(axis=1)", ").sum(axis=1) ** 2"),
    ("knn_predict", "neighbours' labels are", "votes.argmax()", "votes.max()"),
    ("best_split", "compare with <=", "<=", "<"),
    ("best_split", "Weight each", "left.sum() * ", "", "(~left).sum() * ", ""),
    ("best_split", "costs most", "min(", "max("),
    ("best_split", "first feature", "points.shape[1]", "1"),
    ("best_split", "entropy", "1 - sum(shares**2)", "-shares @ np.log(shares)"),
    ("best_split", "no feature", "cost, feature, threshold", "cost, feature + 0.5, threshold"),
    ("kmeans_step", "have not moved", "points[labels == j].mean(axis=0)", "centres[j]"),
    ("kmeans_step", "sum of each", ".mean(", ".sum("),
    ("kmeans_step", "median", "points[labels == j].mean(", "np.median(points[labels == j], "),
    ("kmeans_step", "axis=0", ".mean(axis=0)", ".mean() + 0 * centres[j]"),
    ("kmeans_step", "farthest", "argmin", "argmax"),
    ("kmeans_step", "Manhattan", "((points[:, None] - centres) ** 2)", "abs(points[:, None] - centres)"),
    ("kmeans_step", "should have shape (2, 2), but the shape is (2,)", ".mean(axis=0)", ".mean()"),
    ("pca", "not centred", " - points.mean(axis=0)", ""),
    ("pca", "each column on its own", "axis=0", ""),
    ("pca", "least variance", "-values", "values"),
    ("pca", "standardised", "centred.T @ centred", "np.corrcoef(points.T)"),
    ("pca", "these are its rows", "vectors.T", "vectors"),
    ("pca", "should have length 1", "return ", "return 2 * "),
    ("pca", "changed places", "[:count]", "[:count].T"),
    ("k_folds", "trains on row 0 and tests it too", "np.setdiff1d(np.arange(count), test)", "range(count)"),
    ("k_folds", "swapped", "np.setdiff1d(np.arange(count), test), test", "test, np.setdiff1d(range(count), test)"),
    ("k_folds", "remainder is dropped", "split(np.arange(count)", "split(np.arange(count // k * k)"),
    ("k_folds", "last fold takes", "(count), k)", "(count), count // k * np.arange(1, k))"),
    ("k_folds", "no row 14", ", test) for", ", test + 1) for"),
    ("k_folds", "should return 4 folds, but returned 3", "in tests]", "in tests[1:]]"),
    ("k_folds", "should train on row 4 once", "test), test)", "test)[1:], test)"),
]


@pytest.mark.parametrize("slip", SLIPS, ids=lambda slip: f"{slip[0]}: {slip[1]}")
def test_a_slip_is_named_and_can_be_drawn(slip):
    name, words, *changes = slip
    report = mlscope.check(name, edited(name, *changes), seconds=60)
    assert not report.passed
    assert words in report.message
    assert report.scene.captions[-1] != "Your answer is right."


def test_running_kmeans_to_the_end_is_not_one_step():
    found = verdict(
        "kmeans_step", lambda points, centres: KMeans(len(centres), init=centres).fit(points).cluster_centers_
    )
    assert "only one step" in found.message


def test_an_unknown_mistake_gets_its_place_and_no_guess():
    found = verdict("adam_step", edited("adam_step", "g = gradient(x)", "g = gradient(x) * [1, -1 if t == 7 else 1]"))
    assert "on the valley x² + 5y², at step 7.\nYour x[1] is" in found.message
    assert "    t = 7" in found.message
    assert found.advice == ""


def test_a_vote_is_accepted_exactly_when_some_choice_among_the_ties_gives_it():
    judge, rng = mlscope.exercise("knn_predict").judge, np.random.default_rng(0)
    for k, _ in product(range(1, 7), range(12)):
        distances, labels = rng.integers(1, 4, 7), rng.integers(0, 3, 7)
        sets = [
            rows for rows in map(list, combinations(range(7), k)) if sum(distances[rows]) == sum(sorted(distances)[:k])
        ]
        votes = [np.bincount(labels[rows], minlength=3) for rows in sets]
        arguments = {"points": distances[:, None], "labels": labels, "queries": np.zeros((1, 1)), "k": k}
        for label in range(3):
            answer = {"labels": np.array([label])}
            assert (judge(arguments, answer, answer) is None) == any(each[label] == each.max() for each in votes)


@pytest.mark.parametrize(
    "returned", [None, "text", {"a": 1}, [], [[1], [2, 3]], 1j, np.nan, np.inf, (np.nan, np.nan), sum]
)
def test_nonsense_fails_with_a_message_and_a_picture(returned):
    for name in NAMES:
        report = mlscope.check(name, lambda *_: returned)
        assert not report.passed
        assert "It raised" not in report.message
        assert report.scene.panels


@pytest.mark.parametrize("name", NAMES)
def test_the_starter_runs_and_is_not_written_yet(name):
    exec(mlscope.exercise(name).starter, names := {})
    assert "not written yet" in verdict(name, names[name]).message


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("sofmax", sum), "Did you mean softmax"),
        (("softmax", [0.5]), "without brackets"),
        ((sum, "softmax"), "name first"),
    ],
)
def test_a_wrong_call_is_refused(arguments, words):
    with pytest.raises(mlscope.InputError, match=words):
        mlscope.check(*arguments)
